-- One line of editable text.

local TextBuffer = require("engine.features.ui.text_buffer")
local Widget = require("editor.ui.widget")
local canvas = require("engine.native.canvas")
local rect = require("editor.ui.rect")
local text = require("engine.native.text")
local theme = require("editor.ui.theme")
local values = require("editor.ui.values")

---@class editor.ui.TextField: editor.ui.Widget
---@field buffer? engine.TextBuffer Present while typing, when it hides the `value` property.
---@field composed? engine.Composition
local TextField = Widget:extend({
  focusable = true,
  shows_hover = true,
  shrinks = true,
  cursor = "text",
  shift = 0,
})

local PADDING = 6
local NATURAL_WIDTH = 160

--- Keys that a field leaves to what is around it.
local PASSED = { tab = true, up = true, down = true, pageup = true, pagedown = true }

---@return number width
---@return number height
function TextField:natural_size()
  return NATURAL_WIDTH, theme.CONTROL_HEIGHT
end

---@return string
function TextField:value_text()
  return self.props.value or ""
end

function TextField:focus()
  self.original = self:value_text()
  self.buffer, self.shift = TextBuffer.new(self.original), 0
end

--- A value that changes from outside replaces the text, unless that holds unreported typing.
---@param name string
function TextField:changed(name)
  local buffer = self.buffer
  if name == "value" and buffer and buffer.text ~= self:value_text() then
    if buffer.text == self.original then
      TextField.focus(self)
    end
  end
end

---@param content string
function TextField:edited(content)
  if self.props.on_change then
    self:assign("value", content)
    self:emit("on_change", content)
  end
end

--- What is being typed, split at the caret.
---@return string before
---@return string after
function TextField:halves()
  local content = self.buffer and self.buffer.text or self:value_text()
  local caret = self.buffer and self.buffer.caret or #content
  return content:sub(1, caret), content:sub(caret + 1)
end

