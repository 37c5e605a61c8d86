-- Raises its flag as the player passes, and becomes the place to come back to after a fall.

local engine = require("engine")
local field, vec3 = engine.field, engine.vec3

local RAISED = vec3(0, 1.9, 0)

---@class Checkpoint: engine.Behaviour
---@field flag engine.Object
---@field color engine.Color
local Checkpoint = engine.behaviour("Checkpoint", {
  flag = field.object(),
  color = field.color(engine.color(0.1, 0.75, 0.9), { tooltip = "Of the flag, once raised" }),
})

---@param other engine.Object
function Checkpoint:on_trigger_enter(other)
  local player = other:get("Player")
  if not player then
    return
  end
  player:set_home(self.object.transform.world_position + vec3.up * 0.3)

  if not self.reached then
    self.reached = true
    self.flag:get_in_children("MeshRenderer").tint = self.color
    engine.tween(self, self.flag.transform, { position = RAISED }, 0.6, { ease = "out_back" })
    self.object:get("AudioSource"):play()
    self.object:get("ParticleEmitter"):emit(24)
  end
end

return Checkpoint
