-- Works out which of an Animator's events have come due, so that each is emitted once a pass.

local Playhead = require("engine.features.animation.playhead")

local clear = require("table.clear")

---@alias engine.ClipEvent { clip: string, time: number, name: string }

---@class engine.ClipEvents
---@field due engine.ClipEvent[] In the order in which they were passed. The caller empties it.
---@field private list engine.ClipEvent[]
---@field private clip engine.Clip The one whose events count.
---@field private previous? engine.Clip The one that led before it, until the next stretch.
---@field private playhead? engine.Playhead
---@field private direction integer
---@field private done table<string, true> The keys of those that have come due in this pass.
local ClipEvents = {}
ClipEvents.__index = ClipEvents

---@return engine.ClipEvents
function ClipEvents.new()
  return setmetatable({ due = {}, done = {}, direction = 1 }, ClipEvents)
end

--- Says whose events the next stretches are about.
---@param list engine.ClipEvent[]
---@param leader engine.ClipLayer
function ClipEvents:follow(list, leader)
  if leader.playhead ~= self.playhead then
    self.previous = nil
    clear(self.done)
  elseif leader.clip ~= self.clip then
    self.previous = self.previous or self.clip
  end
  self.list, self.clip, self.playhead = list, leader.clip, leader.playhead
end

--- The second "step" of a walk and the second "step" of a run have one key, wherever each lies.
---@param list engine.ClipEvent[]
---@param index integer
---@return string
local function key_of(list, index)
  local event, earlier = list[index], 0
  for place, other in ipairs(list) do
    local is_before = other.time < event.time or (other.time == event.time and place < index)
    if is_before and other.clip == event.clip and other.name == event.name then
      earlier = earlier + 1
    end
  end
  return earlier .. " " .. event.name
end

---@param event engine.ClipEvent
---@param clip engine.Clip
---@return number
local function phase_of(event, clip)
  return event.time < clip.duration and event.time / clip.duration or 1
end

--- Whether the clip that led before had yet to reach an event with this key.
---@private
---@param key string
---@param from number
---@return boolean
function ClipEvents:was_awaited(key, from)
  local previous = self.previous --[[@as engine.Clip]]
  for index, event in ipairs(self.list) do
    if event.clip == previous.name and key_of(self.list, index) == key then
      return (phase_of(event, previous) - from) * self.direction > Playhead.SLACK
    end
  end
  return false
end

--- Adds an event to those that are due, in order among the ones from place `first` on.
---@private
---@param event engine.ClipEvent
---@param first integer
function ClipEvents:add(event, first)
  local due, place = self.due, #self.due + 1
  while place > first and (due[place - 1].time - event.time) * self.direction > 0 do
    place = place - 1
  end
  table.insert(due, place, event)
end

--- Notes the events after the phase `from`, up to and including `to`.
---@param from number
---@param to number
---@param direction integer 1 or -1.
---@param fresh boolean The pass starts here, so those at `from` count too.
function ClipEvents:cross(from, to, direction, fresh)
  if fresh or direction ~= self.direction then
    self.direction, self.previous = direction, nil
    clear(self.done)
  end

  local first, start = #self.due + 1, fresh and -Playhead.SLACK or Playhead.SLACK
  for index, event in ipairs(self.list) do
    local phase = event.clip == self.clip.name and phase_of(event, self.clip)
    if phase and (phase - to) * direction <= Playhead.SLACK then
      -- When a blend's lead changes hands, an event may be behind one clip and ahead of the other.
      local is_passed = (phase - from) * direction > start
      local key = (is_passed or self.previous) and key_of(self.list, index)
      if key and not self.done[key] and (is_passed or self:was_awaited(key, from)) then
        self.done[key] = true
        self:add(event, first)
      end
    end
  end
  self.previous = nil
end

return ClipEvents
