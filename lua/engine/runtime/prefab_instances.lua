-- What a game has made from scenes, prefabs and models, so that an edit of one reaches its copies.
-- Only what the edit changed is touched, and only where the game has not changed it itself.

local migrate = require("engine.runtime.migrate")
local native = require("engine.native.scene")
local objects = require("engine.scene.objects")
local records = require("engine.scene.records")
local same = require("engine.core.same")
local slots = require("engine.scene.slots")

--- The objects made from a blueprint, by place, with that blueprint at 0. One that was made from a
--- prefab or a model is in its top object's slot, so that it goes with it at no cost.
---@alias engine.Copy table<integer, any>

local copies = {}

local NONE = {}

-- Poses are kept in single precision.
local TOLERANCE = 1e-5
local REST = { position = { 0, 0, 0 }, rotation = { 0, 0, 0, 1 }, scale = { 1, 1, 1 } }

---@param object engine.Object|false|nil
---@return engine.Object?
local function living(object)
  return object and native.alive(object._handle) and object or nil
end

---@param made engine.Copy
---@return boolean
local function has_life(made)
  for _, object in ipairs(made) do
    if living(object) then
      return true
    end
  end
  return false
end

--- Forgets the copies of scenes of which nothing is left.
---@param game engine.Game
function copies.forget_ended(game)
  local scenes = {}
  for _, other in ipairs(game.scene_copies) do
    scenes[#scenes + 1] = has_life(other) and other or nil
  end
  game.scene_copies = scenes
end

--- Notes a copy of a scene, if a change to another file may change it.
---@param game engine.Game
---@param made engine.Copy
function copies.add_scene(game, made)
  copies.forget_ended(game)
  game.scene_copies[#game.scene_copies + 1] = made[0].file and made or nil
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

--- One copy on its way from one version of its blueprint to the next.
---@class engine.CopyUpdate
---@field old engine.Blueprint
---@field new engine.Blueprint
---@field before (engine.Object|false)[]
---@field after (engine.Object|false)[]

--- Makes, moves, changes and destroys objects. One that the game has destroyed stays so.
---@param update engine.CopyUpdate
---@param scene engine.Scene
local function update_objects(update, scene)
  local old, new, before, after = update.old, update.new, update.before, update.after
  local holder = living(before[1]) and before[1].parent or nil
  local kept = {}
  for place, id in ipairs(new.ids) do
    -- A prefab's top is its instance, whatever its id has become.
    local was = place == 1 and new.source and 1 or old.places[id]
    local above = new.parents[place]
    local parent = above and living(after[above])
    local object = was and living(before[was])
    if object then
      local old_parent = old.parents[was] and before[old.parents[was]] or nil
      if above and parent and parent ~= old_parent and object.parent == old_parent then
        objects.set_parent(object, parent)
      end
      update_object(object, old.objects[was], new.objects[place])
      kept[was] = true
    elseif not was and (parent or not above) then
      object = new:make_object(scene, place, parent or holder)
    end
    after[place] = object or false
  end

  for place, object in ipairs(before) do
    if object and not kept[place] and living(object) then
      object:destroy()
    end
  end
end

--- The live components of a copy, by their parts' keys.
---@param update engine.CopyUpdate
---@return table<string, { part: engine.BlueprintPart, record: engine.ComponentRecord? }>
local function find_parts(update)
  local found, taken = {}, {}
  for _, part in ipairs(update.old.parts) do
    local object, match = living(update.before[part.owner]), nil
    for _, record in ipairs(object and slots.components_of(object) or NONE) do
      if not (match or taken[record]) and record.type.name == part.type.name then
        match, taken[record] = record, true
      end
    end
    found[update.old:key_of(part)] = { part = part, record = match }
  end
  return found
end

---@param update engine.CopyUpdate
local function update_components(update)
  local old, new, found, added = update.old, update.new, find_parts(update), {}
  for _, part in ipairs(new.parts) do
    local key = new:key_of(part)
    local was = found[key] or NONE
    local record, from, to = was.record, was.part and was.part.stored, part.stored
    found[key], added[#added + 1] = nil, not was.part and part or nil

    if record and not same(from.fields, to.fields) then
      for _, field in ipairs(record.type.schema.fields) do
        local earlier = old:value_of(field, from, update.before)
        migrate.field(record, field, earlier, new:value_of(field, to, update.after))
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
      new:attach(part, update.after)
    end
  end
end

--- Brings every copy into line with its file, and with the behaviours that are declared now.
---@param game engine.Game
function copies.update(game)
  local all = { unpack(game.scene_copies) }
  for _, object in ipairs(game.scene:objects()) do
    all[#all + 1] = slots.copies[object._index] or nil
  end

  local successors, unchanged = {}, {}
  for _, made in ipairs(all) do
    local old = made[0]
    if not successors[old] then
      successors[old] = old:successor()
      unchanged[old] = old:is_like(successors[old])
    end
    if not unchanged[old] and has_life(made) then
      local update = { old = old, new = successors[old], before = made, after = {} }
      update_objects(update, game.scene)
      update_components(update)
      for place = 1, math.max(#made, #update.after) do
        made[place] = update.after[place]
      end
    end
    made[0] = successors[old]
  end
end

return copies
