-- Floats its object up and down about the place where it starts.

local engine = require("engine")
local field, vec3 = engine.field, engine.vec3

---@class Bob: engine.Behaviour
---@field height number
---@field period number
local Bob = engine.behaviour("Bob", {
  height = field.number(0.2, { min = 0, unit = "m" }),
  period = field.number(2, { min = 0.1, unit = "s" }),
})

function Bob:start()
  self.home = self.object.transform.position
  self.phase = 0
end

---@param dt number
function Bob:update(dt)
  self.phase = self.phase + 2 * math.pi * dt / self.period
  self.object.transform.position = self.home + vec3(0, self.height * math.sin(self.phase), 0)
end

return Bob
