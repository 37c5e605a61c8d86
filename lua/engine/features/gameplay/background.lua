-- Work that goes on beside a game, a little at the end of each frame, and the task that a script
-- follows it by. What the script sees of it is recorded, so that a replay sees the same.

local Game = require("engine.runtime.game")
local Task = require("engine.features.gameplay.task")
local jobs = require("engine.native.jobs")
local log = require("engine.core.log")
local recorded_inputs = require("engine.core.recorded_inputs")
local script_monitor = require("engine.core.script_monitor")
local uv = require("luv")

--- None of these may change what a script can see: that is for `complete`, below. An error in
--- `step` or `finish` fails the task. Neither is called again once it has failed or is done.
---@class engine.BackgroundWork: engine.Steps
---@field step fun(self: any, deadline: number): boolean Gets on until that `uv.hrtime`. True: done.
---@field progress fun(self: any): number From 0 to 1.
---@field finish fun(self: any) Does the rest now.
---@field cancel fun(self: any) Frees what it still holds. Called once, however the task ends.
---@field frames? fun(self: any): number How many frames the part that it knows of is reckoned to
--- take. It only rises, and ends the same on every run. It sets the pace of a headless game.

---@class engine.BackgroundTask: engine.Task
---@field progress number From 0 to 1.
---@field error? string Why it failed.

---@class engine.BackgroundOptions
--- Called at the end of a frame once the work is done. An error fails the task. To be called again
--- in the next frame, it returns the share of its own job that is done.
---@field complete? fun(): number?
---@field on_end? fun() Called however the task ends.
---@field owner? engine.Object The task is cancelled if this is destroyed.

---@class engine.BackgroundRun
---@field work engine.BackgroundWork
---@field task engine.BackgroundTask
---@field options engine.BackgroundOptions
---@field completing? number The task's progress when the work was done, if it is.
---@field frames integer How many it has had.
---@field over? boolean It is done or has failed, though its task may not know yet.
---@field problem? string

---@class engine.Game
---@field background engine.BackgroundRun[]

local background = {}

--- What all of it together may take of a frame, in nanoseconds.
local BUDGET = 4e6

--- A headless game, whose true progress would differ between runs, shows half after this many.
local HALFWAY_FRAMES = 30

local PROGRESS_STEPS = 1000

local GAME = { alive = true }

---@param run engine.BackgroundRun
---@param method "step"|"finish"
---@param deadline? number
local function call(run, method, deadline)
  if not run.over then
    local ok, result = script_monitor.excuse(pcall, run.work[method], run.work, deadline)
    run.over = not ok or result or method == "finish"
    run.problem = not ok and tostring(result) or nil
  end
end

--- Starts work, which first gets on at the end of this frame.
---@param what string What was called.
---@param work engine.BackgroundWork
---@param options engine.BackgroundOptions
---@return engine.BackgroundTask
function background.start(what, work, options)
  local game = Game.running(what)
  local run = { work = work, options = options, frames = 0 }
  local task = Task.new(options.owner or GAME, function()
    if game.mode == "headless" and run.frames > 0 then
      call(run, "finish") -- How far it had got would differ between runs.
    end
    if options.on_end then
      options.on_end()
    end
    work:cancel()
  end) --[[@as engine.BackgroundTask]]
  run.task, task.progress = task, 0
  table.insert(game.background, run)
  return task
end

--- Does the rest of all the work now. Its tasks go on as they would have.
---@param game engine.Game
function background.finish_work(game)
  for _, run in ipairs(game.background) do
    if run.task:is_running() then
      call(run, "finish")
    end
  end
end

--- How far a task has got, or true once it is over.
---@param run engine.BackgroundRun
---@return number|true
local function true_progress(run)
  return run.over or math.min(run.work:progress(), 1 - 1 / PROGRESS_STEPS)
end

--- The same, at a pace that depends on the work and not on the machine, which has to keep up.
---@param run engine.BackgroundRun
---@param deadline number
---@return number|true
local function steady_progress(run, deadline)
  ---@return boolean
  local function is_due()
    return not run.work.frames or run.frames >= run.work:frames()
  end
  -- Such frames follow each other at once, and would leave the workers no time.
  while not run.over and (uv.hrtime() < deadline or is_due()) do
    uv.sleep(1)
    call(run, "step", math.max(deadline, uv.hrtime() + BUDGET / 4))
  end
  return run.over and is_due() or run.frames / (run.frames + HALFWAY_FRAMES)
end

---@param game engine.Game
---@param run engine.BackgroundRun
---@param deadline number
---@return number|true
local function measure(game, run, deadline)
  local progress = game.mode == "headless" and steady_progress(run, deadline) or true_progress(run)
  return progress == true or math.floor(progress * PROGRESS_STEPS) / PROGRESS_STEPS
end

---@param run engine.BackgroundRun
local function complete(run)
  call(run, "finish")
  run.completing = run.completing or run.task.progress
  if not run.problem and run.options.complete then
    local ok, result = pcall(run.options.complete)
    if ok and result then
      run.task.progress = run.completing + (1 - run.completing) * result
      return
    end
    run.problem = not ok and tostring(result) or nil
  end

  if run.problem then
    run.task.error = run.problem
    log.error(run.problem)
  else
    run.task.progress = 1
  end
  run.task:_end(not run.problem)
end

---@type engine.System
background.system = {
  name = "background",
  start = function(game)
    game.background = {}
  end,
  end_frame = function(game)
    local runs = game.background
    if not runs[1] then
      return
    end

    jobs.prepare_memory()
    local deadline, ended = uv.hrtime() + BUDGET, false
    for index = 1, #runs do
      local run = runs[index]
      if run.task:is_running() then
        run.frames = run.frames + 1
        if uv.hrtime() < deadline then
          call(run, "step", deadline)
        end
        local progress = run.completing ~= nil
          or recorded_inputs.ask("background", measure, game, run, deadline)
        if progress == true then
          complete(run)
          ended = ended or not run.task:is_running()
        else
          run.task.progress = math.max(progress, run.task.progress)
        end
      end
    end

    for index = #runs, 1, -1 do
      if not runs[index].task:is_running() then
        table.remove(runs, index).task:cancel()
      end
    end
    if ended then
      game:settle() -- What the tasks' listeners have made or destroyed.
    end
  end,
  stop = function(game)
    for _, run in ipairs(game.background) do
      run.over = true
      run.task:cancel()
    end
  end,
}

return background
