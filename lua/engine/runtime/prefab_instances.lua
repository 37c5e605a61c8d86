-- What a game has made from scenes, prefabs and models, so that an edit of one reaches its
-- instances. Only what the edit changed is touched, and only where the game has not changed it.
--
-- The instance of a prefab or a model is kept in its top object's slot, so that it goes with that
-- object at no cost.

local Builder = require("engine.scene.loader.builder")
local Schema = require("engine.core.schema")
local decode = require("engine.scene.loader.decode")
local json = require("engine.core.json")
local migrate = require("engine.runtime.migrate")
local native = require("engine.native.scene")
local objects = require("engine.scene.objects")
local prefabs = require("engine.scene.loader.prefabs")
local records = require("engine.scene.records")
local same = require("engine.core.same")
local slots = require("engine.scene.slots")

local prefab_instances = {}

local NONE = {}

-- Poses are kept in single precision.
local TOLERANCE = 1e-5
local REST = { position = { 0, 0, 0 }, rotation = { 0, 0, 0, 1 }, scale = { 1, 1, 1 } }

---@param object engine.Object|false|nil
---@return engine.Object?
local function living(object)
  return object and native.alive(object._handle) and object or nil
end

---@param made engine.Instance
---@return boolean
local function has_life(made)
  for _, object in ipairs(made) do
    if living(object) then
      return true
    end
  end
  return false
end

