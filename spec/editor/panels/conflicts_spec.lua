local editor = require("editor")
local files = require("engine.core.files")
local json = require("engine.core.json")
local merge = require("editor.document.merge")
local support = require("spec.support.editor")

local SCENE, MATERIAL = "assets/main.scene", "assets/brick.material"

--- What a merge leaves of a file that `version` makes from the numbers 1, 2 (yours) and 3.
local function conflicted(kind, version)
  local options = { kind = kind, from = { yours = "your commit", theirs = "upstream" } }
  return json.encode((merge(version(1), version(2), version(3), options)))
end

local function scene(number)
  local lamp = { name = "Lamp", position = { number, 0, 0 }, scale = { 1, number, 1 } }
  return { objects = { lamp = lamp } }
end

local function material(number)
  return { values = { emissive_intensity = number } }
end

describe("the Conflicts panel", function()
  after_each(support.close)

  local function open(options)
    return support.open({ [MATERIAL] = conflicted("material", material) }, function(folder)
      assert(files.write(folder .. "/" .. SCENE, conflicted("scene", scene)))
    end, options)
  end

  local function stored(user, path)
    return json.decode(files.read(user.folder .. "/" .. path), path)
  end

  it("appears only when a merge leaves a conflict", function()
    local user = support.open()
    assert.is_nil(user.find("conflicts.show") or user.find("conflicts.none"))
    assert(files.write(user.folder .. "/" .. SCENE, conflicted("scene", scene)))
    editor.assets.refresh()
    user.turn()
    assert.equal("2 conflicts", user.find("conflicts.show").props.text)
    assert.equal("Position of 'Lamp'", user.find("conflicts.1").props.text)
    assert.equal("[3, 0, 0]", user.find("conflicts.1.theirs.value").props.text)
  end)

  it("saves the side that is chosen, and Ctrl+Z brings the conflict back", function()
    local user = open()
    user:click("conflicts.2.theirs")
    user:click("conflicts.1.theirs")
    assert.same({ 3, 0, 0 }, stored(user, SCENE).objects.lamp.position)
    assert.same({ emissive_intensity = 3 }, stored(user, MATERIAL).values)
    assert.equal("1 conflict", user.find("conflicts.show").props.text)

    user:key("ctrl+z")
    user:key("ctrl+z")
    assert.equal(2, user.document.scene:find("Lamp").transform.position.x)
    assert.equal(2, stored(user, MATERIAL).values.emissive_intensity)
    assert.equal("3 conflicts", user.find("conflicts.show").props.text)
  end)

  it("saves a second choice in place of one that was undone, but no other change", function()
    local user = open()
    user:click("conflicts.2.theirs")
    user:click("conflicts.2.theirs")
    user:key("ctrl+z")
    user:key("ctrl+z")
    user:click("conflicts.2.yours")
    assert.same({ 2, 0, 0 }, stored(user, SCENE).objects.lamp.position)
    assert.equal(1, #stored(user, SCENE).merge_conflicts)

    user.document:edit("Add", function(edited)
      edited:create("Extra")
    end)
    user.document:save()
    user:key("ctrl+z")
    user:click("conflicts.2.yours")
    assert.is_true(user.document:modified())
  end)

  it("has room for each value and button in the smallest window", function()
    local user = open({ width = 640, height = 360 })
    local panel = user.find("conflicts").rect
    assert.is_true(panel.width < 200)
    for _, id in ipairs({ "1.yours.value", "1.theirs.value", "assets/main.scene.yours" }) do
      assert.is_true(user.find("conflicts." .. id).rect.width > 64, id)
    end
  end)

  it("settles a whole file one way", function()
    local user = open()
    user:click("conflicts.assets/main.scene.yours")
    user:click("conflicts.1.yours")
    assert.same(scene(2).objects, stored(user, SCENE).objects)
    assert.is_nil(stored(user, SCENE).merge_conflicts)
    assert.truthy(user.find("conflicts.none"))
  end)

  it("selects what a conflict is about, and takes a third value", function()
    local user = open()
    user:click("conflicts.1.reveal")
    assert.equal(MATERIAL, editor.inspected().path)
    user:click("conflicts.2.reveal")
    local lamp = user.document.selection:primary()
    assert.is_nil(user.find("conflicts.2.current"))
    user.document:edit("Move", function()
      lamp.transform.position = require("engine").vec3(9, 0, 0)
    end)
    user:click("conflicts.2.current")
    assert.same({ 9, 2 }, { lamp.transform.position.x, #editor.conflicts.list() })
  end)
end)
