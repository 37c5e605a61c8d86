local editor = require("editor")
local support = require("spec.support.editor")

local ACTOR = [[
local engine = require("engine")
local Actor = engine.behaviour("Actor", { act = engine.field.string("") })
frames = 0

function Actor:update()
  frames = frames + 1
  self.object.name = "Changed"
  print("frame " .. frames)
  if self.act == "exit" then os.exit(3) end
  if self.act == "fail" then error("no luck") end
end

function Actor:destroy() print("gone") end
]]

describe("Play", function()
  local user

  local function play(act)
    user = support.open({ ["assets/actor.lua"] = ACTOR })
    user.document:edit("Add", function(scene)
      scene:create("Unsaved"):add("Actor", { act = act })
    end)
    user:key("f5")
  end
  after_each(support.close)

  local function console()
    local lines = {}
    for index, row in ipairs(user.find("console").props.items) do
      lines[index] = row.entry.text
    end
    return lines
  end

  it("runs a copy of the unsaved scene, in a fresh Lua state each time", function()
    play("")
    for _ = 1, 2 do
      assert.equal("frame 1", console()[1])
      editor.run("play.toggle")
      assert.equal("gone", table.remove(console()))
      assert.truthy(user.document.scene:find("Unsaved"))
      user:key("f5")
    end
  end)

  it("pauses, and steps one frame", function()
    play("")
    user:key("f6")
    local count = #console()
    assert.equal(count, #console())
    user:key("f7")
    assert.equal(count + 1, #console())
  end)

  it("only stops when the game exits", function()
    play("exit")
    assert.same({ "frame 1", "gone" }, console())
    assert.equal("stopped", editor.play.state())
    assert.truthy(user.find("scene"))
  end)

  it("reports a behaviour's error once, and goes on", function()
    play("fail")
    user.turn()
    assert.matches("^assets/actor.lua:10: no luck", table.remove(user.problems))
    assert.equal("playing", editor.play.state())
  end)
end)
