local editor = require("editor")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local support = require("spec.support.editor")
local tasks = require("editor.core.tasks")
local uv = require("luv")

local USES_WOOD = [[
local engine = require("engine")

return engine.asset("assets/things/wood.material")
]]

describe("the explorer", function()
  local user, trash

  before_each(function()
    user = support.open({
      ["assets/things/wood.material"] = "{}",
      ["assets/things/deep/Rock10.txt"] = "ten",
      ["assets/things/deep/rock2.txt"] = "two",
      ["assets/things/deep/source.xcf"] = "no asset",
      ["assets/notes.txt"] = "hello",
      ["assets/uses wood.lua"] = USES_WOOD,
    })
    trash = os.getenv("XDG_DATA_HOME") .. "/Trash"
  end)
  after_each(function()
    files.remove(trash)
    support.close()
  end)

  local function saved(path)
    return files.read(user.folder .. "/" .. path)
  end

  local function shown()
    local names = {}
    for index, path in ipairs(user.find("assets").props.items) do
      names[index] = files.name(path)
    end
    return table.concat(names, ", ")
  end

  local function answer(text)
    user:key("ctrl+a")
    user:type(text)
    user:key("return")
  end

  local function from_menu(name, item)
    user:click("assets", name, { button = "right" })
    user:click("menu", item)
  end

  local function step()
    return (editor.history():step_names())
  end

  local function put_wood_on_a_cube()
    editor.run("create.cube")
    user.document:edit("Paint", function(scene)
      scene:find("Cube"):get("MeshRenderer").material = "assets/things/wood.material"
    end)
    return user.document.scene:find("Cube"):get("MeshRenderer")
  end

  it("moves about by double click, tree, breadcrumb, up and Backspace", function()
    assert.equal("things, main.scene, notes.txt, uses wood.lua", shown())
    user:double_click("assets", "things")
    user:double_click("assets", "deep")
    assert.equal("rock2.txt, Rock10.txt, source.xcf", shown())
    assert.same({ "assets/things/deep" }, user.find("assets.folders").props.selection)
    user:key("backspace")
    assert.equal("deep, wood.material", shown())
    user:click("assets.up")
    assert.matches("^things, ", shown())
    user:click("assets.folders", "deep")
    user:click("assets.crumb.assets/things")
    assert.equal("deep, wood.material", shown())
  end)

  it("searches every folder by name and by kind", function()
    user.enter("assets.search", "ROCK")
    assert.equal("rock2.txt, Rock10.txt", shown())
    user.enter("assets.search", "wood script")
    assert.equal("uses wood.lua", shown())
    user:click("assets.folders", "things")
    assert.equal("deep, wood.material", shown())
  end)

  it("shows a list or icons, sized by the slider", function()
    local function row_of(name)
      return (select(2, user.root:locate("assets", name)))
    end
    assert.equal(row_of("things"), row_of("notes.txt"))
    user:click("assets.view")
    assert.equal(row_of("things") + 48, row_of("notes.txt"))
    user:grab("assets.size")
    user:move(user.x + 200, user.y)
    user:release()
    assert.equal(128, user.find("assets").props.size)
    assert.equal(row_of("things"), row_of("main.scene"))
  end)

  it("notices a folder made outside", function()
    files.make_folders(user.folder .. "/assets/bare")
    editor.assets.refresh()
    editor.window():refresh()
    assert.matches("^bare, things", shown())
  end)

  it("leaves selected objects in the inspector on the way through folders", function()
    user:click("hierarchy", "Sun")
    user:double_click("assets", "things")
    assert.truthy(user.find("Transform"))
    user:click("assets", "wood.material")
    assert.equal("wood.material", user.find("asset.name").props.text)
    user:click("hierarchy", "Sun")
    user:key("delete")
    assert.is_nil(user.document.scene:find("Sun"))
    assert.truthy(saved("assets/things/wood.material"))
  end)

  it("makes folders, scripts, shaders and scenes where it is, and undoes each", function()
    for _, new in ipairs({ "Folder…", "Script…", "Shader…", "Scene…" }) do
      user:click("assets.new")
      user:click("menu", "New " .. new)
      answer("fresh")
      if new == "Folder…" then
        user:double_click("assets", "fresh")
      end
    end
    assert.equal("fresh.glsl, fresh.lua, fresh.scene", shown())
    assert.matches('behaviour("Fresh"', saved("assets/fresh/fresh.lua"), 1, true)
    assert.matches("Camera", saved("assets/fresh/fresh.scene"))
    assert.equal("Create fresh.scene", step())

    for _ = 1, 4 do
      user:key("ctrl+z")
    end
    assert.is_nil(files.kind(user.folder .. "/assets/fresh"))
    assert.equal(user.document, editor.active())
    for _ = 1, 4 do
      user:key("ctrl+shift+z")
    end
    assert.matches("Camera", saved("assets/fresh/fresh.scene"))
  end)

  it("renames, keeping the extension and the references, and warns of scripts", function()
    local renderer = put_wood_on_a_cube()
    user:double_click("assets", "things")
    user:click("assets", "wood.material")
    user:key("f2")
    answer("oak")
    assert.equal("assets/things/oak.material", renderer.material.path)
    assert.equal("oak.material", user.find("asset.name").props.text)
    assert.matches("uses wood.lua:3 still uses", user.find("toast.text").props.text, 1, true)
    assert.equal("Rename wood.material", step())
    user:key("ctrl+z")
    assert.equal("deep, wood.material", shown())
  end)

  it("refuses a name that is taken, hidden or a path", function()
    user.enter("assets.search", "rock")
    local causes = { Rock10 = "already", ["../out"] = "slash", [".a.txt"] = "goes under" }
    for name, cause in pairs(causes) do
      from_menu("rock2.txt", "Rename")
      answer(name)
      assert.matches(cause, table.remove(user.problems))
    end
    assert.equal("two", saved("assets/things/deep/rock2.txt"))
    assert.equal("ten", saved("assets/things/deep/Rock10.txt"))
  end)

  it("stays in a folder that is renamed in the tree", function()
    user:click("assets.folders", "things")
    user:key("f2")
    answer("props.old")
    assert.equal("deep, wood.material", shown())
    assert.truthy(user.find("assets.crumb.assets/props.old"))
  end)

  it("moves several files by dragging, as one step", function()
    user:double_click("assets", "things")
    user:double_click("assets", "deep")
    user:click("assets", "rock2.txt")
    user:click("assets", "source.xcf", { ctrl = true })
    user.drag("assets", "rock2.txt", "assets.crumb.assets")
    assert.equal("Rock10.txt", shown())
    assert.equal("no asset", saved("assets/source.xcf"))
    assert.equal("Move 2 items", step())
    user:key("ctrl+z")
    assert.equal("rock2.txt, Rock10.txt, source.xcf", shown())
  end)

  it("moves none of several files if one is in the way", function()
    files.write(user.folder .. "/assets/things/uses wood.lua", "return 1")
    user:click("assets", "notes.txt")
    user:click("assets", "uses wood.lua", { shift = true })
    user.drag("assets", "notes.txt", "assets.folders", "things")
    assert.matches("already something", table.remove(user.problems))
    assert.equal("hello", saved("assets/notes.txt"))
    assert.equal("return 1", saved("assets/things/uses wood.lua"))
  end)

  it("refuses a folder dragged into itself", function()
    user:double_click("assets", "things")
    user:grab("assets.folders", "things")
    user:move("assets", "deep")
    assert.equal("refuse", editor.window():cursor())
    user:release()
    assert.equal("deep, wood.material", shown())
  end)

  it("duplicates with a new id, and gives a script's behaviour a new name", function()
    editor.assets.create("assets/door.lua", 'return require("engine").behaviour("Door", {})')
    user:click("assets", "door.lua")
    user:key("ctrl+d")
    user:key("ctrl+d")
    assert.matches('"Door2"', saved("assets/door_2.lua"))
    assert.matches('"Door3"', saved("assets/door_3.lua"))
    assert.are_not.equal(editor.assets.id("assets/door.lua"), editor.assets.id("assets/door_2.lua"))
    user:key("ctrl+z")
    assert.is_nil(saved("assets/door_3.lua"))
  end)

  it("deletes to the desktop's trash, and brings back with the same id", function()
    local id = editor.assets.id("assets/uses wood.lua")
    user:click("assets", "uses wood.lua")
    user:key("delete")
    assert.equal("things, main.scene, notes.txt", shown())
    assert.equal(USES_WOOD, files.read(trash .. "/files/uses wood.lua"))
    local info = files.read(trash .. "/info/uses wood.lua.trashinfo")
    assert.matches("^%[Trash Info%]\nPath=/.*/assets/uses%%20wood.lua\nDeletionDate=%d+%-", info)

    user:key("ctrl+z")
    assert.equal(id, editor.assets.id("assets/uses wood.lua"))
    assert.same({}, files.walk(trash))
  end)

  it("says so when the trash has been emptied, and never overwrites on undo", function()
    user:click("assets", "notes.txt")
    user:key("delete")
    files.write(user.folder .. "/assets/notes.txt", "newer")
    user:key("ctrl+z")
    assert.matches("already something", user.find("dialog").children[2].props.text)
    user:key("escape")
    assert.equal("newer", saved("assets/notes.txt"))
    files.remove(trash)
    user:key("ctrl+z")
    assert.matches("no longer in the trash", user.find("dialog").children[2].props.text)
  end)

  it("warns of what uses a folder's files, unsaved scenes included", function()
    local renderer = put_wood_on_a_cube()
    from_menu("things", "Move to Trash")
    assert.truthy(user.root:locate("assets.users", "main.scene"))
    assert.truthy(user.root:locate("assets.users", "uses wood.lua:3"))
    user:click("dialog.Cancel")
    assert.truthy(saved("assets/things/wood.material"))

    from_menu("things", "Move to Trash")
    user:click("dialog.Move to Trash")
    assert.matches("wood.material: there is no such file", table.remove(user.problems))
    user:key("ctrl+z")
    assert.is_nil(renderer.material.error)
  end)

  it("keeps a deleted scene open, and its name taken, while it has unsaved changes", function()
    editor.run("create.cone")
    from_menu("main.scene", "Move to Trash")
    user:click("dialog.Move to Trash")
    assert.equal(user.document, editor.active())
    assert.equal("assets/main_2.scene", editor.assets.free_path("assets/main.scene"))
    user:key("ctrl+s")
    assert.matches("Cone", saved("assets/main.scene"))
  end)

  it("finds references by id, whatever the stored path says", function()
    put_wood_on_a_cube()
    user.document:save()
    editor.assets.move("assets/things/wood.material", "assets/oak.material")
    editor.assets.create("assets/things/wood.material", "{}")
    assert.equal("assets/main.scene", editor.assets.references({ "assets/oak.material" })[1].path)
    assert.equal(1, #editor.assets.references({ "assets/things/wood.material" }))
    assert.equal("project.json", editor.assets.references({ "assets/main.scene" })[1].path)
  end)

  it("opens a reference in the user's editor at its line, with no shell", function()
    local tools = folders.folder({ ["my editor"] = '#!/bin/sh\nprintf "%s|" "$@" >"$0.log"\n' })
    uv.fs_chmod(tools .. "/my editor", tonumber("700", 8))
    editor.settings.set("files.text_editor", ('"%s/my editor" $HOME {file}:{line}'):format(tools))
    user:double_click("assets", "things")
    from_menu("wood.material", "Find References")
    user:click("pick.list", "uses wood.lua:3")
    for _ = 1, 500 do
      uv.sleep((files.read(tools .. "/my editor.log") or "") == "" and 10 or 0)
    end
    local expected = ("$HOME|%s/assets/uses wood.lua:3|"):format(editor.project().root)
    assert.equal(expected, files.read(tools .. "/my editor.log"))

    editor.settings.set("files.text_editor", tools .. "/absent")
    user:click("assets.up")
    user:double_click("assets", "notes.txt")
    assert.matches("absent cannot be started", table.remove(user.problems))
  end)

  it("counts a model as a user of the files that it reads", function()
    files.write(user.folder .. "/assets/things/paint.mtl", "newmtl Red\nKd 1 0 0\n")
    editor.assets.create(
      "assets/flag.obj",
      "mtllib things/paint.mtl\nusemtl Red\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
    )
    user:double_click("assets", "flag.obj")
    user:double_click("assets", "things")
    from_menu("paint.mtl", "Move to Trash")
    assert.truthy(user.root:locate("assets.users", "flag.obj"))
  end)

  describe("takes files from the desktop", function()
    local desktop

    before_each(function()
      desktop = folders.folder({ ["notes.txt"] = "other", ["pack/a/b.txt"] = "b" })
    end)

    local function drop(on, ...)
      user:move("assets", on)
      for _, path in ipairs({ ... }) do
        editor.window():dispatch({ type = "drop_file", x = user.x, y = user.y, text = path })
      end
      repeat
        user.turn()
      until not tasks.running[1]
    end

    it("under free names, as one step", function()
      drop("main.scene", desktop .. "/notes.txt", desktop .. "/pack")
      assert.equal("hello", saved("assets/notes.txt"))
      assert.equal("other", saved("assets/notes_2.txt"))
      assert.equal("b", saved("assets/pack/a/b.txt"))
      assert.equal("Import 2 items", step())
      user:key("ctrl+z")
      assert.equal("things, main.scene, notes.txt, uses wood.lua", shown())
      assert.equal("b", files.read(desktop .. "/pack/a/b.txt"))
    end)

    it("into the folder under the pointer", function()
      drop("things", desktop .. "/notes.txt")
      assert.equal("other", saved("assets/things/notes.txt"))
    end)

    it("or none, if one cannot be copied", function()
      drop("things", desktop .. "/pack", user.folder)
      assert.matches("cannot go inside itself", table.remove(user.problems))
      assert.is_nil(saved("assets/things/pack/a/b.txt"))
      assert.not_matches("incoming", table.concat(files.list(user.folder .. "/.lluna/cache")))
    end)
  end)
end)
