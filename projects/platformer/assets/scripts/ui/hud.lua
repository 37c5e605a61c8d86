-- Shows the level's tally, and a banner as the level begins and when it is won.

local Level = require("scripts.level")
local engine = require("engine")
local journey = require("scripts.journey")
local field, vec2 = engine.field, engine.vec2

local BANNER_SECONDS = 4

---@class Hud: engine.Behaviour
---@field coins engine.Object
---@field gems engine.Object
---@field score engine.Object
---@field clock engine.Object
---@field banner engine.Object
---@field curtain engine.Object
local Hud = engine.behaviour("Hud", {
  coins = field.object(),
  gems = field.object(),
  score = field.object(),
  clock = field.object(),
  banner = field.object({ tooltip = "Holds a Heading and a Detail" }),
  curtain = field.object({ tooltip = "Covers the screen, and fades away" }),
}, { order = 10 })

function Hud:start()
  self.level = Level.of(self.object)
  self.totals = { coins = 0, gems = 0 }
  for _, object in ipairs(self.object.scene:objects()) do
    local pickup = object:get("Pickup")
    if pickup then
      self.totals[pickup.kind] = self.totals[pickup.kind] + 1
    end
  end
  self:announce(self.level.title, self.level.hint)
end

---@param heading string
---@param detail string
function Hud:announce(heading, detail)
  self.banner:find("Heading"):get("UIText").text = heading
  self.banner:find("Detail"):get("UIText").text = detail

  if self.fading then
    self.fading:cancel()
  end
  local rect = self.banner:get("RectTransform")
  rect.opacity, rect.scale = 1, vec2(0.6, 0.6)
  engine.tween(self, rect, { scale = vec2(1, 1) }, 0.5, { ease = "out_back" })
  self.fading = engine.tween(self, rect, { opacity = 0 }, 0.6, { delay = BANNER_SECONDS })
end

function Hud:lift_curtain()
  local rect = self.curtain:get("RectTransform")
  rect.opacity = 1
  engine.tween(self, rect, { opacity = 0 }, 0.5, { unscaled = true })
end

--- Sets a label, and makes it swell if that changes it.
---@param label engine.Object
---@param text string
function Hud:show(label, text)
  if label:get("UIText").text ~= text then
    label:get("UIText").text = text
    label:get("RectTransform").scale = vec2(1.25, 1.25)
    engine.tween(self, label:get("RectTransform"), { scale = vec2(1, 1) }, 0.2)
  end
end

function Hud:update()
  local tally, bonus = self.level.tally, self.level.bonus
  self:show(self.coins, ("%d / %d"):format(tally.coins, self.totals.coins))
  self:show(self.gems, ("%d / %d"):format(tally.gems, self.totals.gems))
  self:show(self.score, tostring(journey.score + tally.score))
  self.clock:get("UIText").text = journey.clock(tally.seconds)

  if tally.falls ~= self.falls then
    self.falls = tally.falls
    self:lift_curtain()
  end
  if bonus and not self.has_won then
    self.has_won = true
    self:announce("Beacon lit!", ("Time bonus +%d"):format(bonus))
  end
end

return Hud
