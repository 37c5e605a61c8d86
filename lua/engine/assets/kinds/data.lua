-- Data assets: .data files of values, whose fields a script declares.

local Schema = require("engine.core.schema")
local asset = require("engine.assets.asset")
local formats = require("engine.core.formats")
local inheritance = require("engine.assets.inheritance")
local loading = require("engine.assets.loading")
local suggest = require("engine.core.suggest")

---@class engine.DataKind: engine.AssetKind
local data = {
  name = "data",
  extensions = { "data" },
  parts = inheritance.assets_in,
  format = formats.define({ name = "data", keys = { "type", "base", "id" } }),
}

--- Names that every asset answers to already.
local RESERVED = { "id", "path", "part", "kind", "type", "error", "values", "set" }

---@type table<string, engine.Schema>
data.types = {}

---@param of engine.Asset
---@return engine.Schema?
function data.schema_of(of)
  return data.types[of.type]
end

---@param load engine.AssetLoad
---@return table? members
---@return string? problem
function data.read(load)
  local stored, text, base = inheritance.read(load, data.format)
  if not stored then
    return nil, text
  end

  local name, cause = stored.type or base and base.type, nil
  if type(name) ~= "string" then
    cause = 'it needs a "type" that engine.data_type declares, or a "base"'
  elseif not data.types[name] then
    cause = ("no script declares the data type '%s'%s"):format(name, suggest(name, data.types))
  elseif base and base.type ~= name then
    cause = ("it is a %s, but its base %s is a %s"):format(name, base.path, base.type)
  end
  if cause then
    return nil, inheritance.problem(load, text, { "type" }, cause)
  end

  local values, problem = inheritance.values(load, data.types[name], stored, text, base)
  return values and { type = name, values = values }, problem
end

---@return table members
function data.placeholder()
  return { values = {} }
end

--- Declares the fields of the .data files whose "type" is `name`. Declaring it again replaces it.
---@param name string
---@param fields table<string, engine.Field>
function data.declare(name, fields)
  if type(name) ~= "string" or type(fields) ~= "table" then
    error("engine.data_type takes a name and then a table of fields", 0)
  end
  for _, key in ipairs(RESERVED) do
    if fields[key] then
      error(("%s cannot have a field named '%s': every asset has one"):format(name, key), 0)
    end
  end
  data.types[name] = Schema.new(name, fields)

  local affected = {}
  for each in pairs(asset.loaded) do
    if each.kind == data.name and (each.type == name or each.error) then
      affected[#affected + 1] = each
    end
  end
  for _, each in ipairs(affected) do
    loading.reload(each)
  end
end

return data
