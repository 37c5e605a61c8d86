-- Shows what the Player beside it does: clips, squash, dust, sound, and the spot it will land on.

local engine = require("engine")
local field, quat, vec3 = engine.field, engine.quat, engine.vec3

local TURN_RATE = 16
local WALKING = 0.5 -- Metres a second.
local SPOT_REACH = 14

local STRETCHED, SQUASHED = vec3(0.82, 1.25, 0.82), vec3(1.25, 0.72, 1.25)

--- How each of the Player's actions shows. A clip named here plays once.
local REACTIONS = {
  jump = { clip = "jump", shape = STRETCHED, dust = 5 },
  flip = { clip = "flip", dust = 10 },
  launch = { clip = "jump", shape = STRETCHED },
  land = { shape = SQUASHED, dust = 8 },
  hurt = { shape = SQUASHED, dust = 12 },
  ["return"] = { shape = vec3.one * 0.1, dust = 20 },
  win = {},
}

---@class PlayerLook: engine.Behaviour
---@field model engine.Object
---@field trail engine.Object
---@field puff engine.Object
---@field spot engine.Object
---@field sounds table<string, engine.Asset>
local PlayerLook = engine.behaviour("PlayerLook", {
  model = field.object({ tooltip = "Has the Animator" }),
  trail = field.object({ tooltip = "Emits dust while it runs" }),
  puff = field.object({ tooltip = "Emits dust as it jumps and lands" }),
  spot = field.object({ tooltip = "Is put on the ground below it" }),
  sounds = field.map(field.asset("audio")),
})

function PlayerLook:start()
  self.player = self.object:get("Player")
  self.animator = self.model:get("Animator")
  self.dust = self.trail:get("ParticleEmitter")
  self.player.acted:connect(self, function(action)
    self:react(action)
  end)
end

---@param action string
function PlayerLook:react(action)
  local reaction = REACTIONS[action]
  self.has_won = self.has_won or action == "win"
  if reaction.clip then
    self.animator:play(reaction.clip, { fade = 0.05, loop = false, from = 0 })
  end
  if reaction.shape then
    self.model.transform.scale = reaction.shape
    engine.tween(self, self.model.transform, { scale = vec3.one }, 0.25, { ease = "out_back" })
  end
  if reaction.dust then
    self.puff:get("ParticleEmitter"):emit(reaction.dust)
  end
  if self.sounds[action] then
    engine.audio.play(self.sounds[action])
  end
end

---@param dt number
function PlayerLook:update(dt)
  local character = self.player.character
  local heading = character.velocity * vec3(1, 0, 1)
  local speed = heading:length()
  local stands = character.grounded and character.velocity.y <= 0

  if self.has_won then
    self:face(self.player.view.forward * vec3(-1, 0, -1), dt)
  elseif speed > WALKING and self.player.stunned == 0 then
    self:face(heading, dt)
  end

  if stands and self.has_won then
    self.animator:play("cheer", { fade = 0.2 })
  elseif stands then
    self.animator:play(speed > WALKING and "run" or "idle", { fade = 0.1 })
  elseif character.velocity.y < -3 then
    self.animator:play("fall", { fade = 0.15 })
  end
  -- A stick that is pushed half way gives shorter steps.
  self.animator.speed = stands and speed > WALKING and 0.4 + 0.6 * speed / self.player.speed or 1

  local raises_dust = stands and speed > self.player.speed / 2
  if raises_dust and not self.dust.playing then
    self.dust:play()
  elseif not raises_dust then
    self.dust:stop()
  end
  self:place_spot(stands)
end

---@param direction engine.Vec3
---@param dt number
function PlayerLook:face(direction, dt)
  local transform, share = self.model.transform, 1 - math.exp(-TURN_RATE * dt)
  transform.world_rotation = transform.world_rotation:slerp(quat.look(direction), share)
end

--- The sun's shadow falls to one side, so it does not tell where a jump will end.
---@param stands boolean
function PlayerLook:place_spot(stands)
  local from = self.object.transform.position + vec3.up
  local hit = not stands
    and engine.physics.raycast(from, -vec3.up, { ignore = self.object, distance = SPOT_REACH })
  self.spot.enabled = hit and true or false
  if hit then
    self.spot.transform.world_position = hit.point + vec3.up * 0.03
  end
end

return PlayerLook
