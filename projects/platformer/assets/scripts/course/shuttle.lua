-- Moves a kinematic body there and back, slowing at each end. It carries whatever stands on it.

local engine = require("engine")
local field, vec3 = engine.field, engine.vec3

---@class Shuttle: engine.Behaviour
---@field travel engine.Vec3
---@field period number
---@field phase number
local Shuttle = engine.behaviour("Shuttle", {
  travel = field.vec3(vec3(0, 0, -6), { unit = "m", tooltip = "From here to the far end" }),
  period = field.number(6, { min = 0.1, unit = "s", tooltip = "There and back" }),
  phase = field.number(0, { min = 0, max = 1, tooltip = "At 0.5 it starts at the far end" }),
})

function Shuttle:start()
  self.origin = self.object.transform.position
  self:fixed_update(0)
end

---@param dt number
function Shuttle:fixed_update(dt)
  self.phase = (self.phase + dt / self.period) % 1
  local share = (1 - math.cos(2 * math.pi * self.phase)) / 2
  self.object.transform.position = self.origin + self.travel * share
end

function Shuttle:draw_gizmos()
  local transform = self.object.transform
  local far_end = transform.world_position + self.travel
  engine.draw.line(transform.world_position, far_end)
  engine.draw.sphere(far_end, 0.3)
end

return Shuttle
