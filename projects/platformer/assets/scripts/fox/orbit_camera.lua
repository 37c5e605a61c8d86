-- Circles its target by mouse, keys or stick, swings in behind it, and keeps out of the ground.

local engine = require("engine")
local field, input, quat, vec3 = engine.field, engine.input, engine.quat, engine.vec3

local LOWEST, HIGHEST = -0.1, 1.2 -- Radians above the horizon.
local NEAREST, FURTHEST = 4, 14
local FOLLOW_RATE = vec3(10, 4, 10) -- Slower up and down, so that a jump does not shake the view.
local RETURN_SPEED = 8 -- Metres a second, once nothing is in the way.
local BODY = { radius = 0.3 }

---@class OrbitCamera: engine.Behaviour
---@field target engine.Object
---@field height number
---@field distance number
---@field yaw number
---@field pitch number
---@field turn_speed number
---@field mouse_speed number
---@field swing number
local OrbitCamera = engine.behaviour("OrbitCamera", {
  target = field.object(),
  height = field.number(1.4, { unit = "m", tooltip = "Of the point that it looks at" }),
  distance = field.number(7.5, { min = NEAREST, max = FURTHEST, unit = "m" }),
  yaw = field.number(0, { angle = true }),
  pitch = field.number(0.34, { min = LOWEST, max = HIGHEST, angle = true }),
  turn_speed = field.number(2.6, { min = 0, unit = "rad/s" }),
  mouse_speed = field.number(0.003, { min = 0, unit = "rad/pixel" }),
  swing = field.number(0.5, { min = 0, max = 1, tooltip = "How much it turns after the target" }),
})

---@param value number
---@param least number
---@param most number
---@return number
local function clamp(value, least, most)
  return math.max(least, math.min(most, value))
end

function OrbitCamera:start()
  self.character = self.target:get("CharacterController")
  self.focus = self.target.transform.world_position + vec3.up * self.height
  self.reach = self.distance
end

---@param dt number
function OrbitCamera:steer(dt)
  local turn = input.vector("look_x", "look_y") * (self.turn_speed * dt)
  local mouse = input.mouse_delta() * (input.cursor_locked() and self.mouse_speed or 0)
  local sideways = self.character.real_velocity:dot(self.object.transform.right) * dt
  self.yaw = self.yaw - turn.x - mouse.x - self.swing * sideways / self.distance
  self.pitch = clamp(self.pitch - turn.y + mouse.y, LOWEST, HIGHEST)
  self.distance = clamp(self.distance - input.wheel().y, NEAREST, FURTHEST)
end

---@param dt number
function OrbitCamera:late_update(dt)
  if dt == 0 then
    return
  end
  self:steer(dt)

  local wanted = self.target.transform.world_position + vec3.up * self.height
  local rate = FOLLOW_RATE * -dt
  local left = vec3(math.exp(rate.x), math.exp(rate.y), math.exp(rate.z))
  self.focus = wanted + (self.focus - wanted) * left

  local rotation = quat.euler(-self.pitch, self.yaw, 0)
  local back = rotation * -vec3.forward
  local options = { distance = self.distance, ignore = self.target, layers = { "default" } }
  local hit = engine.physics.sweep(BODY, wanted, back, options)
  local clear = hit and math.max(hit.distance, 1.5) or self.distance
  self.reach = math.min(self.reach + RETURN_SPEED * dt, clear)

  self.object.transform.rotation = rotation
  self.object.transform.position = self.focus + back * self.reach
end

return OrbitCamera
