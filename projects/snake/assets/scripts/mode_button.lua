-- A button of the title screen that starts a game, and shows its best score.

local engine = require("engine")
local profile = require("scripts.profile")
local run = require("scripts.run")
local field = engine.field

---@class ModeButton: engine.Behaviour
---@field mode string
---@field arena engine.Asset
---@field best engine.Object
---@field click engine.Asset
local ModeButton = engine.behaviour("ModeButton", {
  mode = field.string("adventure", { tooltip = "Names its best score. Any other is endless" }),
  arena = field.asset("scene"),
  best = field.object({ tooltip = "The text of the best score" }),
  click = field.asset("audio"),
})

function ModeButton:start()
  local best = profile.best(self.mode)
  self.best:get("UIText").text = best > 0 and tostring(best) or ""
  self.object:get("UIButton").clicked:connect(self, function()
    engine.audio.play(self.click)
    run.begin(self.mode, self.arena.path)
  end)
end

return ModeButton
