-- Times the parts of one frame of a game. While it is off, each part costs one test of `on`.

local render = require("engine.native.render")
local window = require("engine.native.window")

local profiler = { on = false, clock = window.clock }

--- Times are in seconds.
---@class engine.Span
---@field kind "system"|"behaviour"|"pass"
---@field name string
---@field hook? string
---@field start number
---@field seconds number
---@field draw_calls? integer Of a pass.

---@class engine.FrameProfile
---@field start number
---@field seconds number
---@field spans engine.Span[]
---@field draw_calls integer
---@field kilobytes number Of Lua memory, at its end.

local spans, began = {}, 0

function profiler.begin()
  render.finish()
  profiler.on, spans, began = true, {}, window.clock()
  render.start_timing()
end

--- Records what has taken from `start` until now. Like things in a row make one span.
---@param kind "system"|"behaviour"
---@param name string
---@param hook string
---@param start number
function profiler.add(kind, name, hook, start)
  local last, now = spans[#spans], window.clock()
  if hook == "start" and last and last.name == name and last.hook == hook then
    last.seconds = now - last.start
  else
    spans[#spans + 1] =
      { kind = kind, name = name, hook = hook, start = start, seconds = now - start }
  end
end

--- Ends the frame that is being timed, if one is.
---@return engine.FrameProfile?
function profiler.finish()
  if not profiler.on then
    return nil
  end
  profiler.on = false
  render.finish()
  local frame = { start = began, seconds = window.clock() - began, spans = spans, draw_calls = 0 }
  frame.kilobytes = collectgarbage("count")
  for _, pass in ipairs(render.stop_timing()) do
    spans[#spans + 1], frame.draw_calls = pass, frame.draw_calls + pass.draw_calls
  end
  return frame
end

return profiler
