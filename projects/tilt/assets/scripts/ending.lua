-- The screen after the last level, or after one that was missed.

local engine = require("engine")
local menu = require("scripts.menu")
local progress = require("scripts.progress")

---@class Ending: engine.Behaviour
---@field heading engine.Object
---@field confetti engine.Object
---@field fanfare engine.Asset
local Ending = engine.behaviour("Ending", {
  heading = engine.field.object(),
  confetti = engine.field.object(),
  fanfare = engine.field.asset("audio"),
})

--- The player may still be tapping the key, which also presses buttons.
local GUARD_SECONDS = 0.7

function Ending:start()
  local again = progress.won and 1 or progress.level
  menu.connect(self, {
    Again = function()
      progress.begin(again)
    end,
    Leave = progress.back_to_title,
  })

  self.heading:get("Text3D").text = progress.won and "YOU\nWIN!" or "GAME\nOVER"
  self.object:find("Score"):get("UIText").text = "Score " .. progress.score
  self.object:find("Best"):get("UIText").text = progress.new_best and "A new best!"
    or "Best " .. progress.saved().best
  self.confetti.enabled = progress.won
  if progress.won then
    engine.audio.play(self.fanfare)
  end

  local button = self.object:find("Again"):get("UIButton")
  button.text = progress.won and "Play again" or ("Try level %d again"):format(again)
  engine.after(self, GUARD_SECONDS, function()
    button:focus()
  end)
end

return Ending
