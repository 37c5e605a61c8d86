-- One line of text being edited: its caret, selection and undo history. Offsets count bytes.

---@class editor.ui.TextBuffer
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

--- Starts with everything selected.
---@param text string
---@return editor.ui.TextBuffer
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
  text = text:gsub("[\r\n]+$", ""):gsub("[\r\n]+", " ")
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

return TextBuffer
