-- One level's round: the countdown, the balls, and whether they scored enough.

local engine = require("engine")
local events = require("scripts.events")
local looks = require("scripts.looks")
local progress = require("scripts.progress")

local field = engine.field

---@class Level: engine.Behaviour
---@field title string
---@field goal integer
---@field cleared_sound engine.Asset
---@field failed_sound engine.Asset
---@field goal_sound engine.Asset
---@field points integer
---@field lost integer
---@field best integer
---@field dropper Dropper
---@field holds_quality? boolean
local Level = engine.behaviour("Level", {
  title = field.string("Untitled"),
  goal = field.integer(50, { min = 1, tooltip = "The points that clear it" }),
  goal_sound = field.asset("audio"),
  cleared_sound = field.asset("audio"),
  failed_sound = field.asset("audio"),
}, { order = 1 })

local VERDICT_SECONDS = 1.6

function Level:start()
  self.points, self.lost, self.best = 0, 0, progress.saved().best
  self.dropper = self.object.scene:find("Dropper"):get("Dropper")
  progress.level = progress.number_of(self.object.scene.path)

  events.scored:connect(self, function(points)
    self:score(points)
  end)
  events.dropped:connect(self, function()
    self:show()
  end)
  events.lost:connect(self, function()
    self.lost = self.lost + 1
  end)
  self:show()
  engine.coroutine(self, function()
    self:play()
  end)
end

function Level:play()
  local announcer = self.object.scene:find("Announcer"):get("Announcer")
  announcer:count_down()

  -- The picture keeps the quality that it has settled on for as long as the balls roll.
  self.holds_quality, engine.graphics.auto_quality = engine.graphics.auto_quality, false
  self.dropper:open()
  engine.wait(function()
    return self.lost >= self.dropper.balls
  end)

  local cleared = self.points >= self.goal
  local sound = cleared and self.cleared_sound or self.failed_sound
  announcer:say(cleared and "CLEAR!" or "TOO FEW", VERDICT_SECONDS, sound)
  engine.wait(VERDICT_SECONDS)
  progress.finish_level(cleared)
end

---@param points integer
function Level:score(points)
  if self.points < self.goal and self.points + points >= self.goal then
    engine.audio.play(self.goal_sound)
    self.object.scene:find("Fill"):get("UIImage").color = engine.color(0.35, 0.92, 0.55)
  end
  self.points, progress.score = self.points + points, progress.score + points
  self:show()
end

function Level:show()
  local standing = {
    number = progress.level,
    points = self.points,
    balls = self.dropper.balls - self.dropper.dropped,
    score = progress.score,
    best = math.max(self.best, progress.score),
  }
  for _, look in ipairs(looks.of_hud(self, standing)) do
    look.component[look.field] = look.value
  end
end

function Level:destroy()
  if self.holds_quality then
    engine.graphics.auto_quality = true
  end
end

return Level
