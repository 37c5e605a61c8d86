local editor = require("editor")
local files = require("engine.files")
local support = require("spec.support.editor")

describe("the hierarchy, the asset list and the File menu", function()
  local user, document, scene

  before_each(function()
    user = support.open({ ["assets/things/notes.txt"] = "hello" })
    document, scene = user.document, user.document.scene
  end)
  after_each(support.close)

  local function answer(text)
    user:key("ctrl+a")
    user:type(text)
    user:key("return")
  end

  local function saved(path)
    return files.read(user.folder .. "/" .. path)
  end

  it("reparent by dragging, keep the world transform and refuse a cycle", function()
    local sun, camera = scene:find("Sun"), scene:find("Camera")
    local before = sun.transform.world_position
    user.drag("hierarchy", "Sun", "hierarchy", "Camera")
    assert.equal(camera, sun.parent)
    assert.near(0, before:distance(sun.transform.world_position), 1e-4)
    user.drag("hierarchy", "Camera", "hierarchy", "Sun")
    assert.is_nil(camera.parent)
  end)

  it("rename, duplicate, delete and undo", function()
    user:click("hierarchy", "Sun")
    user:key("f2")
    answer("Star")
    user:key("ctrl+d")
    assert.equal(3, #scene:objects())
    user:key("delete")
    assert.equal(2, #scene:objects())
    for _ = 1, 3 do
      user:key("ctrl+z")
    end
    assert.truthy(scene:find("Sun"))
    assert.is_false(document:modified())
  end)

  it("make a script that can be dropped on an object", function()
    user:click("assets.new")
    user:click("menu", "New Script…")
    answer("assets/door key")
    user.drag("assets", "door key.lua", "hierarchy", "Sun")
    assert.equal(1, scene:find("Sun"):get("DoorKey").speed)
  end)

  it("make a prefab of a dropped object, and place it again", function()
    user.drag("hierarchy", "Sun", "assets", "things")
    user.drag("assets", "sun.prefab", "hierarchy", "Camera")
    local placed = scene:find("Camera"):children()[1]
    assert.equal("assets/things/sun.prefab", select(2, document:instance_of(placed)))
  end)

  it("save an open scene where its file was moved to", function()
    user.drag("assets", "main.scene", "assets", "things")
    editor.run("create.cone")
    user:key("ctrl+s")
    assert.matches("Cone", saved("assets/things/main.scene"))
    assert.is_nil(saved("assets/main.scene"))
    assert.matches('"start_scene": "assets/things/main.scene"', saved("project.json"))
  end)

  it("ask before closing unsaved work", function()
    editor.run("create.cone")
    user:key("ctrl+w")
    user:click("dialog.Cancel")
    assert.equal(document, editor.active())
    user:key("ctrl+w")
    user:click("dialog.Save")
    assert.is_nil(editor.active())
    assert.matches("Cone", saved("assets/main.scene"))
  end)

  it("make a new scene, and refuse to overwrite one", function()
    local before = saved("assets/main.scene")
    user:key("ctrl+n")
    answer("assets/two.scene")
    assert.truthy(editor.active().scene:camera())
    user:key("ctrl+n")
    answer("assets/main.scene")
    assert.matches("^assets/main.scene: there is already", table.remove(user.problems))
    assert.equal(before, saved("assets/main.scene"))
  end)
end)
