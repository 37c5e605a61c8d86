-- Words an error so that it points at the user's own code, whatever raised it.

local base = require("engine.core.schema.base")
local host = require("lluna.host")

local errors = {}

---@class engine.Failure
---@field message string "path:line: cause", where any user code was running.
---@field stack string The user's frames, innermost first.
---@field runaway? boolean The watchdog raised it.
---@field exit? boolean It is no error, but `os.exit` on its way out.

--- Hears of each new failure while the stack that raised it is still there.
---@type fun(failure: engine.Failure)?
errors.observer = nil

local MAX_FRAMES = 200
local OVERFLOW = "stack overflow"
local ENGINE_SOURCES = "@" .. host.share .. "/lua/"

--- LuaJIT's words for a mistake, and ours.
local CLEARER = {
  ["attempt to write to constant location"] = "a vector, rotation or colour cannot be changed: "
    .. "assign a new one, as in position = vec3(1, position.y, position.z)",
}

--- The failure that `raise` last threw as a string.
---@type engine.Failure?
local rethrown

--- Throws a failure again. A script's `pcall` gets its message, and `capture` the failure itself.
---@param failure engine.Failure
function errors.raise(failure)
  rethrown = failure
  error((failure.exit or failure.runaway) and failure or failure.message, 0)
end

---@param problem any
---@return string
local function describe(problem)
  if type(problem) == "string" or type(problem) == "table" and getmetatable(problem) then
    return tostring(problem)
  end
  return "an error was raised with " .. base.describe(problem)
end

--- Splits "where:line: cause". Lua shortens a long `where` to "...tail".
---@param text string
---@return string? where
---@return string? line
---@return string cause
local function split(text)
  local where, line, cause = text:match("^([^\n]-):(%d+): (.*)$")
  return where, line, cause or text
end

--- The whole path behind a position that Lua may have shortened.
---@param text string An error that came from loading `path`.
---@param path string
---@return string
function errors.of_syntax(text, path)
  local _, line, cause = split(text)
  return ("%s:%s %s"):format(path, line and line .. ":" or "", cause)
end

---@param problem any
---@param thread? thread
---@return engine.Failure
local function locate(problem, thread)
  if type(problem) == "table" and problem.message and problem.stack then
    return problem
  end

  local text = describe(problem)
  local where, line, cause = split(text)
  local frames, position, in_engine = {}, nil, false
  for level = 0, MAX_FRAMES do
    local frame = thread and debug.getinfo(thread, level, "Sl")
      or not thread and debug.getinfo(level, "Sl")
    if not frame then
      break
    end

    local path = frame.source:sub(1, #ENGINE_SOURCES) ~= ENGINE_SOURCES
      and frame.source:match("^@(.*)")
    if frame.short_src == where then
      position = position or (path and path .. ":" .. line)
      in_engine = in_engine or not path
    end
    if path and frame.currentline > 0 then
      frames[#frames + 1] = ("%s:%d"):format(path, frame.currentline)
    end
  end

  -- A position in some other file, as a broken scene's, is part of the cause.
  cause = (position or in_engine) and cause or text
  cause = CLEARER[cause] or cause
  position = position or frames[1]
  return {
    message = position and position .. ": " .. cause or cause,
    stack = table.concat(frames, "\n"),
  }
end

--- An `xpcall` handler. Given a dead coroutine too, it reads that one's stack.
---@param problem any
---@param thread? thread
---@return engine.Failure
function errors.capture(problem, thread)
  if rethrown and problem == rethrown.message then
    return rethrown
  end
  -- After a stack overflow there may be room to look at one frame, but not to run `locate`. Trying
  -- could wake the JIT, which has no room to call its listeners and says so on stderr.
  if problem == OVERFLOW and not thread then
    local frame = debug.getinfo(2, "Sl")
    problem = frame.short_src .. ":" .. frame.currentline .. ": " .. problem
  end
  if
    not thread
    and type(problem) == "string"
    and problem:sub(-#OVERFLOW - 2) == ": " .. OVERFLOW
  then
    if debug.getinfo(MAX_FRAMES, "") then
      return { message = problem, stack = "" }
    end
  end
  local ok, failure = pcall(locate, problem, thread)
  if ok and errors.observer and failure ~= problem and not thread then
    pcall(errors.observer, failure)
  end
  if ok then
    return failure
  end
  return { message = type(problem) == "string" and problem or failure, stack = "" }
end

--- What an `xpcall` with `capture` gave. Lua skips the handler when it is out of memory or stack.
---@param caught engine.Failure|string
---@return engine.Failure
function errors.failure(caught)
  caught = caught == "error in error handling" and OVERFLOW or caught
  return type(caught) == "table" and caught or { message = tostring(caught), stack = "" }
end

--- A failure's message, starting with `path` if no line of the user's is known.
---@param failure engine.Failure
---@param path? string
---@return string
function errors.placed(failure, path)
  local placed = failure.stack ~= "" or split(failure.message)
  return (path and not placed and path .. ": " or "") .. failure.message
end

---@param ok boolean
---@param ... any
---@return boolean, any ...
local function settle(ok, ...)
  if ok then
    return true, ...
  end
  return false, errors.failure((...))
end

--- Calls `action`. If it raises, gives false and the failure.
---@param action function
---@param ... any
---@return boolean ok
---@return engine.Failure|any failure_or_result
function errors.call(action, ...)
  return settle(xpcall(action, errors.capture, ...))
end

return errors
