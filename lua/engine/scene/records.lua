-- The life of a component on a live object. Changes here are neither checked nor recorded.
--
-- What runs for each component recurses over its short lists. With a loop inside it, the JIT would
-- not compile the loop that calls it.

local assets = require("engine.assets")
local native = require("engine.native.scene")
local slots = require("engine.scene.slots")

local records = {}

--- How many components have ever been added.
records.attached = 0

--- The engine's side of a component. A type that keeps more in it declares a class that says what.
---@class engine.ComponentRecord
---@field type engine.ComponentType
---@field object engine.Object
---@field scene engine.Scene
---@field values table<string, any> Its fields. A running behaviour holds the plain ones itself.
---@field enabled boolean
---@field active boolean|nil Enabled, on an active object. Nil once it has been removed.
---@field proxy? engine.Component What scripts hold, made when first asked for.
---@field id? string Its id in a document.
---@field fingerprint? integer Of its values, if a recording has taken one since they last changed.
---@field leaving boolean It is being removed, or has been.

local SHARED, NONE = {}, {}

--- Lets any number of records hold one table of values. Each gets its own when it is changed.
---@param values table<string, any>
function records.share(values)
  setmetatable(values, SHARED)
end

---@param values table<string, any>
---@return boolean
function records.is_shared(values)
  return getmetatable(values) == SHARED
end

---@param record engine.ComponentRecord
---@param count fun(asset: any)
---@param index integer Among its type's asset fields: the first to count.
local function count_assets(record, count, index)
  local name = record.type.schema.asset_names[index]
  if name then
    if record.values[name] then
      count(record.values[name])
    end
    count_assets(record, count, index + 1)
  end
end

--- Takes a record out of a list, if it is at `index` or after.
---@param list engine.ComponentRecord[]
---@param record engine.ComponentRecord
---@param index integer
local function take_out(list, record, index)
  if list[index] == record then
    list[index] = list[index + 1]
    record = list[index]
  end
  if list[index + 1] then
    take_out(list, record, index + 1)
  end
end

---@param list engine.ComponentRecord[]
---@param index integer The first to append.
---@param found engine.ComponentRecord[]
local function append_from(list, index, found)
  if list[index] then
    found[#found + 1] = list[index]
    append_from(list, index + 1, found)
  end
end

---@param record engine.ComponentRecord
---@param active boolean
local function set_active(record, active)
  if record.active == active or record.active == nil then
    return
  end
  record.active = active

  if record.type.listed then
    local list = record.scene:_active(record.type.name)
    local place = #list + 1
    while not active and list[place] ~= record do
      place = place - 1
    end
    if active then
      list[place] = record
    else
      table.remove(list, place)
    end
  end
  if record.type.activate then
    record.type.activate(record, active)
  end
end

--- Adds a component after the object's others.
---@param object engine.Object
---@param component_type engine.ComponentType
---@param values table<string, any> Every field's value, already checked. The record keeps it.
---@param enabled boolean
---@return engine.ComponentRecord
function records.attach(object, component_type, values, enabled)
  local index = slots.index_of(object)
  ---@type engine.ComponentRecord
  local record = {
    type = component_type,
    object = object,
    scene = slots.scenes[index],
    values = values,
    enabled = enabled,
    active = false,
    leaving = false,
  }

  records.attached = records.attached + 1
  if component_type.attach then
    component_type.attach(record)
  end
  count_assets(record, assets.retain, 1)
  if not component_type.passive then
    slots.hooked[index] = true
  end
  local list = slots.components[index]
  if list then
    list[#list + 1] = record
  else
    slots.components[index] = { record }
  end
  records.refresh(record)
  return record
end

---@param list engine.ComponentRecord[]
---@param index integer
---@param wanted engine.ComponentType
---@return engine.ComponentRecord?
local function first_from(list, index, wanted)
  local record = list[index]
  if record and record.type ~= wanted then
    return first_from(list, index + 1, wanted)
  end
  return record
end

--- An object's first component of a type.
---@param object engine.Object
---@param wanted engine.ComponentType
---@return engine.ComponentRecord?
function records.first(object, wanted)
  return (first_from(slots.components_of(object), 1, wanted))
end

--- Brings a component into line with its own flag and its object's.
---@param record engine.ComponentRecord
function records.refresh(record)
  set_active(record, record.enabled and not record.leaving and native.active(record.object._handle))
end

--- Activates a passive component that is out of sight. Refresh it if it is shown inactive.
---@param record engine.ComponentRecord
function records.activate_ahead(record)
  set_active(record, true)
end

--- Refreshes an object and all below it, after it was enabled, disabled or moved.
---@param top engine.Object
function records.refresh_below(top)
  -- Hooks may change the hierarchy and the components, so gather them first.
  for _, record in ipairs(records.below(top)) do
    records.refresh(record)
  end
end

--- The components of an object and all below it, parents first, in a new array.
---@param top engine.Object
---@param among? boolean[] By slot: which of the objects. By default all.
---@return engine.ComponentRecord[]
function records.below(top, among)
  local found = {}
  local handle = top._handle ---@type number?
  while handle do
    local index = native.index(handle)
    if not among or among[index] then
      append_from(slots.components[index] or NONE, 1, found)
    end
    handle = native.next(top._handle, handle)
  end
  return found
end

---@param record engine.ComponentRecord
---@param enabled boolean
function records.set_enabled(record, enabled)
  record.enabled = enabled
  records.refresh(record)
end

---@param record engine.ComponentRecord
---@param field engine.Field
---@param value any Already checked.
function records.set(record, field, value)
  if records.is_shared(record.values) then
    record.values = record.type.schema:copy(record.values)
  end
  local previous = record.values[field.name]
  record.values[field.name] = value
  if record.fingerprint then
    record.fingerprint = nil
  end
  if field.asset_kind and value then
    assets.retain(value)
  end
  if field.asset_kind and previous then
    assets.release(previous)
  end
  if record.type.changed then
    record.type.changed(record, field.name)
  end
end

--- False once it has been removed, or its object destroyed.
---@param record engine.ComponentRecord
---@return boolean
function records.is_alive(record)
  return record.active ~= nil and native.alive(record.object._handle)
end

---@param record engine.ComponentRecord
local function end_life(record)
  record.leaving = true
  set_active(record, false)
  if record.type.detach then
    record.type.detach(record)
  end
  record.active = nil
  count_assets(record, assets.release, 1)
end

--- Removes the components that `objects.destroy` has left of one object.
---@param list engine.ComponentRecord[]
---@param index? integer The first.
function records.end_all(list, index)
  index = index or 1
  if list[index] then
    end_life(list[index])
    records.end_all(list, index + 1)
  end
end

--- Removes a component. Doing so twice is harmless.
---@param record engine.ComponentRecord
function records.detach(record)
  if record.leaving then
    return
  end
  end_life(record)

  local list = slots.components[record.object._index] or {}
  if list[record.type] then
    list[record.type] = nil
  end
  take_out(list, record, 1)
end

return records
