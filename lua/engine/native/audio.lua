-- Sounds, the voices that play them, and the output that mixes those.

local jobs = require("engine.native.jobs")
local library = require("engine.native.library")

local C = library.C

local audio = {}

---@type integer
audio.MAX_VOICES = C.LL_MAX_VOICES
---@type integer
audio.LOOPBACK_RATE = C.LL_LOOPBACK_RATE

--- How a voice sounds.
---@class engine.VoiceMix
---@field gain number
---@field pitch number
---@field spatial boolean
---@field loop boolean
---@field x number Its place as the listener sees it.
---@field y number
---@field z number

local desc = library.new("ll_voice_desc")

---@param mix engine.VoiceMix
---@return ffi.cdata*
local function describe(mix)
  desc.gain, desc.pitch, desc.spatial, desc.looping = mix.gain, mix.pitch, mix.spatial, mix.loop
  desc.position[0], desc.position[1], desc.position[2] = mix.x, mix.y, mix.z
  return desc
end

---@param handle ffi.cdata*
---@return integer? handle
---@return string? problem
local function made(handle)
  if handle == 0 then
    return nil, library.last_error()
  end
  return (library.created(handle))
end

--- Takes a hold on the process's one output, which the first hold opens.
---@param loopback? boolean Mix only into `render`, in place of the sound device.
---@return integer? hold
---@return string? problem
function audio.open(loopback)
  return made(C.ll_output_open(loopback or false))
end

---@param hold integer
function audio.close(hold)
  C.ll_output_close(hold)
end

--- Silences a game, or lets it go on. Every voice is lost.
---@param suspended boolean
function audio.suspend(suspended)
  C.ll_output_suspend(suspended)
end

---@return boolean
function audio.is_suspended()
  return (C.ll_output_is_suspended())
end

--- Frees what destroyed voices have kept in order to fade out, and follows the default device.
--- Every voice is lost when that changes.
function audio.update()
  C.ll_output_update()
end

--- Whether voices can start.
---@return boolean
function audio.has_device()
  return (C.ll_output_has_device())
end

--- Mixes a loopback output's next frames.
---@param frames integer
---@return table<integer, number> samples From 0: left, right, left...
function audio.render(frames)
  local samples = library.new("float[?]", 2 * frames)
  library.check(C.ll_output_render(samples, frames))
  return samples
end

---@class engine.Sound
---@field handle integer
---@field duration number
---@field channels integer
---@field sample_rate integer
---@field streams boolean

--- An unstarted job that decodes a file.
---@param file string
---@return engine.Job
function audio.read_sound(file)
  return jobs.started(C.ll_sound_read(file))
end

---@param job engine.Job
---@return engine.Sound? sound
---@return string? problem
function audio.commit_sound(job)
  local info = library.new("ll_sound_info")
  local handle, problem = made(C.ll_sound_commit(job.handle, info))
  return handle and {
    handle = handle,
    duration = info.duration,
    channels = info.channels,
    sample_rate = info.sample_rate,
    streams = info.streams,
  },
    problem
end

--- How loud each of `count` equal stretches of a file is, from 0 to 1; nil if it cannot be read.
---@param file string
---@param count integer
---@return number[]?
function audio.peaks(file, count)
  local raw, peaks = library.new("float[?]", count), {}
  if not library.result(C.ll_sound_peaks(file, raw, count)) then
    return nil
  end
  for index = 1, count do
    peaks[index] = raw[index - 1]
  end
  return peaks
end

--- Destroys its voices too.
---@param sound integer
function audio.destroy_sound(sound)
  C.ll_sound_destroy(sound)
end

---@param sound integer
---@param from number Seconds in.
---@param mix engine.VoiceMix
---@return integer? voice
---@return string? problem
function audio.start_voice(sound, from, mix)
  return made(C.ll_voice_start(sound, from, describe(mix)))
end

---@param voice integer
---@param mix engine.VoiceMix
---@return boolean exists
function audio.set_voice(voice, mix)
  return (library.check_unless_stale(C.ll_voice_set(voice, describe(mix))))
end

---@param voice integer
---@return number? time Seconds into its sound; nil once it has ended.
---@return boolean lost It ended early, with its sound or its device.
function audio.voice_time(voice)
  local time = C.ll_voice_time(voice)
  return time >= 0 and time or nil, time == C.LL_VOICE_LOST
end

---@param voice integer
function audio.destroy_voice(voice)
  C.ll_voice_destroy(voice)
end

return audio
