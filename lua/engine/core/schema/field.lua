-- Fields of plain values: the atoms, and arrays, maps and records, which are copied on the way in.
-- engine.assets.field adds references to assets, and engine.scene.field those to objects.

local Schema = require("engine.core.schema")
local base = require("engine.core.schema.base")
local json = require("engine.core.json")

---@class engine.Fields
local field = require("engine.core.schema.atoms")

---@param name "array"|"map"
---@param fits fun(value: any): boolean
---@param key_type string
---@return fun(item: engine.Field, default?: table, options?: engine.FieldOptions): engine.Field
local function collection(name, fits, key_type)
  local kind = base.kind(name)
  local expected = name == "array" and "an array" or "a table with string keys"
  kind.mutable = true

  ---@param self engine.Field
  ---@param method "check"|"encode"|"decode"
  ---@param items any
  ---@param context? engine.FieldContext
  ---@return table? converted
  ---@return string? problem
  local function convert(self, method, items, context)
    if not fits(items) then
      return base.refuse(expected, items)
    end
    local converted = {}
    for key, item in pairs(items) do
      if type(key) ~= key_type or (name == "array" and key ~= 1 and items[key - 1] == nil) then
        return nil, ("must be %s, but has the key %s"):format(expected, tostring(key))
      end
      local value, problem = self.item[method](self.item, item, context)
      if problem then
        return nil, ("has an item (%s) that %s"):format(key, problem)
      end
      -- An empty reference keeps its place.
      converted[key] = value or false
    end
    return converted
  end

  kind.check = function(self, value)
    return convert(self, "check", value)
  end
  kind.encode = function(self, value, context)
    return (convert(self, "encode", value, context))
  end
  kind.decode = function(self, stored, context)
    return convert(self, "decode", stored, context)
  end

  return function(item, default, options)
    if not base.is_field(item) then
      error(("field.%s takes the field of its items first"):format(name), 0)
    end
    return base.declare(kind, default or {}, options, { item = item, refers = item.refers })
  end
end

field.array = collection("array", json.is_array, "number")
field.map = collection("map", json.is_map, "string")

local Record = base.kind("record")
Record.mutable = true

Record.check = function(self, value)
  if not json.is_map(value) then
    return base.refuse("a table of fields", value)
  end
  local values, problem = self.schema:check(value)
  return values, problem and "is wrong: " .. problem
end

Record.encode = function(self, value, context)
  return self.schema:encode(value, context)
end

Record.decode = function(self, stored, context)
  if not json.is_map(stored) then
    return base.refuse("a table of fields", stored)
  end
  local values, problems = self.schema:decode(stored, context)
  if problems then
    return nil, "is wrong: " .. problems[1].message
  end
  return values
end

--- A table of named fields.
---@param fields table<string, engine.Field>
---@param options? engine.FieldOptions
---@return engine.Field
function field.record(fields, options)
  local schema = Schema.nested("record", fields)
  return base.declare(Record, {}, options, { schema = schema, refers = schema.refers })
end

--- A table of `x`, `y`, `width` and `height`.
---@param default? { x?: number, y?: number, width?: number, height?: number }
---@param options? engine.FieldOptions
---@return engine.Field
function field.rect(default, options)
  default = default or {}
  local declared = field.record({
    x = field.number(default.x or 0),
    y = field.number(default.y or 0),
    width = field.number(default.width or 1, { min = 0 }),
    height = field.number(default.height or 1, { min = 0 }),
  }, options)
  declared.is_rect = true
  return declared
end

return field
