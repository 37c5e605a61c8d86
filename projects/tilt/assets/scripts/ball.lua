-- A ball: it clacks against things, and is lost once it is below the board.

local engine = require("engine")
local events = require("scripts.events")

local field, vec3 = engine.field, engine.vec3

---@class Ball: engine.Behaviour
---@field knock_sound engine.Asset
---@field hole_sound engine.Asset
---@field patience number
---@field board engine.Object Set by the dropper.
---@field passed table<engine.Object, true> The gates that it has scored in.
---@field streak integer How many those are.
---@field age number
---@field lost? boolean
local Ball = engine.behaviour("Ball", {
  knock_sound = field.asset("audio"),
  hole_sound = field.asset("audio"),
  patience = field.number(20, { unit = "s", tooltip = "Then it counts as stuck, and is lost" }),
})

local LOST_DEPTH = 0.6

--- Once the drop is over, a ball that leaves the board is pulled back hard. Quick swings would
--- otherwise bat it into the air, where the player cannot steer it.
local DROP_SECONDS, AIRBORNE_HEIGHT, PULL_NEWTONS = 0.9, 0.31, 90

local SOFTEST_KNOCK, HARDEST_KNOCK = 0.6, 5

function Ball:start()
  self.passed, self.streak, self.age = {}, 0, 0
end

---@param dt number
function Ball:fixed_update(dt)
  self.age = self.age + dt
  local transform = self.object.transform
  local place = self.board.transform:point_from_world(transform.world_position)
  if self.age > DROP_SECONDS and place.y > AIRBORNE_HEIGHT then
    self.object:get("RigidBody"):add_force(self.board.transform.up * -PULL_NEWTONS)
  end
  if self.lost or (place.y > -LOST_DEPTH and self.age < self.patience) then
    return
  end

  self.lost = true
  if self.streak == 0 then
    engine.audio.play(self.hole_sound)
  end
  events.lost:emit()
  engine.coroutine(self, function()
    local gone = { scale = vec3.one * 0.05 }
    engine.wait(engine.tween(self, transform, gone, 0.4, { delay = 0.3 }))
    self.object:destroy()
  end)
end

---@param other engine.Object
---@param contact engine.Contact
function Ball:on_collision_enter(other, contact)
  local rolling = other.name == "Surface" and self.age > DROP_SECONDS
  if contact.impulse > SOFTEST_KNOCK and not rolling then
    local force = math.min(contact.impulse / HARDEST_KNOCK, 1)
    engine.audio.play(self.knock_sound, { volume = force, pitch = 1.3 - 0.4 * force })
  end
end

return Ball
