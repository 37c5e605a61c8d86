-- Spreads the garbage collector's work evenly over a game's frames. Left to itself it rests for
-- some frames and then frees everything within one or two, which shows as a stutter. A script
-- that calls `collectgarbage("stop")` stops this too. Assets that are made from Lua do a share at
-- once, in engine.assets.native_memory.

local script_monitor = require("engine.core.script_monitor")
local window = require("engine.native.window")

---@class engine.Collector
---@field private size number Kilobytes in use at the end of the last frame.
---@field private cost number Seconds that a cycle takes for each kilobyte that it leaves.
---@field private owed number Seconds of work.
---@field private spent number Seconds, on the cycle under way.
---@field private resting integer Frames.
local Collector = {}
Collector.__index = Collector

-- A cycle is to end each time that this share of the heap has been allocated. What a cycle leaves
-- includes garbage made meanwhile, so at 1 the heap would grow without end.
local GROWTH = 0.6

-- But no sooner than after this much, as even the smallest game has the whole engine to mark.
-- Garbage counts towards the memory limit, so a low one brings it down to this share of itself.
local LEAST_KILOBYTES, SHARE_OF_LIMIT = 16 * 1024, 1 / 8

-- The share of the work owed that a frame does, so that a burst is paid for over several.
local PAYMENT = 1 / 8

local FIRST_COST, LEAST_COST, GREATEST_COST = 1e-6, 2e-7, 1e-5

-- A step that seems longer was most likely interrupted by another program.
local LONGEST_STEP = 1e-4

-- The collector takes over by itself within a frame that grows the heap to this percentage.
local TAKEOVER = 150

---@return engine.Collector
function Collector.new()
  local self = { size = collectgarbage("count"), cost = FIRST_COST, owed = 0, spent = 0 }
  self.resting = 0
  return setmetatable(self, Collector)
end

--- Puts off the shares of some frames that are busy. One step in a cycle takes milliseconds.
---@param frames integer
function Collector:rest(frames)
  self.resting = frames
end

---@private
---@param seconds number
function Collector:work(seconds)
  local last = window.clock()
  while seconds > 0 do
    local finished, now = collectgarbage("step", 0), window.clock()
    local took = math.min(now - last, LONGEST_STEP)
    seconds, last, self.owed, self.spent = seconds - took, now, self.owed - took, self.spent + took
    if finished then
      local cost = self.spent / collectgarbage("count")
      self.cost, self.spent = math.max(LEAST_COST, math.min(cost, GREATEST_COST)), 0
    end
  end
end

--- Does a frame's share of the work, unless a script has stopped the collector.
function Collector:end_frame()
  ---@diagnostic disable-next-line: param-type-mismatch
  if collectgarbage("isrunning") then
    local size = collectgarbage("count")
    local limit = script_monitor.kilobyte_limit() or math.huge
    local least = math.min(LEAST_KILOBYTES, limit * SHARE_OF_LIMIT)
    local growth = math.max(GROWTH, least / size)
    self.owed = self.owed + math.max(0, size - self.size) * self.cost / growth
    self:work(self.resting > 0 and 0 or self.owed * PAYMENT)
    self.resting = math.max(self.resting - 1, 0)

    -- Given -1, LuaJIT waits as it does after a cycle.
    local pause = collectgarbage("setpause", TAKEOVER)
    collectgarbage("restart", -1)
    collectgarbage("setpause", pause)
  end
  self.size = collectgarbage("count")
end

return Collector
