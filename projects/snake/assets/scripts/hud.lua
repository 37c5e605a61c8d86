-- Shows the score, the apples, the lives, the streak and the arena's announcements.

local engine = require("engine")
local profile = require("scripts.profile")
local run = require("scripts.run")
local field, vec2 = engine.field, engine.vec2

---@class Hud: engine.Behaviour
---@field score engine.Object
---@field best engine.Object
---@field apples engine.Object
---@field progress engine.Object
---@field hearts engine.Object
---@field streak engine.Object
---@field streak_text engine.Object
---@field streak_bar engine.Object
---@field hint engine.Object
---@field banner engine.Object
---@field arena Arena
local Hud = engine.behaviour("Hud", {
  score = field.object(),
  best = field.object(),
  apples = field.object(),
  progress = field.object(),
  hearts = field.object({ tooltip = "Has a child for each life" }),
  streak = field.object(),
  streak_text = field.object(),
  streak_bar = field.object(),
  hint = field.object(),
  banner = field.object(),
})

local HINT = "%s steer    Space dash    C camera    Esc pause"

---@param bar engine.Object
---@param share number
local function fill(bar, share)
  bar.enabled = share > 0
  bar:get("RectTransform").anchor_max = vec2(math.min(share, 1), 1)
end

function Hud:start()
  self.arena = self.object:get_in_parents("Arena")
  self.arena.announced:connect(self, function(text)
    self:announce(text)
  end)
end

---@param text string
function Hud:announce(text)
  local rect = self.banner:get("RectTransform")
  self.banner:get("UIText").text = text
  rect.scale = vec2(0.4, 0.4)
  engine.tween(self, rect, { scale = vec2(1, 1) }, 0.35, { ease = "out_back" })
  rect.opacity = 1
  engine.tween(self, rect, { opacity = 0 }, 1.4, { ease = "in_expo" })
end

function Hud:late_update()
  local arena = self.arena
  self.score:get("UIText").text = tostring(run.score)
  self.best:get("UIText").text = "Best " .. math.max(profile.best(run.mode), run.score)
  self.hint:get("UIText").text =
    HINT:format(profile.get().overhead and "← ↑ ↓ →" or "← →")

  self.apples:get("UIText").text = run.endless and tostring(arena.eaten)
    or ("%d / %d"):format(arena.eaten, arena.goal)
  fill(self.progress, run.endless and 1 or arena.eaten / arena.goal)

  for index, heart in ipairs(self.hearts:children()) do
    heart.enabled = index == 1 or not run.endless
    heart:get("RectTransform").opacity = index <= run.lives and 1 or 0.25
  end

  self.streak.enabled = arena.streak > 1
  self.streak_text:get("UIText").text = "×" .. arena.streak
  fill(self.streak_bar, arena.streak_left / arena.streak_time)
end

return Hud
