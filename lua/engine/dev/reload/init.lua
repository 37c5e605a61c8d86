-- Brings a running game up to date with the project's files, between two frames.

local Behaviours = require("engine.runtime.behaviours")
local assets = require("engine.assets")
local errors = require("engine.runtime.scripts.errors")
local log = require("engine.core.log")
local prefab_instances = require("engine.runtime.prefab_instances")
local prefabs = require("engine.scene.loader.prefabs")
local reload_scripts = require("engine.dev.reload.scripts")
local systems = require("engine.runtime.systems")
local time = require("engine.runtime.time")
local watchdog = require("engine.dev.watchdog")

require("engine.features")

--- For this many seconds, an error in new code brings back the old.
local TRIAL_SECONDS = 1

---@class engine.Game
---@field trial? engine.Trial

---@class engine.Trial
---@field reload engine.ScriptReload
---@field ends number
---@field failure? engine.Failure

---@param game engine.Game
local function end_trial(game)
  game.trial, game.behaviours.trial = nil, nil
end

--- Whether an error came from a file that has just been replaced.
---@param reload engine.ScriptReload
---@param record engine.BehaviourRecord
---@param failure engine.Failure
---@return boolean
local function is_to_blame(reload, record, failure)
  local blamed = reload.replaced[record.type.path]
  for path in failure.stack:gmatch("([^\n]+):%d+") do
    blamed = blamed or reload.replaced[path]
  end
  return blamed == true
end

---@param game engine.Game
---@param reload engine.ScriptReload
local function begin_trial(game, reload)
  local trial = { reload = reload, ends = time.unscaled_now + TRIAL_SECONDS }
  game.trial = trial
  function game.behaviours.trial(record, failure)
    local blamed = is_to_blame(reload, record, failure)
    if blamed and not trial.failure then
      local message = errors.placed(failure, record.type.path)
      trial.failure =
        { message = message .. " (the version before goes on)", stack = failure.stack }
      log.error(trial.failure.message, failure.stack)
    end
    return blamed
  end
end

---@param game engine.Game
---@param reload engine.ScriptReload
local function follow_scripts(game, reload)
  end_trial(game)
  reload:keep_dropped()
  local moved = game.behaviours:follow_types()
  -- What had failed already was not a good version to go back to.
  if not game.behaviours:revive(reload.replaced) and reload:can_undo() then
    begin_trial(game, reload)
  end
  for _, record in ipairs(moved) do
    if record.started and record.active ~= nil then
      Behaviours.call(record, "on_reload")
    end
  end
end

-- After every feature's, so that it sees an error from any part of the frame.
table.insert(systems.list, {
  name = "reload",
  start = function()
    prefabs.outlast_files = true
  end,
  stop = function()
    prefabs.outlast_files = false
  end,
  end_frame = function(game)
    local trial = game.trial
    if trial and trial.failure then
      end_trial(game)
      trial.reload:undo(trial.failure)
      game.behaviours:follow_types()
      prefabs.forget()
    elseif trial and time.unscaled_now > trial.ends then
      end_trial(game)
    end
  end,
})

---@param game engine.Game
---@param changed? table<string, true> As `assets.scan` takes it.
return function(game, changed)
  assets.scan(changed)
  watchdog.beat()
  local reload = reload_scripts()
  if reload then
    follow_scripts(game, reload)
  end

  local sources = prefabs.summary()
  if reload or sources ~= game.sources or prefabs.has_new_imports() then
    game.sources = sources
    prefabs.forget()
    prefab_instances.update(game)
  end
end
