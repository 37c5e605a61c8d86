-- A place in a clip, as a share of its length. The clips of a blend have one between them, which
-- is what keeps them in step.

---@class engine.Playhead
---@field phase number From 0 to 1.
---@field loop boolean
---@field fresh boolean It has not moved yet in this pass.
---@field finished boolean It does not loop, and has reached the end that it was moving to.
---@field stopped? boolean It is fading out for good.
---@field blended? boolean It was last asked for by `blend`.
---@field asked engine.FrameStamp
local Playhead = {}
Playhead.__index = Playhead

---@alias engine.FrameStamp { frame: number, now: number }

--- Phases this near are one, so that rounding never decides the frame in which something happens.
Playhead.SLACK = 1e-6

---@param phase number
---@return engine.Playhead
function Playhead.new(phase)
  local never = { frame = -math.huge, now = -math.huge }
  return setmetatable(
    { phase = phase, loop = true, fresh = true, finished = false, asked = never },
    Playhead
  )
end

--- Moves it, and tells `events` of each stretch that it covers: one for each pass of a loop.
---@param distance number In lengths of the clip. Below 0 is backwards.
---@param events? engine.ClipEvents
function Playhead:move(distance, events)
  if distance == 0 then
    return
  end

  local direction, last = distance > 0 and 1 or -1, distance > 0 and 1 or 0
  local left = math.abs(distance)
  repeat
    if self.loop and self.phase == last then
      self.phase, self.fresh = 1 - last, true
    end
    local from, room = self.phase, math.abs(last - self.phase)
    self.phase = left >= room - Playhead.SLACK and last or from + direction * left
    left = left - room
    if events then
      events:cross(from, self.phase, direction, self.fresh)
    end
    self.fresh = false
  until left <= Playhead.SLACK or not self.loop
  self.finished = not self.loop and self.phase == last
end

return Playhead
