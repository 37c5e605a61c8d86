-- Takes a workload's samples, in milliseconds: whole turns of the main loop, or whole launches.

local ffi = require("ffi")
local log = require("engine.core.log")
local player = require("engine.dev.player")
local process = require("editor.process")
local quality = require("engine.features.rendering.quality")
local render = require("engine.native.render")
local scripts = require("engine.runtime.scripts")
local uv = require("luv")
local window_game_host = require("engine.launch.game_host")

local Passes = dofile(debug.getinfo(1, "S").source:match("^@(.*/)") .. "passes.lua")

local measure = {}

local STEP = 1 / 60
local FEWEST_SAMPLES = 3
local RUSAGE_CHILDREN, RUSAGE_LONGS, MAXRSS_INDEX = -1, 18, 4
local CLOCK_THREAD_CPUTIME = 3

ffi.cdef("int getrusage(int who, long *usage); int clock_gettime(int clock, long *time);")

---@class bench.Result
---@field samples number[]
---@field cpu? number[] Of each sample, the time for which the main thread ran.
---@field checks table
---@field peak_kib number

---@return number
local function now()
  return uv.hrtime() / 1e6
end

local timespec = ffi.new("long[2]")

---@return number
function measure.cpu_now()
  ffi.C.clock_gettime(CLOCK_THREAD_CPUTIME, timespec)
  return tonumber(timespec[0]) * 1e3 + tonumber(timespec[1]) / 1e6
end

--- The most memory that any program which has been run has held.
---@return number
function measure.children_peak_kib()
  local usage = ffi.new("long[?]", RUSAGE_LONGS)
  ffi.C.getrusage(RUSAGE_CHILDREN, usage)
  return assert(tonumber(usage[MAXRSS_INDEX]))
end

--- Runs a program to its end. Raises if it fails.
---@param program string
---@param arguments string[]
---@return string printed
function measure.spawn(program, arguments)
  local result = assert(process.run(program, arguments))
  io.stderr:write(result.err)
  if result.status ~= 0 then
    error(("%s%s %s failed"):format(result.out, program, table.concat(arguments, " ")), 0)
  end
  return result.out
end

---@param folder string
---@param params table<string, any>
---@return bench.Result
function measure.launches(folder, params)
  local samples, arguments =
    {}, { "run", folder, "--scene", "assets/startup.scene", "--frames", "1" }
  for index = 1, params.warmup + params.frames do
    local began = now()
    local shown = measure.spawn(uv.exepath(), arguments):match("shown at ([%d.]+) ms")
    local elapsed = assert(tonumber(shown), "the game did not say when it was shown") - began
    samples[#samples + 1] = index > params.warmup and elapsed or nil
  end
  if params.shot ~= "" then
    measure.spawn(uv.exepath(), { "run", "--screenshot", params.shot, unpack(arguments, 2) })
  end

  return { samples = samples, checks = {}, peak_kib = measure.children_peak_kib() }
end

--- Times the frames of a game.
---@param options engine.PlayOptions
---@param params table<string, any>
---@param start fun(game: engine.Game): any Gives the Bench behaviour, or what stands for it.
---@return bench.Result
local function frames(options, params, start)
  ---@type bench.Passes|false
  local passes = params.passes + params.engine > 0 and Passes.new(params.engine > 0)
  local inner = window_game_host({
    headless = os.getenv("LLUNA_BENCH_HEADLESS") ~= nil or passes ~= false,
    width = params.width,
    height = params.height,
  })
  local result, game_host = { samples = {}, cpu = {} }, { mode = inner.mode, open = inner.open }
  local bench ---@type any
  local began, cpu_began, turns, total = 0, 0, 0, 0

  function game_host.next_frame(game)
    if not bench then
      bench = start(game)
      -- Building the scene is not timed.
      game:settle()
      if passes then
        passes:watch(bench.module)
      end
    end
    if passes then
      passes:begin_frame()
    end

    began, cpu_began = now(), measure.cpu_now()
    local frame = assert(inner.next_frame(game))
    frame.elapsed, frame.hidden = STEP, not bench.module.draws
    return frame
  end

  function game_host.present(game, frame)
    local closed = not frame.hidden and inner.present(game, frame)
    if inner.mode == "headless" and not frame.hidden then
      render.finish()
    end
    local elapsed, cpu = now() - began, measure.cpu_now() - cpu_began

    turns = turns + (bench.timed and 1 or 0)
    if passes then
      passes:end_frame(bench.timed and turns > params.warmup)
    end
    if bench.timed and turns > params.warmup then
      result.samples[#result.samples + 1], total = elapsed, total + elapsed
      result.cpu[#result.cpu + 1] = cpu
    end
    local count = #result.samples
    if count >= params.frames or (count >= FEWEST_SAMPLES and total >= params.seconds * 1000) then
      result.peak_kib = uv.getrusage().maxrss
      result.checks = bench.module.checks and bench.module.checks(bench.values) or render.stats()
      if passes then
        passes:report(result.checks)
      end
      params.range = bench.values.range
      if params.shot ~= "" then
        game:draw(frame.target)
        assert(render.save_png(frame.target, params.shot))
      end
      return true
    end
    return closed or log.error_count > 0
  end

  if player(options, game_host) ~= 0 or not result.checks then
    error("the workload did not finish", 0)
  end
  return result
end

---@param folder string
---@param name string
---@param params table<string, any>
---@return bench.Result
function measure.workload(folder, name, params)
  local prepare = scripts.run(("assets/workloads/%s.lua"):format(name)).prepare
  if prepare then
    measure.spawn(uv.exepath(), { "script", folder, folder .. "/" .. prepare, tostring(params.n) })
  end
  return frames({ project = folder }, params, function(game)
    local bench, numbers = game.scene:find("Bench"):get("Bench"), {}
    for key, value in pairs(params) do
      numbers[key] = tonumber(value)
    end
    bench.workload, bench.params = name, numbers
    return bench
  end)
end

--- A game's scene, with nobody playing, at full quality.
---@param folder string
---@param scene string
---@param params table<string, any>
---@return bench.Result
function measure.level(folder, scene, params)
  quality.hold("full")
  return frames({ project = folder, scene = scene }, params, function()
    return { module = { draws = true }, values = {}, timed = true }
  end)
end

return measure
