-- The editor's own loop, on a made-up clock and display.

local App = require("editor.app")
local editor = require("editor")
local editors = require("spec.support.editor")
local fake = require("spec.support.fake_display")
local loop = require("editor.app.loop")
local play = require("editor.play")
local project = require("engine.runtime.project")
local scene_queries = require("editor.ui.scene_queries")
local window = require("engine.native.window")

require("spec.support.graphics")

describe("the editor's loop", function()
  local machine, user, scales

  before_each(function()
    machine, scales = fake.start({ hertz = 60, pixels = 0.001 }), {}
    user = editors.open(nil, nil, { width = 640, height = 400 })
    fake.replace(window, "size", function()
      return 640, 400
    end)
    fake.replace(scene_queries, "draw", function(_, view)
      scales[#scales + 1], machine.gpu = view.scale, machine.gpu + machine.pixels * view.scale ^ 2
    end)
    -- Only when frames come is of interest.
    fake.replace(App.current.root.surface, "present", function(surface)
      surface.regions = {}
    end)
  end)
  after_each(function()
    fake.stop()
    editor.settings.set("scene.render_scale", "auto")
    editors.close()
  end)

  --- Runs the loop for some seconds. Returns the scale of the last picture.
  local function run(seconds, moving)
    local app, finish = App.current, machine.now + seconds
    fake.replace(window, "poll", function(timeout)
      machine.now = machine.now + (moving and 0 or timeout or 0) + 0.0001
      app.quitting = machine.now > finish
      if moving then
        app.root:find("scene"):render()
      end
    end)
    app.quitting = false
    loop(app)
    return scales[#scales]
  end

  it("keeps the scene view at four times the pixels on a GPU that can", function()
    run(1.5, true)
    assert.equal(2, math.min(unpack(scales)))
  end)

  it("does not on a faster display", function()
    machine.pixels = 0.003
    assert.equal(2, run(1, true))
    machine.hertz = 144
    assert.equal(1, run(1, true))
  end)

  it("draws fewer pixels while the view moves on a slow GPU, and all once at rest", function()
    machine.pixels = 0.05
    assert.equal(0.5, run(3, true))
    local drawn = #scales
    assert.equal(2, run(2))
    assert.is_true(#scales <= drawn + 2)
    assert.equal(0.5, run(0.3, true))
  end)

  it("takes no notice of frames that the desktop holds back", function()
    machine.throttle = 0.1
    run(4, true)
    assert.equal(2, math.min(unpack(scales)))
  end)

  it("keeps to a scale that the user has set", function()
    machine.pixels = 0.05
    editor.settings.set("scene.render_scale", "full")
    App.current.root:refresh()
    run(3, true)
    assert.same({ 1, 1 }, { math.min(unpack(scales)), math.max(unpack(scales)) })
  end)

  local function frames_in_a_second()
    run(0.1)
    local before, start = play.world().frames, machine.now
    run(1)
    return (play.world().frames - before) / (machine.now - start)
  end

  it("plays at the game's cap", function()
    assert(project.set("max_frame_rate", 20))
    play.start(user.document)
    assert.near(20, frames_in_a_second(), 1)
  end)

  it("plays at the display's rate, and undrawn at 30 frames a second while hidden", function()
    play.start(user.document)
    assert.near(63, frames_in_a_second(), 1)
    local swaps = machine.swaps
    machine.hidden = true
    assert.near(30, frames_in_a_second(), 1)
    assert.equal(swaps, machine.swaps)
  end)
end)
