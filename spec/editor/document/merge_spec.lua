local Sources = require("editor.document.merge.sources")
local conflicts = require("editor.document.merge.conflicts")
local folders = require("spec.support.project")
local json = require("engine.core.json")
local merge = require("editor.document.merge")
local settle = require("editor.document.merge.settle")
local wording = require("editor.document.merge.wording")

require("engine")

local BASE = {
  room = { name = "Room", order = 1 },
  lamp = {
    name = "Lamp",
    parent = "room",
    position = { 0, 2, 0 },
    components = { light = { type = "PointLight", fields = { range = 5 } } },
  },
  desk = { name = "Desk", order = 2 },
  tree = { prefab = { id = "aa", path = "assets/tree.prefab" }, order = 3 },
  ["tree/leaf"] = { scale = { 2, 2, 2 } },
  ["tree/root"] = { enabled = false },
}

local TREE = {
  top = { name = "Tree", components = { body = { type = "RigidBody", enabled = false } } },
  leaf = { name = "Leaf", parent = "top", components = { body = { type = "RigidBody" } } },
  vein = { name = "Vein", parent = "leaf" },
  root = { name = "Root", parent = "top" },
}

local root

--- Merges whole files, and returns the result as it would be read back, and the new messages.
local function merge_data(base, yours, theirs, kind)
  local options = { kind = kind or "scene", from = { yours = "Y", theirs = "T" }, root = root }
  local data, found, scene = merge(base, yours, theirs, options)
  local messages = {}
  for index, conflict in ipairs(found) do
    messages[index] = wording.message(conflict, scene):gsub("^conflict: ", "")
  end
  return json.decode(json.encode(data), ""), messages
end

--- BASE as a file, after some changes.
local function changed(...)
  local objects = json.copy(BASE)
  for _, change in ipairs({ ... }) do
    change(objects)
  end
  return { objects = objects }
end

--- Merges two changes to BASE, and returns the objects, the messages and the whole file.
local function merged(change_yours, change_theirs)
  local data, messages = merge_data(changed(), changed(change_yours), changed(change_theirs))
  return data.objects, messages, data
end

--- A file with all its conflicts settled one way.
local function settled(data, choice)
  return assert(settle.choose(data, conflicts.of(data), choice, data.objects and Sources.new(root)))
end

--- A change that sets each dotted path, or with `json.null` removes it.
local function set(changes)
  return function(objects)
    for path, value in pairs(changes) do
      local holder, key = { top = objects }, "top"
      for part in path:gmatch("[^.]+") do
        holder[key] = holder[key] or {}
        holder, key = holder[key], part
      end
      if value == json.null then
        holder[key] = nil
      else
        holder[key] = json.copy(value)
      end
    end
  end
end

local GONE = json.null
local RANGE = "lamp.components.light.fields.range"

