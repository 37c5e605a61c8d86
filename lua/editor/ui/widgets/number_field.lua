-- A number that is dragged sideways, or clicked and typed as an expression.

local TextField = require("editor.ui.widgets.text_field")
local expression = require("editor.ui.expression")
local rect = require("editor.ui.rect")
local theme = require("editor.ui.theme")
local values = require("editor.ui.values")

---@class editor.ui.NumberDrag
---@field x number
---@field from? number
---@field value number
---@field offsets boolean It began on a dash, so `value` is how far each number has moved.
---@field started? boolean
---@field reported? number

---@class editor.ui.NumberField: editor.ui.TextField
---@field drag? editor.ui.NumberDrag
local NumberField = TextField:extend({ cursor = "resize_x" })

local NATURAL_WIDTH = 72
local TAG_WIDTH = 11
local TAG_LOOK = { font = "bold", size = 11, align = "center" }
local INSET = 3
local DRAG_DISTANCE = 3
local DEFAULT_STEP = 0.01
local UNITS_PER_INTEGER = 8
local SHOWN_DECIMALS = 3
local TAGGED_DECIMALS = 1
local TYPED_DECIMALS = 6

---@param value number
---@param decimals integer
---@return string
local function format(value, decimals)
  if math.abs(value) >= 1e15 or value ~= value then
    return ("%g"):format(value)
  end
  local text = ("%." .. decimals .. "f"):format(value):gsub("(%..-)0*$", "%1"):gsub("%.$", "")
  return text == "-0" and "0" or text
end

--- Drops what adding decimals leaves in the last digits.
---@param value number
---@return number
local function tidy(value)
  return tonumber(("%.12g"):format(value)) or 0
end

---@return number width
---@return number height
function NumberField:natural_size()
  return NATURAL_WIDTH, theme.CONTROL_HEIGHT
end

---@return string
function NumberField:value_text()
  return self.props.value and format(self.props.value, TYPED_DECIMALS) or ""
end

---@return number
function NumberField:step()
  return self.props.step or self.props.integer and 1 or DEFAULT_STEP
end

---@param value number
---@return number
function NumberField:limit(value)
  value = self.props.integer and math.floor(value + 0.5) or value
  return values.clamp(value, self.props.min or -math.huge, self.props.max or math.huge)
end

--- Whether it stands for several numbers that differ, and can move each of them.
---@private
---@return boolean
function NumberField:is_mixed()
  return self.props.value == nil and self.props.on_offset ~= nil
end

--- Moves each of its numbers from where it was when the gesture began.
---@private
---@param amount number
function NumberField:offset(amount)
  self:emit("on_offset", function(value)
    return amount == 0 and value or self:limit(tidy(value + amount))
  end)
end

--- Tab starts typing at once; a press waits to see whether it is a drag.
function NumberField:focus()
  if self.root.focus_shown or self.root.pointer.hovered ~= self then
    self:start_typing()
  end
end

function NumberField:start_typing()
  TextField.focus(self)
  self.cursor = "text"
  self:redraw()
end

function NumberField:blur()
  self.cursor = nil
  TextField.blur(self)
end

-- Half-typed text is not a number yet, so nothing hears of it.
function NumberField:edited() end
function NumberField:cancelled() end

