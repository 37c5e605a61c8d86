-- Decides from frame times when to give up a step of quality, and when to take one back.
--
-- Under vsync or a cap, frame times show no headroom, and on any machine they do not show what a
-- step costs. So each change is a trial: a climb that proves too slow is undone, and so are drops
-- that prove to gain nothing.

---@class engine.QualityStep
---@field worth number The highest rate that it is given up for.
---@field luxury? boolean It is kept only at the display's rate, whatever the target.

--- What frames are held to.
---@class engine.Pace
---@field refresh_rate? number The display's, if known.
---@field vsync boolean
---@field cap number
---@field target? number The rate for every step to hold, in place of the display's.

---@class engine.Governor
---@field step integer 1 is the best.
---@field private steps engine.QualityStep[]
---@field private spell number
---@field private pace engine.Pace
---@field private seconds number Of the spell being measured.
---@field private busy number How many of those no step could shorten.
---@field private frames integer
---@field private slow integer Spells in a row under the rate.
---@field private spare number Seconds in a row at the rate of the step above.
---@field private ample number Seconds in a row with headroom too.
---@field private recent number[] The last few spells' frame times at this step.
---@field private climb? { age: number, time: number } The last, while it may yet prove too soon.
---@field private failures table<integer, { time: number, wait: number }> By the step climbed from.
---@field private descent? table<integer, number> The frame time at each step just given up.
---@field private stubborn? number A frame time that lower steps did not shorten.
local Governor = {}
Governor.__index = Governor

--- Stands in for one that is unknown.
Governor.USUAL_REFRESH_RATE = 60

--- The rate is taken over spells, so that one long frame, such as a load, counts only once.
local SPELL, SLOW_SPELLS, SLOW_SPELLS_ON_TRIAL = 0.5, 3, 2

--- A rate is held at this share of it, and reached at that.
local HELD, REACHED = 0.9, 0.97

--- A climb waits for `PATIENCE` spells if there is headroom or none can show, and otherwise long.
local HEADROOM, PATIENCE, LONG_PATIENCE = 1.5, 10, 60

--- A drop this many spells after a climb undoes it. The next try waits for frames that are quicker
--- by this factor, or else for a long time that doubles with each failure.
local TRIAL, IMPROVEMENT = 30, 1.25

--- Drops must gain this much to stand.
local GAIN = 1.1

--- Any picture may add this much to the rest of a frame, and the least picture adds that.
local FAIR_SHARE, LEAST_SHARE = 1.25, 1.1

---@param steps engine.QualityStep[]
---@param step? integer
---@param spell? number In seconds.
---@return engine.Governor
function Governor.new(steps, step, spell)
  local self = setmetatable({
    steps = steps,
    step = step or 1,
    spell = spell or SPELL,
    pace = { vsync = false, cap = math.huge },
    recent = {},
    failures = {},
  }, Governor)
  self:interrupt()
  return self
end

--- Drops what has been measured so far, as when the window was hidden.
function Governor:interrupt()
  self.seconds, self.busy, self.frames, self.slow, self.spare, self.ample = 0, 0, 0, 0, 0, 0
end

--- Forgets which steps were too slow, as when there is something else to draw.
function Governor:forget()
  self.failures, self.climb, self.descent = {}, nil, nil
end

--- Says what frames are held to now.
---@param refresh_rate number?
---@param vsync boolean
---@param cap number
---@param target number?
function Governor:aim(refresh_rate, vsync, cap, target)
  local pace = self.pace
  local same = pace.refresh_rate == refresh_rate and pace.vsync == vsync
  if not (same and pace.cap == cap and pace.target == target) then
    self.pace = { refresh_rate = refresh_rate, vsync = vsync, cap = cap, target = target }
    self.stubborn = nil
    self:forget()
    self:interrupt()
  end
end

--- The rate under which a step is given up.
---@private
---@param step integer
---@return number
function Governor:least_rate(step)
  local pace, level = self.pace, self.steps[step]
  local shown = HELD * math.min(pace.refresh_rate or Governor.USUAL_REFRESH_RATE, pace.cap)
  local target = pace.target
  if target then
    return math.max(target, level.luxury and shown or 0)
  end
  return math.min(shown, HELD * level.worth)
