-- Stops the game and frees the cursor while its menu is open.

local engine = require("engine")
local field, input = engine.field, engine.input

---@class PauseMenu: engine.Behaviour
---@field menu engine.Object
local PauseMenu = engine.behaviour("PauseMenu", {
  menu = field.object({ tooltip = "Holds the buttons Resume and Restart" }),
})

function PauseMenu:start()
  self.resume = self.menu:find("Resume"):get("UIButton")
  self.resume.clicked:connect(self, function()
    self:set_paused(false)
  end)
  self.menu:find("Restart"):get("UIButton").clicked:connect(self, function()
    engine.load_scene(self.object.scene.path)
  end)
  self:set_paused(false)
end

---@param paused boolean
function PauseMenu:set_paused(paused)
  self.menu.enabled = paused
  engine.time.scale = paused and 0 or 1
  input.set_cursor_locked(not paused)
  if paused then
    self.resume:focus()
  end
end

function PauseMenu:update()
  if input.pressed("pause") or self.menu.enabled and input.pressed("back") then
    self:set_paused(not self.menu.enabled)
  end
end

--- The next scene must not begin paused, or with no cursor.
function PauseMenu:destroy()
  engine.time.scale = 1
  input.set_cursor_locked(false)
end

return PauseMenu
