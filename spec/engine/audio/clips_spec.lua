local assets = require("engine.assets")
local logged = require("spec.support.project").logged
local near = require("spec.support.near")
local project_files = require("spec.support.assets")
local support = require("spec.support.audio")

local listen, source, tone = support.listen, support.source, support.tone

describe("an audio clip", function()
  after_each(support.stop)

  for format, path in pairs({
    wav = "assets/tone.wav",
    wav8 = "assets/8 bit.WAV",
    wav24 = "assets/24.wav",
    float = "assets/float.wav",
    flac = "assets/tone.flac",
    ogg = "assets/tone.ogg",
    opus = "assets/tone.opus",
    mp3 = "assets/tone.mp3",
  }) do
    for _, seconds in ipairs({ 1, 11 }) do
      it(("plays %d s of %s as it was written"):format(seconds, format), function()
        local options = { format = format, seconds = seconds, rate = 24000, levels = { 0.5, 0.25 } }
        support.start({ [path] = tone(options) })
        local speaker = source({ clip = path, spatial = false })
        speaker.time = seconds - 0.6
        near(seconds, speaker.clip.duration, 0.01)
        assert.same({ 2, 24000 }, { speaker.clip.channels, speaker.clip.sample_rate })

        local heard = listen(0.5)
        near(600, heard.hertz, 4)
        near(0.5, heard.left, 0.02)
        near(0.25, heard.right, 0.02)
        listen(0.2)
        assert.is_false(speaker.playing)
      end)
    end
  end

  it("measures an MP3 that has no length header, at a steady or a variable bit rate", function()
    local function silence(rate_bits, size, count)
      return ("\255\251" .. string.char(rate_bits) .. "\192" .. ("\0"):rep(size - 4)):rep(count)
    end
    -- At 44.1 kHz: 128 kbit/s with and without a padding byte, and 32 kbit/s.
    local plain, padded, thin =
      silence(0x90, 417, 1), silence(0x92, 418, 499), silence(0x10, 104, 499)
    support.start({ ["assets/steady.mp3"] = plain .. padded, ["assets/vbr.mp3"] = plain .. thin })
    near(500 * 1152 / 44100, assets.get("assets/steady.mp3").duration)
    near(500 * 1152 / 44100, assets.get("assets/vbr.mp3").duration)
  end)

  it("plays an MP3 that is cut short as far as it goes", function()
    local whole = tone({ format = "mp3", seconds = 4 })
    support.start({ ["assets/tone.mp3"] = whole:sub(1, #whole / 2) })
    local speaker = source({ clip = "assets/tone.mp3" })
    near(2, speaker.clip.duration, 0.3)
    listen(0.2)
    near(600, listen(0.5).hertz, 4)
  end)

  it("clips samples past full scale instead of wrapping them round", function()
    support.start({ ["assets/tone.wav"] = tone({ format = "float", levels = { 1.5 } }) })
    source({ volume = 0.25 })
    near(600, listen(0.5).hertz, 4)
  end)

  it("that is broken says why once, and is silent until it is mended", function()
    local flac = tone({ format = "flac" })
    local causes = {
      ["assets/words.wav"] = { "not a sound at all", "it cannot be read as a sound" },
      ["assets/empty.ogg"] = { "", "it cannot be read as a sound" },
      ["assets/half.flac"] = { flac:sub(1, #flac / 2), "it is damaged or cut short" },
      ["assets/none.wav"] = { tone({ seconds = 0 }), "it holds no samples" },
      ["assets/surround.wav"] = { tone({ levels = { 1, 1, 1, 1 } }), "it has 4 channels" },
      ["assets/lfs.mp3"] = { "version https://git-lfs.github.com/spec/v1\n", "this is a Git LFS" },
      ["assets/gone.wav"] = { nil, "there is no such file" },
    }
    support.start()
    for path, cause in pairs(causes) do
      if cause[1] then
        project_files.write(path, cause[1])
      end
      local speaker
      local errors = logged(function()
        speaker = source({ clip = path, loop = true })
        assert.equal(0, listen().level)
      end)
      assert.equal(1, #errors)
      assert.matches(path .. ": " .. cause[2], errors[1], 1, true)

      project_files.write(path, tone({}))
      assets.scan()
      near(600, listen(0.25).hertz, 6)
      speaker:stop()
    end
  end)

  it("that changes while it plays goes on from the same time", function()
    support.start({ ["assets/tone.wav"] = tone({}) })
    local speaker = source()
    listen(0.5)
    project_files.write("assets/tone.wav", tone({ hertz = 1200, seconds = 2 }))
    assets.scan()
    near(1200, listen(0.25).hertz, 6)
    near(0.75, speaker.time, 0.02)
  end)
end)
