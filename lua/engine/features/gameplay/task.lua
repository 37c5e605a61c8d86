-- What timers, coroutines and tweens have in common: each takes a turn in every frame, after the
-- behaviours' `update`, until it finishes, is cancelled or loses its owner.

local Game = require("engine.runtime.game")
local Signal = require("engine.features.gameplay.signal")
local errors = require("engine.runtime.scripts.errors")
local owners = require("engine.features.gameplay.owners")
local script_monitor = require("engine.core.script_monitor")
local time = require("engine.runtime.time")

---@class engine.Game
---@field tasks engine.Task[]

---@class engine.Task
---@field ended engine.Signal Emits once: true if the task ran to its end, and otherwise false.
---@field _owner? engine.Owner Nil once it has ended.
---@field _turn? fun(task: engine.Task)
---@field _on_end? fun() Called before `ended` emits.
---@field _clock "now"|"unscaled_now"
---@field _due number It takes no turn before this time on its clock.
---@field _frame integer Nor during this frame.
---@field _finished? boolean
local Task = {}
Task.__index = Task

--- Rounding must not make what is due after 30 frames wait for 31.
Task.SLACK = 1e-6

---@param owner engine.Owner
---@param unscaled boolean
---@param turn fun(task: engine.Task)
---@return engine.Task
function Task.start(owner, unscaled, turn)
  local tasks = Game.running("a timer, coroutine or tween").tasks
  owners.expect(owner)
  local self = setmetatable({
    ended = Signal.new(),
    _owner = owner,
    _turn = turn,
    _clock = unscaled and "unscaled_now" or "now",
    _due = 0,
    _frame = time.frame,
  }, Task)
  tasks[#tasks + 1] = self
  return self
end

--- A task that takes no turns: whoever makes it ends it.
---@param owner { alive: boolean }
---@param on_end fun()
---@return engine.Task
function Task.new(owner, on_end)
  return setmetatable({ ended = Signal.new(), _owner = owner, _on_end = on_end }, Task)
end

---@return number seconds
function Task:_now()
  return time[self._clock]
end

--- Takes no turn until `seconds` have passed, and none in this frame.
---@param seconds number
function Task:_sleep(seconds)
  self._due, self._frame = self:_now() + seconds, time.frame
end

--- Whether it should take a turn now.
---@return boolean
function Task:_is_due()
  return self._due <= time[self._clock] + Task.SLACK
    and self:is_running()
    and not owners.is_resting(self._owner)
end

---@param finished boolean
function Task:_end(finished)
  if self._owner ~= nil then
    self._owner, self._turn, self._finished = nil, nil, finished
    if self._on_end then
      self._on_end()
    end
    self.ended:emit(finished)
  end
end

--- Ends it because of an error, which is reported against `owner`.
---@param owner engine.Owner
---@param failure engine.Failure
function Task:_fail(owner, failure)
  owners.report(owner, failure)
  self:_end(false)
end

--- Ends it where it is. Doing so twice is harmless.
function Task:cancel()
  self:_end(false)
end

--- False once it has finished, been cancelled or lost its owner.
---@return boolean
function Task:is_running()
  return self._owner ~= nil and self._owner.alive
end

---@param tasks engine.Task[]
local function drop_ended(tasks)
  local count = 0
  for index = 1, #tasks do
    local task = tasks[index]
    if task._owner ~= nil then
      count = count + 1
      tasks[count] = task
    end
  end
  for index = #tasks, count + 1, -1 do
    tasks[index] = nil
  end
end

---@type engine.System
Task._system = {
  name = "tasks",
  start = function(game)
    game.tasks = {}
  end,
  update = function(game)
    local tasks = game.tasks
    for index = 1, #tasks do
      local task = tasks[index]
      local owner = task._owner --[[@as engine.Owner]]
      if not task:is_running() then
        task:_end(false)
      elseif owners.has_failed(owner) then
        -- Its time stands still, so that nothing is owed if the owner is enabled again.
        task._due = task._due + (task._clock == "now" and time.delta or time.unscaled_delta)
      elseif task._frame < time.frame and task:_is_due() then
        local caller = script_monitor.enter(owners.path(owner))
        local ok, failure = xpcall(task._turn, errors.capture, task)
        script_monitor.leave(caller)
        if not ok then
          task:_fail(owner, failure)
        end
      end
    end
    drop_ended(tasks)
  end,
}

return Task
