-- The title screen's menu.

local engine = require("engine")
local menu = require("scripts.menu")
local progress = require("scripts.progress")

---@class Title: engine.Behaviour
local Title = engine.behaviour("Title")

function Title:start()
  local saved = progress.saved()
  menu.connect(self, {
    Play = function()
      progress.begin(1)
    end,
    Continue = function()
      progress.begin(saved.reached)
    end,
    Quit = engine.quit,
  })

  local continue = self.object:find("Continue")
  continue.enabled = saved.reached > 1
  continue:get("UIButton").text = "Start at level " .. saved.reached
  self.object:find("Best"):get("UIText").text = "Best score " .. saved.best
  self.object:find("Play"):get("UIButton"):focus()
end

return Title
