-- Seeded edits of every sort, and ways to compare what they leave.

local assert = require("luassert")
local documents = require("spec.support.documents")
local editor = require("editor")
local engine = require("engine")
local file = require("engine.scene.file")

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
    local path = random:pick(prefabs)
    if editor.assets.id(path) then -- Undo may have taken it away.
      doc.scene:instantiate(path, object)
    end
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

--- Gives a scene one instance.
local function prepare(doc)
  prefabs = { "assets/first.prefab" }
  doc:make_prefab(documents.make(doc, "A(B(C) D)").A, prefabs[1])
  return doc
end

local function open()
  return prepare(documents.open())
end

--- Makes a few edits as one step, which may come to nothing.
local function step(doc, random, name)
  doc:edit(name, function()
    for _ = 1, random:integer(1, 4) do
      edit_at_random(doc, random)
    end
  end)
end

return {
  SEEDS = tonumber(os.getenv("LLUNA_SEEDS")) or 5,
  prepare = prepare,
  open = open,
  step = step,
  picture = picture,
  text_of = text_of,
}