describe("merging", function()
  before_each(function()
    root = folders.folder({ ["assets/tree.prefab"] = json.encode({ objects = TREE }) })
  end)
  after_each(folders.clean)

  for name, case in pairs({
    ["two fields of one object"] = { { ["lamp.name"] = "Bulb" }, { ["lamp.enabled"] = false } },
    ["objects added in one place"] = { { a = { order = 4 } }, { b = { order = 4 } } },
    ["the first components of an object"] = {
      { ["desk.components.a.type"] = "Camera" },
      { ["desk.components.b.type"] = "RigidBody" },
    },
    ["the last field reset and another set"] = {
      { ["lamp.components.light.fields"] = GONE },
      { ["lamp.components.light.fields.intensity"] = 2 },
    },
    ["the last override reverted and another made"] = {
      { ["tree/leaf"] = GONE },
      { ["tree/leaf.name"] = "Bud" },
    },
    ["a deletion and an edit elsewhere"] = { { lamp = GONE }, { ["desk.name"] = "Table" } },
    ["two colliders on one object"] = {
      { ["desk.components.a.type"] = "BoxCollider" },
      { ["desk.components.b.type"] = "BoxCollider" },
    },
    ["a body and a disabled one"] = {
      { ["desk.components.a.type"] = "RigidBody" },
      { ["desk.components.b"] = { type = "CharacterController", enabled = false } },
    },
    ["the same change twice"] = { { desk = GONE }, { desk = GONE } },
  }) do
    it("joins " .. name, function()
      local union = json.copy(BASE)
      set(case[1])(union)
      set(case[2])(union)
      local expected = { union, {}, { objects = union } }
      assert.same(expected, { merged(set(case[1]), set(case[2])) })
      assert.same(expected, { merged(set(case[2]), set(case[1])) })
    end)
  end

  it("shows your value of a field that both changed, and merges the rest", function()
    local objects, messages = merged(
      set({ [RANGE] = 6, ["lamp.position"] = { 1, 2, 0 } }),
      set({ [RANGE] = 7, ["lamp.position"] = { 0, 2, 1 }, ["desk.name"] = "Table" })
    )
    assert.same({
      "PointLight.range of 'Lamp' was changed on both sides: 6 in Y, but 7 in T",
      "position of 'Lamp' was changed on both sides: [1, 2, 0] in Y, but [0, 2, 1] in T",
    }, messages)
    assert.same({ 6, "Table" }, { objects.lamp.components.light.fields.range, objects.desk.name })
  end)

  it("deletes an instance from which the other side has only removed a part", function()
    local deletion = set({ tree = GONE, ["tree/leaf"] = GONE, ["tree/root"] = GONE })
    local _, _, data = merged(deletion, set({ ["tree/vein"] = { removed = true } }))
    assert.same(changed(deletion), data)
  end)

  it("never pairs one asset's id with another's path", function()
    local oak = { id = "bb", path = "assets/oak.prefab" }
    local objects, messages =
      merged(set({ ["tree.prefab.path"] = "assets/moved.prefab" }), set({ ["tree.prefab"] = oak }))
    assert.same({ oak, {} }, { objects.tree.prefab, messages })
  end)

  -- Each is your change, theirs, and the message. Choosing a side must give just what it had.
  for name, case in pairs({
    ["a field and its default"] = {
      { [RANGE] = 6 },
      { ["lamp.components.light.fields"] = GONE },
      "PointLight.range of 'Lamp' was changed on both sides: 6 in Y, but not set in T",
    },
    ["two rotations"] = {
      { ["desk.rotation"] = { 0, 0.7071068, 0, 0.7071068 } },
      { ["desk.rotation"] = { 0.258819, 0, 0, 0.9659258 } },
      "rotation of 'Desk' was changed on both sides: [0°, 90°, 0°] in Y, but [30°, 0°, 0°] in T",
    },
    ["two references"] = {
      { ["lamp.components.light.fields.at"] = { ["$object"] = "desk" } },
      { ["lamp.components.light.fields.at"] = { ["$object"] = "tree/vein" } },
      "PointLight.at of 'Lamp' was changed on both sides: 'Desk' in Y, but 'Vein' in 'Tree' in T",
    },
    ["an override and its revert"] = {
      { ["tree/leaf.scale"] = { 3, 3, 3 } },
      { ["tree/leaf"] = GONE },
      "scale of 'Leaf' in 'Tree' was changed on both sides: [3, 3, 3] in Y, but not set in T",
    },
    ["two overrides of an inherited field"] = {
      { ["tree/leaf.components.body.fields.mass"] = 2 },
      { ["tree/leaf.components.body.fields.mass"] = 3 },
      "RigidBody.mass of 'Leaf' in 'Tree' was changed on both sides: 2 in Y, but 3 in T",
    },
    ["a deleted object"] = {
      { desk = GONE },
      { ["desk.name"] = "Table" },
      "'Table' was both deleted and changed: deleted in Y, but changed (name) in T",
    },
    ["a deleted component"] = {
      { ["lamp.components"] = GONE },
      { [RANGE] = 9 },
      "PointLight of 'Lamp' was both deleted and changed: deleted in Y, but changed (range) in T",
    },
    ["a deleted parent of something new"] = {
      { room = GONE, lamp = GONE },
      { cup = { name = "Cup", parent = "room" } },
      "'Room' was both deleted and changed: deleted in Y, but changed ('Cup') in T",
    },
    ["a deleted parent of something changed"] = {
      { room = GONE, lamp = GONE },
      { [RANGE] = 9 },
      "'Room' was both deleted and changed: deleted in Y, but changed ('Lamp') in T",
    },
    ["a deleted parent of something moved into it"] = {
      { room = GONE, lamp = GONE },
      { ["desk.parent"] = "lamp", ["desk.position"] = { 0, -2, 0 } },
      "'Room' was both deleted and changed: deleted in Y, but changed ('Desk') in T",
    },
    ["a deleted instance"] = {
      { tree = GONE, ["tree/leaf"] = GONE, ["tree/root"] = GONE },
      { ["tree/leaf.scale"] = { 3, 3, 3 } },
      "'Tree' was both deleted and changed: deleted in Y, but changed ('Leaf' in 'Tree') in T",
    },
    ["a removed part of an instance"] = {
      { ["tree/leaf"] = { removed = true } },
      { ["tree/leaf.enabled"] = false },
      "'Leaf' in 'Tree' was both deleted and changed: deleted in Y, but changed (enabled) in T",
    },
    ["a removed part with work deep inside it"] = {
      { ["tree/leaf"] = { removed = true } },
      { bug = { name = "Bug", parent = "tree/vein" } },
      "'Leaf' in 'Tree' was both deleted and changed: deleted in Y, but changed ('Bug') in T",
    },
    ["a move to another parent and one within the old"] = {
      { ["lamp.parent"] = "desk", ["lamp.position"] = { 5, 0, 0 }, ["lamp.order"] = 4 },
      { ["lamp.position"] = { 0, 3, 0 } },
      "parent of 'Lamp' differs, as it was moved on both sides: "
        .. "under 'Desk' at [5, 0, 0] in Y, but under 'Room' at [0, 3, 0] in T",
    },
    ["a parent cycle through an instance"] = {
      { ["room.parent"] = "tree/leaf" },
      { ["tree.parent"] = "lamp", ["tree.position"] = { 0, -2, 0 } },
      "parent of 'Tree' would make a parent cycle with the other side's moves: "
        .. "at the top level in Y, but under 'Lamp' at [0, -2, 0] in T",
    },
    ["two bodies"] = {
      { ["desk.components.a.type"] = "RigidBody" },
      { ["desk.components.b.type"] = "CharacterController" },
      "'Desk' has two bodies: RigidBody in Y, but CharacterController in T",
    },
    ["two bodies, of which one is inherited"] = {
      { ["tree.components.body.enabled"] = true },
      { ["tree.components.b.type"] = "CharacterController" },
      "'Tree' has two bodies: RigidBody in Y, but CharacterController in T",
      inexact = true,
    },
    ["two controls of the UI"] = {
      { ["desk.components.a.type"] = "UIButton" },
      { ["desk.components.b.type"] = "UISlider" },
      "'Desk' has two controls: UIButton in Y, but UISlider in T",
    },
  }) do
    it("keeps both sides of " .. name, function()
      local yours, theirs = changed(set(case[1])), changed(set(case[2]))
      local data, messages = merge_data(changed(), yours, theirs)
      local mirrored, mirrored_messages = merge_data(changed(), theirs, yours)
      assert.same({ { case[3] }, 1 }, { messages, #mirrored_messages })
      assert.same({ yours, yours }, { settled(data, "yours"), settled(mirrored, "theirs") })
      if case.inexact then
        theirs.objects.tree.components.body = { enabled = false }
      end
      assert.same({ theirs, theirs }, { settled(data, "theirs"), settled(mirrored, "yours") })
    end)
  end

  it("refuses a side that later edits have made impossible", function()
    local _, _, data = merged(set({ [RANGE] = 6 }), set({ [RANGE] = 7 }))
    data.objects.lamp.components = nil
    local _, problem = settle.choose(data, conflicts.of(data), "theirs", Sources.new(root))
    assert.matches("deleted since", problem)
    assert.same({ objects = data.objects }, settled(data, "current"))

    _, _, data = merged(set({ ["desk.parent"] = "room" }), set({ ["desk.parent"] = "tree" }))
    data.objects.tree.parent = "desk"
    _, problem = settle.choose(data, conflicts.of(data), "theirs", Sources.new(root))
    assert.matches("inside itself", problem)
  end)

  describe("files with no base", function()
    it("keeps two scenes together, until one is chosen", function()
      local yours = { objects = { a = { name = "A" }, both = { enabled = false } } }
      local theirs = { objects = { b = {}, c = { parent = "b" }, both = {} } }
      local data, messages = merge_data(nil, yours, theirs)
      assert.same({
        "the file was made separately on each side: 'A' in Y, but 'b', 'c' in T",
        "enabled of 'both' differs between the sides: false in Y, but not set in T",
      }, messages)
      assert.truthy(data.objects.a and data.objects.c)
      assert.same({ yours, theirs }, { settled(data, "yours"), settled(data, "theirs") })
    end)

    it("leaves a prefab one top object", function()
      local yours, theirs = { objects = { a = {} } }, { objects = { b = {}, c = { parent = "b" } } }
      for _, base in ipairs({ false, { objects = { old = {} } } }) do
        local data = merge_data(base or nil, yours, theirs, "prefab")
        assert.same(yours.objects, data.objects)
        assert.same({ yours, theirs }, { settled(data, "yours"), settled(data, "theirs") })
      end
    end)

    it("does not blend two materials", function()
      local yours, theirs = { values = { metallic = 1 } }, { values = { unlit = true } }
      local data, messages = merge_data(nil, yours, theirs, "material")
      assert.equal("metallic differs between the sides: 1 in Y, but not set in T", messages[1])
      assert.same({ yours, theirs }, { settled(data, "yours"), settled(data, "theirs") })
    end)
  end)

  describe("a file with a conflict in it", function()
    local function range(value)
      return set({ [RANGE] = value })
    end
    local function ranges(data)
      local list = {}
      for index, conflict in ipairs(conflicts.of(data)) do
        list[index] = wording.side(conflict, "yours") .. "/" .. wording.side(conflict, "theirs")
      end
      return table.concat(list, " ")
    end
    local rename, data = set({ ["desk.name"] = "Table" }), nil
    before_each(function()
      data = select(3, merged(range(6), range(7)))
    end)

    it("keeps it through an unrelated change", function()
      local again, messages = merge_data(changed(range(6)), changed(range(6), rename), data)
      assert.same({ "6/7", {}, "Table" }, { ranges(again), messages, again.objects.desk.name })
    end)

    it("follows a side that changes its value again", function()
      assert.equal("8/7", ranges(merge_data(changed(range(6)), changed(range(8)), data)))
      assert.equal("6/9", ranges(merge_data(changed(range(7)), data, changed(range(9)))))
    end)

    it("drops it when the sides come to agree", function()
      assert.same(changed(range(7)), (merge_data(changed(range(6)), changed(range(7)), data)))
    end)

    it("keeps every value when a third is merged", function()
      assert.equal("6/9 6/7", ranges(merge_data(changed(), data, changed(range(9)))))
    end)

    it("keeps the other side's change when yours goes on to delete the object", function()
      local again, messages = merge_data(changed(range(6)), changed(set({ lamp = GONE })), data)
      assert.matches("^'Lamp' was both deleted and changed", messages[1])
      assert.same(changed(range(7)), settled(again, "theirs"))
      assert.same(changed(set({ lamp = GONE })), settled(again, "yours"))
    end)

    it("is settled by either side of a later merge", function()
      local other = json.copy(data)
      rename(other.objects)
      assert.same(changed(range(7), rename), (merge_data(data, other, settled(data, "theirs"))))
    end)

    it("conflicts again if two people settle it differently", function()
      local again = merge_data(data, settled(data, "yours"), settled(data, "theirs"))
      assert.equal("6/7", ranges(again))
    end)
  end)
end)
