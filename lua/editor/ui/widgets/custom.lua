-- A widget that its owner paints, and that hands over its raw events. Children float above it.

local Box = require("editor.ui.widgets.box")
local values = require("editor.ui.values")

---@class editor.ui.Custom: editor.ui.Box
---@field reported_size integer[] In pixels, as of its last layout.
local Custom = Box:extend({ defaults = { grow = 1 }, clips = true, keeps_focus = true })

local EVENTS = {
  "mouse_down",
  "mouse_up",
  "mouse_move",
  "mouse_leave",
  "wheel",
  "key_down",
  "key_up",
  "text",
  "composition",
  "gamepad_down",
  "gamepad_axis",
  "focus",
  "blur",
  "capture_lost",
}

--- Hands over an event with its position measured from the widget's corner.
---@param event engine.Event
---@return boolean
function Custom:forward(event)
  local moved = event.x and { x = event.x - self.rect.x, y = event.y - self.rect.y }
  local consumed = self:ask("on_event", values.merge(event, moved), self) and true or false
  if consumed and self.root then
    self.root.stale = true
  end
  return consumed
end

for _, name in ipairs(EVENTS) do
  Custom[name] = Custom.forward
end

function Custom:init()
  Box.init(self)
  self.focusable = self.props.on_event ~= nil
end

--- The size that a target needs to fill the widget pixel for pixel.
---@return integer width
---@return integer height
function Custom:pixel_size()
  local _, _, width, height = self.root.painter:pixels(self.rect)
  return math.max(width, 1), math.max(height, 1)
end

function Custom:arrange()
  Box.arrange(self)
  local size = { self:pixel_size() }
  if not values.same(size, self.reported_size) then
    self.reported_size = size
    table.insert(self.root.resized, self)
  end
end

---@param painter editor.ui.Painter
function Custom:paint(painter)
  if self.props.target then
    painter:target(self.props.target, self.rect)
  end
  if self.props.on_paint then
    painter.x, painter.y = self.rect.x, self.rect.y
    self.props.on_paint(painter, self.rect.width, self.rect.height)
    painter.x, painter.y = 0, 0
  end
end

return Custom
