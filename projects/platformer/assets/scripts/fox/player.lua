-- Runs and jumps on a CharacterController. PlayerLook gives it animation, dust and sound.

local Level = require("scripts.level")
local engine = require("engine")
local field, input, vec3 = engine.field, engine.input, engine.vec3

-- A jump still counts this long after leaving an edge, or this long before landing.
local LATE_SECONDS, EARLY_SECONDS = 0.12, 0.12

local SHORT_HOP = 0.5 -- The share of its rising speed that a jump keeps when the button is let go.
local FASTEST_FALL = 24
local LOST_BELOW = 11 -- Metres under the last ground.
local STUN_SECONDS, KNOCK_SPEED = 0.4, 7

---@class Player: engine.Behaviour
---@field speed number
---@field ground_grip number
---@field air_grip number
---@field jump_speed number
---@field air_jump_speed number
---@field air_jumps integer
---@field character CharacterController
---@field acted engine.Signal Emits "jump", "flip", "launch", "land", "hurt", "return" or "win".
---@field orbit OrbitCamera
---@field home engine.Vec3 Where it comes back after a fall.
---@field home_yaw number The way that the camera then looks.
local Player = engine.behaviour("Player", {
  speed = field.number(6.5, { min = 0, unit = "m/s" }),
  ground_grip = field.number(55, { min = 0, unit = "m/s²" }),
  air_grip = field.number(32, { min = 0, unit = "m/s²" }),
  jump_speed = field.number(11, { min = 0, unit = "m/s" }),
  air_jump_speed = field.number(10, { min = 0, unit = "m/s" }),
  air_jumps = field.integer(1, { min = 0 }),
}, { order = -1 })

function Player:start()
  self.character = self.object:get("CharacterController")
  self.level = Level.of(self.object)
  self.view = self.object.scene:camera().object.transform
  self.acted = engine.signal()
  self.orbit = self.view.object:get("OrbitCamera")
  self:set_home(self.object.transform.position)
  self.ground_height = self.home.y
  self.since_ground, self.since_press, self.stunned = 0, math.huge, 0
  self.jumps_left = self.air_jumps
end

---@param dt number
function Player:fixed_update(dt)
  self.stunned = math.max(self.stunned - dt, 0)
  self:feel_ground(dt)
  if self.stunned == 0 then
    self:run(dt)
    self:jump(dt)
  end

  if self.character.velocity.y < -FASTEST_FALL then
    self.character:jump(-FASTEST_FALL)
  end
  if self.object.transform.position.y < self.ground_height - LOST_BELOW then
    self:go_home()
  end
end

---@param dt number
function Player:feel_ground(dt)
  local character = self.character
  if not character.grounded or character.velocity.y > 0 then
    self.since_ground = self.since_ground + dt
    return
  end

  if self.since_ground > LATE_SECONDS then
    self.acted:emit("land")
  end
  self.since_ground, self.jumps_left = 0, self.air_jumps
  self.ground_height = self.object.transform.position.y
end

--- Forward is away from the camera.
---@param dt number
function Player:run(dt)
  local move, right = input.vector("move_x", "move_y"), self.view.right
  local wanted = (right * move.x + vec3.up:cross(right) * move.y) * self.speed
  local grip = self.character.grounded and self.ground_grip or self.air_grip
  local level_velocity = self.character.velocity * vec3(1, 0, 1)
  self.character:walk(level_velocity:move_towards(wanted, grip * dt))
end

---@param dt number
function Player:jump(dt)
  local pressed = input.pressed("jump")
  self.since_press = pressed and 0 or self.since_press + dt

  if self.since_press < EARLY_SECONDS and self.since_ground < LATE_SECONDS then
    self:rise(self.jump_speed, "jump")
    self.may_cut_short = true
  elseif pressed and self.jumps_left > 0 then
    self.jumps_left = self.jumps_left - 1
    self:rise(self.air_jump_speed, "flip")
  elseif self.may_cut_short and not input.held("jump") then
    local rising = self.character.velocity.y
    self.character:jump(math.min(rising, rising * SHORT_HOP))
    self.may_cut_short = false
  end
end

---@param speed number
---@param action string
function Player:rise(speed, action)
  -- A jump keeps the velocity of the ground, but one from a falling slab should be as high as any.
  local ground = self.character.ground and self.character.ground:get("RigidBody")
  self.character:jump(speed - math.min(ground and ground.velocity.y or 0, 0))
  self.since_ground, self.since_press, self.may_cut_short = LATE_SECONDS, math.huge, false
  self.acted:emit(action)
end

--- Throws it upwards, with its air jumps to spend again.
---@param speed number
function Player:launch(speed)
  self.jumps_left = self.air_jumps
  self:rise(speed, "launch")
end

--- Knocks it away from a point.
---@param from engine.Vec3
function Player:hurt(from)
  if self.stunned == 0 then
    local away = (self.object.transform.position - from) * vec3(1, 0, 1)
    self.character:walk(away:normalized() * KNOCK_SPEED)
    self:rise(KNOCK_SPEED, "hurt")
    self.stunned = STUN_SECONDS
  end
end

---@param place engine.Vec3
function Player:set_home(place)
  self.home, self.home_yaw = place, self.orbit.yaw
end

function Player:go_home()
  self.object.transform.position, self.orbit.yaw = self.home, self.home_yaw
  self.character.velocity = vec3.zero
  self.ground_height = self.home.y
  self.level:award(0, "falls")
  self.acted:emit("return")
end

--- Takes the controls away for good.
function Player:celebrate()
  self.character:walk(vec3.zero)
  self.stunned = math.huge
  self.acted:emit("win")
end

return Player
