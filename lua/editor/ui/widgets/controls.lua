-- Widgets that are pressed: buttons, checkboxes and dropdowns.

local Widget = require("editor.ui.widget")
local rect = require("editor.ui.rect")
local theme = require("editor.ui.theme")

local HEIGHT, ICON, RADIUS = theme.CONTROL_HEIGHT, theme.ICON_SIZE, theme.RADIUS
local PADDING = 10
local GAP = 6

---@class editor.ui.Button: editor.ui.Widget
local Button = Widget:extend({ tab_stop = true, shows_hover = true })

function Button:activate()
  self:emit("on_click", self)
end

---@param event engine.Event
---@return boolean
function Button:mouse_down(event)
  self:redraw()
  return event.button == "left"
end

---@param event engine.Event
function Button:mouse_up(event)
  self:redraw()
  if event.button == "left" and rect.contains(self.rect, event) then
    self:activate()
  end
end

---@param event engine.Event
---@return boolean
function Button:key_down(event)
  local pressed = event.key == "space" or event.key == "return" or event.key == "keypad_enter"
  if pressed and not event.ctrl and not event.alt then
    self:activate()
    return true
  end
  return false
end

---@return number
function Button:content_width()
  local text, icon = self.props.text, self.props.icon
  local width = text and self.root.painter:measure(text) or 0
  return width + (icon and ICON or 0) + (icon and text and GAP or 0)
end

---@return number width
---@return number height
function Button:natural_size()
  self.shrinks = self.props.text ~= nil
  return self.props.text and self:content_width() + 2 * PADDING or HEIGHT, HEIGHT
end

--- Paints the hovered or pressed look.
---@param painter editor.ui.Painter
---@param area editor.ui.Rect
function Button:paint_state(painter, area)
  local pointer = self.root.pointer
  if pointer.hovered == self and self:is("enabled") then
    painter:fill(area, pointer.captured == self and "pressed" or "hover", RADIUS)
  end
end

---@param painter editor.ui.Painter
function Button:paint(painter)
  local props, area = self.props, self.rect
  local fill = props.primary and "accent_fill"
    or props.toggled and "selection_dim"
    or props.text and not props.flat and "control"
  if fill then
    painter:fill(area, fill, RADIUS)
  end
  self:paint_state(painter, area)

  local ink = props.color or props.primary and "on_accent" or props.toggled and "accent" or "text"
  if not props.text then
    painter:icon(props.icon or "", area, ink)
    return
  end
  local margin = math.floor((area.width - self:content_width()) / 2)
  area = rect.inset(area, props.align == "left" and GAP or math.max(margin, GAP), 0)
  if props.icon then
    painter:icon(props.icon, (rect.cut(area, ICON)), ink)
    area = select(2, rect.cut(area, ICON + GAP))
  end
  painter:text(props.text, area, { color = ink })
end

---@class editor.ui.Checkbox: editor.ui.Button
local Checkbox = Button:extend()

function Checkbox:activate()
  self:assign("value", not self.props.value)
  self:emit("on_change", self.props.value)
end

---@return number width
---@return number height
function Checkbox:natural_size()
  return ICON + (self.props.text and self:content_width() + GAP or 0), HEIGHT
end

---@param painter editor.ui.Painter
function Checkbox:paint(painter)
  local box = rect.inset(rect.cut(self.rect, ICON), 0, math.floor((self.rect.height - ICON) / 2))
  local value = self.props.value
  painter:fill(box, value and "accent_fill" or "field", RADIUS)
  if value then
    painter:line(box.x + 4, box.y + 8.5, box.x + 6.8, box.y + 11.2, "on_accent", 1.8)
    painter:line(box.x + 6.8, box.y + 11.2, box.x + 12, box.y + 5, "on_accent", 1.8)
  else
    painter:border(box, "border_strong", RADIUS)
    if self.props.mixed then
      painter:line(box.x + 4, box.y + 8, box.x + 12, box.y + 8, "text_dim", 1.8)
    end
  end
  self:paint_state(painter, box)
  if self.props.text then
    painter:text(self.props.text, (select(2, rect.cut(self.rect, ICON + GAP))))
  end
end

---@class editor.ui.Dropdown: editor.ui.Button
local Dropdown = Button:extend({ shrinks = true })

---@return { value: any, text: string, icon: string? }[]
function Dropdown:choices()
  local choices = {}
  for index, option in ipairs(self.props.options or {}) do
    choices[index] = type(option) == "table" and option
      or { value = option, text = tostring(option) }
  end
  return choices
end

function Dropdown:activate()
  local items = {}
  for index, choice in ipairs(self:choices()) do
    items[index] = {
      text = choice.text,
      checked = choice.value == self.props.value,
      run = function()
        if choice.value ~= self.props.value then
          self:assign("value", choice.value)
          self:emit("on_change", choice.value)
        end
      end,
    }
  end
  local anchor = rect.inset(self.rect, 0, -2)
  self.root:menu(items, { anchor = anchor, owner = self, min_width = self.rect.width })
end

---@return number width
---@return number height
function Dropdown:natural_size()
  local widest = 0
  for _, choice in ipairs(self:choices()) do
    widest = math.max(widest, (self.root.painter:measure(choice.text)))
  end
  return widest + PADDING + HEIGHT, HEIGHT
end

---@param painter editor.ui.Painter
function Dropdown:paint(painter)
  painter:fill(self.rect, "control", RADIUS)
  self:paint_state(painter, self.rect)
  local arrow, rest = rect.cut(self.rect, -HEIGHT)
  painter:icon("expand_more", arrow, "text_dim")

  local text, ink = self.props.placeholder or "", "text_dim"
  for _, choice in ipairs(self:choices()) do
    if choice.value == self.props.value then
      text, ink = choice.text, "text"
    end
  end
  painter:text(text, select(2, rect.cut(rest, 8)), { color = ink })
end

return { Button = Button, Checkbox = Checkbox, Dropdown = Dropdown }
