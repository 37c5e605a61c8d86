-- Lines of text being edited: the caret, the selection and the undo history.

--- Never changed once made.
---@class editor.ui.Place
---@field line integer From 1.
---@field offset integer The bytes before it on its line.

---@class editor.ui.CodeChange
---@field from editor.ui.Place
---@field to editor.ui.Place Where the new text ends.
---@field old string
---@field caret editor.ui.Place Before the change.
---@field anchor editor.ui.Place

---@class editor.ui.CodeBuffer
---@field lines string[]
---@field caret editor.ui.Place
---@field anchor editor.ui.Place The other end of the selection.
---@field version integer Rises with each change to the text.
---@field on_replace? fun(from: editor.ui.Place, old_end: editor.ui.Place, new_end: editor.ui.Place)
---@field private past editor.ui.CodeChange[]
---@field private future editor.ui.CodeChange[]
---@field private typing? boolean The last change was typed, so more typing joins its undo step.
---@field private joined? string
local Buffer = {}
Buffer.__index = Buffer

---@param line integer
---@param offset integer
---@return editor.ui.Place
local function at(line, offset)
  return { line = line, offset = offset }
end

---@param a editor.ui.Place
---@param b editor.ui.Place
---@return boolean
local function precedes(a, b)
  return a.line < b.line or (a.line == b.line and a.offset < b.offset)
end

---@param text string
---@return string[]
local function split(text)
  local lines = {}
  for line in (text:gsub("\r\n?", "\n") .. "\n"):gmatch("([^\n]*)\n") do
    lines[#lines + 1] = line
  end
  return lines
end

---@param text? string
---@return editor.ui.CodeBuffer
function Buffer.new(text)
  local self = { lines = split(text or ""), version = 0, past = {}, future = {} }
  self.caret, self.anchor = at(1, 0), at(1, 0)
  return setmetatable(self, Buffer)
end

--- The whole text, with "\n" between its lines.
---@return string
function Buffer:text()
  self.joined = self.joined or table.concat(self.lines, "\n")
  return self.joined
end

--- The nearest place that the text has, never inside a character.
---@param line number
---@param offset? number By default, the end of the line.
---@return editor.ui.Place
function Buffer:place(line, offset)
  line = math.max(1, math.min(line, #self.lines))
  local text = self.lines[line]
  offset = math.max(0, math.min(offset or #text, #text))
  while offset > 0 and text:find("^[\128-\191]", offset + 1) do
    offset = offset - 1
  end
  return at(line, offset)
end

---@param caret editor.ui.Place
---@param anchor? editor.ui.Place
function Buffer:select(caret, anchor)
  self.caret, self.anchor, self.typing = caret, anchor or caret, false
end

--- The selection's ends, in order.
---@return editor.ui.Place from
---@return editor.ui.Place to
function Buffer:range()
  if precedes(self.caret, self.anchor) then
    return self.caret, self.anchor
  end
  return self.anchor, self.caret
end

---@param from editor.ui.Place
---@param to editor.ui.Place
---@return string
function Buffer:between(from, to)
  local text = table.concat(self.lines, "\n", from.line, to.line)
  return text:sub(from.offset + 1, #text - #self.lines[to.line] + to.offset)
end

---@return string
function Buffer:selected()
  return self:between(self:range())
end

--- Replaces a range, and returns the change that undoes that.
---@private
---@param from editor.ui.Place
---@param to editor.ui.Place
---@param text string
---@return editor.ui.CodeChange
function Buffer:splice(from, to, text)
  local lines, new, old = self.lines, split(text), self:between(from, to)
  new[1] = lines[from.line]:sub(1, from.offset) .. new[1]
  local ending, count = at(from.line + #new - 1, #new[#new]), #lines
  new[#new] = new[#new] .. lines[to.line]:sub(to.offset + 1)

  table.move(lines, to.line + 1, count + math.max(to.line - ending.line, 0), ending.line + 1)
  table.move(new, 1, #new, from.line, lines)
  self.version, self.joined = self.version + 1, nil
  if self.on_replace then
    self.on_replace(from, to, ending)
  end
  return { from = from, to = ending, old = old, caret = self.caret, anchor = self.anchor }
end

--- Replaces a range as one undo step, and leaves the caret after the new text.
---@param from editor.ui.Place
---@param to editor.ui.Place
---@param text string
---@param typed? boolean
function Buffer:replace(from, to, text, typed)
  if text == "" and not precedes(from, to) then
    return
  end
  local change = self:splice(from, to, text)
  if typed and self.typing and change.old == "" then
    self.past[#self.past].to = change.to
  else
    self.past[#self.past + 1] = change
  end
  self:select(change.to)
  self.future, self.typing = {}, typed
end

--- Replaces the selection.
---@param text string
---@param typed? boolean
function Buffer:insert(text, typed)
  local from, to = self:range()
  self:replace(from, to, text, typed)
end

--- Replaces the whole text as one undo step, touching only the lines from the first that differs
--- to the last.
---@param text string
function Buffer:set_text(text)
  local old, new, caret = self.lines, split(text), self.caret
  if table.concat(new, "\n") == self:text() then
    return
  end
  local first, kept = 1, 0
  while first < math.min(#old, #new) and old[first] == new[first] do
    first = first + 1
  end
  while kept <= math.min(#old, #new) - first and old[#old - kept] == new[#new - kept] do
    kept = kept + 1
  end
  local middle = table.concat(new, "\n", first, #new - kept)
  if kept > 0 then
    local ending = #new - kept >= first and "\n" or ""
    self:replace(at(first, 0), at(#old - kept + 1, 0), middle .. ending)
  else
    self:replace(at(first, 0), self:place(#old), middle)
  end
  self:select(self:place(caret.line, caret.offset))
end

---@param redo? boolean
function Buffer:undo(redo)
  local change = table.remove(redo and self.future or self.past)
  if change then
    table.insert(redo and self.past or self.future, self:splice(change.from, change.to, change.old))
    self:select(change.caret, change.anchor)
  end
end

--- Whether there is a step to undo, or with `redo` one to redo.
---@param redo? boolean
---@return boolean
function Buffer:can_undo(redo)
  return (redo and self.future or self.past)[1] ~= nil
end

--- Where some text starts on a line. A query in lower case matches either case.
---@param line integer
---@param query string
---@return integer[] offsets
function Buffer:matches(line, query)
  local text, offsets = self.lines[line], {}
  text = query == query:lower() and text:lower() or text
  local start = query ~= "" and text:find(query, 1, true)
  while start do
    offsets[#offsets + 1] = start - 1
    start = text:find(query, start + #query, true)
  end
  return offsets
end

--- Selects the next match after the selection's start, going round at the end.
---@param query string
---@param direction -1|0|1 With 0, a match at the selection's start will do.
---@return integer index Of that match; 0 if there is none.
---@return integer count
function Buffer:find(query, direction)
  local from, found, before = self:range(), {}, 0
  for line = 1, #self.lines do
    for _, offset in ipairs(self:matches(line, query)) do
      local place = at(line, offset)
      found[#found + 1] = place
      if
        precedes(place, from)
        or (direction > 0 and self:selected() ~= "" and not precedes(from, place))
      then
        before = #found
      end
    end
  end
  if not found[1] then
    return 0, 0
  end
  local index = (direction < 0 and before - 1 or before) % #found + 1
  self:select(at(found[index].line, found[index].offset + #query), found[index])
  return index, #found
end

return Buffer
