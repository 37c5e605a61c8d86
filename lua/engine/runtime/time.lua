-- The running game's clock.

---@class engine.Clock
---@field scale number Game seconds for each real one. At 0 the game is paused.
---@field delta number Game seconds that this frame covers.
---@field unscaled_delta number
---@field now number Game seconds since the start.
---@field unscaled_now number
---@field frame integer 1 during the first.
---@field fixed_step number Game seconds between calls of `fixed_update`.
---@field owed number Game seconds not yet covered by fixed steps.
local time = {}

-- After a stall the game slows down instead of leaping, or never catching up.
time.LONGEST_FRAME = 0.1

-- Rounding must not make a frame of exactly one step miss that step.
local SLACK = 1e-9

function time.reset()
  time.scale, time.fixed_step = 1, 1 / 60
  time.delta, time.unscaled_delta, time.now, time.unscaled_now = 0, 0, 0, 0
  time.frame, time.owed = 0, 0
end

---@param elapsed number Real seconds.
function time.advance(elapsed)
  time.unscaled_delta = math.min(elapsed, time.LONGEST_FRAME)
  time.delta = time.unscaled_delta * time.scale
  time.now, time.unscaled_now = time.now + time.delta, time.unscaled_now + time.unscaled_delta
  time.frame, time.owed = time.frame + 1, time.owed + time.delta
end

--- Whether a fixed step is due. If so, it counts as taken.
---@return boolean
function time.take_fixed_step()
  local due = time.owed + SLACK >= time.fixed_step
  if due then
    time.owed = time.owed - time.fixed_step
  end
  return due
end

time.reset()

return time
