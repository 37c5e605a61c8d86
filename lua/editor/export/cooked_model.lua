-- A cooked model as a game ships it: with its ids and textures settled, and without the folders of
-- whoever made it.

local absolute_paths = require("editor.export.absolute_paths")
local cooked = require("engine.native.cooked")
local cooking = require("engine.assets.cooking")
local database = require("engine.assets.database")
local json = require("engine.core.json")
local node_ids = require("engine.assets.models.node_ids")

---@return string
local function nothing()
  return ""
end

---@param text string
---@return string
local function without_folders(text)
  return absolute_paths.replace_folders(text, nothing)
end

--- Scripts read these, so a string loses only what is surely a folder of the artist's computer.
---@param value any
---@return any
local function cleaned_extras(value)
  for key, item in pairs(type(value) == "table" and value or {}) do
    value[key] = cleaned_extras(item)
  end
  return type(value) == "string" and absolute_paths.replace_certain_folders(value, nothing) or value
end

--- Cleans every string in a description, except a name that the game's own files spell out.
---@param value table
---@param words table<string, boolean>
local function clean(value, words)
  for key, item in pairs(value) do
    if key == "extras" then
      value[key] = cleaned_extras(item)
    elseif type(item) == "table" then
      clean(item, words)
    elseif type(item) == "string" and without_folders(item) ~= item then
      local used = false
      for word in pairs(key == "name" and words or {}) do
        used = used or word:find(item, 1, true) ~= nil
      end
      value[key] = used and item or without_folders(item)
    end
  end
end

--- Raises if it cannot.
---@param entry engine.AssetEntry A model that has been loaded.
---@param words table<string, boolean> The strings in the game's files.
---@return string bytes
return function(entry, words)
  local text, problem = cooked.description(cooking.file(entry))
  local description = text and json.decode(text, entry.path)
    or error(("%s: %s"):format(entry.path, problem), 0)

  for index, id in ipairs((node_ids(description.nodes, entry.meta.nodes or {}))) do
    description.nodes[index].id = id
  end
  for _, material in ipairs(description.materials) do
    for _, map in pairs(material.maps) do
      local image = database.by_id[(entry.meta.textures or {})[map.path]]
      map.path, map.found = nil, image and { id = image.id }
    end
  end
  clean(description, words)

  local bytes, cause = cooked.copy(cooking.file(entry), json.encode_line(description))
  return bytes or error(("%s: %s"):format(entry.path, cause), 0)
end
