-- Hands out a recording's frames and answers, and notes where the game first goes another way.

local conditions = require("engine.dev.replay.conditions")
local state = require("engine.dev.replay.state")
local unsaved = require("engine.runtime.unsaved")

---@class engine.Replayer
---@field recording engine.Recording
---@field count integer Frames handed out so far.
---@field divergence? string As "path:line: message".
---@field lift fun() Ends the conditions that it imposed.
---@field package taken table<string, integer> How many of this frame's answers, by name.
local Replayer = {}
Replayer.__index = Replayer

--- Imposes the recording's conditions on the project that is opened next.
---@param recording engine.Recording
---@return engine.Replayer
function Replayer.new(recording)
  local self = setmetatable({ recording = recording, count = 0, taken = {} }, Replayer)
  local lift_files = unsaved.impose(recording.unsaved_files)
  local lift_conditions = conditions.impose(function(name, read, ...)
    local answers = recording.frames[self.count].reads[name]
    self.taken[name] = (self.taken[name] or 0) + 1
    local answer = answers and answers[self.taken[name]]
    if answer then
      return answer.value
    end
    -- A game that has been changed since may ask for more.
    return (read(...))
  end, recording.saves)
  function self.lift()
    lift_conditions()
    lift_files()
  end
  return self
end

---@return engine.RecordedFrame? frame Nil after the last.
function Replayer:next()
  local frame = self.recording.frames[self.count + 1]
  if frame then
    self.count, self.taken = self.count + 1, {}
  end
  return frame
end

--- Compares a game that has run the latest frame with the one that was recorded.
---@param game engine.Game
---@param quitting boolean
---@return string? divergence If this frame is the first to diverge.
function Replayer:compare(game, quitting)
  local frames = self.recording.frames
  local frame = frames[self.count]
  if self.divergence or not frame.state then
    return nil
  end

  local difference = state.difference(frame.state, state.of(game))
    or quitting and frames[self.count + 1] and "quitting sooner"
  if difference then
    local message = "%s:%d: frame %d diverges from the recording, in %s"
    self.divergence = message:format(self.recording.path, frame.line, self.count, difference)
  end
  return self.divergence
end

return Replayer
