-- Files of field values, such as materials, that may take the values they lack from a base.

local Schema = require("engine.schema")
local asset = require("engine.assets.asset")
local cache = require("engine.assets.cache")
local json = require("engine.json")

---@class engine.ValuesFile
---@field base? string|engine.StoredReference
---@field values? table<string, any>
---@field type? string Of a data asset.

local inheritance = {}

---@param load engine.AssetLoad
---@param text string
---@param keys string[]
---@param cause string
---@return string
function inheritance.problem(load, text, keys, cause)
  return ("%s:%d: %s"):format(load.entry.path, json.line_of(text, keys), cause)
end

--- Reads the file being loaded, and loads its base.
---@param load engine.AssetLoad
---@param format engine.Format
---@return engine.ValuesFile? stored
---@return string text_or_problem
---@return engine.Asset? base
function inheritance.read(load, format)
  local text, problem = load:read()
  local stored
  if text then
    stored, problem = format:decode(text, load.entry.path)
  end
  if not (text and stored) then
    return nil, problem --[[@as string]]
  elseif not json.is_map(stored.values or {}) then
    return nil, inheritance.problem(load, text, { "values" }, '"values" must be an object')
  elseif not stored.base or stored.base == json.null then
    return stored, text
  end

  local ok, base = pcall(cache.find, stored.base, load.asset.kind)
  if not ok then
    return nil, inheritance.problem(load, text, { "base" }, "its base is wrong: " .. tostring(base))
  elseif asset.follows(base, load.asset) then
    load:watch_all()
    local cause = ("it cannot inherit from %s, which leads back to it"):format(base.path)
    return nil, inheritance.problem(load, text, { "base" }, cause)
  end

  if load:follow(base).error then
    return nil, inheritance.problem(load, text, { "base" }, "its base is broken: " .. base.path)
  end
  return stored, text, base
end

--- Every field's value: the file's, or else the base's, or else the default.
---@param load engine.AssetLoad
---@param schema engine.Schema
---@param stored engine.ValuesFile
---@param text string
---@param base engine.Asset?
---@return table<string, any>? values
---@return string? problem
function inheritance.values(load, schema, stored, text, base)
  local own = stored.values or {}
  local values, problems = schema:decode(own)
  if problems then
    return nil, inheritance.problem(load, text, { "values", problems[1].key }, problems[1].message)
  end

  for _, each in ipairs(base and schema.fields or {}) do
    local key = Schema.stored_key(each, own)
    if own[key] == nil or own[key] == json.null then
      values[each.name] = each:check(assert(base).values[each.name])
    end
  end
  return values
end

return inheritance
