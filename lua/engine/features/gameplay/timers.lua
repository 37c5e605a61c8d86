-- Timers: calling a function later, once or again and again.

local Task = require("engine.features.gameplay.task")
local arguments = require("engine.features.gameplay.arguments")
local expect = require("engine.core.expect")

local timers = {}

---@class engine.TaskOptions
---@field unscaled? boolean Counts real seconds, so that it goes on while the game is paused.

local OPTIONS = { unscaled = "boolean" }

-- Calls that a frame can owe are made up, so this bounds them.
local SHORTEST_INTERVAL = 0.001

--- Calls `action` once, in the first later frame by which `seconds` have passed.
---@param owner engine.Owner
---@param seconds number
---@param action fun()
---@param options? engine.TaskOptions
---@return engine.Task
function timers.after(owner, seconds, action, options)
  arguments.seconds("the delay", seconds)
  expect("the action", "function", action)

  local timer = Task.start(owner, arguments.options(options, OPTIONS).unscaled, function(task)
    action()
    task:_end(true)
  end)
  timer:_sleep(seconds)
  return timer
end

--- Calls `action` each time that `seconds` have passed, without drifting: a long frame may call it
--- several times.
---@param owner engine.Owner
---@param seconds number
---@param action fun()
---@param options? engine.TaskOptions
---@return engine.Task
function timers.every(owner, seconds, action, options)
  if arguments.seconds("the interval", seconds) < SHORTEST_INTERVAL then
    error(("the interval must be at least %g seconds"):format(SHORTEST_INTERVAL), 0)
  end
  expect("the action", "function", action)

  local timer = Task.start(owner, arguments.options(options, OPTIONS).unscaled, function(task)
    repeat
      task._due = task._due + seconds
      action()
    until not task:_is_due()
  end)
  timer:_sleep(seconds)
  return timer
end

return timers
