-- A virtual grid: a list whose items are tiles, each a picture or an icon above a name.

local List = require("editor.ui.widgets.list")
local rect = require("editor.ui.rect")
local theme = require("editor.ui.theme")
local values = require("editor.ui.values")

---@class editor.ui.Tile: editor.ui.Row
---@field picture? integer A square texture, shown in place of the icon.
---@field tooltip? string By default, the text.

---@class editor.ui.Grid: editor.ui.List
local Grid = List:extend({ defaults = { grow = 1, size = 64 } })

local MARGIN = 4
local BAR_WIDTH = 10
local PADDING = 4
local LABEL_HEIGHT = 20
local MIN_TILE_WIDTH = 76
local MIN_EDITOR_WIDTH = 160
local ICON_SHARE = 0.7
local BADGE_SIZE = 14
local LABEL_SIZE = 12

---@return integer
function Grid:columns()
  local wanted = math.max(self.props.size + 2 * PADDING, MIN_TILE_WIDTH)
  return math.max(1, math.floor((self.rect.width - MARGIN - BAR_WIDTH) / wanted))
end

--- Tiles share the spare width between them.
---@return number
function Grid:column_width()
  return math.max(1, math.floor((self.rect.width - MARGIN - BAR_WIDTH) / self:columns()))
end

---@return number
function Grid:row_height()
  return self.props.size + LABEL_HEIGHT + 2 * PADDING
end

---@return number width
---@return number height
function Grid:natural_size()
  return 0, math.ceil(#self.items / self:columns()) * self:row_height() + 2 * MARGIN
end

---@param index integer
---@return editor.ui.Rect
function Grid:row_rect(index)
  local columns, width, height = self:columns(), self:column_width(), self:row_height()
  local x = self.rect.x + MARGIN + (index - 1) % columns * width
  local y = self.rect.y + MARGIN + math.floor((index - 1) / columns) * height - self.offset
  return rect.inset(rect.new(x, y, width, height), 1)
end

--- The tile at this height in the pointer's column; 0 beside the columns.
---@param y number
---@return integer
function Grid:index_at(y)
  local column = math.floor((self.root.pointer.x - self.rect.x - MARGIN) / self:column_width())
  local inside = column >= 0 and column < self:columns()
  return inside and (List.index_at(self, y) - 1) * self:columns() + column + 1 or 0
end

---@return integer first
---@return integer last
function Grid:visible_range()
  local top = List.index_at(self, self.rect.y)
  local bottom = List.index_at(self, self.rect.y + self.rect.height)
  local columns = self:columns()
  return math.max(1, (top - 1) * columns + 1), math.min(#self.items, bottom * columns)
end

---@param index integer
---@return editor.ui.Rect
function Grid:label_rect(index)
  local tile = self:row_rect(index)
  return rect.new(tile.x, tile.y + tile.height - LABEL_HEIGHT - 2, tile.width, LABEL_HEIGHT)
end

--- Where a name is typed, which needs more room than a tile has.
---@param index integer
---@return editor.ui.Rect
function Grid:text_rect(index)
  local label, room = self:label_rect(index), rect.inset(self.rect, 2 * MARGIN, 0)
  local width = math.min(math.max(label.width, MIN_EDITOR_WIDTH), room.width)
  local x = values.clamp(label.x + (label.width - width) / 2, room.x, room.x + room.width - width)
  return rect.new(math.floor(x), label.y - 2, width, theme.CONTROL_HEIGHT)
end

---@param painter editor.ui.Painter
---@param index integer
---@param look editor.ui.Tile
function Grid:paint_row(painter, index, look)
  local tile, size = self:row_rect(index), self.props.size
  local area = rect.new(tile.x + math.floor((tile.width - size) / 2), tile.y + PADDING, size, size)
  local ink = look.icon_color or look.color or "text_dim"
  if look.picture then
    painter:texture(look.picture, area)
  end
  if look.picture and look.icon then
    local corner = size - BADGE_SIZE
    local badge = rect.new(area.x + corner, area.y + corner, BADGE_SIZE, BADGE_SIZE)
    painter:fill(rect.inset(badge, -2), "field", theme.RADIUS)
    painter:icon(look.icon, badge, ink, BADGE_SIZE)
  elseif look.icon then
    painter:icon(look.icon, area, ink, math.floor(size * ICON_SHARE))
  end

  local options = { color = look.color, size = LABEL_SIZE, align = "center" }
  painter:text(tostring(look.text or ""), rect.inset(self:label_rect(index), 2, 0), options)
end

--- Each tile has its own tooltip.
---@param event engine.Event
---@return boolean
function Grid:mouse_move(event)
  local index, pointer = self:index_at(event.y), self.root.pointer
  if index ~= self.pointed and pointer.hovered == self then
    local look = self.looks and self.looks[index] --[[@as editor.ui.Tile?]]
    self.pointed, self.elided_text = index, look and (look.tooltip or look.text)
    pointer:hover(nil)
    pointer:hover(self)
  end
  return List.mouse_move(self, event)
end

---@param event engine.Event
---@return boolean
function Grid:key_down(event)
  local columns = self:columns()
  local page = columns * math.max(1, math.floor(self.rect.height / self:row_height()))
  local moves =
    { left = -1, right = 1, up = -columns, down = columns, pageup = -page, pagedown = page }
  local move = moves[event.key]
  if not move or self.editor or event.alt or event.ctrl or #self.items == 0 then
    return List.key_down(self, event)
  end

  local index = values.index_of(self.items, self.current)
  self:choose(index and values.clamp(index + move, 1, #self.items) or 1, event)
  self:reveal(self.current)
  return true
end

--- A drop that the tile under it refuses is offered to the grid as a whole.
---@param payload table
---@param event engine.Event
---@return boolean
function Grid:drag_over(payload, event)
  local edge = theme.CONTROL_HEIGHT / 2
  if event.y < self.rect.y + edge or event.y > self.rect.y + self.rect.height - edge then
    self:set_offset(self.offset + (event.y < self.rect.y + edge and -edge or edge))
  end

  ---@param item any
  ---@return boolean
  local function accepts(item)
    return not self.props.accepts or self:ask("accepts", payload, item, "into") and true or false
  end
  local index = self:index_at(event.y)
  local on_tile = self.items[index] ~= nil and accepts(self.items[index])
  local landing =
    { index = on_tile and index or nil, place = "into", accepted = on_tile or accepts(nil) }
  if not values.same(landing, self.landing) then
    self.landing = landing
    self:redraw()
  end
  return landing.accepted
end

return Grid
