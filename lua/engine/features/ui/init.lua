-- A game's UI. docs/game-ui.md is its manual.

require("engine.features.ui.elements.button")
require("engine.features.ui.elements.canvas")
require("engine.features.ui.elements.dropdown")
require("engine.features.ui.elements.image")
require("engine.features.ui.elements.layout")
require("engine.features.ui.elements.rect_transform")
require("engine.features.ui.elements.scroll_view")
require("engine.features.ui.elements.slider")
require("engine.features.ui.elements.text")
require("engine.features.ui.elements.text_input")
require("engine.features.ui.elements.toggle")

---@type engine.Feature
return {
  systems = {
    require("engine.features.ui.system"),
  },
  names = {
    ui = require("engine.features.ui.public"),
  },
}
