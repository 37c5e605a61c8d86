-- Spaces a loop's frames evenly, at no more than some rate.

local display = require("engine.native.display")
local time = require("engine.runtime.time")

---@class engine.Pacer
---@field private began number When the last frame was due.
local Pacer = {}
Pacer.__index = Pacer

--- Frames a second while the window is hidden.
Pacer.HIDDEN_RATE = 30

--- Where vsync works it is the slower of the two, so the pacer never takes a refresh from it.
local ABOVE_VSYNC, FASTEST_DISPLAY = 1.05, 250

--- The share of a period by which a frame may start early, to make up for a late one.
local CATCH_UP = 0.1

---@return engine.Pacer
function Pacer.new()
  return setmetatable({ began = -math.huge }, Pacer)
end

--- What a `max_frame_rate` comes to. It never goes so low that game time would slow down.
---@param max_frame_rate number 0 is none.
---@return number
function Pacer.cap(max_frame_rate)
  return max_frame_rate > 0 and math.max(max_frame_rate, 1 / time.LONGEST_FRAME) or math.huge
end

--- The most frames a second that a loop should run now.
---@param max_frame_rate number 0 is none.
---@param vsync boolean Drivers may ignore it, so it is a limit here too.
---@return number
function Pacer.limit(max_frame_rate, vsync)
  local limit = Pacer.cap(max_frame_rate)
  if display.is_hidden() then
    return math.min(limit, Pacer.HIDDEN_RATE)
  elseif vsync then
    local refresh_rate = display.refresh_rate()
    return math.min(limit, refresh_rate and refresh_rate * ABOVE_VSYNC or FASTEST_DISPLAY)
  end
  return limit
end

--- Seconds until the next frame is due.
---@param now number
---@param rate number
---@return number
function Pacer:remaining(now, rate)
  return math.max(0, self.began + 1 / rate - now)
end

--- Notes that a frame starts.
---@param now number
---@param rate number
function Pacer:begin(now, rate)
  self.began = math.min(now, math.max(self.began + 1 / rate, now - CATCH_UP / rate))
end

return Pacer
