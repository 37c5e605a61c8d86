-- Applies the saved options to the scene, and lets the controls below it change them.

local engine = require("engine")
local profile = require("scripts.profile")

---@class Options: engine.Behaviour
local Options = engine.behaviour("Options", {})

--- The levels of quality that leave outlines out.
local WITHOUT_OUTLINES = { medium = true, low = true, lowest = true }

function Options:start()
  self:tie(self.object:find("Cartoon"):get("UIToggle"), "checked", "cartoon")
  self:tie(self.object:find("Outline"):get("UIToggle"), "checked", "outline")
  self:tie(self.object:find("Music"):get("UISlider"), "value", "music")
  self:apply()
end

---@param control UIToggle|UISlider
---@param property string The control's
---@param option string The profile's
function Options:tie(control, property, option)
  control[property] = profile.get()[option]
  control.changed:connect(self, function(value)
    profile.get()[option] = value
    profile.save()
    self:apply()
  end)
end

function Options:update()
  local toggle = self.object:find("Outline")
  if toggle.active then
    local dropped = WITHOUT_OUTLINES[engine.graphics.quality] == true
    self.object:find("No outlines").enabled = dropped and profile.get().outline
  end
end

function Options:apply()
  local options, effects = profile.get(), self.object.scene:camera().object:get("PostEffects")
  effects:set_enabled("builtin:cartoon", options.cartoon)
  effects:set_enabled("builtin:outline", options.outline)
  engine.audio.bus("music").volume = options.music
end

return Options
