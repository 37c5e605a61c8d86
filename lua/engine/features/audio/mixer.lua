-- A game's playbacks, and which of them get the voices.

local assets = require("engine.assets")
local buses = require("engine.features.audio.buses")
local listener = require("engine.features.audio.listener")
local log = require("engine.core.log")
local native = require("engine.native.audio")

local clear = require("table.clear")

---@class engine.Mixer
---@field buses engine.Buses
---@field starting engine.SourceRecord[] Sources that have become active this frame.
---@field playbacks engine.Playback[]
---@field private wanting engine.Playback[] Those that could be heard this frame.
---@field private started integer
---@field private may_open boolean
---@field private output? integer
---@field private reported table<string, true>
local Mixer = {}
Mixer.__index = Mixer

-- Keeps two sounds that are nearly as loud from taking a voice from each other every frame.
local HOLDERS_ADVANTAGE = 1.1

---@param volumes table<string, number> Of the project's buses.
---@param audible boolean Whether it may use the sound device.
---@return engine.Mixer
function Mixer.new(volumes, audible)
  return setmetatable({
    buses = buses.new(volumes),
    starting = {},
    playbacks = {},
    wanting = {},
    started = 0,
    may_open = audible,
    reported = {},
  }, Mixer)
end

--- Opens the output, unless that has been done. It finds a device by itself when one comes.
function Mixer:open()
  if self.may_open then
    self.may_open, self.output = false, assert(native.open())
    if not native.has_device() then
      log.warning("lluna: there is no sound device, so the game is silent until one is connected")
    end
  end
end

---@private
---@param problem string
function Mixer:report(problem)
  if not self.reported[problem] then
    self.reported[problem] = true
    log.error(problem)
  end
end

--- Starts a playback, which is heard from the end of this frame.
---@param playback engine.Playback
function Mixer:start(playback)
  self:open()
  self.started = self.started + 1
  playback.number = self.started
  assets.retain(playback.clip)
  table.insert(self.playbacks, playback)
end

--- Ends a playback. Doing so twice is harmless.
---@param playback engine.Playback
function Mixer.stop(playback)
  if not playback.ended then
    playback.ended = true
    playback:silence()
    assets.release(playback.clip)
  end
end

--- Moves every playback on, and ends those that have finished.
---@param elapsed number Real seconds.
function Mixer:advance(elapsed)
  native.update()

  local playbacks, finished = self.playbacks, nil
  local total, kept = #playbacks, 0
  for index = 1, total do
    local playback = playbacks[index]
    playbacks[index] = nil
    if not playback.ended and playback:advance(elapsed) then
      Mixer.stop(playback)
      finished = finished or {}
      finished[#finished + 1] = playback.on_finish and playback or nil
    elseif not playback.ended then
      kept = kept + 1
      playbacks[kept] = playback
    end
  end

  -- Only now, because listeners start and stop others.
  for index = 1, finished and #finished or 0 do
    local playback = (finished --[[@as table]])[index]
    playback.on_finish(playback.source)
  end
end

--- The volume of the buses that a playback goes through, and whether either is paused.
---@private
---@param playback engine.Playback
---@return number volume
---@return boolean paused
function Mixer:route(playback)
  local master, bus = self.buses.master, self.buses[playback.settings.bus]
  if not bus then
    local problem = buses.unknown(self.buses, playback.settings.bus)
    self:report(("%s (AudioSource on '%s')"):format(problem, playback.source.object.name))
  end
  if not bus or bus == master then
    return master.volume, master.paused
  end
  return master.volume * bus.volume, master.paused or bus.paused
end

---@param a engine.Playback
---@param b engine.Playback
---@return boolean
local function stronger(a, b)
  return a.claim > b.claim or (a.claim == b.claim and a.number < b.number)
end

--- Gives the loudest playbacks the voices, and tells each voice how it sounds now.
---@param scene engine.Scene
function Mixer:mix(scene)
  if not self.playbacks[1] then
    return
  end

  local wanting, ear, facing = self.wanting, listener.pose(scene)
  local to_ear = facing:inverse()
  local audible = self.output and native.has_device() and not native.is_suspended()
  for _, playback in ipairs(self.playbacks) do
    if not playback.ended then
      local volume, paused = self:route(playback)
      local in_range = playback:locate(volume, ear, to_ear)
      playback.held = paused or playback.paused
      if in_range and not playback.held and audible and playback.clip.handle then
        playback.claim = playback.gain * (playback.voice and HOLDERS_ADVANTAGE or 1)
        wanting[#wanting + 1] = playback
      else
        playback:silence()
      end
    end
  end

  if #wanting > native.MAX_VOICES then
    table.sort(wanting, stronger)
    for index = #wanting, native.MAX_VOICES + 1, -1 do
      table.remove(wanting, index):silence()
    end
  end
  for _, playback in ipairs(wanting) do
    local problem = playback:sound_out()
    if problem then
      self:report(("%s: %s"):format(playback.clip.path, problem))
    end
  end
  clear(wanting)
end

--- Ends every playback and lets go of the sound device.
function Mixer:close()
  for _, playback in ipairs(self.playbacks) do
    Mixer.stop(playback)
  end
  if self.output then
    native.close(self.output)
  end
end

return Mixer
