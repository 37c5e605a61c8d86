-- Reads and writes any of the JSON files that are merged.

local files = require("engine.core.files")
local formats = require("engine.core.formats")
local json = require("engine.core.json")
local kinds = require("engine.assets.kinds")

-- For the formats that it defines.
require("engine.runtime.project")

---@class editor.MergeCodec
---@field kind? string The name of its format, if it has one.
---@field is_scene boolean Or a prefab.
---@field private format? engine.Format
local Codec = {}
Codec.__index = Codec

local FIRST_KEYS = { "format", "version", formats.CONFLICTS_KEY }

--- Goes by the name or, as git's temporary files have none, by what the texts say that they are.
---@param path string
---@param texts string[]
---@return editor.MergeCodec
function Codec.of(path, texts)
  local extension = files.extension(path)
  local name = files.name(path) == "project.json" and "project"
    or (extension == "meta" or kinds.at(path).objects) and extension
  local format = name and formats.all["lluna." .. name] or kinds.at(path).format
  local has_objects, kind = false, nil
  for _, text in ipairs(texts) do
    local data = not format and json.decode(text, path) ---@type any
    if data and json.is_map(data) then
      format, has_objects = formats.all[data.format], has_objects or data.objects ~= nil
      -- Git's driver loads no plugins, so it has only the name of a plugin's format.
      kind = type(data.format) == "string" and data.format:match("^lluna%.(asset%..*)") or kind
    end
  end
  format = format or has_objects and extension ~= "json" and formats.all["lluna.scene"] or nil
  kind = format and format.name or kind
  local is_scene = (kind and kinds.find(kind) or {}).objects == true
  return setmetatable({ format = format, kind = kind, is_scene = is_scene }, Codec)
end

---@param text string
---@param path string The name to show in errors.
---@return table? data
---@return string? problem
function Codec:decode(text, path)
  if self.format then
    local data, problem = self.format:decode(text, path)
    return data, problem
  end
  local data, problem = json.decode(text, path)
  if not json.is_map(data) then
    return nil, problem or path .. ":1: it is not a JSON object"
  end
  return data
end

---@param root string
---@param path string
---@return table? data
---@return string text_or_problem
function Codec:read(root, path)
  local text, cause = files.read(root .. "/" .. path)
  if not text then
    return nil, ("%s: %s"):format(path, cause)
  end
  local data, problem = self:decode(text, path)
  return data, problem or text
end

--- What makes a scene's data unusable.
---@param data table
---@return engine.Flaw?
function Codec:flaw(data)
  return self.format and self.format.check and self.format.check(data)[1]
end

---@param data table
---@return string
function Codec:encode(data)
  return self.format and self.format:encode(data) or json.encode(data, FIRST_KEYS)
end

return Codec
