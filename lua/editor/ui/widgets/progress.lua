-- A bar that shows how far some work has got.

local Widget = require("editor.ui.widget")
local rect = require("editor.ui.rect")
local values = require("editor.ui.values")

---@class editor.ui.Progress: editor.ui.Widget
local Progress = Widget:extend({ shrinks = true })

local THICKNESS = 4
local NATURAL_WIDTH = 120
--- With no value, a part this long sweeps along the track, once in this many seconds.
local SWEEP_FRACTION, SWEEP_SECONDS, SWEEP_INTERVAL = 0.3, 1.5, 1 / 20

---@return number width
---@return number height
function Progress:natural_size()
  return NATURAL_WIDTH, THICKNESS
end

---@param painter editor.ui.Painter
function Progress:paint(painter)
  local track = rect.inset(self.rect, 0, (self.rect.height - THICKNESS) / 2)
  local from, to = 0, self.props.value
  if not to then
    to = self.root.clock() / SWEEP_SECONDS % 1 * (1 + SWEEP_FRACTION)
    from = to - SWEEP_FRACTION
    self.sweeping = self.sweeping
      or self.root:after(SWEEP_INTERVAL, function()
        self.sweeping = nil
        self:redraw()
      end)
  end

  from, to = values.clamp(from, 0, 1) * track.width, values.clamp(to, 0, 1) * track.width
  painter:fill(track, "border_strong", THICKNESS / 2)
  painter:fill(rect.new(track.x + from, track.y, to - from, THICKNESS), "accent", THICKNESS / 2)
end

return Progress
