-- Turns its object about an axis.

local engine = require("engine")
local field = engine.field

---@class Spin: engine.Behaviour
---@field axis engine.Vec3
---@field speed number
local Spin = engine.behaviour("Spin", {
  axis = field.vec3({ 0, 1, 0 }),
  speed = field.number(1.5, { unit = "rad/s" }),
})

---@param dt number
function Spin:update(dt)
  self.object.transform:rotate(self.axis, self.speed * dt)
end

return Spin
