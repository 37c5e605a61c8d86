-- AudioListener: the ears of a scene.

local camera = require("engine.features.rendering.camera")
local quat = require("engine.core.math.quat")
local types = require("engine.scene.component_types")
local vec3 = require("engine.core.math.vec3")
local view_rotation = require("engine.scene.transform").view_rotation

types.define({
  name = "AudioListener",
  icon = "hearing",
  only_one = "listeners",
  listed = true,
  fields = {},
})

local listener = {}

--- Where a scene is heard from: the listener that became active last, or else the camera.
---@param scene engine.Scene
---@return engine.Vec3 position
---@return engine.Quat rotation
function listener.pose(scene)
  local active = scene:_active("AudioListener")
  local record = active[#active] or camera.main(scene)
  if not record then
    return vec3(), quat()
  end
  local transform = record.object.transform
  return transform.world_position, view_rotation(transform)
end

return listener