---@param content string
function NumberField:commit(content)
  local unit = self.props.unit
  content = content:gsub("%s+$", "")
  if unit and content:sub(-#unit) == unit then
    content = content:sub(1, -#unit - 1)
  end
  local value = expression.evaluate(content)
  value = value and self:limit(value)
  if value and value ~= self.props.value then
    self:emit("on_begin")
    self:assign("value", value)
    self:emit("on_change", value)
    self:emit("on_commit", value)
  end
end

---@param event engine.Event
---@return boolean
function NumberField:key_down(event)
  local direction = event.key == "up" and 1 or event.key == "down" and -1
  if not direction or not self.buffer then
    return TextField.key_down(self, event)
  end
  local typed = expression.evaluate(self.buffer.text)
  local amount = direction * self:step() * (event.shift and 10 or 1)
  if not typed and self:is_mixed() then
    self:emit("on_begin")
    self:offset(self.props.integer and direction * math.ceil(math.abs(amount)) or amount)
    self:emit("on_commit")
    self.root:refresh()
  else
    self:commit(("%.12g"):format((typed or self.props.value or 0) + amount))
  end
  self:start_typing()
  return true
end

---@param event engine.Event
---@return boolean
function NumberField:mouse_down(event)
  if self.buffer then
    return TextField.mouse_down(self, event)
  elseif event.button == "left" then
    local value = self.props.value
    self.drag = { x = event.x, from = value, value = value or 0, offsets = self:is_mixed() }
  elseif self.drag then
    self.root.pointer:cancel()
  end
  return event.button == "left"
end

--- Shift drags ten times finer, and Ctrl ten times coarser.
---@param event engine.Event
function NumberField:mouse_move(event)
  local drag, props = self.drag, self.props
  if not drag then
    TextField.mouse_move(self, event)
    return
  elseif not drag.started and math.abs(event.x - drag.x) < DRAG_DISTANCE then
    return
  elseif not drag.started then
    drag.started = true
    self:emit("on_begin")
  end

  local step = self:step() * (event.shift and 0.1 or event.ctrl and 10 or 1)
  local moved = (event.x - drag.x) * step / (props.integer and UNITS_PER_INTEGER or 1)
  drag.x = event.x
  local lowest, highest = props.min or -math.huge, props.max or math.huge
  if drag.offsets then
    lowest, highest = lowest - highest, highest - lowest
  end
  drag.value = values.clamp(drag.value + moved, lowest, highest)

  local value = tidy(math.floor(drag.value / step + 0.5) * step)
  if drag.offsets and value ~= (drag.reported or 0) then
    drag.reported = value
    self:offset(value)
  elseif not drag.offsets and self:limit(value) ~= (drag.reported or drag.from) then
    drag.reported = self:limit(value)
    self:assign("value", drag.reported)
    self:emit("on_change", drag.reported)
  end
end

function NumberField:mouse_up()
  local drag = self.drag
  self.drag = nil
  if drag and drag.started then
    self:emit("on_commit", not drag.offsets and drag.reported or drag.from)
    if self.root then
      self.root:focus(nil)
    end
  elseif drag then
    self:start_typing()
  end
end

function NumberField:capture_lost()
  local drag = self.drag
  self.drag = nil
  if drag and drag.started then
    self:assign("value", drag.from)
    self:emit("on_cancel")
  end
end

---@private
---@return number
function NumberField:tag_width()
  local tag = self.props.tag
  return tag and self.root.painter:measure(tostring(tag), TAG_LOOK) or TAG_WIDTH
end

--- Whether the axis's letter leaves room for the number. If not, a stripe stands for it.
---@return boolean
function NumberField:has_tag()
  local props = self.props
  local width = props.axis and self.root.painter:measure(format(props.value or 0, TAGGED_DECIMALS))
  return width ~= nil and width <= self.rect.width - self:tag_width() - 3 * INSET
end

---@return editor.ui.Rect
function NumberField:text_area()
  local _, area =
    rect.cut(rect.inset(self.rect, INSET, 0), INSET + (self:has_tag() and self:tag_width() or 0))
  return area
end

--- Drops the unit, then decimals, before it would elide. The tooltip has what was dropped.
---@param painter editor.ui.Painter
function NumberField:paint_value(painter)
  local props, area = self.props, self:text_area()
  if not props.value then
    painter:text("—", area, { color = "text_faint" })
    return
  end
  if props.min and props.max and props.max > props.min and props.max - props.min < math.huge then
    local track = rect.inset(self.rect, theme.RADIUS, 0)
    local fraction = values.clamp((props.value - props.min) / (props.max - props.min), 0, 1)
    local bar = rect.new(track.x, track.y + track.height - 3, track.width * fraction, 2)
    painter:fill(bar, "accent_fill", 1)
  end

  local content, width
  for decimals = SHOWN_DECIMALS, 0, -1 do
    content = format(props.value, decimals)
    width = painter:measure(content)
    if width <= area.width then
      break
    end
  end
  local is_whole = width <= area.width and content == format(props.value, SHOWN_DECIMALS)
  self.elided_text = not is_whole and self:value_text() or nil
  painter:text(content, area)
  local _, rest = rect.cut(area, width + (props.unit == "°" and 0 or 3))
  if props.unit and painter:measure(props.unit) <= rest.width then
    painter:text(props.unit, rest, { color = "text_faint" })
  end
end

---@param painter editor.ui.Painter
function NumberField:paint_over(painter)
  local axis = self.props.axis
  if self:has_tag() then
    local tag = rect.cut(self.rect, self:tag_width() + 2 * INSET)
    local look =
      values.merge(TAG_LOOK, { color = self.props.tag and "text_dim" or "axis_" .. axis })
    painter:text(tostring(self.props.tag or axis:upper()), tag, look)
  elseif axis and not self.props.tag then
    painter:fill(rect.cut(rect.inset(self.rect, 0, 1), 2), "axis_" .. axis, 1)
  end
end

return NumberField
