-- What `require("engine")` offers of scripting.

local coroutines = require("engine.features.gameplay.coroutines")
local loading = require("engine.features.gameplay.loading")
local timers = require("engine.features.gameplay.timers")

return {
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
  reset_time_limit = require("engine.dev.watchdog").reset_time_limit,
  random = require("engine.features.gameplay.random").new,
  saves = require("engine.features.gameplay.saves").new,
  draw = require("engine.features.gameplay.lines").draw,
}
