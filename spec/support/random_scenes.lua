-- Scenes and prefabs with all that their format allows: instances within instances, variants,
-- overrides, references, ties of order, and parents that are gone or in a loop.

local engine = require("engine")

local random_scenes = {}

random_scenes.SCRIPT = [[local engine = require("engine")
  engine.behaviour("Link", { to = engine.field.object(), size = engine.field.number(1) })]]

local PREFABS = 3

--- The objects of one file, which may hold instances of `sources`. Each of those lists its ids.
local function random_objects(random, count, sources, is_prefab)
  local function any(limit)
    return random:integer(1, limit)
  end
  local function maybe(value, odds)
    if any(odds or 2) == 1 then
      return value
    end
  end

  local objects, ids, inner = {}, {}, {}
  for index = 1, count do
    local id, source = "o" .. index, sources[1] and maybe(random:pick(sources), 3)
    objects[id], ids[#ids + 1] = { prefab = source and source.path }, id
    for place = 2, source and #source.ids or 0 do
      inner[#inner + 1] = id .. "/" .. source.ids[place]
    end
  end
  for _, id in ipairs(inner) do
    ids[#ids + 1], objects[id] = id, maybe({}, 3)
  end
  objects["o2/gone"] = maybe({}, 4)

  for _, id in ipairs(ids) do
    local stored = objects[id] or {}
    local is_inner, is_top = id:find("/"), is_prefab and id == "o1"
    local inherits = is_inner or stored.prefab
    local link = { to = maybe({ ["$object"] = random:pick(ids) }), size = maybe(any(2)) }
    stored.name = maybe("Thing é" .. any(99))
    stored.parent = not (is_inner or is_top)
        and (maybe(random:pick(ids)) or maybe("o2/lost", 8) or is_prefab and "o1")
      or nil
    stored.order = maybe(any(6) / 2 - 1)
    stored.enabled = maybe(false, 6)
    stored.removed = is_inner and maybe(true, 8) or nil
    stored.layer = maybe("ghosts", 4)
    stored.tags = maybe({ "a", "b" }, 4)
    stored.position = maybe({ any(9) / 7, -any(9), 1e-3 })
    stored.rotation = maybe({ any(3), 0, 0.5, 1 })
    stored.scale = maybe({ 1, any(3), -2 })
    stored.components = maybe({
      a = maybe({ type = not inherits and "Link" or nil, order = maybe(any(3)), fields = link }),
      b = maybe({ type = "PointLight", enabled = maybe(false), fields = { range = any(2) } }),
      c = maybe(inherits and { removed = true } or { type = "MeshRenderer", order = -any(3) }),
      [inherits and "d" .. any(9) or "e"] = maybe({ type = "Link", fields = link }, 4),
    })
  end
  return objects, ids
end

--- By path, the objects of assets/level.scene and of the prefabs that it uses.
function random_scenes.make(seed)
  local random, made, sources = engine.random(seed), {}, {}
  for index = 1, PREFABS do
    local path = ("assets/%d.prefab"):format(index)
    local objects, ids = random_objects(random, 4, sources, true)
    made[path], sources[index] = objects, { path = path, ids = ids }
  end
  made["assets/level.scene"] = random_objects(random, 20, sources, false)
  return made
end

--- All that can be seen of a live scene, as plain data.
function random_scenes.describe(scene)
  local places, found = {}, {}
  for place, object in ipairs(scene:objects()) do
    places[object] = place
  end
  for place, object in ipairs(scene:objects()) do
    local transform, components = object.transform, {}
    for index, each in ipairs(object:components()) do
      local name = tostring(each):match("%u%a+")
      components[index] = { name, each.enabled, name == "PointLight" and each.range }
      if name == "Link" then
        components[index][3] = { each.size, each.to and places[each.to] or 0 }
      end
    end
    found[place] = {
      object.name,
      places[object.parent] or 0,
      object.enabled,
      object.layer,
      table.concat({ unpack(object.tags) }, " "),
      ("%.4f %.4f %.4f %.4f"):format(transform.rotation:unpack()),
      ("%.4f %.4f %.4f"):format(transform.position:unpack()),
      ("%.4f %.4f %.4f"):format(transform.scale:unpack()),
      components,
    }
  end
  return found
end

return random_scenes
