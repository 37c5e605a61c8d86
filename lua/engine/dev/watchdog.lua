-- Stops a script that runs for too long or takes too much memory. docs/reloading.md has the rules.
--
-- A game's scripts are compiled, so nothing can be raised in them: the game is abandoned. The
-- editor's are interpreted, and get an error, but only ever in their own lines, so that no work of
-- the editor's is left half done.

local script_monitor = require("engine.core.script_monitor")
local watch = require("engine.native.watch")

local watchdog = {}

---@class engine.ScriptLimits
---@field script_time_limit number In seconds; 0 is none.
---@field script_memory_limit number In megabytes; 0 is none.

local MAX_FRAMES = 200

--- Seconds for a function that has been stopped before: the editor may call it on every frame.
local SECOND_CHANCE = 0.2

local READABLE = {
  __tostring = function(failure)
    return failure.message
  end,
}

--- A chunk whose own calls into scripts may take as long as they like.
---@type string?
watchdog.unhurried = nil

--- The scripts' paths, by their chunks' names.
---@type table<string, string>
local paths = {}

---@type engine.Watch
local shared
local in_editor, abandons, following = false, false, false
local time_cause, memory_cause, kilobyte_limit = "", "", math.huge

--- Seconds for which looks at the stack have found a script on it, in `sampled_turn`.
local sampled, sampled_turn = 0, 0

--- While a script is being unwound: its failure, and the functions called since, which are not it.
---@type engine.Failure?, table<function, true>
local unwinding, spared = nil, {}

---@type table<function, true>
local offenders = setmetatable({}, { __mode = "k" })

--- What `shared.script` is. Reading it there would make garbage.
---@type string?
local entered

--- In a turn that a game began over its memory limit: the kilobytes that each script has added, and
--- the heap's size when they were last counted.
---@type table<string, number>?, number
local added, weighed = nil, 0

