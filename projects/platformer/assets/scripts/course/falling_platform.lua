-- Shakes when it is stood on, falls, and comes back.

local engine = require("engine")
local field, vec3 = engine.field, engine.vec3

local GRAVITY, FALL_SECONDS = 16, 1.5
local SOLID_SECONDS = 0.3 -- Of its fall, during which it can still be jumped from.
local SHAKE = 0.05

---@class FallingPlatform: engine.Behaviour
---@field delay number
---@field away number
---@field look engine.Object
---@field since_touch? number Seconds; nil while it waits.
local FallingPlatform = engine.behaviour("FallingPlatform", {
  delay = field.number(0.7, { min = 0, unit = "s", tooltip = "How long it holds" }),
  away = field.number(3, { min = FALL_SECONDS, unit = "s", tooltip = "Until it is back" }),
  look = field.object({ tooltip = "The child that shakes" }),
})

function FallingPlatform:start()
  self.origin = self.object.transform.position
  self.collider = self.object:get("BoxCollider")
end

---@param other engine.Object
function FallingPlatform:on_collision_stay(other)
  local character = other:get("CharacterController")
  if not self.since_touch and character and character.ground == self.object then
    self.since_touch = 0
    self.object:get("AudioSource"):play()
    self.object:get("ParticleEmitter"):emit(14)
  end
end

---@param dt number
function FallingPlatform:fixed_update(dt)
  if not self.since_touch then
    return
  end
  self.since_touch = self.since_touch + dt

  local falling = self.since_touch - self.delay
  if falling < 0 then
    self.look.transform.position = vec3(math.sin(falling * 70), 0, math.cos(falling * 55)) * SHAKE
  elseif falling < FALL_SECONDS then
    self.object.transform.position = self.origin - vec3.up * (GRAVITY * falling * falling / 2)
    self.collider.enabled = falling < SOLID_SECONDS
  elseif falling < self.away then
    self.look.enabled = false
  else
    self.since_touch = nil
    self.object.transform.position = self.origin
    self.look.enabled, self.collider.enabled = true, true
    self.look.transform.position, self.look.transform.scale = vec3.zero, vec3.one * 0.1
    engine.tween(self, self.look.transform, { scale = vec3.one }, 0.3, { ease = "out_back" })
  end
end

return FallingPlatform
