local files = require("engine.core.files")
local folders = require("spec.support.project")
local sound = require("tools.art.sound")

--- How many times the wave rises through zero between two times.
local function cycles(track, from, to)
  local count = 0
  for index = from * sound.RATE + 1, to * sound.RATE - 1 do
    count = count + (track.samples[index - 1] < 0 and track.samples[index] >= 0 and 1 or 0)
  end
  return count
end

describe("the games' synthesizer", function()
  it("plays a pattern's notes, holds and rests", function()
    local track = sound.track(1):play({}, "A4 - | . A5")
    assert.near(110, cycles(track, 0.125, 0.375), 1)
    assert.equal(0, cycles(track, 0.5, 0.75))
    assert.near(110, cycles(track, 0.75, 0.875), 1)
  end)

  it("brings what runs past a loop's end back at its start", function()
    local loop = sound.loop({ tempo = 60, beats = 1 }):note(0.75, { seconds = 0.5 })
    assert.near(110, cycles(loop, 0, 0.25), 1)
    assert.equal(0, cycles(sound.track(1):note(0.75, { seconds = 0.5 }), 0, 0.25))
  end)

  it("saves the format that the name asks for, and names what is wrong", function()
    local track, folder = sound.track(0.25):note(0, {}), folders.folder()
    for extension, magic in pairs({ wav = "RIFF", ogg = "OggS" }) do
      track:save(folder .. "/a." .. extension)
      assert.equal(magic, files.read(folder .. "/a." .. extension):sub(1, 4))
    end
    assert.error_matches(function()
      track:save(folder .. "/missing/a.wav")
    end, "missing/a.wav: .*No such file")
    assert.error_matches(function()
      track:play({}, "H2")
    end, "'H2' is not a note")
  end)
end)
