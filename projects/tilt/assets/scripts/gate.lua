-- A gate gives its points once to each ball that crosses its line towards the player.

local engine = require("engine")
local events = require("scripts.events")

local field, vec3 = engine.field, engine.vec3

---@class Gate: engine.Behaviour
---@field points integer
---@field popup engine.Asset
---@field sound engine.Asset
local Gate = engine.behaviour("Gate", {
  points = field.integer(10, { min = 1 }),
  popup = field.asset("prefab"),
  sound = field.asset("audio"),
})

--- Each further gate that a ball passes rings a major third higher.
local THIRD = 2 ^ (4 / 12)

---@param other engine.Object
function Gate:on_trigger_stay(other)
  local ball, transform = other:get("Ball"), self.object.transform
  local place = transform:point_from_world(other.transform.world_position)
  if not ball or ball.lost or ball.passed[self.object] or place.z < 0 then
    return
  end

  engine.audio.play(self.sound, { pitch = THIRD ^ ball.streak })
  ball.passed[self.object], ball.streak = true, ball.streak + 1
  events.scored:emit(self.points)
  self.object:get_in_children("ParticleEmitter"):emit(24)

  local popup = self.object.scene:instantiate(self.popup)
  popup.transform.position = transform:point_to_world(vec3(0, 2.4, 0))
  popup:get("Text3D").text = "+" .. self.points
end

return Gate
