-- Keeps a level's tally, and leads on to the next scene once its beacon is lit.

local engine = require("engine")
local journey = require("scripts.journey")
local field = engine.field

local POINTS_A_SECOND = 3
local CELEBRATION_SECONDS = 3

---@class Tally
---@field score integer
---@field coins integer
---@field gems integer
---@field falls integer
---@field seconds number

---@class Level: engine.Behaviour
---@field title string
---@field hint string
---@field time_limit number
---@field next_scene engine.Asset
---@field tally Tally
---@field bonus? integer For time; nil until the level is won.
local Level = engine.behaviour("Level", {
  title = field.string("Untitled"),
  hint = field.string("", { tooltip = "Shown under the title as the level begins" }),
  time_limit = field.number(150, { min = 0, unit = "s", tooltip = "Each second under it scores" }),
  next_scene = field.asset("scene"),
}, { order = -10 })

--- The level that something is in: each has one object named Level.
---@param object engine.Object
---@return Level
function Level.of(object)
  local holder = assert(object.scene:find("Level"), "the scene has no object named Level")
  return holder:get("Level")
end

function Level:start()
  self.tally = { score = 0, coins = 0, gems = 0, falls = 0, seconds = 0 }
end

---@param dt number
function Level:update(dt)
  if not self.bonus then
    self.tally.seconds = self.tally.seconds + dt
  end
end

---@param points integer
---@param counter? "coins"|"gems"|"falls" What there is one more of.
function Level:award(points, counter)
  self.tally.score = self.tally.score + points
  if counter then
    self.tally[counter] = self.tally[counter] + 1
  end
end

function Level:win()
  self.bonus = math.max(0, math.floor(self.time_limit - self.tally.seconds)) * POINTS_A_SECOND
  self:award(self.bonus)
  engine.after(self, CELEBRATION_SECONDS, function()
    journey.add(self.tally)
    engine.load_scene(self.next_scene)
  end)
end

return Level
