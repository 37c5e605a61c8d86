-- Reads and writes any of the JSON files that are merged.

local files = require("engine.core.files")
local formats = require("engine.core.formats")
local json = require("engine.core.json")

-- For the formats that it defines.
require("engine.runtime.project")

---@class editor.MergeCodec
---@field kind? string The name of its format, if it has one.
---@field private format? engine.Format
local Codec = {}
Codec.__index = Codec

local EXTENSIONS = { scene = true, prefab = true, material = true, data = true, meta = true }

--- Goes by the name or, as git's temporary files have none, by what the texts say that they are.
---@param path string
---@param texts string[]
---@return editor.MergeCodec
function Codec.of(path, texts)
  local extension = files.extension(path)
  local name = files.name(path) == "project.json" and "project"
    or EXTENSIONS[extension] and extension
  local format, has_objects = name and formats.all["lluna." .. name] or nil, false
  for _, text in ipairs(texts) do
    local data = not format and json.decode(text, path) ---@type any
    if data and json.is_map(data) then
      format, has_objects = formats.all[data.format], has_objects or data.objects ~= nil
    end
  end
  format = format or has_objects and extension ~= "json" and formats.all["lluna.scene"] or nil
  return setmetatable({ format = format, kind = format and format.name }, Codec)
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

---@param data table
---@return string
function Codec:encode(data)
  return self.format and self.format:encode(data) or json.encode(data, { formats.CONFLICTS_KEY })
end

return Codec
