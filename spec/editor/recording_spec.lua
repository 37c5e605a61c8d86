local arena = require("spec.support.arena")
local editor = require("editor")
local engine = require("engine")
local files = require("engine.core.files")
local program = require("spec.support.program")
local recordings = require("engine.dev.replay.file")
local support = require("spec.support.editor")

describe("Play and Record", function()
  local user

  before_each(function()
    user = support.open({
      ["assets/arena.lua"] = arena.SCRIPT,
      ["assets/ball.prefab"] = arena.PREFAB,
    }, nil, { width = 640, height = 480 })
    user.document:edit("Add", function(scene)
      scene:create("Unsaved"):add("Arena")
    end)
  end)
  after_each(support.close)

  local function play(frames)
    for _ = 1, frames do
      require("editor.play")._frame()
    end
  end

  local function stop()
    editor.run("play.toggle")
    local folder = user.folder .. "/recordings/"
    return folder .. files.list(folder)[1]
  end

  it("saves a play of the unsaved scene that another process repeats", function()
    -- So that native handles come in another order than in a new process.
    user:key("f5")
    play(25)
    editor.run("play.toggle")

    user:key("shift+f5")
    play(10)
    user:key("space")
    editor.play.resize(40, 30)
    play(150)
    local path = stop()
    local printed = user.find("console").props.items
    printed = printed[#printed].entry.text
    assert.matches("^%d+ 2 1 40x30 %S+ [1-9]", printed)

    local replayed = program.lluna("run", user.folder, "--headless", "--replay", path)
    assert.same({ 0, printed .. "\n", "" }, { replayed.status, replayed.out, replayed.err })
  end)

  it("ends where the running game is edited", function()
    assert(user.document:save())
    user:key("shift+f5")
    play(3)
    editor.shown():edit("Move", function(scene)
      scene:find("Unsaved").transform.position = engine.vec3(1, 2, 3)
    end)
    play(3)

    local recording = assert(recordings.read(stop()))
    local expected = ("ends at frame %d, after which the game was edited"):format(#recording.frames)
    assert.matches(expected, table.remove(user.problems))
    assert.is_nil(recording.unsaved_files)
  end)
end)
