local assets = require("engine.assets")
local blender = require("spec.support.blender")
local editor = require("editor")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local private = require("editor.document.private_folders")
local program = require("spec.support.program")
local safe_mode = require("editor.shell.safe_mode")
local support = require("spec.support.editor")
local templates = require("editor.launcher.templates")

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

  it("is imported again when a texture outside the project changes", function()
    blender.install()
    blender.write("wood.png", "oak")
    blender.write("act", [[printf 'input\000%s\000' "$here/wood.png" >"$folder/report"]])
    open()
    await_node("Sail")
    assert.equal(1, blender.runs())
    blender.write("wood.png", "pine")
    await("a second import", function()
      return blender.runs() == 2
    end)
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

describe("a .blend file on the command line", function()
  after_each(function()
    blender.finish()
    folders.clean()
  end)

  it("is imported without asking, and exported as a model that needs no Blender", function()
    blender.begin()
    local folder, output = folders.folder({ [SHIP] = blend("Sail") }), folders.folder()
    assert(templates.create(folder, "default"))
    assert(files.write(folder .. "/assets/main.scene", SCENE))
    files.remove(private.state_home() .. "/trusted.json")

    local refused = program.lluna("export", folder, "--output", output)
    assert.equal(1, refused.status)
    assert.matches("assets/ship.blend: importing it needs Blender", refused.err, 1, true)

    local stand_in = blender.install()
    blender.write("act", [[printf 'input\000%s\000' "$here/wood.png" >"$folder/report"]])
    local exported = program.lluna("export", folder, "--output", output)
    assert(exported.status == 0, exported.err)
    os.remove(stand_in)

    local game = exported.out:match("([^\n]+)\n$")
    local run = program.run({ game, "--headless", "--frames", "1" }, { XDG_DATA_HOME = output })
    assert.same({ 0, "" }, { run.status, run.err })
  end)
end)