end

--- The frame time that no step can be expected to beat.
---@private
---@param busy number
---@return number
function Governor:shortest(busy)
  local pace = self.pace
  local shortest = math.max(1 / pace.cap, busy * FAIR_SHARE, self.stubborn or 0)
  if not pace.vsync then
    return shortest
  end
  local rate = pace.refresh_rate or Governor.USUAL_REFRESH_RATE
  return math.max(shortest, math.max(math.ceil(busy * LEAST_SHARE * rate), 1) / rate)
end

--- The middle one of the last three spells' frame times, which one long frame does not move.
---@private
---@return number
function Governor:usual_time()
  local first, second, third = unpack(self.recent)
  if not third then
    return math.min(first, second or first)
  end
  return math.max(math.min(first, second), math.min(math.max(first, second), third))
end

---@private
---@param step integer
function Governor:move(step)
  self.step, self.recent = step, {}
  self:interrupt()
end

---@private
function Governor:drop()
  local climb, below = self.climb, self.step + 1
  local before = self.failures[below]
  self.failures[below] = climb
    and { time = climb.time, wait = before and 2 * before.wait or LONG_PATIENCE * self.spell }
  self.stubborn = climb and self.stubborn
  self.descent, self.climb = self.descent or {}, nil
  self.descent[self.step] = self:usual_time()
  self:move(below)
end

--- Ends a run of drops by going back to the best step that was about as quick as this one.
---@private
function Governor:review_descent()
  local descent, allowed = assert(self.descent), self:usual_time() * GAIN
  self.descent = nil
  for step = 1, self.step - 1 do
    if descent[step] and descent[step] <= allowed then
      self.stubborn = descent[step]
      return self:move(step)
    end
  end
end

---@private
---@param time number
---@return boolean
function Governor:may_climb(time)
  local failure = self.failures[self.step]
  if failure and time * IMPROVEMENT > failure.time then
    return self.spare >= failure.wait
  end
  return self.ample >= PATIENCE * self.spell or self.spare >= LONG_PATIENCE * self.spell
end

--- Counts a spell towards a drop or a climb.
---@private
---@param seconds number
---@param time number Of its average frame.
---@param busy number Likewise.
function Governor:count(seconds, time, busy)
  table.insert(self.recent, 1, time)
  self.recent[SLOW_SPELLS + 1] = nil
  if self.stubborn and self:usual_time() * IMPROVEMENT < self.stubborn and self.recent[2] then
    self.stubborn = nil
  end

  local shortest = self:shortest(busy)
  local allowed = math.max(1 / self:least_rate(self.step), shortest / HELD)
  local above = self.step > 1 and math.max(1 / self:least_rate(self.step - 1), shortest / HELD) or 0
  local is_ample = time * HEADROOM <= above or time * REACHED <= shortest
  self.slow = time > allowed and self.slow + 1 or 0
  self.spare = time <= above and self.spare + seconds or 0
  self.ample = time <= above and is_ample and self.ample + seconds or 0
  if self.climb then
    self.climb.age = self.climb.age + 1
    self.climb = self.climb.age < TRIAL and self.climb or nil
  end
end

--- Counts a frame.
---@param elapsed number Its real seconds.
---@param busy number How many of those went on other things than the picture.
---@return number? rate The rate that it saw, if it changed the step.
function Governor:observe(elapsed, busy)
  self.seconds, self.busy, self.frames = self.seconds + elapsed, self.busy + busy, self.frames + 1
  if self.seconds < self.spell then
    return nil
  end

  local step, time = self.step, self.seconds / self.frames
  self:count(self.seconds, time, self.busy / self.frames)
  self.seconds, self.busy, self.frames = 0, 0, 0

  local may_drop = step < #self.steps
  if may_drop and self.slow >= (self.climb and SLOW_SPELLS_ON_TRIAL or SLOW_SPELLS) then
    self:drop()
  elseif self.descent and self.recent[SLOW_SPELLS] and (self.slow == 0 or not may_drop) then
    self:review_descent()
  elseif self:may_climb(time) then
    self.climb = { age = 0, time = time }
    self:move(step - 1)
  end
  return self.step ~= step and 1 / time or nil
end

return Governor
