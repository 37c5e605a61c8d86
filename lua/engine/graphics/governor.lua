-- Decides from frame times when to give up a step of quality, and when to take one back.

---@class engine.Governor
---@field step integer 1 is the best.
---@field steps integer
---@field private best_rate number The rate below which the best step is not worth its cost.
---@field private seconds number Of the spell being measured.
---@field private frames integer
---@field private slow integer Spells in a row under the target.
---@field private spare number Seconds in a row with headroom.
---@field private climb? { age: number, rate: number } The last, while it may yet prove too soon.
---@field private failures table<integer, { rate: number, wait: number }> By the step climbed from.
local Governor = {}
Governor.__index = Governor

--- The rate is taken over spells, so that one long frame, such as a load, counts only once.
local SPELL, SLOW_SPELLS = 0.5, 3
local HEADROOM, PATIENCE = 1.5, 5

--- A drop this soon after a climb undoes it. The next try waits for a rate that is better by this
--- factor, or else for a long time that doubles with each failure.
local TRIAL, IMPROVEMENT, LONG_PATIENCE = 15, 1.25, 120

--- The best step is tried only from a rate this far above its own.
local BEST_HEADROOM = 1.1

---@param steps integer
---@param step? integer
---@param best_rate? number What the best step must reach, if that is above the target.
---@return engine.Governor
function Governor.new(steps, step, best_rate)
  return setmetatable({
    best_rate = best_rate or 0,
    step = step or 1,
    steps = steps,
    seconds = 0,
    frames = 0,
    slow = 0,
    spare = 0,
    failures = {},
  }, Governor)
end

---@private
function Governor:drop()
  self.step, self.slow = self.step + 1, 0
  local climb, before = self.climb, self.failures[self.step]
  self.failures[self.step] = climb
    and { rate = climb.rate, wait = before and 2 * before.wait or LONG_PATIENCE }
  self.climb = nil
end

---@private
---@param rate number
---@return boolean
function Governor:may_climb(rate)
  local failure = self.failures[self.step]
  local doubtful = failure and rate < failure.rate * IMPROVEMENT
  return self.step > 1 and self.spare >= (doubtful and failure.wait or PATIENCE)
end

--- Counts a frame.
---@param elapsed number Its real seconds.
---@param target number Frames a second.
---@return number? rate The rate that it saw, if it changed the step.
function Governor:observe(elapsed, target)
  self.seconds, self.frames = self.seconds + elapsed, self.frames + 1
  if self.seconds < SPELL then
    return nil
  end

  local seconds, rate = self.seconds, self.frames / self.seconds
  self.seconds, self.frames = 0, 0
  local least = math.max(target, self.step == 1 and self.best_rate or 0)
  local ample = math.max(target * HEADROOM, self.step == 2 and self.best_rate * BEST_HEADROOM or 0)
  self.slow = rate < least and self.slow + 1 or 0
  self.spare = rate >= ample and self.spare + seconds or 0
  if self.climb then
    self.climb.age = self.climb.age + seconds
    self.climb = self.climb.age < TRIAL and self.climb or nil
  end

  if self.slow >= SLOW_SPELLS and self.step < self.steps then
    self:drop()
    return rate
  elseif self:may_climb(rate) then
    self.step, self.spare, self.climb = self.step - 1, 0, { age = 0, rate = rate }
    return rate
  end
end

return Governor
