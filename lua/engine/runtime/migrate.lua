-- Changes a live component without losing what the game has put in it.

local assets = require("engine.assets")
local behaviour = require("engine.runtime.scripts.behaviour")
local records = require("engine.scene.records")
local same = require("engine.core.same")
local slots = require("engine.scene.slots")

local migrate = {}

--- Whether a running behaviour holds this field itself, rather than its record.
---@param record engine.BehaviourRecord
---@param field engine.Field
---@return boolean
local function is_own(record, field)
  return record.group ~= nil and field.kind ~= "object" and field.kind ~= "asset"
end

---@param record engine.BehaviourRecord
---@param field engine.Field
---@return any
local function read(record, field)
  if is_own(record, field) then
    return rawget(record.proxy, field.name)
  end
  return record.values[field.name]
end

--- Changes a field from one value to another, unless the game has given it a third.
---@param record engine.ComponentRecord
---@param field engine.Field
---@param from any
---@param to any
function migrate.field(record, field, from, to)
  ---@cast record engine.BehaviourRecord
  if same(from, to) or not same(read(record, field), from) then
    return
  elseif is_own(record, field) then
    rawset(record.proxy, field.name, to)
  else
    records.set(record, field, to)
  end
end

--- What an instance holds for a field of its class's new version.
---@param record engine.BehaviourRecord
---@param field engine.Field
---@return any
local function carried(record, field)
  local declared = record.type.schema.by_name
  local old = declared[field.name]
  for _, name in ipairs(field.renamed_from and field:earlier_names() or {}) do
    old = old or declared[name]
  end

  local value = rawget(record.proxy, field.name)
  if old then
    value = read(record, old)
  end
  if value == nil and not old or old and same(value, old:initial()) then
    return field:initial()
  elseif old and old.kind == field.kind and not field.asset_kind then
    return value
  end
  local checked, problem = field:check(value)
  if problem then
    return field:initial()
  end
  return checked
end

--- Makes a running behaviour an instance of another version of its class. What was a field and is
--- one no longer stays as a private value.
---@param record engine.BehaviourRecord
---@param new engine.ComponentType
function migrate.class(record, new)
  local instance, old, values = assert(record.proxy), record.type.schema, {}
  for _, field in ipairs(new.schema.fields) do
    values[field.name] = carried(record, field)
  end

  for _, field in ipairs(old.fields) do
    local value = read(record, field)
    rawset(instance, field.name, value)
    if field.asset_kind and value then
      assets.release(value)
    end
  end
  for _, field in ipairs(new.schema.fields) do
    local value = values[field.name]
    if field.asset_kind and value then
      assets.retain(value)
    end
    rawset(instance, field.name, nil)
    if is_own(record, field) then
      rawset(instance, field.name, value)
    end
  end
  behaviour.note_references(record, true)
  slots.components_of(record.object)[record.type] = nil
  record.type, record.values, record.gizmos_failed = new, values, nil
  setmetatable(instance, new.metatable)
  behaviour.note_references(record)
  record.scene._gizmos[record] = new.class.draw_gizmos and record.active or nil
end

return migrate
