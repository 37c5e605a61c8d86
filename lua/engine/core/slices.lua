-- Work that is written straight through, but can be done a slice at a time. It calls `pause` now
-- and then, and `await` for other work; run as a plain function, it never stops for either.

local uv = require("luv")

local slices = {}

--- Work that its caller can spread over frames, or have done at once.
---@class engine.Steps
---@field step fun(self: any, deadline: number): boolean Goes on until `uv.hrtime()` reaches that.
---@field finish fun(self: any)
---@field cancel fun(self: any)

--- A function that runs in slices.
---@class engine.Sliced: engine.Steps
---@field awaited? engine.Steps|engine.Job
---@field private thread? thread Until it ends.
---@field package deadline number
local Sliced = {}
Sliced.__index = Sliced

--- How many turns of `each` go between two looks at the clock.
local STRIDE = 64

--- In nanoseconds. Most jobs read a small file, and many in a row must not take a frame each.
local SHORT_JOB = 5e5

---@type engine.Sliced?, thread?
local running, running_thread

--- The sliced work that has called, if it has a deadline.
---@return engine.Sliced?
local function caller()
  local is_hurried = running and running.deadline < math.huge
  return is_hurried and coroutine.running() == running_thread and running or nil
end

---@return boolean
function slices.has_deadline()
  return caller() ~= nil
end

--- Gives the turn back if the slice is over.
function slices.pause()
  local work = caller()
  if work and uv.hrtime() >= work.deadline then
    coroutine.yield()
  end
end

--- Calls `action` with each number from 1 to `count`, and pauses now and then.
---@param count integer
---@param action fun(index: integer)
function slices.each(count, action)
  local stride = caller() and STRIDE or math.max(count, 1)
  for first = 1, count, stride do
    for index = first, math.min(first + stride - 1, count) do
      action(index)
    end
    slices.pause()
  end
end

--- Returns once other work has ended. That is cancelled if the caller is.
---@param steps engine.Steps
function slices.await(steps)
  local work = caller()
  while work and not steps:step(work.deadline) do
    work.awaited = steps
    coroutine.yield()
    work.awaited, work = nil, caller()
  end
  steps:finish()
end

--- The same for a job, which goes to a worker only if the caller can give its turn back.
---@param job engine.Job
---@return true? ok
function slices.await_job(job)
  local work = caller()
  if work then
    job:start()
    local patience = math.min(work.deadline, uv.hrtime() + SHORT_JOB)
    repeat
    until job:done() or uv.hrtime() >= patience
  end
  while work and not job:done() do
    work.awaited = job
    coroutine.yield()
    work.awaited, work = nil, caller()
  end
  return (job:wait())
end

---@param action fun()
---@return engine.Sliced
function slices.start(action)
  return setmetatable({ thread = coroutine.create(action), deadline = 0 }, Sliced)
end

--- Raises whatever the function does.
---@param deadline number
---@return boolean ended
function Sliced:step(deadline)
  if self.thread then
    local outer, outer_thread = running, running_thread
    running, running_thread, self.deadline = self, self.thread, deadline
    local ok, failure = coroutine.resume(self.thread)
    running, running_thread = outer, outer_thread
    self.thread = coroutine.status(self.thread) ~= "dead" and self.thread or nil
    if not ok then
      error(failure, 0)
    end
  end
  return not self.thread
end

function Sliced:finish()
  self:step(math.huge)
end

function Sliced:cancel()
  if self.awaited then
    self.awaited:cancel()
  end
  self.thread, self.awaited = nil, nil
end

return slices
