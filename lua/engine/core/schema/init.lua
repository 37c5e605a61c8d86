-- A schema: the named fields of one type. It alone says how values are checked, saved and shown.
-- The fields themselves come from engine.core.schema.field.

local base = require("engine.core.schema.base")
local json = require("engine.core.json")
local new_table = require("table.new")
local suggest = require("engine.core.suggest")

---@class engine.Schema
---@field name string
---@field fields engine.Field[] In the order they were declared.
---@field by_name table<string, engine.Field>
---@field refers boolean Whether any field may hold objects or assets.
---@field asset_names string[] Of the fields that are an asset.
---@field unshared engine.Field[] Those whose values are tables or objects.
---@field private copier? fun(values: table): table
local Schema = {}
Schema.__index = Schema

---@class engine.FieldProblem
---@field key string The stored key at fault.
---@field message string

--- The schema of a field's own fields, which are verified with the type that comes to hold it.
---@param name string
---@param fields table<string, engine.Field>
---@param parent? engine.Schema
---@return engine.Schema
function Schema.nested(name, fields, parent)
  local self = setmetatable({ name = name, fields = {}, by_name = {}, refers = false }, Schema)
  for key, inherited in pairs(parent and parent.by_name or {}) do
    self.by_name[key] = inherited
  end
  for key, declared in pairs(fields) do
    if type(key) ~= "string" or not base.is_field(declared) then
      local message = "%s.%s must be declared with engine.field, as in field.number(1)"
      error(message:format(name, tostring(key)), 0)
    end
    -- One declaration may serve under several names.
    self.by_name[key] = base.named(declared, key)
  end

  for _, each in pairs(self.by_name) do
    self.fields[#self.fields + 1] = each
    self.refers = self.refers or each.refers or false
  end
  table.sort(self.fields, function(a, b)
    return a.rank < b.rank or (a.rank == b.rank and a.name < b.name)
  end)

  self.asset_names, self.unshared = {}, {}
  for _, each in ipairs(self.fields) do
    self.asset_names[#self.asset_names + 1] = each.asset_kind and each.name
    self.unshared[#self.unshared + 1] = (each.mutable or each.kind == "object") and each or nil
  end
  return self
end

---@param declared engine.Field
---@param owner string
local function verify(declared, owner)
  if declared.verify then
    declared:verify(owner)
  end
  for _, inner in ipairs(declared.schema and declared.schema.fields or { declared.item }) do
    verify(inner, owner)
  end
end

---@param name string
---@param fields table<string, engine.Field>
---@param parent? engine.Schema Its fields come first; one of the same name replaces its.
---@return engine.Schema
function Schema.new(name, fields, parent)
  local self = Schema.nested(name, fields, parent)
  for _, declared in ipairs(self.fields) do
    verify(declared, name)
  end
  return self
end

--- A shallow copy of every field's value.
---@param values table<string, any>
---@return table<string, any>
function Schema:copy(values)
  if not self.copier then
    -- A table written out is made at once, where a loop would hash each key.
    local items = {}
    for index, each in ipairs(self.fields) do
      items[index] = ("[%q] = from[%q]"):format(each.name, each.name)
    end
    local source = "return function(from) return {%s} end"
    self.copier = assert(load(source:format(table.concat(items, ",")), "=schema"))()
  end
  return self.copier(values)
end

--- The message for a name that is not one of the fields.
---@param key any
---@return string
function Schema:unknown(key)
  return ("%s has no field '%s'%s"):format(self.name, tostring(key), suggest(key, self.by_name))
end

--- Checks one field's value as a script gave it.
---@param key string
---@param value any
---@return any value
---@return string? problem
function Schema:check_field(key, value)
  local declared = self.by_name[key]
  if not declared then
    return nil, self:unknown(key)
  end
  local checked, problem = declared:check(value)
  return checked, problem and ("%s.%s %s"):format(self.name, key, problem)
end

--- A new table of every field's value: those given, checked, and defaults for the rest.
---@param given? table<string, any>
---@return table<string, any>? values
---@return string? problem
function Schema:check(given)
  local values = {}
  for _, each in ipairs(self.fields) do
    if not given or given[each.name] == nil then
      values[each.name] = each:initial()
    end
  end
  for key, value in pairs(given or {}) do
    local problem
    values[key], problem = self:check_field(key, value)
    if problem then
      return nil, problem
    end
  end
  return values
end

--- The key under which a field is stored: its name, unless only an earlier name is there.
---@param declared engine.Field
---@param stored table<string, any>
---@return string
function Schema.stored_key(declared, stored)
  if declared.renamed_from and stored[declared.name] == nil then
    for _, key in ipairs(declared:earlier_names()) do
      if stored[key] ~= nil then
        return key
      end
    end
  end
  return declared.name
end

--- One field's value from the stored form of all. If it is absent or wrong, it is the default.
---@param declared engine.Field
---@param stored table<string, any>
---@param context? engine.FieldContext
---@return any value
---@return string? problem
function Schema.decode_field(declared, stored, context)
  local item = stored[Schema.stored_key(declared, stored)]
  if item == nil or item == json.null then
    return declared:initial()
  end
  local value, problem = declared:decode(item, context)
  if problem then
    return declared:initial(), problem
  end
  return value
end

--- Every field's value from its stored form. One that is absent or wrong takes its default, and
--- keys that are no field are left alone.
---@param stored table<string, any>
---@param context? engine.FieldContext
---@return table<string, any> values
---@return engine.FieldProblem[]? problems
function Schema:decode(stored, context)
  local values, problems = new_table(0, #self.fields), nil
  for _, each in ipairs(self.fields) do
    local value, problem = Schema.decode_field(each, stored, context)
    values[each.name] = value
    if problem then
      local key = Schema.stored_key(each, stored)
      problems = problems or {}
      problems[#problems + 1] =
        { key = key, message = ("%s.%s %s"):format(self.name, key, problem) }
    end
  end
  return values, problems
end

--- The stored form of `values`, leaving out what equals its default.
---@param values table<string, any>
---@param context? engine.FieldContext
---@return table<string, any>
function Schema:encode(values, context)
  local stored = {}
  for _, each in ipairs(self.fields) do
    local encoded = each:encode(values[each.name], context)
    if not json.equal(encoded, each:encode(each:initial(), context)) then
      stored[each.name] = encoded
    end
  end
  return stored
end

return Schema
