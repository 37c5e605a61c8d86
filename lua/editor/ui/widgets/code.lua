-- Many lines of editable text, with line numbers, marks and Lua's colours.

local Buffer = require("editor.ui.code.buffer")
local Scroll = require("editor.ui.widgets.scroll")
local editing = require("editor.ui.code.editing")
local paint = require("editor.ui.code.paint")
local rect = require("editor.ui.rect")
local text = require("engine.native.text")
local values = require("editor.ui.values")

---@class editor.ui.Code: editor.ui.Scroll
---@field shift number How far it is scrolled sideways, in pixels.
---@field composed? string What an input method has not finished.
---@field column? number The x that Up and Down aim for.
---@field views table<editor.ui.CodeBuffer, number[]> How each buffer was scrolled.
local Code = Scroll:extend({
  defaults = { grow = 1, background = "field", language = "lua" },
  focusable = true,
  keeps_focus = true,
  stretches = true,
  cursor = "text",
  shift = 0,
})

local LINE_HEIGHT = 19
local PADDING = 4
local DIGIT_WIDTH = 8
local GUTTER_MARGINS = 32
local TAB = "    "

--- Units kept in view beyond the caret.
local LOOK_AHEAD = 32

--- Bytes of a line that show. Laying out more would stall the editor.
local LONGEST_LINE = 4000

function Code:init()
  Scroll.init(self)
  self.props.buffer = self.props.buffer or Buffer.new()
  self.views = setmetatable({}, { __mode = "k" })
end

---@return engine.TextStyle
function Code:style()
  local style = self.root.painter:style({ font = "mono" })
  style.separators = false
  return style
end

