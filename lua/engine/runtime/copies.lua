-- What a game has made from scenes, prefabs and models, so that an edit of one reaches its copies.
-- Only what the edit changed is touched, and only where the game has not changed it itself.

local migrate = require("engine.runtime.migrate")
local native = require("engine.native.scene")
local objects = require("engine.scene.objects")
local records = require("engine.scene.records")
local slots = require("engine.scene.slots")

---@class engine.Copies
---@field private blueprints engine.Blueprint[]
---@field private made engine.Object[][] For each of those, the objects of one copy by place.
---@field private sweep_at integer
local Copies = {}
Copies.__index = Copies

local FIRST_SWEEP = 64
local NONE = {}

-- Poses are kept in single precision.
local TOLERANCE = 1e-5
local REST = { position = { 0, 0, 0 }, rotation = { 0, 0, 0, 1 }, scale = { 1, 1, 1 } }

---@return engine.Copies
function Copies.new()
  return setmetatable({ blueprints = {}, made = {}, sweep_at = FIRST_SWEEP }, Copies)
end

---@param object engine.Object|false|nil
---@return engine.Object?
local function living(object)
  return object and native.alive(object._handle) and object or nil
end

--- Forgets the copies of which nothing is left.
function Copies:sweep()
  local blueprints, all, count = self.blueprints, self.made, 0
  for index = 1, #all do
    local blueprint, made, place = blueprints[index], all[index], 1
    blueprints[index], all[index] = nil, nil
    while place <= #made and not living(made[place]) do
      place = place + 1
    end
    if place <= #made then
      count = count + 1
      blueprints[count], all[count] = blueprint, made
    end
  end
  self.sweep_at = math.max(FIRST_SWEEP, 2 * count)
end

---@param blueprint engine.Blueprint
---@param made engine.Object[]
function Copies:add(blueprint, made)
  if #self.made >= self.sweep_at then
    self:sweep()
  end
  local index = #self.made + 1
  self.blueprints[index], self.made[index] = blueprint, made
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
    if not migrate.same(old, new) and is_near(native.pose(object._handle)[key], old) then
      native["set_" .. key](object._handle, unpack(new))
    end
  end
  if from.name ~= to.name and object.name == (from.name or "Object") then
    native.set_name(object._handle, to.name or "Object")
  end
  if from.layer ~= to.layer or not migrate.same(from.tags, to.tags) then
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
      local old_parent = before[old.parents[was]] or nil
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

    if record and not migrate.same(from.fields, to.fields) then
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
---@param scene engine.Scene
function Copies:update(scene)
  self:sweep()
  local successors, unchanged = {}, {}
  -- Hooks may make more, which are up to date. They must not sweep.
  self.sweep_at = math.huge
  for index = 1, #self.made do
    local old = self.blueprints[index]
    if not successors[old] then
      successors[old] = old:successor()
      unchanged[old] = old:is_like(successors[old])
    end
    if not unchanged[old] then
      local update = { old = old, new = successors[old], before = self.made[index], after = {} }
      update_objects(update, scene)
      update_components(update)
      self.made[index] = update.after
    end
    self.blueprints[index] = successors[old]
  end
  self:sweep()
end

return Copies
