local assets = require("engine.assets")
local blender = require("spec.support.blender")
local editor = require("editor")
local files = require("engine.core.files")
local private = require("editor.document.private_folders")
local program = require("spec.support.program")
local safe_mode = require("editor.shell.safe_mode")
local support = require("spec.support.editor")

local SHIP, SMALL = "assets/ship.blend", { width = 800, height = 500 }

local SCENE = '{"objects": {"a1": {"name": "Ship", "prefab": {"path": "assets/ship.blend"}}}}'

local function blend(name)
  return blender.blend({ nodes = { { name = name, mesh = 0 } } })
end

describe("a .blend file in the editor", function()
  local user

  local function await(what, question)
    program.await(what, function()
      user.turn()
      return question()
    end)
  end

  local function await_node(name)
    await("the node " .. name, function()
      return editor.open("assets/sea.scene").scene:find(name)
    end)
  end

  local function take_problem(pattern)
    assert.matches(pattern, user.problems[1])
    while user.problems[1] and user.problems[1]:find(pattern) do
      table.remove(user.problems, 1)
    end
  end

  local function open(prepare)
    user = support.open({ [SHIP] = blend("Sail"), ["assets/sea.scene"] = SCENE }, prepare, SMALL)
  end

  before_each(blender.begin)

  after_each(function()
    safe_mode.started()
    support.close()
    blender.finish()
  end)

  it("updates the scene when Blender saves it", function()
    blender.install()
    open()
    await_node("Sail")
    local file = user.folder .. "/" .. SHIP
    assert(files.write(file .. "@", blend("Jib"), { disposable = true }))
    assert(os.rename(file, file .. "1") and os.rename(file .. "@", file))
    await_node("Jib")
  end)

  it("updates the scene when a library outside the project changes", function()
    blender.install()
    blender.write("rig.blend", blend("Mast"))
    blender.write(
      "act",
      [[source=$here/rig.blend; printf 'input\000%s\000' "$source" >"$folder/report"]]
    )
    open()
    await_node("Mast")
    blender.write("rig.blend", blend("Boom"))
    await_node("Boom")
    assert.equal(2, blender.runs())
  end)

  it("counts as a user of the assets that Blender reads", function()
    blender.install()
    blender.write("act", [[printf 'input\000notes.txt\000' >"$folder/report"]])
    open(function(folder)
      assert(files.write(folder .. "/assets/notes.txt", "", { disposable = true }))
    end)
    await_node("Sail")
    assert.equal(SHIP, editor.assets.references({ "assets/notes.txt" })[1].path)
  end)

  it("waits for trust, however it is asked for, and then needs no further step", function()
    blender.install()
    open(function(folder)
      files.remove(private.state_home() .. "/trusted.json")
      safe_mode.begin(folder)
    end)
    local model = assets.get(SHIP)
    editor.open("assets/sea.scene")
    editor.assets.thumbnail(SHIP)
    await("a look at it", function()
      return editor.assets.fingerprint(SHIP)
    end)
    editor.assets.refresh()
    assert.equal(0, blender.runs())
    take_problem("until you trust the project")

    user:click("dialog.Trust and Open")
    await_node("Sail")
    assert.is_nil(model.error)
  end)

  it("shows up, with its thumbnail, once Blender is installed", function()
    open()
    editor.open("assets/sea.scene")
    await("a look at it", function()
      return editor.assets.fingerprint(SHIP)
    end)
    take_problem("needs Blender")

    blender.install()
    await_node("Sail")
    await("its thumbnail", function()
      return editor.assets.thumbnail(SHIP)
    end)
  end)

  it("shows up once Blender is chosen in the settings", function()
    open()
    editor.open("assets/sea.scene")
    take_problem("needs Blender")
    editor.settings.set("files.blender", blender.install("opt/blender"))
    await_node("Sail")
  end)
end)
