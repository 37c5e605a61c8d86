local Sources = require("editor.document.merge.sources")
local conflicts = require("editor.document.merge.conflicts")
local documents = require("spec.support.documents")
local edits = require("spec.support.random_edits")
local engine = require("engine")
local json = require("engine.core.json")
local merge = require("editor.document.merge")
local prefabs = require("engine.scene.loader.prefabs")
local project = require("engine.runtime.project")
local settle = require("editor.document.merge.settle")

--- Each changes a part of an object that no other does.
local ASPECTS = {
  function(object, number)
    object.name = "N" .. number
  end,
  function(object, number)
    object.transform.position = engine.vec3(number, 0, 0)
  end,
  function(object)
    object.enabled = not object.enabled
  end,
  function(object, number)
    object.tags = number > 0 and { "t" .. number } or {}
  end,
  function(object, number)
    (object:get("PointLight") or {}).range = 10 + number
  end,
  function(object, number)
    (object:get("PointLight") or {}).intensity = 1 + number
  end,
  function(object, number)
    (object:get("Patrol") or {}).sight = { range = 5 + number }
  end,
}

local function grown(seed)
  local doc, random = edits.open(), engine.random(seed)
  for _ = 1, 30 do
    edits.step(doc, random, "Grow")
  end
  return doc, random, json.copy(doc._store.data)
end

--- The data as `change` leaves it, which is then undone.
local function data_after(doc, change)
  local transaction = doc:begin("Try")
  change()
  local data = json.copy(doc._store.data)
  transaction:cancel()
  return data
end

local function merged(base, yours, theirs)
  local from = { yours = "yours", theirs = "theirs" }
  return (merge(base, yours, theirs, { kind = "scene", from = from, root = project.root }))
end

local function assert_hierarchy(objects, path)
  local resolved
  require("spec.support.project").logged(function()
    resolved = prefabs.resolve(require("engine.scene.loader.entries").of(objects, path))
  end)
  -- A prefab that one side made went when that side was undone.
  for _, parent in pairs(resolved.strays) do
    assert.equal(0, resolved:slot_of(parent))
    assert.truthy(parent:find("/") and objects[parent:match("^[^/]*")])
  end
end

describe("merging", function()
  after_each(documents.close)

  for seed = 1, edits.SEEDS do
    it("gives the union of disjoint edits: seed " .. seed, function()
      local doc, random, base = grown(seed)
      local plans = { {}, {} }
      for _, object in ipairs(doc.scene:objects()) do
        for _, aspect in ipairs(ASPECTS) do
          local plan = plans[random:integer(1, 3)] or {}
          plan[#plan + 1] = { aspect, object, random:integer(0, 2) }
        end
      end
      local function after(...)
        local chosen = { ... }
        return data_after(doc, function()
          for _, plan in ipairs(chosen) do
            for _, edit in ipairs(plan) do
              edit[1](edit[2], edit[3])
            end
          end
        end)
      end

      local ours, theirs, union = after(plans[1]), after(plans[2]), after(plans[1], plans[2])
      assert.not_same(ours, theirs)
      assert.same(union, merged(base, ours, theirs))
      assert.same(union, merged(base, theirs, ours))
    end)

    it("of any edits loses no new object, and leaves a hierarchy: seed " .. seed, function()
      local doc, random, base = grown(seed)
      local function diverge()
        for _ = 1, 4 do
          edits.step(doc, random, "Diverge")
        end
      end
      for _ = 1, 10 do
        local ours, theirs = data_after(doc, diverge), data_after(doc, diverge)
        local data = merged(base, ours, theirs)
        local objects = data.objects
        for _, side in ipairs({ ours, theirs }) do
          for id in pairs(side.objects) do
            assert(objects[id] or base.objects[id] or id:find("/"), id)
          end
        end

        assert_hierarchy(objects, doc.path)

        local sources = Sources.new(project.root)
        for _, side in ipairs(conflicts.SIDES) do
          local settled = assert(settle.choose(data, conflicts.of(data), side, sources))
          assert_hierarchy(settled.objects, doc.path)
          for _, conflict in ipairs(conflicts.of(data)) do
            settled = settle.choose(data, { conflict }, side, sources)
            assert_hierarchy((settled or data).objects, doc.path)
          end
        end
      end
    end)
  end
end)
