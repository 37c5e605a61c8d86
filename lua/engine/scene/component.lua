-- What scripts hold of a component: a strict proxy whose fields come from its schema. (A behaviour
-- in a running game is a plain table instead: see engine.runtime.scripts.behaviour.)

local native = require("engine.native.scene")
local records = require("engine.scene.records")
local suggest = require("engine.core.suggest")

---@class engine.Component
---@field object engine.Object
---@field enabled boolean
---@field alive boolean
---@field [string] any

local component = {}

--- The key under which a proxy holds its record.
local RECORD = "__record"

---@param proxy engine.Component
---@return engine.ComponentRecord
function component.record_of(proxy)
  return (rawget(proxy, RECORD))
end

---@param value any
---@return boolean
function component.is(value)
  return type(value) == "table" and rawget(value, RECORD) ~= nil
end

---@param proxy engine.Component
---@return engine.ComponentRecord
local function live_record(proxy)
  local record = rawget(proxy, RECORD)
  if not records.is_alive(record) then
    error(("the %s has been destroyed"):format(record.type.name), 0)
  end
  return record
end

--- A declared field as scripts see it.
---@param record engine.ComponentRecord
---@param field engine.Field
---@return any
function component.read(record, field)
  local value = record.values[field.name]
  if field.kind == "object" then
    return value and native.alive(value._handle) and value or nil
  elseif field.mutable then
    return record.scene._writer.view(value)
  end
  return value
end

--- Sets `enabled` or a declared field, checking the value. False if `key` is neither.
---@param proxy engine.Component
---@param key any
---@param value any
---@return boolean
function component.write(proxy, key, value)
  local record = live_record(proxy)
  local writer, schema = record.scene._writer, record.type.schema
  if key == "enabled" then
    if type(value) ~= "boolean" then
      error(schema.name .. ".enabled must be true or false", 0)
    end
    writer.set_component_enabled(record, value)
  elseif schema.by_name[key] then
    local checked, problem = schema:check_field(key, writer.unview(value))
    if problem then
      error(problem, 0)
    end
    writer.set_field(record, schema.by_name[key], checked)
  else
    return false
  end
  return true
end

local COMMON = { object = true, enabled = true, alive = true }
local NONE = {}

---@param of engine.ComponentType
---@param key any
local function refuse(of, key)
  if COMMON[key] or (of.properties or NONE)[key] then
    error(("%s.%s cannot be set"):format(of.name, key), 0)
  end
  local hint = suggest(key, of.schema.by_name, of.methods or NONE, of.properties or NONE, COMMON)
  error(("%s has no field '%s'%s"):format(of.name, tostring(key), hint), 0)
end

--- Methods as scripts call them: on the proxy, where the type's own take the record.
---@type table<function, function>
local bound_methods = setmetatable({}, {
  __index = function(self, method)
    self[method] = function(proxy, ...)
      if not component.is(proxy) then
        error("call a component's method with a colon, as in component:method()", 0)
      end
      return method(live_record(proxy), ...)
    end
    return self[method]
  end,
})

local Proxy = {}

---@param key any
---@return any
function Proxy:__index(key)
  if key == "alive" then
    return records.is_alive(rawget(self, RECORD))
  end

  local record = live_record(self)
  local of = record.type
  if of.schema.by_name[key] then
    return component.read(record, of.schema.by_name[key])
  elseif COMMON[key] then
    return record[key]
  elseif of.methods and of.methods[key] then
    return bound_methods[of.methods[key]]
  elseif of.properties and of.properties[key] then
    return of.properties[key].get(record)
  end
  return of.class and of.class[key] or refuse(of, key)
end

---@param key any
---@param value any
function Proxy:__newindex(key, value)
  if not component.write(self, key, value) then
    local record = live_record(self)
    local property = (record.type.properties or NONE)[key]
    if not (property and property.set) then
      refuse(record.type, key)
    end
    property.set(record, value)
  end
end

---@return string
function Proxy:__tostring()
  return rawget(self, RECORD).type.name
end

--- The Lua value that stands for a component: always the same one.
---@param record engine.ComponentRecord
---@return engine.Component
function component.proxy_of(record)
  return record.proxy or component.bind(setmetatable({}, Proxy), record)
end

--- Makes `proxy` stand for `record` from now on.
---@param proxy table
---@param record engine.ComponentRecord
---@return engine.Component
function component.bind(proxy, record)
  record.proxy = rawset(proxy, RECORD, record)
  return proxy
end

return component
