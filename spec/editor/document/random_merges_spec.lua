local documents = require("spec.support.documents")
local edits = require("spec.support.random_edits")
local engine = require("engine")
local json = require("engine.json")
local merge = require("editor.document.merge")
local templates = require("engine.scene.templates")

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
      assert.same({ union, {} }, { merge.scenes(base, ours, theirs) })
      assert.same({ union, {} }, { merge.scenes(base, theirs, ours) })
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
        local objects = merge.scenes(base, ours, theirs).objects
        for _, side in ipairs({ ours, theirs }) do
          for id in pairs(side.objects) do
            assert(objects[id] or base.objects[id] or id:find("/"), id)
          end
        end

        -- Only the prefab knows what lies inside a part of an instance that was removed.
        local strays
        require("spec.support.project").logged(function()
          strays = templates.resolve(objects, doc.path).strays
        end)
        for _, parent in pairs(strays) do
          assert.matches("/", parent)
        end
      end
    end)
  end
end)
