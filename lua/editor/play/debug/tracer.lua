-- Inside a game: watches lines go by, and calls `on_stop` at a breakpoint or at the end of a step.
--
-- Compiled code calls no hooks, so the JIT is off while there is anything to stop for. At any other
-- time there is no hook.

local host = require("lluna.host")
local stack = require("editor.play.debug.stack")

local tracer = {}

---@alias editor.Stride "continue"|"into"|"over"|"out"

--- Returns how to go on.
---@type fun(reason: "breakpoint"|"step"): editor.Stride
tracer.on_stop = nil

--- Stands for the main coroutine.
local MAIN = {}

--- By line, then by path: most lines are told from a breakpoint without a look at the stack.
---@type table<integer, table<string, true>>
local breakpoints = {}

--- Ends at a script's line with no more than `depth` of their frames in `thread`; without a thread,
--- at any.
---@type { thread: (thread|table)?, depth: integer }?
local step

--- A line that has been stopped at and is still running. LuaJIT reports a line again when a call in
--- it returns, which must not be taken for a second visit.
---@class editor.Visit
---@field line integer
---@field height integer
---@field outer? editor.Visit

---@type table<thread|table, editor.Visit>
local visits = setmetatable({}, { __mode = "k" })

--- The visit that the line before was, if it was one, and the one that was stopped at last.
---@type editor.Visit?, editor.Visit?
local previous, latest

local armed, was_compiling = false, false

--- Forgets the visits that have ended, and gives the one that this line resumes.
---@param thread thread|table
---@param line integer
---@return editor.Visit?
local function resumed_visit(thread, line)
  local visit, height = visits[thread], stack.height() - 2
  while visit and (visit.height > height or (visit.height == height and visit.line ~= line)) do
    visit = visit.outer
  end
  local own = visit and visit.height == height and visit or nil
  local goes_round = own ~= nil and own == previous
  visits[thread] = visit
  if own and goes_round then
    visits[thread] = own.outer
  end
  previous = own
  return not goes_round and own or nil
end

---@param thread thread|table
---@return boolean
local function step_has_ended(thread)
  local wanted = step and step.thread
  if wanted == thread then
    return stack.script_depth() <= assert(step).depth
  end
  return step ~= nil
    and (
      not wanted or wanted ~= MAIN and coroutine.status(wanted --[[@as thread]]) == "dead"
    )
end

--- Has the running coroutine go on in some way, from where it is stopped.
---@param stride editor.Stride
function tracer.go_on(stride)
  local thread, depth = coroutine.running(), stack.script_depth() - (stride == "out" and 1 or 0)
  local is_past_the_scripts = stride == "out" and depth == 0 and not thread
  step = stride ~= "continue"
      and not is_past_the_scripts
      and { thread = stride ~= "into" and (thread or MAIN) or nil, depth = depth }
    or nil
  tracer.arm()
end

---@param line integer
local function hook(line)
  local thread, resumed = coroutine.running() or MAIN, nil
  if visits[thread] then
    resumed = resumed_visit(thread, line)
    if not next(visits) then
      tracer.arm()
    end
  else
    previous = nil
  end
  local paths = not resumed and breakpoints[line]
  local path = (paths or step) and stack.paths[debug.getinfo(2, "S").source]
  local is_hit = path and paths and paths[path]
  if not (is_hit or path and (not resumed or resumed ~= latest) and step_has_ended(thread)) then
    return
  end

  latest = resumed or { line = line, height = stack.height() - 1, outer = visits[thread] }
  visits[thread] = latest
  tracer.go_on(tracer.on_stop(is_hit and "breakpoint" or "step"))
  previous = latest
end

--- Sets the hook if there is anything to stop for, and otherwise lets the game run at full speed.
function tracer.arm()
  local wanted = step ~= nil or next(breakpoints) ~= nil
  if wanted and not armed then
    was_compiling = jit.status()
    jit.off()
    jit.flush()
  elseif armed and not wanted then
    visits = setmetatable({}, getmetatable(visits))
    debug.sethook()
    if was_compiling then
      jit.on()
    end
  end
  armed = wanted
  if armed then
    host.hook_lines(hook, not (step or next(visits)) and breakpoints or nil)
  end
end

--- Stops at nothing until the next `arm`.
function tracer.rest()
  if armed then
    debug.sethook()
  end
end

--- They take effect at the next `arm`.
---@param by_path table<string, table<integer, true>>
function tracer.set_breakpoints(by_path)
  breakpoints = {}
  for path, lines in next, by_path do
    for line in next, lines do
      breakpoints[line] = breakpoints[line] or {}
      breakpoints[line][path] = true
    end
  end
end

--- Has the next line of any script stop, or no step end anywhere.
---@param wanted boolean
function tracer.stop_at_next_line(wanted)
  step = wanted and { depth = 0 } or nil
end

return tracer
