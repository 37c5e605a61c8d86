-- Making sound files, and listening to a game through a loopback output.

local Game = require("engine.runtime.game")
local ffi = require("ffi")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local games = require("spec.support.game")
local native = require("engine.native.audio")

ffi.cdef([[
typedef struct { int64_t frames; int rate, channels, format, sections, seekable; } spec_sf_info;
void *sf_open(const char *path, int mode, spec_sf_info *info);
int64_t sf_writef_float(void *file, const float *samples, int64_t frames);
int sf_close(void *file);
]])

local support = {}

local WRITE = 0x20
local FORMATS = {
  wav = 0x10002,
  wav8 = 0x10005,
  wav24 = 0x10003,
  float = 0x10006,
  flac = 0x170002,
  ogg = 0x200060,
  opus = 0x200064,
  mp3 = 0x230082,
}
local FRAME = native.LOOPBACK_RATE / 60

--- The bytes of a file that holds a tone. `hertz` may be a function of the time, and `levels` has
--- one amplitude for each channel.
function support.tone(options)
  local rate, levels, hertz = options.rate or 48000, options.levels or { 0.5 }, options.hertz or 600
  local frames = (options.seconds or 1) * rate
  local samples = ffi.new("float[?]", frames * #levels)
  for frame = 0, frames - 1 do
    local time = frame / rate
    local wave = math.sin(2 * math.pi * time * (tonumber(hertz) or hertz(time)))
    for channel, level in ipairs(levels) do
      samples[frame * #levels + channel - 1] = level * wave
    end
  end

  local path = folders.folder() .. "/tone"
  local info = ffi.new("spec_sf_info", 0, rate, #levels, FORMATS[options.format or "wav"])
  local file = ffi.C.sf_open(path, WRITE, info)
  assert(file ~= nil and ffi.C.sf_writef_float(file, samples, frames) == frames)
  ffi.C.sf_close(file)
  return files.read(path)
end

local loopback

--- Starts a game whose sound goes to `listen`.
function support.start(contents)
  loopback = assert(native.open(true))
  games.start(contents):stop()
  return Game.start({ mode = "editor", width = 320, height = 180 })
end

function support.stop()
  games.stop()
  native.suspend(false)
  native.close(loopback or 0)
end

--- Runs the game for a while. Gives each ear's amplitude, and the louder one's frequency. The first
--- frame is left out of those, since changes fade in during it.
function support.listen(seconds)
  local frames = math.floor((seconds or 0.1) * 60 + 0.5)
  local power, crossings, last = { 0, 0 }, { 0, 0 }, { 0, 0 }
  for frame = 1, frames do
    games.step()
    local samples = native.render(FRAME)
    for index = 0, frame > 1 and 2 * FRAME - 1 or -1 do
      local ear, sample = index % 2 + 1, samples[index]
      power[ear] = power[ear] + sample * sample
      crossings[ear] = crossings[ear] + (last[ear] < 0 and sample >= 0 and 1 or 0)
      last[ear] = sample
    end
  end

  local count = (frames - 1) * FRAME
  local left, right = math.sqrt(2 * power[1] / count), math.sqrt(2 * power[2] / count)
  return {
    left = left,
    right = right,
    level = math.sqrt(left * left + right * right),
    hertz = crossings[left > right and 1 or 2] * 60 / (frames - 1),
  }
end

--- An AudioSource on a new object. It plays assets/tone.wav unless it is given another clip.
function support.source(values, position)
  local object = Game.current.scene:create("Speaker")
  object.transform.position = position or object.transform.position
  values = values or {}
  values.clip = values.clip or "assets/tone.wav"
  return object:add("AudioSource", values)
end

return support
