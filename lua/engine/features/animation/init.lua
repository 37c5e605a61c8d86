-- Animation. docs/animation.md is its manual.

require("engine.features.animation.animator")

---@type engine.Feature
return {
  systems = {
    require("engine.features.animation.animator"),
  },
}
