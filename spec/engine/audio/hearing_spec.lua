local engine = require("engine")
local logged = require("spec.support.project").logged
local near = require("spec.support.near")
local support = require("spec.support.audio")

local listen, source, tone, vec3 = support.listen, support.source, support.tone, engine.vec3

describe("what is heard", function()
  local scene

  before_each(function()
    scene = support.start({
      ["project.json"] = '{ "buses": { "speech": 0.5 } }',
      ["assets/tone.wav"] = tone({}),
      ["assets/high.wav"] = tone({ hertz = 2400 }),
      ["assets/left.wav"] = tone({ levels = { 0.5, 0 } }),
      ["assets/nothing.wav"] = tone({ levels = { 0 } }),
    }).scene
  end)
  after_each(support.stop)

  it("comes from the side that its source is on", function()
    local transform = source({ loop = true }, vec3(3, 0, 0)).object.transform
    local heard = listen()
    assert.is_true(heard.right > 0.2 and heard.right > 5 * heard.left)

    transform.position = vec3(-3, 0, 0)
    heard = listen()
    assert.is_true(heard.left > 0.2 and heard.left > 5 * heard.right)

    transform.position = vec3(0, 0, -3)
    heard = listen()
    near(1, heard.left / heard.right, 0.02)
  end)

  it("follows the newest listener, or else the camera", function()
    source({ loop = true }, vec3(3, 0, 0))
    local camera = scene:create("Camera")
    camera:add("Camera")
    camera.transform.position = vec3(6, 0, 0)
    local heard = listen()
    assert.is_true(heard.left > 5 * heard.right)

    scene:create("Ears"):add("AudioListener")
    heard = listen()
    assert.is_true(heard.right > 5 * heard.left)

    local turned = scene:create("Turned")
    turned:add("AudioListener")
    turned.transform.position = vec3(3, 0, -3)
    turned.transform:look_at(vec3(-9, 0, -3))
    heard = listen()
    assert.is_true(heard.left > 5 * heard.right)

    turned:destroy()
    heard = listen()
    assert.is_true(heard.right > 5 * heard.left)
  end)

  it("fades with distance, to silence past the range", function()
    local transform = source({ loop = true, range = 10 }, vec3(0, 0, -5)).object.transform
    local halfway = listen().level
    transform.position = vec3(0, 0, -7.5)
    near(0.25, listen().level / halfway, 0.01)
    transform.position = vec3(0, 0, -10.01)
    assert.equal(0, listen().level)
    transform.position = vec3(0, 0, -5)
    near(halfway, listen().level, 0.002)
  end)

  it("keeps a flat source's channels apart, wherever it is", function()
    source({ clip = "assets/left.wav", spatial = false }, vec3(900, 0, 0))
    local heard = listen()
    near(0.5, heard.left, 0.01)
    near(0, heard.right, 0.001)
  end)

  it("positions a stereo clip on a 3D source", function()
    source({ clip = "assets/left.wav" }, vec3(3, 0, 0))
    local heard = listen()
    assert.is_true(heard.right > 0.1 and heard.right > 5 * heard.left)
  end)

  it("rises with the pitch, and ends sooner", function()
    local speaker = source()
    near(600, listen(0.25).hertz, 6)
    speaker.pitch = 2
    near(1200, listen(0.25).hertz, 6)
    listen(0.1)
    assert.is_true(speaker.playing)
    listen(0.05)
    assert.is_false(speaker.playing)
  end)

  it("multiplies the volumes of the source, its bus and the master", function()
    local speaker = source({ clip = "assets/left.wav", spatial = false, loop = true })
    speaker.volume = 0.5
    near(0.25, listen().left, 0.005)
    speaker.bus = "speech"
    near(0.125, listen().left, 0.005)
    engine.audio.bus("master").volume = 2
    engine.audio.bus("effects").volume = 0
    near(0.25, listen().left, 0.005)
    speaker.bus = "master"
    near(0.5, listen().left, 0.005)

    engine.tween(speaker, engine.audio.bus("master"), { volume = 0 }, 0.1)
    listen(0.2)
    assert.equal(0, listen().level)
  end)

  it("holds a paused bus's sounds while the others go on", function()
    local effect = source({ clip = "assets/high.wav", volume = 2 })
    source({ bus = "music" })
    listen(0.25)
    engine.audio.bus("effects").paused, engine.time.scale = true, 0
    near(600, listen(0.25).hertz, 6)
    near(0.25, effect.time, 0.001)
    engine.audio.bus("effects").paused = false
    near(2400, listen(0.25).hertz, 30)
  end)

  it("names a bus that does not exist", function()
    assert.error_matches(function()
      engine.audio.play("assets/tone.wav", { bus = "musik" })
    end, "project.json has no bus 'musik'; did you mean 'music'?", 1, true)
    assert.error_matches(function()
      engine.audio.bus("music").volume = -1
    end, "bus.volume must be at least 0")

    source({ bus = "speach" })
    assert.same(
      { "project.json has no bus 'speach'; did you mean 'speech'? (AudioSource on 'Speaker')" },
      logged(function()
        assert.is_true(listen().level > 0.2)
      end)
    )
  end)

  it("drops the quietest past 256 voices, and brings it back where it would be", function()
    local quiet = source({ volume = 0.5 })
    local others = {}
    for index = 1, 255 do
      others[index] = source({ clip = "assets/nothing.wav", loop = true })
    end
    assert.is_true(listen().level > 0.1)

    local loud = source({ clip = "assets/high.wav", volume = 0.9 })
    near(2400, listen(0.2).hertz, 12)
    loud.object.transform.position = vec3(0, 0, -20)
    near(600, listen(0.2).hertz, 12)
    quiet.volume = 0.01
    loud.clip = "assets/nothing.wav"
    loud:play()
    assert.equal(0, listen(0.2).level)
    assert.is_true(quiet.playing)

    others[1]:stop()
    assert.is_true(listen(0.1).level > 0.002)
    near(0.8, quiet.time, 0.02)
  end)
end)
