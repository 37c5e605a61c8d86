-- A block that turns. It has a kinematic body of its own, so that it pushes the balls.

local engine = require("engine")

---@class Spinner: engine.Behaviour
---@field speed number
local Spinner = engine.behaviour("Spinner", {
  speed = engine.field.number(1.4, { unit = "rad/s" }),
})

---@param dt number
function Spinner:fixed_update(dt)
  self.object.transform:rotate(engine.vec3.up, self.speed * dt)
end

return Spinner
