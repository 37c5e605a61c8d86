-- Stops time, and shows the pause menu.

local engine = require("engine")
local menu = require("scripts.menu")
local progress = require("scripts.progress")

---@class Pause: engine.Behaviour
local Pause = engine.behaviour("Pause")

function Pause:start()
  menu.connect(self, {
    Resume = function()
      self:set(false)
    end,
    Leave = progress.back_to_title,
  })
end

---@param paused boolean
function Pause:set(paused)
  engine.time.scale = paused and 0 or 1
  engine.audio.bus("effects").paused = paused
  self.object:find("Paused").enabled = paused
  if paused then
    self.object:find("Resume"):get("UIButton"):focus()
  end
end

function Pause:update()
  if engine.input.pressed("pause") then
    self:set(engine.time.scale > 0)
  end
end

function Pause:destroy()
  engine.time.scale, engine.audio.bus("effects").paused = 1, false
end

return Pause
