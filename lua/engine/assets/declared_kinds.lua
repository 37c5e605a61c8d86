-- The descriptors of the kinds of asset that scripts and plugins declare.

local Schema = require("engine.core.schema")
local formats = require("engine.core.formats")
local inheritance = require("engine.assets.inheritance")
local kinds = require("engine.assets.kinds")
local text_kind = require("engine.assets.kinds.text")

---@class engine.AssetTypeDescription
---@field id string The kind's name.
---@field extensions? string[]
---@field settings? table<string, engine.Field> Its import settings.
---@field fields? table<string, engine.Field> Its files are JSON documents with these values.
---@field text? boolean Its files are text, whose line endings do not matter.
---@field load? fun(contents: string, settings: table<string, any>): table Gives its members.

local declared_kinds = {}

--- Names that every asset answers to already.
local RESERVED = { "id", "path", "part", "kind", "type", "error", "values", "set" }
local IDENTITY = { id = true, path = true, part = true, kind = true, error = true, _state = true }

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

--- Has a kind's members made from the contents of its files.
---@param kind engine.AssetKind
---@param make fun(contents: string, settings: table<string, any>): table
local function add_loader(kind, make)
  function kind.read(load)
    if not kind.text then
      return load:read()
    end
    local read, problem = text_kind.read(load)
    return read and read.text, problem
  end
  function kind.commit(load, contents)
    local made, members = make(contents, load.entry.settings), {}
    if type(made) ~= "table" then
      return nil, ("the 'load' of %s assets must return a table"):format(kind.name)
    end
    for key, value in pairs(made) do
      if IDENTITY[key] then
        return nil, ("it cannot have a member named '%s': every asset has one"):format(key)
      end
      members[key] = value
    end
    return members
  end
end

--- Raises if the description has a mistake.
---@param description engine.AssetTypeDescription
---@param replaces? boolean There may be a kind of its name.
---@return engine.AssetKind
function declared_kinds.describe(description, replaces)
  local is_taken = not replaces and kinds.find(description.id)
  if is_taken or description.id == "folder" or description.id == "file" then
    error(("there is already a kind of asset called '%s'"):format(description.id), 0)
  end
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
  else
    kind.text = description.text
  end
  if description.load then
    add_loader(kind, description.load)
  end
  return kind
end

return declared_kinds
