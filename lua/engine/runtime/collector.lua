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
---@field private unmarked table Holds a table, weakly, until a cycle has done its marking.
---@field private fresh? number Kilobytes allocated since then, until that cycle ends.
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

-- LuaJIT's own: a cycle starts at this percentage of what the last one found alive.
local USUAL_PAUSE = 200

-- The heap is taken to be at most so many times that.
local MOST_SWELLING = 8

---@return engine.Collector
function Collector.new()
  local self = { size = collectgarbage("count"), cost = FIRST_COST, owed = 0, spent = 0 }
  self.resting, self.unmarked = 0, setmetatable({ {} }, { __mode = "v" })
  return setmetatable(self, Collector)
end

--- Puts off the shares of some frames that are busy. One step in a cycle takes milliseconds.
---@param frames integer
function Collector:rest(frames)
  self.resting = frames
end

---@private
---@param seconds number
---@return boolean ended Whether a cycle has.
function Collector:work(seconds)
  local last, ended = window.clock(), false
  while seconds > 0 do
    local finished, now = collectgarbage("step", 0), window.clock()
    local took = math.min(now - last, LONGEST_STEP)
    seconds, last, self.owed, self.spent = seconds - took, now, self.owed - took, self.spent + took
    if finished then
      local cost = self.spent / collectgarbage("count")
      self.cost, self.spent = math.max(LEAST_COST, math.min(cost, GREATEST_COST)), 0
      ended = true
    end
  end
  return ended
end

--- Says when LuaJIT is to collect by itself. It may also end the cycle under way, to be rid of
--- finalizers, and then reckons the next one's start without what is fresh. Were the heap past that
--- already, it would catch up with a whole cycle at once.
---@private
function Collector:set_takeover()
  collectgarbage("setpause", TAKEOVER)
  collectgarbage("restart", -1) -- Given -1, it waits as it does after a cycle.

  local size = collectgarbage("count")
  local alive = math.max(size - (self.fresh or 0), size / MOST_SWELLING)
  collectgarbage("setpause", math.max(USUAL_PAUSE, TAKEOVER * size / alive))
end

--- Does a frame's share of the work, unless a script has stopped the collector.
function Collector:end_frame()
  ---@diagnostic disable-next-line: param-type-mismatch
  if collectgarbage("isrunning") then
    local size = collectgarbage("count")
    local limit = script_monitor.kilobyte_limit() or math.huge
    local least = math.min(LEAST_KILOBYTES, limit * SHARE_OF_LIMIT)
    local growth = math.max(GROWTH, least / size)
    local grown = math.max(0, size - self.size)
    self.owed = self.owed + grown * self.cost / growth
    local ended = self:work(self.resting > 0 and 0 or self.owed * PAYMENT)
    self.resting = math.max(self.resting - 1, 0)

    self.fresh = self.fresh and self.fresh + grown
    if not self.unmarked[1] then
      self.unmarked[1], self.fresh = {}, 0
    end
    self.fresh = not ended and self.fresh or nil
    self:set_takeover()
  end
  self.size = collectgarbage("count")
end

return Collector
