-- Reads a plugin's plugin.json.

local files = require("engine.core.files")
local json = require("engine.core.json")

---@class editor.Manifest
---@field id string
---@field name? string
---@field description? string
---@field dependencies string[] Ids.
---@field replaces string[] Ids.

local manifest = {}

manifest.API_VERSION = 1

---@param value any
---@return boolean
local function is_ids(value)
  for _, id in ipairs(json.is_array(value) and value or { false }) do
    if type(id) ~= "string" then
      return false
    end
  end
  return true
end

---@param file string
---@param path string The name that errors show.
---@return editor.Manifest?
---@return string? problem
function manifest.read(file, path)
  local text, cause = files.read(file)
  if not text then
    return nil, ("%s: %s"):format(path, cause)
  end
  local data, problem = json.decode(text, path)
  if problem then
    return nil, problem
  elseif not json.is_map(data) or type(data.id) ~= "string" then
    return nil, path .. ':1: it needs an "id" and an "api", as in {"id": "hello", "api": 1}'
  end

  data.dependencies, data.replaces = data.dependencies or {}, data.replaces or {}
  for _, rule in ipairs({
    { "id", not data.id:find("^lluna%."), 'cannot start with "lluna."' },
    {
      "api",
      data.api == manifest.API_VERSION,
      ("must be %d for this Lluna"):format(manifest.API_VERSION),
    },
    { "name", type(data.name or "") == "string", "must be a string" },
    { "description", type(data.description or "") == "string", "must be a string" },
    { "dependencies", is_ids(data.dependencies), "must be an array of plugins' ids" },
    { "replaces", is_ids(data.replaces), "must be an array of plugins' ids" },
  }) do
    if not rule[2] then
      return nil, ('%s:%d: "%s" %s'):format(path, json.line_of(text, { rule[1] }), rule[1], rule[3])
    end
  end
  return data
end

return manifest
