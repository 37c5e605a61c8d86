-- One line of text being edited: its caret, selection and undo history. Offsets count bytes.

local text_layout = require("engine.native.text")

---@alias engine.Clipboard { get: (fun(): string), set: fun(text: string) }

--- What an input method has not finished.
---@alias engine.Composition { text: string, caret: integer }

---@class engine.TextBuffer
---@field text string
---@field caret integer
---@field anchor integer The other end of the selection.
---@field past table[]
---@field future table[]
---@field typing? boolean The last change was typed, so more typing joins its undo step.
local TextBuffer = {}
TextBuffer.__index = TextBuffer

local WORD = "[%w_\128-\255]"
local NOT_WORD = "[^%w_\128-\255]"
local DIRECTIONS = { left = -1, right = 1, backspace = -1, delete = 1 }

--- Starts with everything selected.
---@param text string
---@return engine.TextBuffer
function TextBuffer.new(text)
  return setmetatable(
    { text = text, caret = #text, anchor = 0, past = {}, future = {} },
    TextBuffer
  )
end

---@return integer from
---@return integer to
function TextBuffer:range()
  return math.min(self.caret, self.anchor), math.max(self.caret, self.anchor)
end

--- What an event of that type holds, with its caret in bytes. Nil when it has ended.
---@param event engine.Event
---@return engine.Composition?
function TextBuffer.composition_of(event)
  local caret, count = 0, event.caret or math.huge
  for character in event.text:gmatch(".[\128-\191]*") do
    caret, count = caret + (count ~= 0 and #character or 0), count > 0 and count - 1 or count
  end
  return event.text ~= "" and { text = event.text, caret = caret } or nil
end

--- What shows while typing: a composition stands in place of the selection.
---@param composed? engine.Composition
---@return string content
---@return integer caret
---@return integer from The selection, or the composition.
---@return integer to
function TextBuffer:shown(composed)
  local from, to = self:range()
  if not composed then
    return self.text, self.caret, from, to
  end
  local content = self.text:sub(1, from) .. composed.text .. self.text:sub(to + 1)
  return content, from + composed.caret, from, from + #composed.text
end

---@return string
function TextBuffer:selected()
  local from, to = self:range()
  return self.text:sub(from + 1, to)
end

---@param caret integer
---@param anchor? integer
function TextBuffer:select(caret, anchor)
  self.caret, self.anchor, self.typing = caret, anchor or caret, false
end

--- The offset reached from `offset` by passing bytes of a class.
---@param offset integer
---@param direction -1|1
---@param class string
---@return integer
function TextBuffer:skip(offset, direction, class)
  local ahead = direction > 0 and 1 or 0
  while self.text:sub(offset + ahead, offset + ahead):find(class) do
    offset = offset + direction
  end
  return offset
end

--- The far edge of the next word from the caret.
---@param direction -1|1
---@return integer
function TextBuffer:word_edge(direction)
  return self:skip(self:skip(self.caret, direction, NOT_WORD), direction, WORD)
end

---@param offset integer
function TextBuffer:select_word(offset)
  self:select(self:skip(offset, 1, WORD), self:skip(offset, -1, WORD))
end

--- Replaces the selection. Line breaks become spaces.
---@param text string
---@param typed? boolean
function TextBuffer:insert(text, typed)
  local from, to = self:range()
  text = text:gsub("\226\128[\168\169]", "\n"):gsub("\194\133", "\n")
  text = text:gsub("[\r\n\v\f]+$", ""):gsub("[\r\n\v\f]+", " ")
  if from == to and text == "" then
    return
  end
  if not (typed and self.typing) then
    self.past[#self.past + 1] = { self.text, self.caret, self.anchor }
  end
  self.text = self.text:sub(1, from) .. text .. self.text:sub(to + 1)
  self:select(from + #text)
  self.future, self.typing = {}, typed
end

---@param redo boolean
function TextBuffer:undo(redo)
  local state = table.remove(redo and self.future or self.past)
  if state then
    table.insert(redo and self.past or self.future, { self.text, self.caret, self.anchor })
    self.text = state[1]
    self:select(state[2], state[3])
  end
end

---@private
---@param event engine.Event
---@param style engine.TextStyle
function TextBuffer:move_or_erase(event, style)
  local direction = DIRECTIONS[event.key]
  local from, to = self:range()
  local reached = event.ctrl and self:word_edge(direction)
    or text_layout.step(self.text, style, self.caret, direction)

  if event.key == "backspace" or event.key == "delete" then
    self.caret = from == to and reached or self.caret
    self:insert("")
  elseif event.shift then
    self:select(reached, self.anchor)
  else
    self:select(from == to and reached or direction < 0 and from or to)
  end
end

--- Ctrl with a letter. On a layout without Latin letters, the key's position counts.
---@private
---@param event engine.Event
---@param clipboard engine.Clipboard
---@return boolean
function TextBuffer:command(event, clipboard)
  local key = event.key:find("[\128-\255]") and event.position or event.key
  if key == "a" then
    self:select(#self.text, 0)
  elseif key == "c" or key == "x" then
    if self.caret ~= self.anchor then
      clipboard.set(self:selected())
    end
    if key == "x" then
      self:insert("")
    end
  elseif key == "v" then
    self:insert(clipboard.get())
  elseif key == "z" or key == "y" then
    self:undo(key == "y" or event.shift)
  else
    return false
  end
  return true
end

--- Acts on a key that went down. False for a shortcut that means nothing to text.
---@param event engine.Event
---@param style engine.TextStyle
---@param clipboard engine.Clipboard
---@return boolean
function TextBuffer:key(event, style, clipboard)
  if DIRECTIONS[event.key] then
    self:move_or_erase(event, style)
  elseif event.key == "home" or event.key == "end" then
    self:select(event.key == "home" and 0 or #self.text, event.shift and self.anchor or nil)
  elseif event.ctrl then
    return self:command(event, clipboard)
  end
  return true
end

return TextBuffer