--- The positions of the scripts on the stack, innermost first.
---@return string[] frames
---@return boolean unhurried
---@return function? outermost
local function script_frames()
  local frames, unhurried, outermost = {}, false, nil
  for level = 2, MAX_FRAMES do
    local frame = debug.getinfo(level, "Slf")
    if not frame then
      break
    elseif paths[frame.source] then
      frames[#frames + 1] = paths[frame.source] .. ":" .. frame.currentline
      local caller = debug.getinfo(level + 1, "S")
      unhurried = caller ~= nil and caller.source == watchdog.unhurried
      outermost = frame.func
    end
  end
  return frames, unhurried, outermost
end

--- A hook that lets no line of the stopped script run, whatever catches the error.
---@param event string
local function unwind(event)
  local frame = debug.getinfo(2, "Sf")
  if not paths[frame.source] then
    return
  elseif event == "call" then
    spared[frame.func] = true
  elseif not spared[frame.func] then
    error(unwinding)
  end
end

local function finish_unwinding()
  debug.sethook()
  unwinding, spared = nil, {}
  -- What a script still holds must not get every other one stopped.
  if collectgarbage("count") > kilobyte_limit / 2 then
    collectgarbage()
  end
  shared.kilobytes = math.max(kilobyte_limit, collectgarbage("count") + kilobyte_limit / 4)
end

--- Starts the count of time afresh, for a script whose work is long but has an end.
function watchdog.reset_time_limit()
  shared.turn = shared.turn + 1
end

---@param frames string[]
---@param script? string
---@param cause string
---@return engine.Failure
local function failure_at(frames, script, cause)
  local inner, outer = frames[1] or script ~= "" and script or "lluna", frames[#frames]
  local elsewhere = outer and outer:match("^(.*):") ~= inner:match("^(.*):")
  local message = ("%s: %s%s"):format(
    inner,
    cause,
    elsewhere and " (called from " .. outer .. ")" or ""
  )
  local failure = { message = message, stack = table.concat(frames, "\n"), runaway = true }
  return setmetatable(failure, READABLE)
end

local function weigh()
  local now = collectgarbage("count")
  if added and entered then
    added[entered] = (added[entered] or 0) + now - weighed
  end
  weighed = now
end

--- A script that keeps more on every frame may be too quick for any look at the stack to find it.
local function blame_greediest()
  local greediest, most = nil, 0
  for path, kilobytes in pairs(added or {}) do
    if kilobytes > most then
      greediest, most = path, kilobytes
    end
  end
  if greediest then
    local doubt = ". This script allocated most in the last frame; another may hold the memory\n"
    watch.abandon(failure_at({}, greediest, memory_cause).message .. doubt)
  end
end

--- Starts a turn. No script may be running.
function watchdog.beat()
  watchdog.reset_time_limit()
  local heavy = abandons and shared.on and collectgarbage("count") > shared.kilobytes
  if heavy then
    blame_greediest()
  end
  added = heavy and {} or nil
  if unwinding then
    finish_unwinding()
  end
end

--- Whether a script is among the callers.
---@return boolean
function watchdog.is_in_script()
  return script_frames()[1] ~= nil
end

--- Starts a turn unless one is.
function watchdog.beat_between_scripts()
  if not watchdog.is_in_script() then
    watchdog.beat()
  end
end

---@param in_script number
---@param unsampled number
local function judge(in_script, unsampled)
  local frames, unhurried, outermost = script_frames()
  local script = watch.script(shared)
  if unwinding and not frames[1] then
    finish_unwinding()
  end
  if sampled_turn ~= shared.turn then
    sampled, sampled_turn = 0, shared.turn
  end
  if unhurried or not (frames[1] or abandons and script) then
    return
  end

  sampled = sampled + unsampled
  local heavy = not unwinding and collectgarbage("count") > shared.kilobytes
  if
    not heavy
    and in_script + sampled <= (offenders[outermost] and SECOND_CHANCE or shared.seconds)
  then
    return
  end
  local failure = failure_at(frames, script, heavy and memory_cause or time_cause)
  if abandons then
    watch.abandon(failure.message .. "\n" .. failure.stack)
  end
  watchdog.reset_time_limit()
  unwinding, spared, offenders[assert(outermost)] = failure, {}, true
  debug.sethook(unwind, "cl")
end

shared = watch.start(judge)
shared.seconds, shared.kilobytes = math.huge, math.huge

---@param limits engine.ScriptLimits
function watchdog.set_limits(limits)
  local seconds, megabytes = limits.script_time_limit, limits.script_memory_limit
  local stopped =
    "stopped after running for %g s without returning; the limit is %s in project.json"
  time_cause = stopped:format(seconds, "script_time_limit")
  stopped = "stopped when Lua's memory passed %g MB; the limit is %s in project.json"
  memory_cause = stopped:format(megabytes, "script_memory_limit")
  kilobyte_limit = megabytes > 0 and megabytes * 1024 or math.huge

  offenders = setmetatable({}, getmetatable(offenders))
  shared.time_cause, shared.memory_cause = time_cause, memory_cause
  shared.seconds, shared.kilobytes = seconds > 0 and seconds or math.huge, kilobyte_limit
end

---@return number kilobytes Infinite where there is no limit.
function watchdog.kilobyte_limit()
  return kilobyte_limit
end

--- Starts watching a game, or the editor. Call it before the scripts are compiled.
---@param what "game"|"editor"
function watchdog.start(what)
  in_editor, abandons = what == "editor", what == "game"
  if abandons and not following then
    following = true
    watch.follow_traces(paths)
  end
  watchdog.beat()
  shared.on = true
end

function watchdog.stop()
  shared.on = false
  watchdog.beat()
end

--- Whether scripts are being kept from the compiler.
---@return boolean
function watchdog.interprets()
  return shared.on and not abandons
end

--- Watches a chunk that has just been compiled, and every function in it.
---@param chunk function
function watchdog.watch(chunk)
  local about = debug.getinfo(chunk, "S")
  paths[about.source] = about.source:match("^@(.*)") or about.short_src
  if shared.on and in_editor then
    jit.off(chunk, true)
  end
end

--- Says that compiled code from here on is a script's. Give the result to `leave`.
---@param path? string The caller keeps it alive.
---@return any outer
function watchdog.enter(path)
  local outer = entered
  if added then
    weigh()
  end
  entered = path or ""
  shared.script = entered
  return outer
end

---@param outer any
function watchdog.leave(outer)
  if added then
    weigh()
  end
  entered, shared.script = outer, outer
end

--- Calls `action`, whose time is not counted against the script that caused it. It must not raise.
---@param action function
---@param ... any
---@return any, any, any
function watchdog.excuse(action, ...)
  local was_resting = shared.resting
  shared.resting = true
  local first, second, third = action(...)
  shared.resting = was_resting
  return first, second, third
end

--- Calls `action` with nothing new being compiled, so that a runaway in it raises and the game goes
--- on. It must not raise itself.
---@param action fun()
function watchdog.interpret(action)
  local did_abandon, was_compiling = abandons, jit.status()
  abandons = false
  jit.off()
  action()
  abandons = did_abandon
  if was_compiling then
    jit.on()
  end
  watchdog.beat_between_scripts()
end

for name in pairs(script_monitor) do
  script_monitor[name] = watchdog[name]
end

return watchdog
