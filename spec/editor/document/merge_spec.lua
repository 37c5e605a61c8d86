local json = require("engine.json")
local merge = require("editor.document.merge")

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

--- Merges two changes to BASE, and returns the objects and the conflicts' causes.
local function merged(change_ours, change_theirs)
  local ours, theirs = json.copy(BASE), json.copy(BASE)
  change_ours(ours)
  change_theirs(theirs)
  local data, conflicts = merge.scenes({ objects = BASE }, { objects = ours }, { objects = theirs })
  for index, conflict in ipairs(conflicts) do
    conflicts[index] = conflict.cause
  end
  return data.objects, conflicts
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

describe("merging scenes", function()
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
    ["the same change twice"] = { { desk = GONE }, { desk = GONE } },
  }) do
    it("joins " .. name, function()
      local union = json.copy(BASE)
      set(case[1])(union)
      set(case[2])(union)
      assert.same({ union, {} }, { merged(set(case[1]), set(case[2])) })
      assert.same({ union, {} }, { merged(set(case[2]), set(case[1])) })
    end)
  end

  it("names a field that both changed, keeps ours and merges the rest", function()
    local range = "lamp.components.light.fields.range"
    local objects, conflicts = merged(
      set({ [range] = 6, ["lamp.position"] = { 1, 2, 0 } }),
      set({ [range] = 7, ["lamp.position"] = { 0, 2, 1 }, ["desk.name"] = "Table" })
    )
    assert.same({
      "PointLight.range of 'Lamp' was changed on both sides: kept ours, 6, over theirs, 7",
      "position of 'Lamp' was changed on both sides: kept ours, [1, 2, 0], over theirs, [0, 2, 1]",
    }, conflicts)
    assert.same({ 6, "Table" }, { objects.lamp.components.light.fields.range, objects.desk.name })
  end)

  it("never pairs one asset's id with another's path", function()
    local oak = { id = "bb", path = "assets/oak.prefab" }
    local objects, conflicts =
      merged(set({ ["tree.prefab.path"] = "assets/moved.prefab" }), set({ ["tree.prefab"] = oak }))
    assert.same({ oak, {} }, { objects.tree.prefab, conflicts })
  end)

  for name, case in pairs({
    ["an object"] = { { desk = GONE }, { ["desk.order"] = 9 }, "^'Desk' was deleted" },
    ["a component"] = {
      { ["lamp.components"] = GONE },
      { ["lamp.components.light.enabled"] = false },
      "^PointLight of 'Lamp' was deleted",
    },
    ["a parent"] = { { desk = GONE }, { cup = { parent = "desk" } }, "^'Desk' .* inside it" },
    ["an instance"] = {
      { tree = GONE, ["tree/leaf"] = GONE, ["tree/root"] = GONE },
      { ["tree/leaf.name"] = "Bud" },
      "^'tree' .* inside it",
    },
    ["a part of an instance"] = {
      { ["tree/leaf"] = { removed = true } },
      { ["tree/leaf.enabled"] = false },
      "^leaf in 'tree' was deleted",
    },
  }) do
    it(("keeps %s that one side deleted and the other works on"):format(name), function()
      local kept = json.copy(BASE)
      set(case[2])(kept)
      for side, sides in pairs({ ours = { 1, 2 }, theirs = { 2, 1 } }) do
        local objects, conflicts = merged(set(case[sides[1]]), set(case[sides[2]]))
        assert.same({ kept, 1 }, { objects, #conflicts })
        assert.matches(case[3], conflicts[1])
        assert.matches("deleted in " .. side, conflicts[1])
      end
    end)
  end

  it("brings back the ancestors of what it keeps", function()
    local objects, conflicts =
      merged(set({ room = GONE, lamp = GONE }), set({ ["lamp.order"] = 3 }))
    assert.same({ "Room", "room", 2 }, { objects.room.name, objects.lamp.parent, #conflicts })
  end)

  it("breaks a parent cycle, even one through an instance", function()
    local objects, conflicts = merged(
      set({ ["room.parent"] = "tree/leaf" }),
      set({ ["tree.parent"] = "lamp", ["tree.position"] = { 0, -2, 0 } })
    )
    assert.same({ BASE.tree, "tree/leaf", 1 }, { objects.tree, objects.room.parent, #conflicts })
    assert.matches("^'tree' is under 'Lamp' in theirs.*parent cycle", conflicts[1])
  end)
end)
