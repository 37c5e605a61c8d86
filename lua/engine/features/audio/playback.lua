-- One playing of a clip. It keeps its time whether or not it has a voice to be heard through.

local native = require("engine.native.audio")
local recorded_inputs = require("engine.core.recorded_inputs")

--- What may change while it plays. An AudioSource's values serve as they are.
---@class engine.PlaybackSettings
---@field volume number
---@field pitch number
---@field range number
---@field spatial boolean
---@field loop? boolean
---@field bus string

---@class engine.Playback: engine.VoiceMix
---@field clip engine.Asset
---@field settings engine.PlaybackSettings
---@field volume_factor number
---@field pitch_factor number
---@field source? engine.SourceRecord The AudioSource that it follows.
---@field position? engine.Vec3 Where it is, if it has no source.
---@field time number Seconds into the clip.
---@field paused boolean
---@field held boolean Paused, by itself or by a bus, when it was last mixed.
---@field ended? boolean
---@field on_finish? fun(source: engine.SourceRecord)
---@field number integer Rises with each that a mixer starts.
---@field claim number How strongly it wants a voice.
---@field voice? integer
---@field sound? integer What the voice plays. A clip that is loaded again has another.
local Playback = {}
Playback.__index = Playback

---@param clip engine.Asset
---@param settings engine.PlaybackSettings
---@return engine.Playback
function Playback.new(clip, settings)
  return setmetatable({
    clip = clip,
    settings = settings,
    volume_factor = 1,
    pitch_factor = 1,
    time = 0,
    paused = false,
    held = true,
    number = 0,
    claim = 0,
    gain = 0,
    pitch = 1,
    spatial = false,
    loop = false,
    x = 0,
    y = 0,
    z = 0,
  }, Playback)
end

--- Gives up its voice, and notes where that had got to.
function Playback:silence()
  if self.voice then
    if not recorded_inputs.repeatable then
      local heard, lost = native.voice_time(self.voice)
      self.time = heard or lost and self.time or self.clip.duration
    end
    native.destroy_voice(self.voice)
    self.voice = nil
  end
end

---@param time number
function Playback:seek(time)
  self:silence()
  self.time, self.held = time, true
end

--- Follows its voice, or the clock if it has none or the game must repeat exactly.
---@param elapsed number Real seconds.
---@return boolean finished
function Playback:advance(elapsed)
  if not recorded_inputs.repeatable then
    local heard = self.voice and native.voice_time(self.voice)
    if heard then
      self.time = heard
      return false
    end
    self:silence()
  end

  if self.held then
    return false
  end
  local duration = self.clip.duration
  self.time = self.time + elapsed * self.pitch
  if self.settings.loop then
    self.time = duration > 0 and self.time % duration or 0
    return false
  end
  return self.time >= duration
end

--- Works out how it sounds from where the listener is.
---@param bus_volume number
---@param ear engine.Vec3
---@param to_ear engine.Quat Turns the world's directions into the listener's.
---@return boolean in_range
function Playback:locate(bus_volume, ear, to_ear)
  local settings = self.settings
  local loop = settings.loop or false
  if loop ~= self.loop and self.clip.streams then
    self:silence() -- What has been read ahead is wrong now.
  end
  self.loop, self.spatial = loop, settings.spatial
  self.gain = settings.volume * self.volume_factor * bus_volume
  self.pitch = settings.pitch * self.pitch_factor
  if not self.spatial then
    self.x, self.y, self.z = 0, 0, 0
    return true
  end

  local offset = (self.position or self.source.object.transform.world_position) - ear
  local nearness = 1 - offset:length() / settings.range
  if nearness > 0 then
    self.gain = self.gain * nearness * nearness
    self.x, self.y, self.z = (to_ear * offset):unpack()
  end
  return nearness > 0
end

--- Has it heard as last located.
---@return string? problem
function Playback:sound_out()
  if self.voice and not (self.sound == self.clip.handle and native.set_voice(self.voice, self)) then
    self:silence()
  end
  if not self.voice and (self.loop or self.time < self.clip.duration) then
    local problem
    self.sound = self.clip.handle
    self.voice, problem = native.start_voice(self.clip.handle, self.time, self)
    return problem
  end
end

return Playback
