-- A round block that kicks balls away.

local engine = require("engine")

local field = engine.field

---@class Bumper: engine.Behaviour
---@field kick number
---@field sound engine.Asset
---@field tint engine.Color
local Bumper = engine.behaviour("Bumper", {
  kick = field.number(1.6, { min = 0, unit = "N·s" }),
  sound = field.asset("audio"),
})

function Bumper:start()
  self.tint = self.object:get("MeshRenderer").tint
end

---@param other engine.Object
---@param contact engine.Contact
function Bumper:on_collision_enter(other, contact)
  other:get("RigidBody"):add_impulse(contact.normal * -self.kick)
  engine.audio.play(self.sound)

  local renderer = self.object:get("MeshRenderer")
  renderer.tint = engine.color(1, 1, 1)
  engine.tween(self, renderer, { tint = self.tint }, 0.3)
end

return Bumper
