local Guest = require("engine.native.guest")
local asset = require("engine.assets.asset")
local engine = require("engine")
local games = require("spec.support.game")
local handle_count = require("engine.native.resources").handle_count
local json = require("engine.core.json")
local native = require("engine.native.audio")
local near = require("spec.support.near")
local project = require("engine.runtime.project")
local support = require("spec.support.audio")

local listen, source, tone = support.listen, support.source, support.tone

--- 600 Hz in the first second, 1,200 in the next, and so on.
local function stairs(time)
  return 600 * (math.floor(time) + 1)
end

local function scene_with(fields)
  local speaker = { name = "Radio", components = { c = { type = "AudioSource", fields = fields } } }
  return json.encode({ objects = { a = speaker } })
end

describe("playing sounds", function()
  local game

  before_each(function()
    game = support.start({
      ["assets/tone.wav"] = tone({ seconds = 0.5 }),
      ["assets/short.wav"] = tone({ seconds = 3, hertz = stairs }),
      ["assets/long.wav"] = tone({ seconds = 12, hertz = stairs }),
      ["assets/radio.scene"] = scene_with({ clip = "assets/long.wav" }),
      ["assets/empty.scene"] = "{}",
    })
  end)
  after_each(support.stop)

  it("starts by itself, unless told not to in its first frame", function()
    local stopped, waiting = source(), source()
    assert.is_true(stopped.playing)
    stopped:stop()
    waiting.play_on_start = false
    assert.equal(0, listen().level)
    waiting:play()
    near(600, listen(0.25).hertz, 6)
  end)

  it("stops while inactive, and starts again afterwards", function()
    local speaker = source({ clip = "assets/short.wav" })
    listen(1.2)
    speaker.object.enabled = false
    speaker:play()
    assert.equal(0, listen().level)
    speaker.object.enabled = true
    near(600, listen(0.25).hertz, 6)
  end)

  for clip, seconds in pairs({ ["assets/short.wav"] = 3, ["assets/long.wav"] = 12 }) do
    it("pauses, seeks and stops " .. clip, function()
      local speaker = source({ clip = clip })
      assert.equal(seconds > 10, speaker.clip.streams)
      listen(1.5)
      speaker:pause()
      assert.equal(0, listen(1).level)
      assert.same({ false, true }, { speaker.playing, speaker.paused })
      near(1.5, speaker.time, 0.001)

      speaker:play()
      near(1200, listen(0.25).hertz, 6)
      speaker.time = 2.25
      near(1800, listen(0.25).hertz, 6)
      speaker:play()
      near(600, listen(0.25).hertz, 6)
      speaker:stop()
      assert.equal(0, listen().level)
      assert.equal(0, speaker.time)
    end)

    it("plays all of " .. clip .. " without a gap, and says when it has finished", function()
      local speaker, finishes = source({ clip = clip, spatial = false }), 0
      speaker.finished:connect(speaker, function()
        finishes = finishes + 1
      end)
      local level
      for second = 1, seconds do
        local heard = listen(1)
        level = level or heard.level
        near(600 * second, heard.hertz, 2)
        near(level, heard.level, 0.001)
      end
      assert.equal(0, finishes)
      near(0, listen().level, 0.001)
      assert.same({ 1, false }, { finishes, speaker.playing })
    end)

    it("loops " .. clip .. " for as long as it is asked to", function()
      local speaker = source({ clip = clip })
      speaker.time = seconds - 0.5
      listen(0.25)
      speaker.loop = true
      listen(0.25)
      near(600, listen(0.5).hertz, 4)
      near(0.5, speaker.time, 0.02)

      speaker.time = seconds - 0.5
      listen(0.25)
      speaker.loop = false
      listen(0.3)
      assert.is_false(speaker.playing)
    end)
  end

  it("adds up one-shots, and the several sources of an object", function()
    local speaker = source({ loop = true, volume = 0.25, play_on_start = false })
    speaker:play_once()
    local one = listen(0.5).level
    near(0, listen().level, 0.001)

    speaker:play_once()
    speaker:play_once("assets/short.wav", { volume = 2 })
    speaker.object:add("AudioSource", { clip = "assets/tone.wav", volume = 0.25 })
    near(4, listen().level / one, 0.02)
    speaker:stop()
    near(1, listen().level / one, 0.02)

    listen(0.5)
    speaker:play_once(nil, { pitch = 1.5 })
    near(900, listen(0.25).hertz, 6)
  end)

  it("plays a clip with no object, across a change of scene", function()
    engine.audio.play("assets/tone.wav", { position = engine.vec3(-2, 0, 0) })
    engine.load_scene("assets/empty.scene")
    local heard = listen(0.4)
    assert.is_true(heard.left > 0.2 and heard.left > 5 * heard.right)
    listen(0.1)
    near(0, listen().level, 0.001)
  end)

  it("refuses what it cannot play", function()
    local speaker = game.scene:create("Mute"):add("AudioSource")
    for message, mistake in pairs({
      ["the AudioSource on 'Mute' has no clip"] = { speaker.play, speaker },
      ["is a scene, not an audio"] = { engine.audio.play, "assets/empty.scene" },
      ["did you mean 'volume'"] = { speaker.play_once, speaker, "assets/tone.wav", { volum = 1 } },
      ["pitch must be at least"] = { engine.audio.play, "assets/tone.wav", { pitch = 0 } },
    }) do
      assert.matches(message, select(2, pcall(unpack(mistake))), 1, true)
    end
  end)

  it("frees a scene's voices and clips when the scene goes", function()
    local before = handle_count()
    for _ = 1, 50 do
      engine.load_scene("assets/radio.scene")
      assert.is_true(listen().level > 0.2)
      engine.load_scene("assets/empty.scene")
      assert.equal(0, listen().level)
    end
    assert.equal(before, handle_count())
    assert.is_nil(asset.loaded[require("engine.assets.cache").find("assets/long.wav")])
  end)

  it("goes on across scenes on an object that is kept", function()
    local speaker = source({ clip = "assets/long.wav" })
    engine.keep(speaker.object)
    listen(1)
    engine.load_scene("assets/empty.scene")
    near(1200, listen(0.5).hertz, 4)
  end)

  it("leaves nothing behind when Play stops, or is abandoned", function()
    local options = { project = project.root, scene = "assets/radio.scene", width = 8, height = 8 }
    local frame = { elapsed = 1 / 60, events = {}, width = 8, height = 8 }
    require("spec.support.graphics")
    frame.target = require("engine.native.render").create_target(8, 8)
    local counts = {}
    for round = 1, 3 do
      local guest = Guest.new("editor.play.guest")
      guest:resume(options)
      assert.equal("waiting", (guest:resume(frame)))
      assert.is_true(listen().level > 0.2)
      if round ~= 2 then
        assert.equal("ended", (guest:resume(nil)))
      end
      guest:destroy()
      assert.equal(0, listen().level)
      counts[round] = handle_count()
    end
    require("engine.native.render").destroy_target(frame.target)
    assert.same({ counts[1], counts[1] }, { counts[2], counts[3] })
  end)

  it("waits in silence while the editor has Play paused, and moves on with each step", function()
    local speaker = source({ clip = "assets/short.wav" })
    listen(0.5)
    native.suspend(true)
    native.render(48000)
    near(0.5, speaker.time, 0.02)
    assert.equal(0, listen(0.1).level)
    native.suspend(false)
    near(600, listen(0.25).hertz, 6)
    near(0.85, speaker.time, 0.02)
  end)

  it("makes no sound that starts in a step, but lets the editor play a clip meanwhile", function()
    native.suspend(true)
    source({ clip = "assets/short.wav" })
    local stepped = listen().level
    local audition = require("editor.assets.audition")
    audition.play("assets/tone.wav")
    local auditioned = listen().level
    audition.stop()
    assert.equal(0, stepped)
    assert.is_true(auditioned > 0.1)
  end)

  it("keeps time in a headless game, which makes no sound", function()
    games.stop()
    games.start({ ["assets/tone.wav"] = tone({}) })
    local speaker = source({ pitch = 2 })
    assert.equal(0, listen(0.5).level)
    assert.is_true(speaker.playing)
    listen(0.05)
    assert.is_false(speaker.playing)
  end)
end)
