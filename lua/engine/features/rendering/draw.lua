-- Draws a scene from a viewpoint.

local environment = require("engine.features.rendering.environment")
local mesh_deformer = require("engine.features.rendering.mesh_deformer")
local post_effects = require("engine.features.rendering.post_effects")
local render = require("engine.native.render")
local report_problems = require("engine.features.rendering.problems")

---@param scene engine.Scene
---@param view engine.View
---@param target integer 0 for the window.
---@param lines? engine.Lines
return function(scene, view, target, lines)
  if not scene._game then
    mesh_deformer.find_bones(scene)
  end
  local effects = post_effects.of(scene, view, false)
  render.scene(scene._handle, view, environment.of(scene, view), effects, target, lines)
  report_problems()
end
