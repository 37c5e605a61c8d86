-- The scene and prefab file formats. docs/formats.md describes them.

local formats = require("engine.core.formats")
local json = require("engine.core.json")
local kinds = require("engine.assets.kinds")
local labels = require("engine.scene.labels")
local transform = require("engine.scene.transform")
local without_collecting = require("engine.core.without_collecting")

---@class engine.StoredComponent
---@field type? string
---@field order? number
---@field enabled? boolean
---@field removed? boolean An instance leaves out this component of its prefab.
---@field fields? table<string, any>

--- An object, or what an instance overrides of one.
---@class engine.StoredObject
---@field name? string
---@field parent? string
---@field order? number Siblings sort by it, then by id.
---@field enabled? boolean
---@field removed? boolean An instance leaves out this object of its prefab.
---@field prefab? engine.StoredReference|string The prefab or model that it is an instance of.
---@field layer? string
---@field tags? string[]
---@field position? number[]
---@field rotation? number[]
---@field scale? number[]
---@field components? table<string, engine.StoredComponent>

---@class engine.SceneData
---@field objects table<string, engine.StoredObject>

local file = {}

local KEYS = {}
for key in
  ("name type prefab parent order enabled removed layer tags position rotation scale"):gmatch("%S+")
do
  KEYS[#KEYS + 1] = key
end

local NONE = {}
local CHECKED_FIELDS = { labels.schema.by_name.tags, unpack(transform.schema.fields) }

-- Poses are held in single precision.
local LARGEST = 3.4e38

local LISTS = { tags = true, position = true, rotation = true, scale = true }

local EXPECTED = {
  string = "a string",
  number = "a number",
  boolean = "true or false",
  table = "a JSON object",
}
local OBJECT_TYPES = {
  name = "string",
  parent = "string",
  layer = "string",
  order = "number",
  enabled = "boolean",
  removed = "boolean",
  components = "table",
}
local COMPONENT_TYPES = {
  type = "string",
  order = "number",
  enabled = "boolean",
  removed = "boolean",
  fields = "table",
}

---@param stored any
---@param expected table<string, string>
---@return string? key
---@return string? problem
local function check_types(stored, expected)
  if not json.is_map(stored) then
    return nil, "must be a JSON object"
  end
  for key, value in pairs(stored) do
    local wanted = expected[key]
    if value == json.null and (wanted or expected == OBJECT_TYPES and LISTS[key]) then
      stored[key] = nil
    elseif wanted and (type(value) ~= wanted or wanted == "table" and value[1] ~= nil) then
      return key, ("has a '%s' that is not %s"):format(key, EXPECTED[wanted])
    elseif wanted == "number" and math.abs(value) > LARGEST then
      return key, ("has an '%s' that is too large"):format(key)
    end
  end
end

--- Checks the shape of one object, and takes the nulls out of it.
---@param stored any
---@return string[]? keys The way to what is wrong.
---@return string? problem
function file.check_object(stored)
  local key, problem = check_types(stored, OBJECT_TYPES)
  if problem then
    return { key }, problem
  end

  for _, field in ipairs(CHECKED_FIELDS) do
    problem = stored[field.name] ~= nil and select(2, field:check(stored[field.name])) or nil
    for _, item in ipairs(not problem and stored[field.name] or NONE) do
      problem = type(item) == "number" and math.abs(item) > LARGEST and "is too large" or problem
    end
    if problem then
      return { field.name }, ("has a %s that %s"):format(field.name, problem)
    end
  end
  for id, component in pairs(stored.components or NONE) do
    key, problem = check_types(component, COMPONENT_TYPES)
    if problem then
      return { id, key }, "has a component that " .. problem
    end
  end
end

--- Checks the shape of a file's objects. Their components' fields are checked when they are used.
---@param data table
---@return engine.Flaw[]
local function check(data)
  data.objects = data.objects or {}
  if not json.is_map(data.objects) then
    local cause = "'objects' must be a JSON object, with an id for each key"
    return { { keys = { "objects" }, cause = cause } }
  end

  local flaws = {}
  for id, stored in pairs(data.objects) do
    local keys, problem = file.check_object(stored)
    if keys then
      local name = type(stored) == "table" and type(stored.name) == "string" and stored.name or id
      local cause = ("the object '%s' %s"):format(name, problem)
      flaws[#flaws + 1] = { keys = { id, unpack(keys) }, cause = cause }
    end
  end
  return flaws
end

local FORMATS = {
  scene = formats.define({ name = "scene", keys = KEYS, check = check }),
  prefab = formats.define({ name = "prefab", keys = KEYS, check = check }),
}

--- The format of a path, by its extension.
---@param path string
---@return engine.Format
function file.format_of(path)
  return FORMATS[kinds.at(path).one_top and "prefab" or "scene"]
end

--- Reads and checks `root`/`path`.
---@param root string
---@param path string
---@return engine.SceneData? data
---@return string text_or_problem The file's text, for finding lines in; or the problem.
function file.read(root, path)
  local format = file.format_of(path)
  return without_collecting(format.read, format, root, path)
end

return file
