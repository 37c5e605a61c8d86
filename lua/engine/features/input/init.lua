-- Input and the window. docs/input.md is their manual.

---@type engine.Feature
return {
  systems = {
    require("engine.features.input.system"),
  },
  names = {
    input = require("engine.features.input.public"),
    window = require("engine.features.input.window"),
  },
}
