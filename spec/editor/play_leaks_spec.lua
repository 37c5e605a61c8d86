local audio = require("engine.native.audio")
local editor = require("editor")
local files = require("engine.core.files")
local handle_count = require("spec.support.game").settled_handle_count
local heap = require("spec.support.heap")
local model_files = require("spec.support.model_files")
local play = require("editor.play")
local project = require("engine.runtime.project")
local render = require("engine.native.render")
local support = require("spec.support.editor")
local tone = require("spec.support.audio").tone

local BUSY = [[
local engine = require("engine")
local Busy = engine.behaviour("Busy", { hangs = engine.field.boolean(false) })

function Busy:start()
  local scene = self.object.scene
  scene:create("Floor"):add("BoxCollider")
  local ball = scene:instantiate("assets/sail.glb")
  ball:add("SphereCollider")
  ball:add("RigidBody")
  ball:add("PointLight")
  ball:add("MeshRenderer", { material = engine.material({ color = { 1, 0, 0 } }) })
  self.source = ball:add("AudioSource", { clip = "assets/hum.wav" })
  self.source:play()

  self.object:add("Canvas")
  scene:create("Title", self.object):add("UIText", { text = "Hello", font = "assets/face.ttf" })
  scene:create("Quit", self.object):add("UIButton", { text = "Quit" })
  engine.every(self, 0.01, function() end)
end

function Busy:update()
  while self.hangs and engine.time.frame > 2 do end
end
]]

--- Everything that a game could leave behind. Lua states and stacks are mappings of their own.
local function holdings()
  local handles, heap_bytes, mapped = handle_count(), heap.bytes_in_use(), 0
  for _ in io.lines("/proc/self/maps") do
    mapped = mapped + 1
  end
  return {
    handles = handles,
    descriptors = #files.list("/proc/self/fd"),
    threads = #files.list("/proc/self/task"),
    mappings = mapped,
    heap_kb = heap_bytes / 1024,
    lua_kb = collectgarbage("count"),
  }
end

describe("Play leaves nothing behind", function()
  local user, loopback, driver_errors

  before_each(function()
    loopback, driver_errors = assert(audio.open(true)), render.watch_driver()
    user = support.open({
      ["assets/busy.lua"] = BUSY,
      ["assets/hum.wav"] = tone({}),
      ["assets/sail.glb"] = model_files.glb({}),
      ["assets/face.ttf"] = files.read(require("lluna.host").share .. "/fonts/mono"),
    })
    play.resize(64, 64)
  end)

  after_each(function()
    support.close()
    audio.close(loopback)
    assert.equal(driver_errors, render.watch_driver())
  end)

  local function rounds(count, ending)
    for _ = 1, count do
      play.start(user.document)
      for _ = 1, 3 do
        play._frame()
      end
      assert.equal(ending, editor.play.state())
      play.stop()
    end
    return holdings()
  end

  local function assert_level(before, after)
    for _, key in ipairs({ "handles", "descriptors", "threads" }) do
      assert.same({ key, before[key] }, { key, after[key] })
    end
    for key, slack in pairs({ mappings = 8, heap_kb = 300, lua_kb = 500 }) do
      assert(
        after[key] - before[key] < slack,
        ("%s grew by %d"):format(key, after[key] - before[key])
      )
    end
  end

  local function add_busy(hangs)
    user.document:edit("Add", function(scene)
      scene:create():add("Busy", { hangs = hangs })
    end)
  end

  it("after 100 games that draw, sound, simulate and show a menu", function()
    add_busy(false)
    assert_level(rounds(5, "playing"), rounds(100, "playing"))
  end)

  it("after games that are abandoned in compiled code", function()
    add_busy(true)
    assert(project.set("script_time_limit", 0.3))
    assert_level(rounds(3, "stopped"), rounds(12, "stopped"))
    for _ = 1, 15 do
      assert.matches("^assets/busy.lua:%d+: stopped", table.remove(user.problems))
    end
  end)
end)
