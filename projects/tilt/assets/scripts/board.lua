-- The board leans left by itself, and right while the one key is held.

local engine = require("engine")
local looks = require("scripts.looks")

local field, quat, vec3 = engine.field, engine.quat, engine.vec3

---@class Board: engine.Behaviour
---@field lean number
---@field speed number
---@field sways boolean
---@field angle number Radians to the right.
---@field rate number Radians a second.
---@field slope engine.Quat How it lies in the scene, with its near end lower.
local Board = engine.behaviour("Board", {
  lean = field.number(math.rad(12), { min = 0, angle = true, tooltip = "The most, either way" }),
  speed = field.number(1.2, { min = 0, unit = "rad/s" }),
  sways = field.boolean(false, { tooltip = "Goes to and fro with no player" }),
})

--- It eases into each swing and out of it, or it would throw the balls near its edges.
local EASING, BRAKING = 16, 6

function Board:start()
  self.angle, self.rate, self.slope = 0, 0, self.object.transform.rotation
  for _, look in ipairs(looks.of_board(self.object)) do
    look.component[look.field] = look.value
  end
  local surface = self.object:find("Surface")
  surface:get("MeshCollider").mesh = surface:get("MeshRenderer").mesh
end

---@param dt number
function Board:fixed_update(dt)
  local side = engine.input.held("tilt") and 1 or -1
  if self.sways then
    side = 0.5 * math.cos(engine.time.now * 2)
  end

  local wanted = (side * self.lean - self.angle) * BRAKING
  wanted = math.max(-self.speed, math.min(wanted, self.speed))
  self.rate = self.rate + (wanted - self.rate) * math.min(EASING * dt, 1)
  self.angle = self.angle + self.rate * dt
  self.object.transform.rotation = self.slope * quat.axis_angle(vec3.forward, self.angle)
end

return Board
