-- Gameplay: time, tasks, signals, scenes, saves and the other things that scripts are made of.

local Task = require("engine.features.gameplay.task")
local background = require("engine.features.gameplay.background")
local coroutines = require("engine.features.gameplay.coroutines")
local leftovers = require("engine.features.gameplay.leftovers")
local lines = require("engine.features.gameplay.lines")
local loading = require("engine.features.gameplay.loading")
local preloading = require("engine.features.gameplay.preloading")
local script_monitor = require("engine.core.script_monitor")
local timers = require("engine.features.gameplay.timers")

--- Starts the count of time afresh, for a script whose work is long but has an end.
local function reset_time_limit()
  script_monitor.reset_time_limit()
end

---@type engine.Feature
return {
  systems = { Task._system, background.system, loading.system, leftovers.system, lines.system },
  names = {
    about = require("engine.runtime.project").about,
    time = require("engine.features.gameplay.clock"),
    after = timers.after,
    every = timers.every,
    coroutine = coroutines.start,
    wait = coroutines.wait,
    tween = require("engine.features.gameplay.tween"),
    signal = require("engine.features.gameplay.signal").new,
    load_scene = loading.load_scene,
    add_scene = loading.add_scene,
    keep = loading.keep,
    preload = preloading.preload,
    asset_state = preloading.asset_state,
    reset_time_limit = reset_time_limit,
    random = require("engine.features.gameplay.random").new,
    saves = require("engine.features.gameplay.saves").new,
    draw = lines.draw,
  },
}
