local Context = require("editor.shell.context")
local editor = require("editor")
local engine = require("engine")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local support = require("spec.support.editor")

local TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"

describe("Undo", function()
  local user, document

  before_each(function()
    user = support.open({
      ["assets/red.material"] = "{}",
      ["assets/other.scene"] = '{"objects": {"a": {"name": "A"}}}',
      ["assets/notes.lua"] = "return 1\n",
    })
    document = user.document
  end)
  after_each(function()
    files.remove(os.getenv("XDG_DATA_HOME") .. "/Trash")
    support.close()
  end)

  local function exists(path)
    return files.kind(user.folder .. "/" .. path) ~= nil
  end

  local function import()
    return editor.assets.import(
      folders.folder({ ["rock.obj"] = TRIANGLE }) .. "/rock.obj",
      "assets"
    )
  end

  local function place(path, into)
    return (into or document):edit("Place", function(scene)
      return scene:instantiate(path)
    end)
  end

  local function move(object, x)
    document:edit("Move", function()
      object.transform.position = engine.vec3(x, 0, 0)
    end)
  end

  local function set_metallic(value)
    local sheet = editor.assets.sheet("assets/red.material")
    for _, field in ipairs(sheet:fields()) do
      if field.name == "metallic" then
        sheet:set(field, value)
      end
    end
  end

  local function title(id)
    return editor.menu_items({ id })[1].text
  end

  local function question()
    return user.find("dialog") and user.find("dialog").children[2].props.text
  end

  it("takes back the last move after a click on an asset, and redoes it", function()
    local rock = place(import())
    move(rock, 3)
    user:click("assets", "rock.obj")
    assert.equal("Undo Move", title("edit.undo"))
    user:key("ctrl+z")
    assert.equal(0, rock.transform.position.x)
    assert.is_true(exists("assets/rock.obj"))
    assert.equal("Redo Move", title("edit.redo"))
    user:key("ctrl+y")
    assert.equal(3, rock.transform.position.x)
  end)

  it("does not overwrite a setting that has been changed from outside", function()
    local sun, path = document.scene:find("Sun"), editor.project().root .. "/project.json"
    local start = sun.transform.position
    move(sun, 1)
    editor.project_settings.editor():edit("Set title", { title = "Mine" })
    files.write(path, (files.read(path):gsub('"Mine"', '"Pulled"')))

    user:key("ctrl+z")
    assert.matches('"Pulled"', files.read(path))
    user:key("return")
    user:key("ctrl+z")
    assert.equal(start, sun.transform.position)
    assert.matches('"Pulled"', files.read(path))
  end)

  it("goes through scenes, materials and settings in the order edited", function()
    local sun = document.scene:find("Sun")
    local settings = editor.project_settings.editor()
    move(sun, 1)
    set_metallic(0.5)
    settings:edit("Set name", { name = "Renamed" })
    move(sun, 2)
    set_metallic(1)
    user:click("hierarchy", "Sun")

    local function state()
      local metallic = engine.asset("assets/red.material").metallic
      return { sun.transform.position.x, metallic, editor.project().name == "Renamed" }
    end
    local states = { { 1, 0, false }, { 1, 0.5, false }, { 1, 0.5, true }, { 2, 0.5, true } }
    local paint = "Set metallic of red.material"
    local names = { "Move", paint, "Set name", "Move", paint }
    for done = 4, 1, -1 do
      user:key("ctrl+z")
      assert.same(states[done], state())
      assert.same({ names, done }, { editor.history():steps() })
    end
    editor.show_panel("history")
    user:click("history", "Set name")
    assert.same(states[3], state())
    user:key("ctrl+y")
    assert.same(states[4], state())
  end)

  it("has nothing to redo after a new edit of another kind", function()
    set_metallic(1)
    user:key("ctrl+z")
    move(document.scene:find("Sun"), 1)
    assert.equal("Redo", title("edit.redo"))
    user:key("ctrl+z")
    set_metallic(0.5)
    assert.same({ { "Set metallic of red.material" }, 1 }, { editor.history():steps() })
  end)

  it("leaves a file's step to the tab that has been edited since", function()
    place(import())
    editor.open("assets/other.scene")
    assert.equal("Undo", title("edit.undo"))
    editor.open("assets/main.scene")
    user:key("ctrl+z")
    editor.open("assets/other.scene")
    user:key("ctrl+z")
    assert.is_false(exists("assets/rock.obj"))
  end)

  it("asks before removing what the scene as last saved uses", function()
    place(import())
    document:save()
    user:key("ctrl+z")
    user:key("ctrl+z")
    assert.matches("^assets/rock.obj is used by assets/main.scene%.", question())
    user:key("escape")
    assert.is_true(exists("assets/rock.obj"))
    user:key("ctrl+z")
    user:click("dialog.Move to Trash")
    assert.is_false(exists("assets/rock.obj"))
    user:key("ctrl+y")
    user:key("ctrl+y")
    assert.truthy(document.scene:find("rock"))
  end)

  it("can keep the file, and go on to the steps before", function()
    move(document.scene:find("Sun"), 7)
    place(editor.assets.duplicate(import()), editor.new_scene("assets/fresh.scene"))
    editor.open("assets/main.scene")
    editor.show_panel("history")
    user:click("history", "Start")
    assert.matches("rock_2.obj is used by assets/fresh.scene", question())
    user:key("return")
    assert.is_nil(question())
    user:click("history", "Start")
    assert.same({ true, false }, { exists("assets/rock_2.obj"), exists("assets/rock.obj") })
    assert.is_false(document:modified())
  end)

  it("asks about a file that unsaved script text names, under the name it has now", function()
    editor.assets.edit("Make", function()
      editor.assets.create("assets/a/b.txt", "b")
      editor.assets.move("assets/a", "assets/c")
    end)
    editor.texts.open("assets/notes.lua").buffer:insert('local _ = "assets/c/b.txt" ')
    user:key("ctrl+z")
    assert.matches("c/b.txt is used by assets/notes.lua", question())
  end)

  it("asks about a file or a folder that has been worked on since", function()
    editor.assets.create_folder("assets/new")
    files.write(user.folder .. "/assets/new/art.xcf", "art")
    editor.assets.create("assets/door.lua", "return 1")
    local text = editor.texts.open("assets/door.lua")
    text.buffer:insert("-- An hour's work\n")
    for _, answer in ipairs({ "escape", "return" }) do
      user:key("ctrl+z")
      assert.matches("door.lua has been changed since", question())
      user:key(answer)
      text:save()
    end
    user:key("ctrl+z")
    assert.matches("assets/new has been changed since", question())
  end)

  it("asks before redoing the deletion of what has come into use", function()
    editor.assets.delete("assets/red.material")
    user:key("ctrl+z")
    files.write(user.folder .. "/assets/blue.material", '{"base": "assets/red.material"}')
    user:key("ctrl+y")
    assert.matches("used by assets/blue.material", question())
    assert.is_true(exists("assets/red.material"))
  end)

  it("can skip a step whose file has gone, to reach those before it", function()
    move(document.scene:find("Sun"), 7)
    editor.assets.move("assets/notes.lua", "assets/memo.lua")
    files.remove(user.folder .. "/assets/memo.lua")
    for _, answer in ipairs({ "escape", "return" }) do
      user:key("ctrl+z")
      assert.matches("^assets/memo.lua: .*Skip drops", question())
      user:key(answer)
    end
    user:key("ctrl+z")
    assert.is_false(document:modified())
  end)

  it("leaves a material's value that someone else has changed since", function()
    local path, theirs = user.folder .. "/assets/red.material", '{"values": {"metallic": 0.25}}'
    set_metallic(1)
    files.write(path, '{"values": {"metallic": 1, "roughness": 0.125}}')
    user:key("ctrl+z")
    local red = engine.asset("assets/red.material")
    assert.same({ 0, 0.125 }, { red.metallic, red.roughness })

    files.write(path, theirs)
    user:key("ctrl+y")
    assert.matches("red.material: metallic has been changed since", question())
    user:key("return")
    set_metallic(1)
    files.write(path, (theirs:gsub("25", "75")))
    user:key("ctrl+z")
    assert.matches("red.material: metallic has been changed since", question())
    assert.equal(0.75, red.metallic)
  end)

  it("gives a file back its very text, so that undoing its making need not ask", function()
    editor.assets.delete("assets/red.material")
    editor.assets.create("assets/red.material", '{"values":{}}')
    set_metallic(1)
    user:key("ctrl+z")
    assert.equal('{"values":{}}', files.read(user.folder .. "/assets/red.material"))
    user:key("ctrl+z")
    assert.is_false(exists("assets/red.material"))
  end)

  it("raises instead of asking, where there is no window", function()
    place(import())
    local panels = require("editor.shell.panels")
    local chrome = panels.chrome
    panels.chrome = nil
    local _, problem = pcall(editor.assets.history().undo, editor.assets.history())
    panels.chrome = chrome
    assert.matches("rock.obj is used by assets/main.scene, so 'Import rock.obj' cannot be", problem)
    assert.is_true(exists("assets/rock.obj"))
  end)

  it("leaves a made prefab that another document uses", function()
    document:make_prefab(document.scene:find("Sun"), "assets/sun.prefab")
    place("assets/sun.prefab", editor.new_scene("assets/fresh.scene"))
    editor.open("assets/main.scene")
    user:key("ctrl+z")
    assert.is_nil(document:instance_of(document.scene:find("Sun")))
    assert.is_true(exists("assets/sun.prefab"))
  end)

  it("takes a script's text from the menu while the Script panel is in use", function()
    move(document.scene:find("Sun"), 7)
    user:click("dock", "script")
    assert.equal("Undo Move", title("edit.undo"))
    editor.run("script.open", "assets/notes.lua")
    user:type(" ")
    user:click("menu_bar", "Edit")
    user:click("menu", "Undo Edit notes.lua")
    assert.equal("return 1\n", editor.texts.list()[1].buffer:text())
    assert.equal("Undo", title("edit.undo"))
    user:click("hierarchy", "Sun")
    assert.equal("Undo Move", title("edit.undo"))
  end)

  it("takes back an edit made from the menu bar while the Script panel is in use", function()
    user:click("hierarchy", "Sun")
    editor.run("script.open", "assets/notes.lua")
    user:type(" ")
    user:click("menu_bar", "Edit")
    user:click("menu", "Duplicate")
    assert.equal("Undo Duplicate Sun", title("edit.undo"))
    user:type(" ")
    assert.equal("Undo Edit notes.lua", title("edit.undo"))
  end)

  describe("in a plugin's panel", function()
    local ctx

    before_each(function()
      ctx = Context._new("counter", "plugins/counter/init.lua")
    end)
    after_each(function()
      ctx:_unload()
    end)

    it("takes the history that the panel names, until another panel is used", function()
      local count = 0
      local history = {
        undo = function()
          count = count - 1
          return true
        end,
        redo = error,
        step_names = function()
          return count > 0 and "Count" or nil
        end,
      }
      local function create()
        local function add()
          count = count + 1
        end
        return editor.ui.column({ editor.ui.button({ id = "count", text = "+", on_click = add }) })
      end
      ctx:panel({ id = "c", title = "C", beside = "inspector", create = create, history = history })
      move(document.scene:find("Sun"), 7)
      user:click("hierarchy", "Sun")
      user:click("dock", "c")
      for _ = 1, 3 do
        user:click("count")
      end
      user:key("ctrl+z")
      assert.equal(2, count)
      user:click("dock", "history")
      user:click("history", "Start")
      assert.equal(1, count)
      assert.is_true(document:modified())

      user:click("dock", "c")
      user:key("ctrl+d")
      user:key("ctrl+z")
      assert.same({ 1, "Undo Move" }, { count, title("edit.undo") })

      user:click("dock", "c")
      assert.equal("Undo Count", title("edit.undo"))
      user:click("hierarchy", "Sun")
      user:key("ctrl+z")
      assert.same({ 1, false }, { count, document:modified() })
    end)

    it("refuses what is not a history", function()
      assert.has_error(function()
        ctx:panel({ id = "c", title = "C", create = print, history = { undo = print } })
      end, "a panel's 'history' needs a method 'redo'")
    end)
  end)
end)
