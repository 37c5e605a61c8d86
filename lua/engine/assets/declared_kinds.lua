-- The descriptors of the kinds of asset that scripts and plugins declare.

local Schema = require("engine.core.schema")
local formats = require("engine.core.formats")
local inheritance = require("engine.assets.inheritance")

---@class engine.AssetTypeDescription
---@field id string The kind's name.
---@field extensions? string[]
---@field settings? table<string, engine.Field> Its import settings.
---@field fields? table<string, engine.Field> Its files are JSON documents with these values.

local declared_kinds = {}

--- Names that every asset answers to already.
local RESERVED = { "id", "path", "part", "kind", "type", "error", "values", "set" }

--- Makes a kind's files documents of values, which load as a data asset does.
---@param kind engine.AssetKind
---@param fields table<string, engine.Field>
local function add_document(kind, fields)
  for _, key in ipairs(RESERVED) do
    if fields[key] then
      error(("%s cannot have a field named '%s': every asset has one"):format(kind.name, key), 0)
    end
  end
  local schema = Schema.new(kind.name, fields)
  -- The prefix keeps it apart from Lluna's own, and tells git's driver that it holds values.
  local format = formats.define({ name = "asset." .. kind.name, keys = { "base", "id" } })
  kind.schema, kind.format, kind.parts = schema, format, inheritance.assets_in

  function kind.read(load)
    local stored, text, base = inheritance.read(load, format)
    if not stored then
      return nil, text
    end
    local values, problem = inheritance.values(load, schema, stored, text, base)
    return values and { values = values }, problem
  end
  function kind.placeholder()
    return { values = schema:check({}) }
  end
end

--- Raises if the description has a mistake.
---@param description engine.AssetTypeDescription
---@return engine.AssetKind
function declared_kinds.describe(description)
  local settings = description.settings and Schema.new(description.id, description.settings)
  for _, field in ipairs(settings and settings.fields or {}) do
    if field.refers then
      error(("the import setting '%s' cannot hold an object or an asset"):format(field.name), 0)
    end
  end

  local kind = { name = description.id, extensions = description.extensions, settings = settings }
  if description.fields and settings then
    error(("%s has 'fields', so its 'settings' belong among those"):format(kind.name), 0)
  elseif description.fields then
    add_document(kind, description.fields)
  end
  return kind
end

return declared_kinds