--- Notes an instance of a scene, if a change to another file may change it, and forgets those of
--- which nothing is left.
---@param game engine.Game
---@param made engine.Instance
function prefab_instances.add_scene(game, made)
  local scenes, blueprint = {}, made[0]
  for _, other in ipairs(game.scene_instances) do
    scenes[#scenes + 1] = has_life(other) and other or nil
  end
  scenes[#scenes + 1] = (blueprint.parts.lacking or next(blueprint.source_paths)) and made or nil
  game.scene_instances = scenes
end

--- One version of a blueprint, written out so that it can be compared with another.
---@class engine.Listing
---@field blueprint engine.Blueprint
---@field ids string[] By place.
---@field objects engine.StoredObject[] By place.
---@field parts engine.ListedPart[] The components that an instance of it was given.

---@class engine.ListedPart
---@field key string What names it in every version of its file.
---@field owner integer
---@field stored engine.StoredComponent
---@field component engine.BlueprintComponent

---@param blueprint engine.Blueprint
---@return engine.Listing
local function list(blueprint)
  local listing = { blueprint = blueprint, ids = {}, objects = {}, parts = {} }
  for place = 1, blueprint.count do
    local id, stored = blueprint:id(place), blueprint:stored(place)
    listing.ids[place], listing.objects[place] = id, stored
    for rank, component_id in ipairs(blueprint:component_ids(place)) do
      local component = blueprint.shapes[place].components[rank]
      local owner = blueprint.asset and place == 1 and "" or id
      listing.parts[#listing.parts + 1] = component.type
        and {
          key = table.concat({ owner, component_id, component.type.name }, " "),
          owner = place,
          stored = stored.components[component_id],
          component = component,
        }
    end
  end
  return listing
end

--- What a field of a stored component is in one instance.
---@param field engine.Field
---@param stored engine.StoredComponent
---@param blueprint engine.Blueprint
---@param made (engine.Object|false)[]
---@return any
local function value_of(field, stored, blueprint, made)
  local context = {
    object_of = function(id)
      return made[blueprint:place_of(id)] or nil
    end,
  }
  return (Schema.decode_field(field, stored.fields or NONE, context))
end

---@param live number[] From 0.
---@param stored number[]
---@return boolean
local function is_near(live, stored)
  for index, number in ipairs(stored) do
    if math.abs(live[index - 1] - number) > TOLERANCE * math.max(1, math.abs(number)) then
      return false
    end
  end
  return true
end

---@param object engine.Object
---@param from engine.StoredObject
---@param to engine.StoredObject
local function update_object(object, from, to)
  for key, rest in pairs(REST) do
    local old, new = from[key] or rest, to[key] or rest
    if not same(old, new) and is_near(native.pose(object._handle)[key], old) then
      native["set_" .. key](object._handle, unpack(new))
    end
  end
  if from.name ~= to.name and object.name == (from.name or "Object") then
    native.set_name(object._handle, to.name or "Object")
  end
  if from.layer ~= to.layer or not same(from.tags, to.tags) then
    objects.set_labels(object, to.layer, to.tags)
  end
  if (from.enabled == false) ~= (to.enabled == false) then
    objects.set_enabled(object, to.enabled ~= false)
  end
end

--- One instance on its way from one version of its blueprint to the next.
---@class engine.InstanceUpdate
---@field old engine.Listing
---@field new engine.Listing
---@field before (engine.Object|false)[]
---@field after (engine.Object|false)[]

--- Makes, moves, changes and destroys objects. One that the game has destroyed stays so.
---@param update engine.InstanceUpdate
---@param scene engine.Scene
local function update_objects(update, scene)
  local old, new, before, after = update.old, update.new, update.before, update.after
  local holder = living(before[1]) and before[1].parent or nil
  local kept = {}
  for place, id in ipairs(new.ids) do
    -- A prefab's top is its instance, whatever its id has become.
    local was = place == 1 and new.blueprint.asset and 1 or old.blueprint:place_of(id)
    local above = new.blueprint.rows[place].parent > 0 and new.blueprint.rows[place].parent
    local parent = above and living(after[above])
    local object = was and living(before[was])
    if was and object then
      local old_parent = old.objects[was].parent and before[old.blueprint.rows[was].parent] or nil
      if above and parent and parent ~= old_parent and object.parent == old_parent then
        objects.set_parent(object, parent)
      end
      update_object(object, old.objects[was], new.objects[place])
      kept[was] = true
    elseif not was and (parent or not above) then
      object = Builder.make_object(new.blueprint, place, scene, parent or holder)
    end
    after[place] = object or false
  end

  for place, object in ipairs(before) do
    if object and not kept[place] and living(object) then
      object:destroy()
    end
  end
end

--- The live components of an instance, by their parts' keys.
---@param update engine.InstanceUpdate
---@return table<string, { part: engine.ListedPart, record: engine.ComponentRecord? }>
local function find_parts(update)
  local found, taken = {}, {}
  for _, part in ipairs(update.old.parts) do
    local object, match = living(update.before[part.owner]), nil
    for _, record in ipairs(object and slots.components_of(object) or NONE) do
      if not (match or taken[record]) and record.type.name == part.stored.type then
        match, taken[record] = record, true
      end
    end
    found[part.key] = { part = part, record = match }
  end
  return found
end

---@param update engine.InstanceUpdate
local function update_components(update)
  local old, new, found, added = update.old, update.new, find_parts(update), {}
  for _, part in ipairs(new.parts) do
    local was = found[part.key] or NONE
    local record, from, to = was.record, was.part and was.part.stored, part.stored
    found[part.key], added[#added + 1] = nil, not was.part and part or nil

    if record and not same(from.fields, to.fields) then
      for _, field in ipairs(record.type.schema.fields) do
        local earlier = value_of(field, from, old.blueprint, update.before)
        migrate.field(record, field, earlier, value_of(field, to, new.blueprint, update.after))
      end
    end
    if record and (from.enabled == false) ~= (to.enabled == false) then
      records.set_enabled(record, to.enabled ~= false)
    end
  end

  for _, was in pairs(found) do
    if was.record then
      records.detach(was.record)
    end
  end
  for _, part in ipairs(added) do
    if living(update.after[part.owner]) then
      Builder.attach(part.component, update.after, part.owner)
    end
  end
end

--- Whether two blueprints are of files that hold the same, with sources that do.
---@param old engine.Blueprint
---@param new engine.Blueprint
---@param alike table<engine.Blueprint, engine.Blueprint> Pairs that are known to be.
---@return boolean
local function is_like(old, new, alike)
  if alike[old] == new then
    return true
  elseif old.count ~= new.count then
    return false
  elseif old.entries ~= new.entries then
    local before, after = list(old), list(new)
    local is_same = json.equal(before.ids, after.ids) and json.equal(before.objects, after.objects)
    alike[old] = is_same and new or nil
    return is_same
  end

  for entry = 1, old.entries.count do
    local source, next_source = old.sources[entry], new.sources[entry]
    if
      source ~= next_source and not (source and next_source and is_like(source, next_source, alike))
    then
      return false
    end
  end
  return true
end

--- What a blueprint has become, and both written out if they differ.
---@param old engine.Blueprint
---@return { blueprint: engine.Blueprint, old?: engine.Listing, new?: engine.Listing }
local function change_of(old)
  local new = old.asset and prefabs.get(old.asset) or prefabs.resolve(old.entries)
  if assert(old.parts).count == decode.parts(new).count and is_like(old, new, {}) then
    return { blueprint = new }
  end
  return { blueprint = new, old = list(old), new = list(new) }
end

--- Brings every instance into line with its file, and with the behaviours that are declared now.
---@param game engine.Game
function prefab_instances.update(game)
  local all = { unpack(game.scene_instances) }
  for _, object in ipairs(game.scene:objects()) do
    all[#all + 1] = slots.instances[object._index] or nil
  end

  local changes = {}
  for _, made in ipairs(all) do
    local change = changes[made[0]] or change_of(made[0])
    changes[made[0]] = change
    if change.old and has_life(made) then
      local update = { old = change.old, new = change.new, before = made, after = {} }
      update.after[0] = change.blueprint
      update_objects(update, game.scene)
      update_components(update)
      for place = 1, math.max(#made, #update.after) do
        made[place] = update.after[place]
      end
    end
    made[0] = change.blueprint
  end
end

return prefab_instances
