-- A small synthesizer for the games' effects and music. Generators run from the checkout's root,
-- as `luajit tools/art/GAME_sounds.lua`:
--
--   local sound = require("tools.art.sound")
--   sound.track(0.3):note(0, { wave = "square", pitch = "B5", slide = "E6", seconds = 0.1 })
--     :save("coin.wav")
--
--   local music = sound.loop({ tempo = 120, beats = 16 })
--   music:play({ wave = "triangle", decay = 0.3 }, "C3 - . G2 | C3+E3+G3 - - .")
--   music:play(sound.KICK, "x . . . x . x ."):echo(0.375, 0.3):save("music.ogg")

local ffi = require("ffi")

ffi.cdef([[
typedef struct { int64_t frames; int rate, channels, format, sections, seekable; } art_sound_info;
void *art_sound_open(const char *path, int mode, art_sound_info *info) asm("sf_open");
int64_t art_sound_write(void *file, const float *samples, int64_t count) asm("sf_writef_float");
const char *art_sound_error(void *file) asm("sf_strerror");
int art_sound_close(void *file) asm("sf_close");
]])

local sndfile = ffi.load("libsndfile.so.1")

local RATE = 32000
local WRITE = 0x20
local FORMATS = { wav = 0x10002, ogg = 0x200060 }
local BLOCK = 4096 -- libvorbis puts each write on the stack.
local TAU = 2 * math.pi
local SEMITONES = { C = -9, D = -7, E = -5, F = -4, G = -2, A = 0, B = 2 }
local ACCIDENTALS = { ["#"] = 1, b = -1, [""] = 0 }

---@class art.Voice
---@field wave? "sine"|"triangle"|"square"|"saw"|"bell"|"noise" A sine by default
---@field pitch? number|string Hertz, or a name such as "F#4"; 440 by default
---@field slide? number|string The pitch at the end of `seconds`
---@field seconds? number How long it is held; 0.2 by default
---@field volume? number Relative to the track's other notes; 1 by default
---@field attack? number Seconds to fade in; 0.004 by default
---@field decay? number Seconds in which it falls to about a third; it does not by default
---@field release? number Seconds to fade out after `seconds`; 0.04 by default
---@field cutoff? number Hertz above which it is dulled
---@field cutoff_end? number The cutoff at the end of `seconds`
---@field vibrato? number Semitones either way, six times a second

local sound = { RATE = RATE }

---@type art.Voice
sound.KICK = { pitch = 150, slide = 42, seconds = 0.1, decay = 0.09, volume = 1.4 }
---@type art.Voice
sound.SNARE = { wave = "noise", seconds = 0.12, decay = 0.05, cutoff = 4500, volume = 0.8 }
---@type art.Voice
sound.HAT = { wave = "noise", seconds = 0.02, decay = 0.012, volume = 0.25 }

--- Rounds off a wave's jump at phase 0, which would otherwise alias.
---@param phase number
---@param step number
---@return number
local function smoothing(phase, step)
  if phase < step then
    return -(1 - phase / step) ^ 2
  end
  return phase > 1 - step and (1 + (phase - 1) / step) ^ 2 or 0
end

---@type table<string, fun(phase: number, step: number, time: number): number>
local WAVES = {
  sine = function(phase)
    return math.sin(TAU * phase)
  end,
  triangle = function(phase)
    return 1 - 4 * math.abs((phase + 0.25) % 1 - 0.5)
  end,
  square = function(phase, step)
    return (phase < 0.5 and 1 or -1) + smoothing(phase, step) - smoothing((phase + 0.5) % 1, step)
  end,
  saw = function(phase, step)
    return 2 * phase - 1 - smoothing(phase, step)
  end,
  bell = function(phase, _, time)
    return math.sin(TAU * phase + 1.6 * math.exp(-14 * time) * math.sin(3 * TAU * phase))
  end,
  noise = function()
    return 2 * math.random() - 1
  end,
}

---@param pitch number|string Hertz, or a name such as "A4", "F#3" or "Bb2"
---@return number
function sound.hertz(pitch)
  if type(pitch) == "number" then
    return pitch
  end
  local letter, accidental, octave = pitch:match("^([A-G])([#b]?)(%d)$")
  if not letter then
    error(("'%s' is not a note such as A4, F#3 or Bb2"):format(pitch), 0)
  end
  return 440 * 2 ^ ((SEMITONES[letter] + ACCIDENTALS[accidental]) / 12 + tonumber(octave) - 4)
end

---@class art.Track
---@field samples ffi.cdata* From 0
---@field count integer
---@field looping boolean Whether what runs past the end comes back at the start
---@field beat number Seconds
local Track = {}
Track.__index = Track

--- Silence, to add an effect's notes to.
---@param seconds number
---@return art.Track
function sound.track(seconds)
  local count = math.floor(seconds * RATE + 0.5)
  local samples = ffi.new("float[?]", count)
  return setmetatable({ samples = samples, count = count, looping = false, beat = 0.5 }, Track)
