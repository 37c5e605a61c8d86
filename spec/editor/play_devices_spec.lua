local editor = require("editor")
local ffi = require("ffi")
local native = require("engine.native.audio")
local support = require("spec.support.editor")
local tone = require("spec.support.audio").tone
local window = require("engine.native.window")

ffi.cdef([[
int SDL_JoystickAttachVirtual(int type, int axes, int buttons, int hats);
int SDL_JoystickDetachVirtual(int device);
]])

local CONTROLLER, AXES, BUTTONS = 1, 6, 15

local COUNTER = [[
local engine = require("engine")
local Counter = engine.behaviour("Counter")
function Counter:destroy() print(#engine.input.gamepads() > 0) end
]]

describe("Play's devices", function()
  after_each(support.close)

  it("include gamepads, each time", function()
    local user = support.open({ ["assets/counter.lua"] = COUNTER })
    user.document:edit("Add", function(scene)
      scene:create():add("Counter")
    end)
    for _ = 1, 2 do
      editor.run("play.toggle")
      local device = ffi.C.SDL_JoystickAttachVirtual(CONTROLLER, AXES, BUTTONS, 0)
      for event in window.poll do
        user.root:dispatch(event)
      end
      ffi.C.SDL_JoystickDetachVirtual(device)
      editor.run("play.toggle")
      local rows = user.find("console").props.items
      assert.equal("true", rows[#rows].entry.text)
    end
  end)

  it("sound only while it plays", function()
    local loopback = assert(native.open(true))
    finally(function()
      native.close(loopback)
    end)
    local user = support.open({ ["assets/tone.wav"] = tone({}) })
    local function sounds()
      user.turn()
      local samples = native.render(2000)
      return math.abs(samples[3000]) + math.abs(samples[3040]) > 0.05
    end

    user.document:edit("Add", function(scene)
      scene:create():add("AudioSource", { clip = "assets/tone.wav", loop = true })
    end)
    assert.is_false(sounds())
    for _, step in ipairs({ { "f5", true }, { "f6", false }, { "f6", true }, { "f6", false } }) do
      user:key(step[1])
      assert.equal(step[2], sounds())
    end
    editor.play.stop()
    assert.is_false(sounds())
    editor.run("play.toggle")
    assert.is_true(sounds())
  end)
end)