--- Replaces what is being typed, with the caret between the two parts.
---@param before string
---@param after? string
function TextField:fill(before, after)
  local buffer = assert(self.buffer, "only a field that has the focus can be filled")
  buffer:select(#buffer.text, 0)
  buffer:insert(before .. (after or ""))
  buffer:select(#before)
  self:redraw()
  self:edited(buffer.text)
end

---@param content string
function TextField:commit(content)
  self:assign("value", content)
  self:emit("on_commit", content)
end

function TextField:blur()
  local buffer = self.buffer
  self.buffer, self.shift, self.composed = nil, 0, nil
  if buffer and buffer.text ~= self.original then
    self:commit(buffer.text)
  end
  self:emit("on_blur")
end

function TextField:cancel()
  local typed = self.buffer.text ~= self.original
  self.buffer = nil
  if typed then
    self:edited(self.original)
    self:cancelled()
  end
  self.root:focus(nil)
end

function TextField:cancelled()
  self:emit("on_cancel")
end

---@return editor.ui.Rect
function TextField:text_area()
  local _, area = rect.cut(rect.inset(self.rect, PADDING, 0), self.props.icon and 20 or 0)
  return area
end

---@return engine.TextStyle
function TextField:style()
  return self.root.painter:style({ font = self.props.font })
end

---@param event engine.Event
---@return integer
function TextField:offset_at(event)
  local x = (event.x - self:text_area().x) * self.root.scale + self.shift
  return text.hit(self.buffer.text, self:style(), x, 0)
end

---@param event engine.Event
---@return boolean
function TextField:mouse_down(event)
  local buffer = self.buffer
  if event.button ~= "left" or not buffer then
    return false
  end
  local clicks = event.clicks or 1
  if clicks == 1 then
    buffer:select(self:offset_at(event), event.shift and buffer.anchor or nil)
  elseif clicks == 2 then
    buffer:select_word(self:offset_at(event))
  else
    buffer:select(#buffer.text, 0)
  end
  self.selecting = clicks == 1
  self:redraw()
  return true
end

---@param event engine.Event
function TextField:mouse_move(event)
  if self.buffer and self.selecting and self.root.pointer.captured == self then
    self.buffer:select(self:offset_at(event), self.buffer.anchor)
    self:redraw()
  end
end

--- Enter and Escape also reach a dialog around the field.
---@param event engine.Event
---@return boolean
function TextField:key_down(event)
  local buffer, key, root = self.buffer, event.key or "", self.root
  if buffer and self.composed then
    return true -- Enter, Escape and the arrows are the input method's meanwhile.
  elseif buffer and self:emit("on_shortcut", event) then
    return true
  elseif not buffer or PASSED[key] or key:find("^f%d+$") or event.alt then
    return false
  elseif key == "escape" or key == "return" or key == "keypad_enter" then
    local passes = root.layers:top() ~= nil
    if key == "escape" then
      self:cancel()
    elseif not self.stays then
      root:focus(nil)
    end
    return not passes
  end

  local before = buffer.text
  local consumed = buffer:key(event, self:style(), root.clipboard)
  self:redraw()
  if buffer.text ~= before then
    self:edited(buffer.text)
  end
  return consumed
end

---@param event engine.Event
---@return boolean
function TextField:text(event)
  if not self.buffer then
    return false
  end
  self.composed = nil
  self.buffer:insert(event.text, true)
  self:redraw()
  self:edited(self.buffer.text)
  return true
end

---@param event engine.Event
---@return boolean
function TextField:composition(event)
  self.composed = TextBuffer.composition_of(event)
  self:redraw()
  return self.buffer ~= nil
end

--- Scrolls the text to keep the caret in view, and says where that is, in pixels.
---@return integer? x Nil unless it is being typed in.
---@return integer? y
---@return integer? height
function TextField:caret()
  if not self.buffer then
    return nil
  end
  local painter, style = self.root.painter, self:style()
  local x, y, width, height = painter:pixels(self:text_area())
  local content, offset = self.buffer:shown(self.composed)
  local caret, _, line = text.caret(content, style, offset)
  local overflow = math.max(0, text.measure(content, style) - width + math.ceil(painter.scale))
  self.shift =
    math.ceil(values.clamp(math.min(self.shift, overflow, caret), caret - width, overflow))
  return math.floor(x - self.shift + caret), y + math.floor((height - line) / 2), line
end

--- Works in pixels, as the text's layout does.
---@param painter editor.ui.Painter
function TextField:paint_buffer(painter)
  local caret, y, line = self:caret()
  assert(caret and y and line)
  local x, style = painter:pixels(self:text_area()) - self.shift, self:style()
  local content, _, from, to = self.buffer:shown(self.composed)
  local thickness = math.max(1, math.floor(painter.scale))

  for _, span in ipairs(text.spans(content, style, from, to)) do
    local height = self.composed and thickness or line
    local ink = painter:rgba(self.composed and "accent" or "selection")
    canvas.rect(x + span.x, y + line - height, span.width, height, ink, 0, 0)
  end
  canvas.text(content, style, x, y, painter:rgba("text"))
  canvas.rect(caret, y, thickness, line, painter:rgba("text"), 0, 0)
end

---@param painter editor.ui.Painter
function TextField:paint_value(painter)
  painter:text(self:value_text(), self:text_area(), { font = self.props.font })
end

---@param painter editor.ui.Painter
function TextField:paint(painter)
  local hovered = self.root.pointer.hovered == self and self:is("enabled")
  local edge = self.buffer and "accent" or hovered and "border_strong" or "border"
  painter:fill(self.rect, "field", theme.RADIUS)
  painter:border(self.rect, edge, theme.RADIUS)
  if self.props.icon then
    painter:icon(self.props.icon, rect.cut(self.rect, 28), "text_faint")
  end
  if
    self.props.placeholder
    and (self.buffer and self.buffer:shown(self.composed) or self:value_text()) == ""
  then
    painter:text(self.props.placeholder, self:text_area(), { color = "text_faint" })
  end

  if self.buffer then
    painter:clipped(rect.inset(self:text_area(), -1, 0), function()
      self:paint_buffer(painter)
    end)
  else
    self:paint_value(painter)
  end
end

return TextField