end

--- A track that repeats without a seam.
---@param options { tempo: number, beats: number } The tempo is in beats a minute
---@return art.Track
function sound.loop(options)
  local track = sound.track(options.beats * 60 / options.tempo)
  track.looping, track.beat = true, 60 / options.tempo
  return track
end

--- Adds one note, `start` seconds in.
---@param start number
---@param voice art.Voice
---@return art.Track self
function Track:note(start, voice)
  local wave = WAVES[voice.wave or "sine"] or error(("there is no wave '%s'"):format(voice.wave), 2)
  local seconds, release = voice.seconds or 0.2, voice.release or 0.04
  local hertz = sound.hertz(voice.pitch or 440)
  local slide = sound.hertz(voice.slide or hertz) / hertz
  local sweep = voice.cutoff_end and voice.cutoff_end / voice.cutoff or 1
  local first, length = math.floor(start * RATE), math.floor((seconds + release) * RATE)
  local phase, dull, duller = 0, 0, 0

  for index = 0, (self.looping and length or math.min(length, self.count - first)) - 1 do
    local time = index / RATE
    local share = math.min(time / seconds, 1)
    local wobble = 2 ^ ((voice.vibrato or 0) / 12 * math.sin(6 * TAU * time))
    local step = hertz * slide ^ share * wobble / RATE
    local value = wave(phase, step, time)
    phase = (phase + step) % 1

    if voice.cutoff then
      local follow = 1 - math.exp(-TAU * voice.cutoff * sweep ^ share / RATE)
      dull = dull + follow * (value - dull)
      duller = duller + follow * (dull - duller)
      value = duller
    end

    local level = math.min(time / (voice.attack or 0.004), 1, (seconds + release - time) / release)
    level = level * (voice.volume or 1) * math.exp(-time / (voice.decay or math.huge))
    local at = (first + index) % self.count
    self.samples[at] = self.samples[at] + value * level
  end
  return self
end

--- Plays a pattern of equal steps: a note, a chord such as `C4+E4`, `x` for the voice as it is,
--- `-` to hold and `.` to rest. `|` is only for the reader. On a loop it repeats to the end.
---@param voice art.Voice
---@param pattern string
---@param step? number Beats a step, 0.5 by default. An effect's beat is half a second
---@return art.Track self
function Track:play(voice, pattern, step)
  local seconds = (step or 0.5) * self.beat
  local steps = {}
  for word in pattern:gmatch("[^%s|]+") do
    steps[#steps + 1] = word
  end

  local count = self.looping and math.floor(self.count / RATE / seconds + 0.5) or #steps
  for index = 0, count - 1 do
    local word, held = steps[index % #steps + 1], 1
    while steps[index % #steps + 1 + held] == "-" do
      held = held + 1
    end
    for name in word:gmatch("[^+.-]+") do
      local note = name == "x" and {} or { pitch = name, seconds = held * seconds * 0.9 }
      self:note(index * seconds, setmetatable(note, { __index = voice }))
    end
  end
  return self
end

--- Echoes all that has been added so far.
---@param delay number Seconds
---@param strength number Of each echo against the last, below 1
---@return art.Track self
function Track:echo(delay, strength)
  local dry = ffi.new("float[?]", self.count)
  ffi.copy(dry, self.samples, ffi.sizeof("float") * self.count)
  for bounce = 1, 6 do
    local offset, level = math.floor(bounce * delay * RATE), strength ^ bounce
    for index = 0, self.count - 1 - (self.looping and 0 or offset) do
      local at = (index + offset) % self.count
      self.samples[at] = self.samples[at] + dry[index] * level
    end
  end
  return self
end

--- Writes a mono `.wav` or `.ogg`. An effect's last 10 ms fade, so that it ends without a click.
---@param path string
---@param peak? number Its loudest sample, 0.8 by default
function Track:save(path, peak)
  local format = FORMATS[path:match("%.(%w+)$")] or error(path .. ": must be .wav or .ogg", 0)
  local loudest = 1e-9
  for index = 0, self.count - 1 do
    loudest = math.max(loudest, math.abs(self.samples[index]))
  end
  local output = ffi.new("float[?]", self.count)
  for index = 0, self.count - 1 do
    local fade = self.looping and 1 or math.min((self.count - 1 - index) / (0.01 * RATE), 1)
    output[index] = self.samples[index] * fade * (peak or 0.8) / loudest
  end

  local file = sndfile.art_sound_open(path, WRITE, ffi.new("art_sound_info", 0, RATE, 1, format))
  if file == nil then
    error(("%s: %s"):format(path, ffi.string(sndfile.art_sound_error(nil))), 0)
  end
  local written = 0
  for first = 0, self.count - 1, BLOCK do
    local count = math.min(BLOCK, self.count - first)
    written = written + sndfile.art_sound_write(file, output + first, count)
  end
  if sndfile.art_sound_close(file) ~= 0 or written ~= self.count then
    error(path .. ": could not be written whole", 0)
  end
end

return sound
