-- A coin or a gem: it spins until the player enters its trigger.

local Level = require("scripts.level")
local engine = require("engine")
local field, vec3 = engine.field, engine.vec3

-- Coins taken one after another climb a major scale.
local SCALE = { 0, 2, 4, 5, 7, 9, 11, 12 }
local STREAK_SECONDS = 0.8
local streak, last_time = 0, -math.huge

---@class Pickup: engine.Behaviour
---@field kind "coins"|"gems"
---@field points integer
---@field sound engine.Asset
---@field burst engine.Asset
local Pickup = engine.behaviour("Pickup", {
  kind = field.enum("coins", { "coins", "gems" }),
  points = field.integer(10),
  sound = field.asset("audio"),
  burst = field.asset("prefab"),
})

function Pickup:start()
  local at = self.object.transform.world_position
  self.object.transform:rotate(vec3.up, (at.x + at.z) * 0.4)
end

---@param dt number
function Pickup:update(dt)
  self.object.transform:rotate(vec3.up, 3 * dt)
end

---@param other engine.Object
function Pickup:on_trigger_enter(other)
  if not other:get("Player") then
    return
  end
  Level.of(self.object):award(self.points, self.kind)

  local goes_on = self.kind == "coins" and engine.time.now - last_time < STREAK_SECONDS
  streak, last_time = goes_on and math.min(streak + 1, #SCALE) or 1, engine.time.now
  engine.audio.play(self.sound, { pitch = 2 ^ (SCALE[streak] / 12) })

  local burst = self.object.scene:instantiate(self.burst)
  burst.transform.position = self.object.transform.world_position
  self.object:destroy()
end

return Pickup