---@return number
function Code:gutter()
  return GUTTER_MARGINS + DIGIT_WIDTH * math.max(#tostring(#self.props.buffer.lines), 2)
end

--- The pixel at which lines start.
---@return number
function Code:left()
  return math.floor((self.rect.x + self:gutter()) * self.root.scale) - self.shift
end

---@param line integer
---@return editor.ui.Rect
function Code:row(line)
  local y = self.rect.y + PADDING + (line - 1) * LINE_HEIGHT - self.offset
  return rect.new(self.rect.x, y, self.rect.width, LINE_HEIGHT)
end

---@param y number
---@return integer
function Code:line_at(y)
  local line = math.floor((y - self:row(1).y) / LINE_HEIGHT) + 1
  return values.clamp(line, 1, #self.props.buffer.lines)
end

--- A line as it is drawn, with spaces for its tabs.
---@param line integer
---@return string
function Code:shown(line)
  return (self.props.buffer.lines[line]:sub(1, LONGEST_LINE):gsub("\t", TAB))
end

--- An offset in a line, as one in what is drawn for it.
---@param line integer
---@param offset integer
---@return integer
function Code:widen(line, offset)
  return #self.props.buffer.lines[line]:sub(1, math.min(offset, LONGEST_LINE)):gsub("\t", TAB)
end

--- In pixels from the start of its line.
---@param place editor.ui.Place
---@return number
function Code:x_of(place)
  return (text.caret(self:shown(place.line), self:style(), self:widen(place.line, place.offset)))
end

---@param line integer
---@param x number In pixels from its start.
---@return editor.ui.Place
function Code:place_at(line, x)
  local offset = text.hit(self:shown(line), self:style(), x, 0)
  for tab in self.props.buffer.lines[line]:gmatch("()\t") do
    local into = offset - (
        tab --[[@as integer]]
        - 1
      )
    offset = into >= #TAB and offset - #TAB + 1
      or into > 0 and offset - into + (into > #TAB / 2 and 1 or 0)
      or offset
  end
  return self.props.buffer:place(line, offset)
end

---@return integer x
---@return integer y
---@return integer height
function Code:caret()
  local caret = self.props.buffer.caret
  local _, y, _, height = self.root.painter:pixels(self:row(caret.line))
  return math.floor(self:left() + self:x_of(caret)), y, height
end

--- A line's number is that line; "gutter " and a number, its gutter.
---@param part integer|string
---@return editor.ui.Rect
function Code:locate(part)
  local row = self:row(tonumber(tostring(part):match("%d+")) or 1)
  return type(part) == "string" and rect.cut(row, self:gutter()) or row
end

--- Follows changes that were made to the buffer from outside.
function Code:refreshed()
  local buffer = self.props.buffer
  if buffer ~= self.followed then
    if self.followed then
      self.views[self.followed] = { self.offset, self.shift, self.seen_caret }
    end
    self.followed, self.highlighted = buffer, nil
    self.offset, self.shift, self.seen_caret = unpack(self.views[buffer] or { 0, 0 })
  end
  if buffer.version ~= self.seen_version or buffer.caret ~= self.seen_caret then
    self.reveals = self.reveals or buffer.caret ~= self.seen_caret
    self.seen_version, self.seen_caret = buffer.version, buffer.caret
    self:invalidate()
  end
end

function Code:arrange()
  local buffer, height = self.props.buffer, self.rect.height
  self:set_extent(#buffer.lines * LINE_HEIGHT + 2 * PADDING)
  if not self.reveals or height == 0 then
    return
  end
  self.reveals = false

  -- A jump to somewhere far puts it in the middle.
  local top = (buffer.caret.line - 1) * LINE_HEIGHT
  local near = values.clamp(self.offset, top + LINE_HEIGHT + 2 * PADDING - height, top)
  local is_far = math.abs(near - self.offset) > 2 * LINE_HEIGHT and not self.selecting
  self.offset = math.floor(values.clamp(is_far and top - height / 2 or near, 0, self:range()))

  local x, scale = self:x_of(buffer.caret), self.root.scale
  local room = (self.rect.width - self:gutter() - LOOK_AHEAD) * scale
  self.shift = math.floor(math.max(0, values.clamp(self.shift, x - room, x - LOOK_AHEAD * scale)))
end

--- Call it after anything that may have changed the buffer.
function Code:edited()
  local changed = self.props.buffer.version ~= self.seen_version
  self.column, self.root.stale = nil, true
  self:refreshed()
  if changed then
    self:emit("on_change")
  end
end

---@param event engine.Event
---@return editor.ui.Place
function Code:under(event)
  return self:place_at(self:line_at(event.y), event.x * self.root.scale - self:left())
end

---@param event engine.Event
---@return boolean
function Code:mouse_down(event)
  local buffer, place, clicks = self.props.buffer, self:under(event), event.clicks or 1
  if event.button ~= "left" or self:on_bar(event) then
    return Scroll.mouse_down(self, event)
  elseif event.x < self.rect.x + self:gutter() - PADDING then
    self:emit("on_gutter", place.line)
    return true
  elseif clicks == 1 then
    buffer:select(place, event.shift and buffer.anchor or nil)
  elseif clicks == 2 then
    editing.select_word(buffer, place)
  else
    editing.select_line(buffer, place.line)
  end
  self.selecting = clicks == 1
  self:edited()
  return true
end

---@param event engine.Event
---@return boolean
function Code:mouse_move(event)
  local on_text = event.x >= self.rect.x + self:gutter() - PADDING and not self:on_bar(event)
  self.cursor = (on_text or self.selecting) and "text" or "arrow"
  if self.selecting then
    self.props.buffer:select(self:under(event), self.props.buffer.anchor)
    self:edited()
  end
  return Scroll.mouse_move(self, event)
end

function Code:capture_lost()
  self.selecting = false
  Scroll.capture_lost(self)
end

Code.mouse_up = Code.capture_lost

---@param event engine.Event
---@return boolean
function Code:wheel(event)
  local sideways = event.shift and -event.dy or event.dx or 0
  if sideways ~= 0 then
    local widest = 0
    for line = self:line_at(self.rect.y), self:line_at(self.rect.y + self.rect.height) do
      widest = math.max(widest, (text.measure(self:shown(line), self:style())))
    end
    local step = sideways * 2 * LOOK_AHEAD * self.root.scale
    self.shift = math.floor(values.clamp(self.shift + step, 0, widest))
    self:redraw()
  end
  return event.shift or Scroll.wheel(self, event)
end

---@param lines integer
---@param extend? boolean
function Code:move_down(lines, extend)
  local buffer = self.props.buffer
  local line, column = buffer.caret.line + lines, self.column or self:x_of(buffer.caret)
  local place = buffer.lines[line] and self:place_at(line, column)
    or buffer:place(line, lines < 0 and 0 or nil)
  buffer:select(place, extend and buffer.anchor or nil)
  self:edited()
  self.column = column
end

---@param event engine.Event
---@return boolean
function Code:key_down(event)
  local key, page = event.key or "", math.max(1, math.floor(self.rect.height / LINE_HEIGHT) - 1)
  local lines = ({ up = -1, down = 1, pageup = -page, pagedown = page })[key]
  if self.composed then
    return true
  elseif key == "escape" or key:find("^f%d+$") or event.alt or not event.key then
    return false
  elseif lines then
    self:move_down(lines, event.shift)
    return true
  end
  local consumed = editing.key(self.props.buffer, event, self:style(), self.root.clipboard)
  self:edited()
  return consumed
end

---@param event engine.Event
---@return boolean
function Code:text(event)
  self.composed = nil
  self.props.buffer:insert(event.text, true)
  self:edited()
  return true
end

---@param event engine.Event
---@return boolean
function Code:composition(event)
  self.composed = event.text ~= "" and event.text or nil
  self:redraw()
  return true
end

function Code:blur()
  self.composed = nil
end

Code.paint = paint

return Code
