local Document = require("editor.document")
local documents = require("spec.support.documents")
local engine = require("engine")
local file = require("engine.scene.file")
local json = require("engine.json")
local logged = require("spec.support.project").logged

local REFUSALS = { "cannot be %l.* on its own", "cannot go inside itself" }

local prefabs

--- Everything that can be seen of a scene, with objects named by their place in it.
local function picture(scene)
  local places, lines = {}, {}
  for place, object in ipairs(scene:objects()) do
    places[object] = place
  end
  for place, object in ipairs(scene:objects()) do
    local parts = { object.name, places[object.parent] or 0, tostring(object.active), object.layer }
    parts[#parts + 1] = tostring(object.transform.world_position)
    for _, component in ipairs(object:components()) do
      local value = tostring(component) == "Patrol" and (places[component.target] or 0)
      parts[#parts + 1] = ("%s %s %s"):format(
        component,
        component.enabled,
        value or component.range
      )
    end
    lines[place] = table.concat(parts, " ")
  end
  return lines
end

local function text_of(doc)
  return file.format_of(doc.path):encode(doc._store.data)
end

--- Each takes the document, a generator and two of the objects.
local EDITS = {
  function(doc, random, object)
    doc.scene:create("O" .. random:integer(1, 99), random:pick({ object, false }) or nil)
  end,
  function(doc, random, object)
    doc.scene:instantiate(random:pick(prefabs), object)
  end,
  function(_, _, object)
    object:destroy()
  end,
  function(doc, _, object)
    doc:duplicate(object)
  end,
  function(doc, _, object, other)
    doc:move(object, other.parent, other)
  end,
  function(_, _, object, other)
    object.parent = other
  end,
  function(_, random, object)
    object.enabled, object.layer = not object.enabled, random:pick({ "default", "water" })
  end,
  function(_, random, object)
    object.transform.position = engine.vec3(random:integer(0, 1), 0, 0)
  end,
  function(_, random, object)
    object:add(random:pick({ "Patrol", "PointLight" }), { enabled = random:number() < 0.8 })
  end,
  function(_, random, object)
    object:remove(random:pick(object:components()) or "Camera")
  end,
  function(_, _, object, other)
    (object:get("Patrol") or object:add("Patrol")).target = other
  end,
  function(_, random, object)
    (object:get("PointLight") or object:add("PointLight")).range = random:integer(9, 11)
  end,
  function(doc, random, object)
    if random:number() < 0.3 and #object:children() < 3 then
      local path = ("assets/p%d.prefab"):format(#prefabs + 1)
      local before = picture(doc.scene)
      doc:make_prefab(object, path)
      table.insert(prefabs, path)
      assert.same(before, picture(doc.scene))
    end
  end,
}

local function edit_at_random(doc, random)
  local objects = doc.scene:objects()
  if #objects < 4 then
    return doc.scene:create("Seed")
  end
  local edit = #objects > 40 and EDITS[3] or random:pick(EDITS)
  local ok, problem = pcall(doc.edit, doc, "Inner", function()
    edit(doc, random, random:pick(objects), random:pick(objects))
  end)
  assert(ok or problem:find(REFUSALS[1]) or problem:find(REFUSALS[2]), problem)
end

describe("any sequence of edits", function()
  after_each(documents.close)

  for seed = 1, tonumber(os.getenv("LLUNA_SEEDS")) or 5 do
    it("matches its file, and undoes and redoes exactly: seed " .. seed, function()
      local doc, random = documents.open(), engine.random(seed)
      prefabs = { "assets/first.prefab" }
      doc:make_prefab(documents.make(doc, "A(B(C) D)").A, prefabs[1])

      local states = { { text_of(doc), picture(doc.scene) } }
      for step = 1, 80 do
        doc:edit("Step " .. step, function()
          for _ = 1, random:integer(1, 4) do
            edit_at_random(doc, random)
          end
        end)
        if doc:step_names() == "Step " .. step then
          states[#states + 1] = { text_of(doc), picture(doc.scene) }
        end

        local fresh
        local messages = logged(function()
          fresh = Document._new(doc.path, json.decode(text_of(doc), doc.path))
        end)
        assert.same({ {}, picture(doc.scene) }, { messages, picture(fresh.scene) })
        fresh.scene:_destroy()
      end

      for index = #states - 1, 1, -1 do
        doc:undo()
        assert.same(states[index], { text_of(doc), picture(doc.scene) })
      end
      for index = 2, #states do
        doc:redo()
        assert.same(states[index], { text_of(doc), picture(doc.scene) })
      end
    end)
  end
end)
