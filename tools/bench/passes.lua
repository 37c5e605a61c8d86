-- Splits the frames of a workload by pass: for the GPU's time, or for the engine's own.

local render = require("engine.native.render")
local uv = require("luv")

---@class bench.Passes
---@field private without_driver boolean
---@field private samples table<string, number[]> Milliseconds, by name.
---@field private frame table<string, number> The same, of the frame under way.
local Passes = {}
Passes.__index = Passes

--- Call it before the window opens.
---@param without_driver boolean Mesa is to take every call and draw nothing.
---@return bench.Passes
function Passes.new(without_driver)
  if without_driver then
    uv.os_setenv("GALLIUM_NOOP", "1")
  end
  return setmetatable({ without_driver = without_driver, samples = {} }, Passes)
end

--- Has a workload's `step` timed apart, since that is the game's work and not the engine's.
---@param workload bench.Workload
function Passes:watch(workload)
  local step = workload.step
  workload.step = step
    and function(...)
      local began = uv.hrtime()
      local timed = step(...)
      self.frame.script = (uv.hrtime() - began) / 1e6
      return timed
    end
end

function Passes:begin_frame()
  self.frame = { script = 0 }
  -- A software renderer's own timers mean nothing, so its passes are waited for.
  self.on_gpu = not self.without_driver and not render.is_software()
  render.start_timing(self.on_gpu)
end

---@param elapsed number The whole frame's milliseconds.
---@param kept boolean
function Passes:end_frame(elapsed, kept)
  local frame = self.frame
  for _, pass in ipairs(render.stop_timing()) do
    frame[pass.name] = (frame[pass.name] or 0) + 1000 * pass.seconds
  end
  if self.without_driver then
    frame.engine = elapsed - frame.script - (frame.upload or 0)
  end

  for name, milliseconds in pairs(kept and frame or {}) do
    self.samples[name] = self.samples[name] or {}
    table.insert(self.samples[name], milliseconds)
  end
end

--- Adds the medians to a workload's checks.
---@param checks table
function Passes:report(checks)
  checks.driver, checks.passes_ms = render.driver_name(), {}
  checks.passes_timed_by = self.on_gpu and "GPU timestamps" or "the clock"
  for name, samples in pairs(self.samples) do
    table.sort(samples)
    checks.passes_ms[name] = math.floor(1000 * samples[math.ceil(#samples / 2)] + 0.5) / 1000
  end
  checks.engine_ms, checks.passes_ms.engine = checks.passes_ms.engine, nil
end

return Passes
