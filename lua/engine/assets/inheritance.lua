-- Files of field values, such as materials, that may take the values they lack from a base.

local Schema = require("engine.core.schema")
local asset = require("engine.assets.asset")
local cache = require("engine.assets.cache")
local json = require("engine.core.json")
local loading = require("engine.assets.loading")
local log = require("engine.core.log")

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
  end
  loading.need(load, base)
  if asset.follows(base, load.asset) then
    load:watch_all()
    local cause = ("it cannot inherit from %s, which leads back to it"):format(base.path)
    return nil, inheritance.problem(load, text, { "base" }, cause)
  end

  if load:follow(base).error then
    return nil, inheritance.problem(load, text, { "base" }, "its base is broken: " .. base.path)
  end
  return stored, text, base
end

---@param value any
---@param list engine.Asset[]
---@return engine.Asset[] list
local function list_assets(value, list)
  if asset.is(value) then
    list[#list + 1] = value
  elseif type(value) == "table" and not getmetatable(value) then
    for _, inner in pairs(value) do
      list_assets(inner, list)
    end
  end
  return list
end

--- The assets among a file's values, which loading it leaves unloaded.
---@param of engine.Asset
---@return engine.Asset[]
function inheritance.assets_in(of)
  return list_assets(of.values, {})
end

--- Warns of stored keys that are no field, which are probably misspelt.
---@param load engine.AssetLoad
---@param schema engine.Schema
---@param stored engine.ValuesFile
---@param text string
local function warn_of_unknown(load, schema, stored, text)
  local own, read = stored.values or {}, {}
  for _, each in ipairs(schema.fields) do
    read[Schema.stored_key(each, own)] = true
    if stored[each.name] ~= nil and each.name ~= "base" then
      local cause = ('"%s" has no effect outside "values"'):format(each.name)
      log.warning(inheritance.problem(load, text, { each.name }, cause))
    end
  end
  for key in pairs(own) do
    if not read[key] then
      log.warning(inheritance.problem(load, text, { "values", key }, schema:unknown(key)))
    end
  end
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
  local own, inherited = stored.values or {}, base and base.values
  local values, problems
  cache.lazily(function()
    values, problems = schema:decode(own)
    for _, each in ipairs(schema.fields) do
      local value = own[Schema.stored_key(each, own)]
      if inherited and (value == nil or value == json.null) then
        values[each.name] = each:check(inherited[each.name])
      end
    end
  end)
  if problems then
    return nil, inheritance.problem(load, text, { "values", problems[1].key }, problems[1].message)
  end

  warn_of_unknown(load, schema, stored, text)
  return values
end

return inheritance
