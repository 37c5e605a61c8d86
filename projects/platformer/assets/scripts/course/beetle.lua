-- Walks in a circle and knocks the player away, unless the player lands on it.

local Level = require("scripts.level")
local engine = require("engine")
local field, quat, vec3 = engine.field, engine.quat, engine.vec3

local BOUNCE_SPEED = 12
local BACK_HEIGHT = 0.2 -- Feet above this are on top of it.

---@class Beetle: engine.Behaviour
---@field radius number
---@field speed number
---@field angle number
---@field points integer
---@field sound engine.Asset
---@field burst engine.Asset
local Beetle = engine.behaviour("Beetle", {
  radius = field.number(1.8, { min = 0.1, unit = "m" }),
  speed = field.number(2, { unit = "m/s", tooltip = "Below 0 it goes clockwise" }),
  angle = field.number(0, { angle = true, tooltip = "Where on the circle it starts" }),
  points = field.integer(50),
  sound = field.asset("audio"),
  burst = field.asset("prefab"),
})

function Beetle:start()
  self.centre = self.object.transform.position
  self:fixed_update(0)
end

---@param dt number
function Beetle:fixed_update(dt)
  self.angle = self.angle + self.speed / self.radius * dt
  local waddle = 0.1 * math.sin(self.angle * self.radius * 9)
  local heading = self.speed < 0 and self.angle + math.pi or self.angle
  local transform = self.object.transform
  transform.position = self.centre + quat.euler(0, self.angle, 0) * vec3.right * self.radius
  transform.rotation = quat.euler(0, heading, waddle)
end

---@param other engine.Object
function Beetle:on_trigger_enter(other)
  local player, at = other:get("Player"), self.object.transform.world_position
  if not player then
    return
  elseif other.transform.position.y < at.y + BACK_HEIGHT then
    player:hurt(at)
    return
  end

  player:launch(BOUNCE_SPEED)
  Level.of(self.object):award(self.points)
  engine.audio.play(self.sound)
  self.object.scene:instantiate(self.burst).transform.position = at + vec3.up * BACK_HEIGHT
  self.object:destroy()
end

function Beetle:draw_gizmos()
  engine.draw.sphere(self.object.transform.world_position, self.radius)
end

return Beetle
