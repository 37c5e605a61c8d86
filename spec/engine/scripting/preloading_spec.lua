local assets = require("engine.assets")
local background = require("engine.features.gameplay.background")
local engine = require("engine")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local held = require("spec.support.held_importer")
local images = require("spec.support.image_files")
local models = require("spec.support.model_files")
local program = require("spec.support.program")
local support = require("spec.support.game")
local uv = require("luv")

local WATCHER = [[
local engine = require("engine")
local Watcher = engine.behaviour("Watcher")
function Watcher:start()
  self.task = engine.preload({ "assets/sail.glb", "assets/wide.tga" })
end
function Watcher:update()
  print(engine.time.frame, self.task.progress, engine.asset_state("assets/wide.tga"))
  if not self.task:is_running() then
    print(engine.asset("assets/wide.tga").width)
    engine.quit()
  end
end
]]

local function project_files()
  return {
    ["project.json"] = '{"name": "Loader", "start_scene": "assets/main.scene"}',
    ["assets/watcher.lua"] = WATCHER,
    ["assets/main.scene"] = [[{"objects": {"a": {"components": {
      "c": {"type": "Watcher"}, "d": {"type": "Camera"}}}}}]],
    ["assets/empty.scene"] = '{"objects": {}}',
    ["assets/sail.glb"] = models.textured_glb({ images.png(2, 2, images.CORNERS) }),
    ["assets/wide.tga"] = images.tga(1024, 512, ("\1\2\3\255"):rep(1024 * 512)),
  }
end

local function play_out(task)
  held.repeat_until(function()
    support.step()
    return not task:is_running()
  end)
end

describe("preloading", function()
  local game

  before_each(function()
    game = support.start(project_files())
    game.mode = "window"
    held.hold()
  end)
  after_each(function()
    support.stop()
    held.restore()
  end)

  it("goes on while frames do, and can be waited for", function()
    assert.equal("unloaded", engine.asset_state("assets/wide.tga"))
    local task, result = engine.preload({ "assets/sail.glb", "assets/wide.tga" }), nil
    engine.coroutine(game.scene:create("Waiter"), function()
      result = { engine.wait(task), task.progress }
    end)
    support.step(20)
    assert.same({ 0, "pending" }, { task.progress, engine.asset_state("assets/wide.tga") })

    held.release()
    play_out(task)
    assert.same({ true, 1 }, result)
    assert.equal("ready", engine.asset_state("assets/wide.tga"))
    assert.same({}, held.waits)
  end)

  it("can be cancelled", function()
    local task, ended = engine.preload({ "assets/wide.tga" }), nil
    task.ended:connect(game.scene:create("Listener"), function(finished)
      ended = finished
    end)
    support.step()
    task:cancel()
    held.release()
    support.step(5)
    assert.same({ false, "unloaded" }, { ended, engine.asset_state("assets/wide.tga") })
  end)

  it("keeps what it loaded through the next change of scene, and no longer", function()
    held.release()
    play_out(engine.preload({ "assets/wide.tga" }))
    for _, expected in ipairs({ "ready", "unloaded" }) do
      engine.load_scene("assets/empty.scene")
      support.step()
      assert.equal(expected, engine.asset_state("assets/wide.tga"))
    end
  end)

  it("reports a missing file, and still runs to its end", function()
    local task = engine.preload({ "assets/none.png" })
    local logged = folders.logged(function()
      play_out(task)
    end)
    assert.same({ "assets/none.png: there is no such file" }, logged)
    assert.same({ 1, "failed" }, { task.progress, engine.asset_state("assets/none.png") })
  end)

  it("loads what a prefab or a scene uses, and goes on past a broken scene", function()
    local root = assets.root()
    assert(files.write(root .. "/assets/torn.scene", "{"))
    assert(
      files.write(
        root .. "/assets/boat.prefab",
        '{"objects": {"a": {"prefab": "assets/sail.glb"}}}'
      )
    )
    held.release()
    local task = engine.preload({ "assets/torn.scene", "assets/boat.prefab" })
    local logged = folders.logged(function()
      play_out(task)
    end)
    assert.same({ 1, 1 }, { task.progress, #logged })
    assert.matches("^assets/torn.scene:1: not valid JSON", logged[1])
    assert.equal("ready", engine.asset_state("assets/sail.glb"))
  end)

  it("refuses what is no list of assets", function()
    assert.error_matches(function()
      engine.preload("assets/wide.tga")
    end, "a list of paths")
    assert.error_matches(function()
      engine.preload({ "assets/wide.tga", 3 })
    end, "named by its path")
    assert.equal("unloaded", assets.state(assets.find("assets/wide.tga")))
  end)

  it("fails the task of work that raises, and frees the work", function()
    local cancels = 0
    local task = background.start("a spec", {
      step = function()
        error("it broke", 0)
      end,
      cancel = function()
        cancels = cancels + 1
      end,
    }, { complete = error })
    assert.same({ "it broke" }, folders.logged(support.step))
    assert.same({ "it broke", false, 1 }, { task.error, task:is_running(), cancels })
  end)
end)

describe("a game that preloads", function()
  after_each(folders.clean)

  local function run(folder, ...)
    local ran = program.run({ uv.exepath(), "run", folder, "--headless", "--frames=900", ... })
    assert.same({ 0, "" }, { ran.status, ran.err })
    return ran.out
  end

  it("sees the same frames in every headless run", function()
    local folder = folders.folder(project_files())
    local first = run(folder)
    assert.matches("^1\t0\tpending\n2\t0%.%d+\tpending\n.*\t1\tready\n1024\n$", first)
    assert.equal(first, run(folder))
  end)

  it("does so from an export's bundle too", function()
    local folder, output = folders.folder(project_files()), folders.folder()
    local exported = program.lluna("export", folder, "--output", output)
    assert.equal(0, exported.status, exported.err)
    files.remove(folder)
    local ran = program.run({ output .. "/Loader", "--headless" }, { XDG_DATA_HOME = output })
    assert.same({ 0, "" }, { ran.status, ran.err })
    assert.matches("^1\t0\tpending\n.*\t1\tready\n1024\n$", ran.out)
  end)

  it("sees in a replay what it saw when it was recorded, however long that took", function()
    local folder = folders.folder(project_files())
    local path = folder .. "/play.recording"
    local recorded = run(folder, "--record", path)
    assert.equal(recorded, run(folder, "--replay", path))

    -- As if the recording came from a faster machine.
    local text, count = files.read(path):gsub('"value": ?0%.%d+', '"value": true', 1)
    assert.equal(1, count)
    assert(files.write(path, (text:gsub('{ ?"state":[^\n]*\n', ""))))
    local ran = program.run({ uv.exepath(), "run", folder, "--headless", "--replay", path })
    assert.matches("^1\t0\tpending\n2\t1\tpending\n1024\n$", ran.out)
  end)
end)
