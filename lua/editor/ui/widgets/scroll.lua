-- A column that scrolls when its children are taller than it is.

local Box = require("editor.ui.widgets.box")
local rect = require("editor.ui.rect")
local values = require("editor.ui.values")

---@class editor.ui.Scroll: editor.ui.Box
---@field offset number How far down it is scrolled.
---@field extent number The height of the content.
local Scroll = Box:extend({ defaults = { grow = 1 }, clips = true, offset = 0, extent = 0 })

local BAR_WIDTH = 10
local MIN_THUMB = 24
local WHEEL_STEP = 72

---@return number
function Scroll:range()
  return math.max(0, self.extent - self.rect.height)
end

---@param offset number
function Scroll:set_offset(offset)
  offset = math.floor(values.clamp(offset, 0, self:range()) + 0.5)
  if offset ~= self.offset then
    self.offset = offset
    self:invalidate()
  end
end

--- Scrolls as little as it takes to show a rectangle.
---@param area editor.ui.Rect
function Scroll:scroll_to(area)
  local top = area.y - self.rect.y + self.offset
  self:set_offset(values.clamp(self.offset, top + area.height - self.rect.height, top))
end

--- Takes the content's height, and returns where the content lies.
---@param extent number
---@return editor.ui.Rect
function Scroll:set_extent(extent)
  local area, offset = self.rect, self.offset
  if extent ~= self.extent then
    self.extent = extent
    self:redraw()
  end
  self.offset = math.min(offset, self:range())
  local gutter = self:range() > 0 and math.max(0, BAR_WIDTH - self:padding()) or 0
  return rect.new(area.x, area.y - self.offset, area.width - gutter, math.max(extent, area.height))
end

function Scroll:arrange()
  local content = self:set_extent(select(2, self:natural_size(self.rect.width)))
  if content.width < self.rect.width then
    content = self:set_extent(select(2, self:natural_size(content.width)))
  end
  self:arrange_in(content)
end

---@return editor.ui.Rect
function Scroll:thumb()
  local bar = rect.cut(self.rect, -BAR_WIDTH)
  local height = values.clamp(bar.height * bar.height / self.extent, MIN_THUMB, bar.height)
  local y = bar.y + (bar.height - height) * self.offset / self:range()
  return rect.new(bar.x, y, bar.width, height)
end

---@param point { x: number, y: number }
---@return boolean
function Scroll:on_bar(point)
  return self:range() > 0 and rect.contains(rect.cut(self.rect, -BAR_WIDTH), point)
end

---@param point { x: number, y: number }
---@return editor.ui.Widget?
function Scroll:hit(point)
  local found = Box.hit(self, point)
  return found and self:on_bar(point) and self or found
end

---@param event engine.Event
---@return boolean
function Scroll:wheel(event)
  self:set_offset(self.offset - event.dy * WHEEL_STEP)
  return self:range() > 0
end

---@param event engine.Event
---@return boolean
function Scroll:key_down(event)
  local pages = event.key == "pagedown" and 1 or event.key == "pageup" and -1
  if not pages or event.ctrl or self:range() == 0 then
    return false
  end
  self:set_offset(self.offset + pages * math.max(self.rect.height - WHEEL_STEP, WHEEL_STEP))
  return true
end

---@param event engine.Event
---@return boolean
function Scroll:mouse_down(event)
  if event.button ~= "left" or not self:on_bar(event) then
    return false
  end
  local thumb = self:thumb()
  self.grip = rect.contains(thumb, event) and event.y - thumb.y or thumb.height / 2
  self:redraw()
  return Scroll.mouse_move(self, event)
end

---@param event engine.Event
---@return boolean
function Scroll:mouse_move(event)
  if self.grip and self:range() > 0 then
    local travel = math.max(1, self.rect.height - self:thumb().height)
    self:set_offset((event.y - self.grip - self.rect.y) / travel * self:range())
  end
  return self.grip ~= nil
end

function Scroll:capture_lost()
  self.grip = nil
  self:redraw()
end

Scroll.mouse_up = Scroll.capture_lost

---@param painter editor.ui.Painter
function Scroll:paint_over(painter)
  if self:range() > 0 then
    painter:fill(rect.inset(self:thumb(), 3, 2), self.grip and "text_dim" or "border_strong", 2)
  end
end

return Scroll
