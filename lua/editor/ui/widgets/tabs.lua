-- A row of tabs that can be closed. Those that do not fit are reached through a list at its end.

local Widget = require("editor.ui.widget")
local rect = require("editor.ui.rect")
local theme = require("editor.ui.theme")
local values = require("editor.ui.values")

---@class editor.ui.TabLook: editor.ui.Row
---@field modified? boolean

---@class editor.ui.Tabs: editor.ui.Widget
---@field looks editor.ui.TabLook[]
---@field places table<integer, editor.ui.Rect> Of the tabs that fit, by index.
---@field more? editor.ui.Rect The button that lists them all.
local Tabs = Widget:extend({ shows_hover = true, tab_stop = true, shrinks = true, first = 1 })

local PADDING = 8
local ICON_WIDTH = 21
local CLOSE_WIDTH = 22
local MORE_WIDTH = 44
local MAX_WIDTH = 200
local GAP = 2

function Tabs:init()
  self.looks, self.places = {}, {}
end

function Tabs:refreshed()
  local looks = {}
  self.current = self.props.value
  for index, item in ipairs(self.props.items or {}) do
    looks[index] = self:ask("describe", item) or { text = tostring(item) }
  end
  if not values.same(looks, self.looks) then
    self.looks = looks
    self:invalidate()
  end
end

--- The width that some tabs in a row ask for.
---@param first integer
---@param last integer
---@return number
function Tabs:span(first, last)
  local total = -GAP
  for index = first, last do
    local look = self.looks[index]
    local width = self.root.painter:measure(look.text) + (look.icon and ICON_WIDTH or 0)
    total = total + math.min(PADDING + width + GAP + CLOSE_WIDTH, MAX_WIDTH) + GAP
  end
  return math.max(total, 0)
end

