-- Messages for the user. They go to the terminal, and to whoever listens, such as the console.

local log = {}

---@alias engine.LogLevel "info"|"warning"|"error"

---@class engine.LogEntry
---@field level engine.LogLevel
---@field text string The whole message, as the terminal shows it.
---@field path? string The file it is about, if the text starts with one.
---@field line? integer
---@field stack? string
---@field icon? string The console shows it in place of the level's.
---@field outdated? boolean What it told of has been replaced, so the editor shows it no more.

--- How many errors have been logged.
log.error_count = 0

--- False keeps messages off the terminal.
log.to_terminal = true

---@type table<fun(entry: engine.LogEntry), true>
local listeners = {}

--- Calls `listener` with every entry from now on, until the function returned is called.
---@param listener fun(entry: engine.LogEntry)
---@return fun() stop
function log.listen(listener)
  listeners[listener] = true
  return function()
    listeners[listener] = nil
  end
end

--- Passes on an entry, which may come from another Lua state.
---@param entry engine.LogEntry
function log.add(entry)
  if entry.level == "error" then
    log.error_count = log.error_count + 1
  end
  if log.to_terminal then
    local stream = entry.level == "info" and io.stdout or io.stderr
    stream:write(entry.text, "\n")
  end
  for listener in pairs(listeners) do
    listener(entry)
  end
end

---@param level engine.LogLevel
---@param text string
---@param stack? string
local function diagnose(level, text, stack)
  local path, line = text:match("^([^:\n]+%.%w+):(%d*):? ")
  log.add({ level = level, text = text, path = path, line = tonumber(line or ""), stack = stack })
end

--- Reports something that went wrong, as "path:line: cause" or "path: cause".
---@param text string
---@param stack? string
function log.error(text, stack)
  diagnose("error", text, stack)
end

--- Reports something that works, but not as the user may think.
---@param text string
function log.warning(text)
  diagnose("warning", text)
end

--- Takes the place of `print`.
---@param ... any
function log.print(...)
  local words = {}
  for index = 1, select("#", ...) do
    words[index] = tostring((select(index, ...)))
  end
  log.add({ level = "info", text = table.concat(words, "\t") })
end

return log
