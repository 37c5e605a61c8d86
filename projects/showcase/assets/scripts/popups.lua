-- Sends up one timed text after another.

local engine = require("engine")
local field = engine.field

---@class Popups: engine.Behaviour
---@field text string
---@field color engine.Color
---@field size number
---@field end_scale number
local Popups = engine.behaviour("Popups", {
  text = field.string("+1"),
  color = field.color(),
  size = field.number(0.4, { min = 0.01, unit = "m" }),
  end_scale = field.number(2, { min = 0, tooltip = "Below 1, the text shrinks" }),
})

--- Slow enough to stay below the signposts behind.
local RISE = engine.vec3(0, 0.55, 0)

function Popups:start()
  engine.every(self, 0.9, function()
    local popup = self.object.scene:create("Popup", self.object)
    popup:add("Text3D", { text = self.text, style = "flat", size = self.size, color = self.color })
    popup:add("TimedText", { duration = 1, end_scale = self.end_scale, velocity = RISE })
  end)
end

return Popups
