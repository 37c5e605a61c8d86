-- Shows the best score, and quits when asked.

local engine = require("engine")
local journey = require("scripts.journey")
local field = engine.field

---@class TitleScreen: engine.Behaviour
---@field best engine.Object
---@field quit engine.Object
local TitleScreen =
  engine.behaviour("TitleScreen", { best = field.object(), quit = field.object() })

function TitleScreen:start()
  local best = journey.best()
  self.best.enabled = best > 0
  self.best:get("UIText").text = ("Best score %d"):format(best)
  self.quit:get("UIButton").clicked:connect(self, engine.quit)
end

return TitleScreen
