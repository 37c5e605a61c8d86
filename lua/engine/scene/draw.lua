-- Draws a scene from a viewpoint.

local environment = require("engine.components.environment")
local render = require("engine.native.render")

---@param scene engine.Scene
---@param view engine.View
---@param target integer 0 for the window.
---@param lines? engine.Lines
return function(scene, view, target, lines)
  render.scene(scene._handle, view, environment.of(scene), target, lines)
end
