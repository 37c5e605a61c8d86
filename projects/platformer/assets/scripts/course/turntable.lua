-- Turns its object about Y. On a kinematic body, whatever stands on it turns too.

local engine = require("engine")

---@class Turntable: engine.Behaviour
---@field speed number
local Turntable = engine.behaviour("Turntable", {
  speed = engine.field.number(0.6, { unit = "rad/s" }),
})

---@param dt number
function Turntable:fixed_update(dt)
  self.object.transform:rotate(engine.vec3.up, self.speed * dt)
end

return Turntable
