-- What the console holds, and which of it the filters let through.

---@class editor.ConsoleRow
---@field entry engine.LogEntry
---@field count integer How many messages it stands for.
---@field lower? string Its text in lower case, once it has been searched.
---@field pinned? boolean A syntax error, which stays until its script is mended.

---@class editor.ConsoleMessages
---@field shown editor.ConsoleRow[]
---@field counts table<string, integer> By level, without the pinned rows.
---@field hidden table<string, boolean> By level.
---@field query string In lower case.
---@field collapsed boolean
---@field pinned editor.ConsoleRow[]
---@field private rows editor.ConsoleRow[] One for each message.
---@field private repeats table<string, table<string, editor.ConsoleRow>> By level, then by text.
---@field private syntax_errors engine.LogEntry[]
---@field private is_syntax table<string, true> The texts that are or were pinned.
local Messages = {}
Messages.__index = Messages

--- Past this many, the older half is dropped, so that a game left printing does not fill memory.
local MOST = 400000

---@return editor.ConsoleMessages
function Messages.new()
  local self = { hidden = {}, query = "", collapsed = false, pinned = {}, is_syntax = {} }
  setmetatable(self, Messages):clear()
  return self
end

---@private
---@param row editor.ConsoleRow
---@return boolean
function Messages:passes(row)
  if self.hidden[row.entry.level] or self.query == "" then
    return not self.hidden[row.entry.level]
  end
  row.lower = row.lower or row.entry.text:lower()
  return row.lower:find(self.query, 1, true) ~= nil
end

---@private
---@param row editor.ConsoleRow
function Messages:offer(row)
  local entry = row.entry
  if entry.outdated or self.is_syntax[entry.text] then
    return
  end
  self.counts[entry.level] = self.counts[entry.level] + 1
  local repeats = self.collapsed and self.repeats[entry.level]
  local first = repeats and repeats[entry.text]
  if first then
    first.count = first.count + 1
  elseif self:passes(row) then
    self.shown[#self.shown + 1], row.count = row, 1
    if repeats then
      repeats[entry.text] = row
    end
  end
end

--- Call it after changing `hidden`, `query` or `collapsed`, or when entries may be outdated.
function Messages:filter()
  self.shown, self.counts = {}, { info = 0, warning = 0, error = 0 }
  self.repeats = { info = {}, warning = {}, error = {} }
  for _, row in ipairs(self.pinned) do
    self.shown[#self.shown + 1] = self:passes(row) and row or nil
  end
  for _, row in ipairs(self.rows) do
    self:offer(row)
  end
end

function Messages:clear()
  self.rows = {}
  self:filter()
end

---@param entry engine.LogEntry
function Messages:add(entry)
  self.rows[#self.rows + 1] = { entry = entry, count = 1 }
  self:offer(self.rows[#self.rows])
  if #self.rows > MOST then
    self.rows = table.move(self.rows, MOST / 2 + 1, #self.rows, 1, {})
    self:filter()
  end
end

--- Pins the scripts' syntax errors at the top, in place of the messages that told of them.
---@param errors engine.LogEntry[]
---@return boolean changed
function Messages:pin(errors)
  if errors == self.syntax_errors then
    return false
  end
  self.syntax_errors, self.pinned = errors, {}
  for index, entry in ipairs(errors) do
    self.pinned[index], self.is_syntax[entry.text] =
      { entry = entry, count = 1, pinned = true }, true
  end
  self:filter()
  return true
end

return Messages
