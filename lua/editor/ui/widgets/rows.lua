-- The virtual part of lists and trees: only rows in view are described and painted.

local Scroll = require("editor.ui.widgets.scroll")
local rect = require("editor.ui.rect")
local theme = require("editor.ui.theme")
local values = require("editor.ui.values")

--- How an item looks.
---@class editor.ui.Row
---@field text string
---@field icon? string
---@field detail? string Dim text at the right.
---@field keywords? string More for `root:pick` to search.
---@field color? editor.ui.Color
---@field icon_color? editor.ui.Color

---@class editor.ui.Rows: editor.ui.Scroll
---@field items any[]
---@field selected table<any, true>
local Rows = Scroll:extend({ shows_hover = true })

local MARGIN = 4
local ICON_WIDTH = 22

function Rows:init()
  Scroll.init(self)
  self.items, self.selected = {}, {}
end

---@return number
function Rows:row_height()
  return self.props.row_height or theme.CONTROL_HEIGHT
end

---@return number width
---@return number height
function Rows:natural_size()
  return 0, #self.items * self:row_height() + 2 * MARGIN
end

function Rows:arrange()
  local at_end = self.offset >= (self.last_range or 0)
  self:set_extent(select(2, self:natural_size()))
  self.last_range = self:range()
  if self.props.follow and at_end then
    self.offset = self.last_range
  end
  if self.wanted ~= nil and self.rect.height > 0 then
    local index = values.index_of(self.items, self.wanted)
    self.wanted = nil
    if index then
      self:scroll_to(rect.inset(self:row_rect(index), 0, -MARGIN))
    end
  end
  self.looks = self:visible_looks()
end

---@param index integer
---@return editor.ui.Rect
function Rows:row_rect(index)
  local area, height = self.rect, self:row_height()
  local y = area.y + MARGIN + (index - 1) * height - self.offset
  return rect.new(area.x + MARGIN, y, area.width - (self:range() > 0 and 14 or 2 * MARGIN), height)
end

--- The number that a row at this height has or would have.
---@param y number
---@return integer
function Rows:index_at(y)
  return math.floor((y - self.rect.y - MARGIN + self.offset) / self:row_height()) + 1
end

---@return integer first
---@return integer last
function Rows:visible_range()
  local last = self:index_at(self.rect.y + self.rect.height)
  return math.max(1, self:index_at(self.rect.y)), math.min(#self.items, last)
end

---@param item any
---@return editor.ui.Row
function Rows:describe(item)
  local look = item
  if self.props.describe then
    look = self:ask("describe", item) or ""
  end
  return type(look) == "table" and look or { text = tostring(look) }
end

---@return table<integer, editor.ui.Row>
function Rows:visible_looks()
  local looks, first, last = {}, self:visible_range()
  for index = first, last do
    looks[index] = values.merge(self:describe(self.items[index]))
  end
  return looks
end

function Rows:refreshed()
  if self.arranged and not values.same(self.looks, self:visible_looks()) then
    self:invalidate()
  end
end

--- Scrolls an item into view.
---@param item any
function Rows:reveal(item)
  self.wanted = item
  self:invalidate()
end

--- Finds a row by its item or its text, and scrolls it into view.
---@param part any
---@return editor.ui.Rect?
function Rows:locate(part)
  for index, item in ipairs(self.items) do
    if item == part or (type(part) == "string" and self:describe(item).text == part) then
      self:scroll_to(self:row_rect(index))
      return self:row_rect(index)
    end
  end
end

--- The part of a row that is right of any indentation.
---@param index integer
---@return editor.ui.Rect
function Rows:content_rect(index)
  return rect.inset(self:row_rect(index), MARGIN, 0)
end

---@param index integer
---@param look editor.ui.Row
---@return editor.ui.Rect
function Rows:text_rect(index, look)
  return (select(2, rect.cut(self:content_rect(index), look.icon and ICON_WIDTH or 2)))
end

---@param painter editor.ui.Painter
---@param index integer
---@param look editor.ui.Row
function Rows:paint_row(painter, index, look)
  if look.icon then
    local area = rect.cut(self:content_rect(index), theme.ICON_SIZE)
    painter:icon(look.icon, area, look.icon_color or look.color or "text_dim")
  end
  local area, text = self:text_rect(index, look), tostring(look.text or "")
  local options = { color = look.color, font = self.props.font }
  if look.detail then
    local room = math.max(area.width - painter:measure(text, options), area.width / 3) - 12
    local width = values.clamp(painter:measure(look.detail), 0, room)
    painter:text(look.detail, rect.cut(area, -width), { color = "text_dim", align = "right" })
    area = select(2, rect.cut(area, -width - 12))
  end
  painter:text(text, area, options)
end

---@param painter editor.ui.Painter
function Rows:paint(painter)
  local active = not self.focusable or self:contains(self.root.focused)
  local hovered = self.root.pointer.hovered == self and self:index_at(self.root.pointer.y)
  self.hovered_index = hovered or nil -- Scrolling changes it under a still pointer.
  if self.props.placeholder and #self.items == 0 then
    local options = { color = "text_dim", align = "center", wrap = true }
    painter:text(self.props.placeholder, rect.inset(self.rect, 16, 0), options)
  end
  local first, last = self:visible_range()
  for index = first, last do
    local area = self:row_rect(index)
    if rect.overlaps(area, painter.clip) and self.looks[index] then
      if self.selected[self.items[index]] then
        painter:fill(area, active and "selection" or "selection_dim", theme.RADIUS)
      elseif index == hovered then
        painter:fill(area, "hover", theme.RADIUS)
      end
      self:paint_row(painter, index, self.looks[index])
    end
  end
end

---@param event engine.Event
---@return boolean
function Rows:mouse_move(event)
  local index = self:index_at(event.y)
  if index ~= self.hovered_index then
    for _, each in pairs({ self.hovered_index, index }) do
      self.root:damage(rect.intersection(self:row_rect(each), self.rect))
    end
    self.hovered_index = index
  end
  return Scroll.mouse_move(self, event)
end

return Rows
