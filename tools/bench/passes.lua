-- Splits the frames of a workload by pass: for the GPU's time, or for the engine's own.

local ffi = require("ffi")
local render = require("engine.native.render")
local uv = require("luv")

ffi.cdef("int clock_gettime(int clock, long *time);")

local CLOCK_THREAD_CPUTIME = 3
local ONLY_CASE = "passes_ms"

---@class bench.Passes
---@field private without_driver boolean
---@field private on_gpu boolean
---@field private samples table<string, table<string, number[]>> Milliseconds, by case and name.
---@field private case string Of the frame under way.
---@field private began number Its start by `cpu_now`, put off by the time that the workload took.
local Passes = {}
Passes.__index = Passes

local timespec = ffi.new("long[2]")

---@return number milliseconds For which this thread has run.
local function cpu_now()
  ffi.C.clock_gettime(CLOCK_THREAD_CPUTIME, timespec)
  return tonumber(timespec[0]) * 1e3 + tonumber(timespec[1]) / 1e6
end

--- Call it before the window opens.
---@param without_driver boolean Mesa is to take every call and draw nothing.
---@return bench.Passes
function Passes.new(without_driver)
  if without_driver then
    uv.os_setenv("GALLIUM_NOOP", "1")
    uv.os_setenv("GALLIUM_THREAD", "0")
  end
  return setmetatable({ without_driver = without_driver, samples = {}, case = ONLY_CASE }, Passes)
end

--- Leaves out a workload's `step`, which is the game's work, and notes the case that it names.
---@param workload bench.Workload
function Passes:watch(workload)
  local step = workload.step
  workload.step = step
    and function(...)
      local began = cpu_now()
      local result = step(...)
      self.began = self.began + cpu_now() - began
      self.case = type(result) == "string" and result or ONLY_CASE
      return result
    end
end

function Passes:begin_frame()
  -- A software renderer's own timers mean nothing, so its passes are waited for.
  self.on_gpu = not self.without_driver and not render.is_software()
  render.start_timing(self.on_gpu)
  self.began = cpu_now()
end

---@param kept boolean
function Passes:end_frame(kept)
  local frame = { engine = self.without_driver and cpu_now() - self.began or nil, all = 0 }
  for _, pass in ipairs(render.stop_timing()) do
    frame[pass.name] = (frame[pass.name] or 0) + 1000 * pass.seconds
    frame.all = frame.all + 1000 * pass.seconds
  end

  local samples = self.samples[self.case] or {}
  self.samples[self.case] = samples
  for name, milliseconds in pairs(kept and frame or {}) do
    samples[name] = samples[name] or {}
    table.insert(samples[name], milliseconds)
  end
end

--- Adds the medians to a workload's checks.
---@param checks table
function Passes:report(checks)
  checks.driver = render.driver_name()
  checks.passes_timed_by = self.on_gpu and "GPU timestamps" or "the clock"
  for case, by_name in pairs(self.samples) do
    checks[case] = {}
    for name, samples in pairs(by_name) do
      table.sort(samples)
      checks[case][name] = math.floor(1000 * samples[math.ceil(#samples / 2)] + 0.5) / 1000
    end
  end
end

return Passes
