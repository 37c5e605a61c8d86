-- A game in a process of its own, whose sound device is a file that OpenAL writes, or is absent.

local ffi = require("ffi")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local tone = require("spec.support.audio").tone
local uv = require("luv")

local LAUNCH = [[
local Game, uv = require("engine.runtime.game"), require("luv")
require("engine")
assert(require("engine.runtime.project").open(...))
local game = Game.start({ mode = "window", width = 8, height = 8 })
local speaker = game.scene:create():add("AudioSource", { clip = "assets/long.wav", pitch = 8 })
game:frame(1 / 60, {})
while speaker.playing do
  game:frame(1 / 60, {})
  uv.sleep(5)
end
game:stop()
print("finished")
]]

-- Whatever the timing, the level is far from 0 when the device is paused or closed.
local INTERRUPT = [[
local Game, uv = require("engine.runtime.game"), require("luv")
local native = require("engine.native.audio")
require("engine")
assert(require("engine.runtime.project").open(...))
local game = Game.start({ mode = "window", width = 8, height = 8 })
local speaker = game.scene:create():add("AudioSource", { clip = "assets/long.wav", pitch = 0.01 })
speaker.time = 1
repeat
  game:frame(1 / 60, {})
  uv.sleep(5)
until speaker.time > 1.001
native.suspend(%s)
game:stop()
]]

local function run(with_device, script, hertz)
  local root = folders.folder({
    ["project.json"] = "{}",
    ["assets/long.wav"] = tone({ seconds = 11, hertz = hertz or 100, rate = 8000 }),
    ["alsa.conf"] = "",
    ["launch.lua"] = script or LAUNCH,
  })
  local device = with_device and ("[wave]\nfile = %s/heard.wav\n"):format(root) or ""
  files.write(root .. "/openal.conf", "channels = mono\nsample-type = int16\n" .. device)

  local output = assert(uv.fs_open(root .. "/output", "w", tonumber("600", 8)))
  local status
  local child = assert(uv.spawn(uv.exepath(), {
    args = { "--lua", root .. "/launch.lua", root },
    env = {
      "ALSOFT_DRIVERS=" .. (with_device and "wave" or "alsa"),
      "ALSOFT_CONF=" .. root .. "/openal.conf",
      "PULSE_SERVER=unix:" .. root .. "/no-server",
      "PULSE_RUNTIME_PATH=" .. root,
      "PULSE_COOKIE=" .. root .. "/cookie",
      "ALSA_CONFIG_PATH=" .. root .. "/alsa.conf",
    },
    stdio = { nil, output, output },
  }, function(code)
    status = code
  end))
  while not status do
    uv.run("once")
  end
  child:close()
  uv.run("nowait")
  uv.fs_close(output)

  assert.equal(0, status)
  return files.read(root .. "/output"), files.read(root .. "/heard.wav")
end

local function samples_of(wave)
  local first = wave:find("data", 1, true) + 8
  local samples = ffi.new("int16_t[?]", (#wave - first + 1) / 2)
  ffi.copy(samples, wave:sub(first), ffi.sizeof(samples))
  return samples, ffi.sizeof(samples) / 2
end

describe("the sound device", function()
  after_each(folders.clean)

  it("gets all of a streamed clip", function()
    local output, heard = run(true)
    assert.equal("finished\n", output)

    local samples, count = samples_of(heard)
    local cycles, high = 0, false
    for index = 0, count - 1 do
      if math.abs(samples[index]) > 2000 and high ~= (samples[index] > 0) then
        high = not high
        cycles = cycles + 0.5
      end
    end
    assert.near(1100, cycles, 5)
  end)

  for ending, suspends in pairs({ paused = true, closed = false }) do
    it("gets a fade to silence before it is " .. ending, function()
      local samples, count = samples_of(select(2, run(true, INTERRUPT:format(suspends), 0.25)))
      local loudest, greatest_step = 0, 0
      for index = 1, count - 1 do
        loudest = math.max(loudest, samples[index])
        greatest_step = math.max(greatest_step, math.abs(samples[index] - samples[index - 1]))
      end
      assert.is_true(loudest > 4000)
      assert.near(0, samples[count - 1], 2)
      -- OpenAL's own ramp between two gains may be as short as 64 samples.
      assert.near(0, greatest_step, loudest / 60)
    end)
  end

  it("may be absent: the game says so in one line, and its clips still end", function()
    local warning = "lluna: there is no sound device, so the game is silent until one is connected"
    assert.equal(warning .. "\nfinished\n", (run(false)))
  end)
end)