---@return number width
---@return number height
function Tabs:natural_size()
  return self:span(1, #self.looks), theme.CONTROL_HEIGHT
end

---@return integer?
function Tabs:selected_index()
  return values.index_of(self.props.items or {}, self.props.value)
end

--- Shows as many as fit, moving along as little as it takes to include the selected one.
function Tabs:arrange()
  local rest, count = self.rect, #self.looks
  self.places, self.more = {}, nil
  if count > 1 and self:span(1, count) > rest.width then
    self.more, rest = rect.cut(rest, -MORE_WIDTH)
  end

  local selected = self:selected_index() or 1
  self.first = math.min(self.first, selected)
  while self.first < selected and self:span(self.first, selected) > rest.width do
    self.first = self.first + 1
  end
  while self.first > 1 and self:span(self.first - 1, count) <= rest.width do
    self.first = self.first - 1
  end
  for index = self.first, count do
    local width = self:span(index, index)
    if width > rest.width and index > self.first then
      break
    end
    self.places[index] = rect.cut(rest, math.min(width, rest.width))
    rest = select(2, rect.cut(rest, width + GAP))
  end
  for _, place in pairs(self.more and self.places or {}) do
    place.x = place.x + rest.width
  end
end

---@param index integer
---@return editor.ui.Rect
function Tabs:close_rect(index)
  return rect.inset(rect.cut(self.places[index], -CLOSE_WIDTH), 2, 3)
end

---@param part any An item, a tab's text, "close " and that, or "more".
---@return editor.ui.Rect?
function Tabs:locate(part)
  for index, place in pairs(self.places) do
    if part == self.props.items[index] or part == self.looks[index].text then
      return place
    elseif part == "close " .. self.looks[index].text then
      return self:close_rect(index)
    end
  end
  return part == "more" and self.more or nil
end

---@param point { x: number, y: number }
---@return integer? index
---@return "tab"|"close"|"more"|nil part
function Tabs:part_at(point)
  for index, place in pairs(self.places) do
    if rect.contains(place, point) then
      return index, rect.contains(self:close_rect(index), point) and "close" or "tab"
    end
  end
  return nil, self.more and rect.contains(self.more, point) and "more" or nil
end

function Tabs:list_all()
  self.root:pick({
    items = self.props.items,
    describe = function(item)
      local look = self.looks[values.index_of(self.props.items, item)]
      return values.merge(look, { text = look.text .. (look.modified and " •" or "") })
    end,
    anchor = rect.inset(assert(self.more), 0, -2),
    width = 360,
    on_pick = function(item)
      self:emit("on_change", item)
    end,
  })
end

---@param event engine.Event
---@return boolean
function Tabs:mouse_down(event)
  local index, part = self:part_at(event)
  local item = self.props.items[index]
  self.closing = (part == "close" and event.button == "left" or event.button == "middle") and item
  if part == "more" then
    self:list_all()
  elseif item ~= nil and event.button == "right" then
    self.root:menu(self:emit("on_context_menu", item))
  elseif item ~= nil and not self.closing then
    self:emit("on_change", item)
  end
  return true
end

---@param event engine.Event
function Tabs:mouse_up(event)
  local closing = self.closing
  self.closing = nil
  if closing and closing == self.props.items[self:part_at(event)] then
    self:emit("on_close", closing)
  end
end

---@param event engine.Event
function Tabs:mouse_move(event)
  local index, part = self:part_at(event)
  if index ~= self.lit or part ~= self.lit_part then
    self.lit, self.lit_part = index, part
    self.elided_text = part == "close" and "Close"
      or part == "more" and "List all tabs"
      or index and self.looks[index] and self.looks[index].detail
    self:redraw()
  end
end

---@param step integer
function Tabs:select_next(step)
  local item = self.props.items[(self:selected_index() or 0) + step]
  if item ~= nil then
    self:emit("on_change", item)
  end
end

---@param event engine.Event
---@return boolean
function Tabs:wheel(event)
  self:select_next(event.dy - event.dx > 0 and -1 or 1)
  return true
end

---@param event engine.Event
---@return boolean
function Tabs:key_down(event)
  local step = event.key == "left" and -1 or event.key == "right" and 1
  if step then
    self:select_next(step)
  end
  return step and true or false
end

--- A modified tab has a dot where its close button is, until the pointer comes.
---@param painter editor.ui.Painter
---@param index integer
---@param lit boolean
function Tabs:paint_tab(painter, index, lit)
  local look, place = self.looks[index], self.places[index]
  local selected, close = index == self:selected_index(), self:close_rect(index)
  if selected or lit then
    painter:fill(place, selected and "panel" or "hover", theme.RADIUS)
  end

  local _, area = rect.cut(select(2, rect.cut(place, -CLOSE_WIDTH)), PADDING)
  if look.icon then
    painter:icon(look.icon, rect.cut(area, theme.ICON_SIZE), selected and "accent" or "text_faint")
    area = select(2, rect.cut(area, ICON_WIDTH))
  end
  painter:text(look.text, area, { color = selected and "text" or "text_dim" })

  if lit and self.lit_part == "close" then
    painter:fill(close, "hover", theme.RADIUS)
    painter:icon("close", close, "text", 14)
  elseif look.modified then
    painter:circle(close.x + close.width / 2, close.y + close.height / 2, 3.5, "text_dim")
  else
    painter:icon("close", close, (selected or lit) and "text_dim" or "text_faint", 14)
  end
end

---@param painter editor.ui.Painter
function Tabs:paint(painter)
  local hovered, hidden = self.root.pointer.hovered == self, #self.looks
  for index in pairs(self.places) do
    hidden = hidden - 1
    self:paint_tab(painter, index, hovered and index == self.lit)
  end
  if self.more then
    if hovered and self.lit_part == "more" then
      painter:fill(self.more, "hover", theme.RADIUS)
    end
    local arrow, rest = rect.cut(self.more, -18)
    painter:text("+" .. hidden, rest, { color = "text_dim", align = "right", size = 12 })
    painter:icon("expand_more", arrow, "text_dim")
  end
end

return Tabs
