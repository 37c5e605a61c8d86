-- Audio. docs/audio.md is its manual.

require("engine.features.audio.listener")
require("engine.features.audio.source")

---@type engine.Feature
return {
  systems = {
    require("engine.features.audio.system"),
  },
  names = {
    audio = require("engine.features.audio.public"),
  },
}
