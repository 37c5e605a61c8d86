-- What `require("engine")` offers of scripting.

local coroutines = require("engine.scripting.coroutines")
local loading = require("engine.scripting.loading")
local timers = require("engine.scripting.timers")

return {
  about = require("engine.project").about,
  time = require("engine.scripting.clock"),
  after = timers.after,
  every = timers.every,
  coroutine = coroutines.start,
  wait = coroutines.wait,
  tween = require("engine.scripting.tween"),
  signal = require("engine.scripting.signal").new,
  load_scene = loading.load_scene,
  add_scene = loading.add_scene,
  keep = loading.keep,
  reset_time_limit = require("engine.scripts.watchdog").reset_time_limit,
  random = require("engine.scripting.random").new,
  saves = require("engine.scripting.saves").new,
  draw = require("engine.scripting.lines").draw,
}
