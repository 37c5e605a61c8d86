-- The panels that come up over an arena: the pause menu and the ending.

local engine = require("engine")
local profile = require("scripts.profile")
local run = require("scripts.run")
local field = engine.field

---@class Menus: engine.Behaviour
---@field pause engine.Object
---@field ending engine.Object
---@field title_scene engine.Asset
---@field click engine.Asset
---@field arena Arena
local Menus = engine.behaviour("Menus", {
  pause = field.object(),
  ending = field.object(),
  title_scene = field.asset("scene", "assets/title.scene"),
  click = field.asset("audio"),
})

function Menus:start()
  self:set_paused(false) -- The last scene may have been paused in its final frame.
  self.arena = self.object:get_in_parents("Arena")
  self.arena.ended:connect(self, function(is_best)
    self:show_ending(is_best)
  end)

  local function to_title()
    profile.submit(run.mode, run.score)
    engine.load_scene(self.title_scene)
  end
  self:connect(self.pause:find("Resume"), function() end)
  self:connect(self.pause:find("Give up"), to_title)
  self:connect(self.ending:find("Again"), run.again)
  self:connect(self.ending:find("Title"), to_title)
end

--- Every button ends the pause, and then does its action.
---@param button engine.Object
---@param action fun()
function Menus:connect(button, action)
  button:get("UIButton").clicked:connect(self, function()
    self:set_paused(false)
    engine.audio.play(self.click)
    action()
  end)
end

function Menus:update()
  if engine.input.pressed("pause") and not self.arena.outcome then
    self:set_paused(not self.pause.enabled)
  end
end

---@param paused boolean
function Menus:set_paused(paused)
  self.pause.enabled = paused
  engine.time.scale = paused and 0 or 1
  engine.audio.bus("effects").paused = paused
  if paused then
    self.pause:find("Resume"):get("UIButton"):focus()
  end
end

---@param is_best boolean
function Menus:show_ending(is_best)
  local ending = self.ending
  ending.enabled = true
  ending:find("Heading"):get("UIText").text = self.arena.outcome == "won" and "Home and full!"
    or "Game over"
  ending:find("Total"):get("UIText").text = tostring(run.score)
  ending:find("Record"):get("UIText").text = is_best and "A new best!"
    or "Best " .. profile.best(run.mode)
  ending:find("Again"):get("UIButton"):focus()
end

return Menus
