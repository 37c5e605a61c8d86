-- Coroutines that wait: for time to pass, or for a signal, a task or a condition.

local Signal = require("engine.features.gameplay.signal")
local Task = require("engine.features.gameplay.task")
local arguments = require("engine.features.gameplay.arguments")
local base = require("engine.core.schema.base")
local errors = require("engine.runtime.scripts.errors")
local expect = require("engine.core.expect")

local coroutines = {}

local OPTIONS = { unscaled = "boolean" }

--- The coroutine that the engine has resumed, and its task.
---@type thread?, engine.Task?
local current_thread, current_task = nil, nil

---@param task engine.Task
---@param thread thread
---@param ... any What its `wait` returns.
local function resume(task, thread, ...)
  local owner, outer_thread, outer_task = task._owner, current_thread, current_task
  current_thread, current_task = thread, task
  task:_sleep(0)
  local ok, problem = coroutine.resume(thread, ...)
  current_thread, current_task = outer_thread, outer_task

  if not ok then
    task:_fail(assert(owner), errors.capture(problem, thread))
  elseif coroutine.status(thread) == "dead" then
    task:_end(true)
  end
end

--- Runs `body` now, up to its first `engine.wait`, and the rest as each wait ends.
---@param owner engine.Owner
---@param body fun()
---@param options? engine.TaskOptions
---@return engine.Task
function coroutines.start(owner, body, options)
  expect("the body", "function", body)
  -- A dead coroutine no longer knows its innermost line or that frame's locals.
  local thread = coroutine.create(function()
    local ok, failure = xpcall(body, errors.capture)
    if not ok then
      error(failure, 0)
    end
  end)
  local task = Task.start(owner, arguments.options(options, OPTIONS).unscaled, function(task)
    resume(task, thread)
  end)
  resume(task, thread)
  return task
end

---@param task engine.Task
---@param thread thread
---@param signal engine.Signal
---@return any ...
local function wait_for_signal(task, thread, signal)
  local connection
  connection = signal:connect(assert(task._owner), function(...)
    connection:disconnect()
    if task:is_running() then
      resume(task, thread, ...)
    end
  end)
  task:_sleep(math.huge)
  return coroutine.yield()
end

--- Pauses the coroutine that calls it: for a frame, for some seconds, until a function gives a true
--- value, until a signal emits, or until a task ends. It returns that value, the signal's
--- arguments, or whether the task ran to its end.
---@param what? number|(fun(): any)|engine.Signal|engine.Task
---@return any ...
function coroutines.wait(what)
  local task, thread = current_task, coroutine.running()
  if not task or thread ~= current_thread then
    error("engine.wait works only inside engine.coroutine(owner, function)", 0)
  end

  if what == nil or type(what) == "number" or not task:is_running() then
    task:_sleep(arguments.seconds("the wait", type(what) == "number" and what or 0))
    coroutine.yield()
  elseif type(what) == "function" then
    local result = what()
    while not result do
      coroutine.yield()
      result = what()
    end
    return result
  elseif getmetatable(what) == Signal then
    return wait_for_signal(task, thread, what --[[@as engine.Signal]])
  elseif getmetatable(what) ~= Task then
    error("the wait " .. select(2, base.refuse("seconds, a function, a signal or a task", what)), 0)
  elseif what:is_running() then
    return wait_for_signal(task, thread, what.ended)
  else
    return what._finished == true
  end
end

return coroutines
