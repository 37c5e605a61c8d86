-- The snake's head: it slithers forward, turns as it is told, and says what it has run into.

local engine = require("engine")
local field, vec3 = engine.field, engine.vec3

---@class Snake: engine.Behaviour
---@field speed number
---@field speed_gain number
---@field top_speed number
---@field dash number
---@field turn_radius number
---@field turn number
---@field moving boolean
---@field dust engine.Object
---@field dashing boolean
---@field body Body
---@field ate engine.Signal Emits the Apple
---@field crashed engine.Signal
---@field escaped engine.Signal
local Snake = engine.behaviour("Snake", {
  speed = field.number(5.5, { min = 0, unit = "m/s" }),
  speed_gain = field.number(0.12, { min = 0, unit = "m/s", tooltip = "For each apple" }),
  top_speed = field.number(11, { min = 0, unit = "m/s" }),
  dash = field.number(1.6, { min = 1, tooltip = "Multiplies the speed while dashing" }),
  turn_radius = field.number(1.6, { min = 0.5, unit = "m" }),
  turn = field.number(0, { min = -1, max = 1, tooltip = "From hard left to hard right" }),
  moving = field.boolean(false),
  dust = field.object({ tooltip = "Has the particles and the sound of dashing" }),
}, { order = -10 }) -- It starts first, so that others can connect to its signals.

--- How near the middle of a segment the head may come.
local BITE = 0.55
--- The first segments are too close behind the head to be bitten.
local NECK = 6

function Snake:start()
  self.body = self.object:get("Body")
  self.dashing = false
  self.ate, self.crashed, self.escaped = engine.signal(), engine.signal(), engine.signal()
end

---@param dt number
function Snake:fixed_update(dt)
  if not self.moving then
    return
  end

  -- Dashing turns no faster, so it swings wide.
  local transform = self.object.transform
  local distance = self.speed * dt
  transform:rotate(vec3.up, -self.turn * distance / self.turn_radius)
  transform.position = transform.position
    + transform.forward * distance * (self.dashing and self.dash or 1)

  if self.body:segment_near(transform.position, BITE, NECK) then
    self:crash()
  end
end

function Snake:update()
  self.dust.enabled = self.moving and self.dashing
end

---@param other engine.Object
function Snake:on_trigger_enter(other)
  if not self.moving then
    return
  end

  local apple = other:get("Apple")
  if apple then
    self:eat(apple)
  elseif other:has_tag("exit") then
    self.moving = false
    self.escaped:emit()
  else
    self:crash()
  end
end

---@param apple Apple
function Snake:eat(apple)
  self.speed = math.min(self.speed + self.speed_gain, self.top_speed)
  self.body:grow(apple.growth)
  self.ate:emit(apple)
  apple:burst()
end

function Snake:crash()
  self.moving = false
  self.crashed:emit()
end

return Snake
