-- The prefabs and models that a script instantiates by name, so that they can be made ready first.

local assets = require("engine.assets")
local files = require("engine.core.files")
local scripts = require("engine.runtime.scripts")

--- A path that is written out in the call.
local INSTANTIATED = ":%s*instantiate%s*%(?%s*[\"']([^\"'\n]+)[\"']"

--- Those in each script, which is read once.
---@type table<engine.Module, string[]>
local named_in = setmetatable({}, { __mode = "k" })

---@param path string
---@param seen table<engine.Module, true>
---@param found engine.Asset[]
local function gather(path, seen, found)
  local module = scripts.modules[path]
  if not module or seen[module] then
    return
  end
  seen[module] = true

  if not named_in[module] then
    named_in[module] = {}
    for named in (files.read(assets.root() .. "/" .. path) or ""):gmatch(INSTANTIATED) do
      table.insert(named_in[module], named)
    end
  end
  for _, named in ipairs(named_in[module]) do
    found[#found + 1] = assets.entry(named) and assets.find(named) or nil
  end
  for _, required in ipairs(module.needs) do
    gather(required, seen, found)
  end
end

--- Those of a script and of all that it requires. It loads none of them.
---@param path string
---@return engine.Asset[]
return function(path)
  local found = {}
  gather(path, {}, found)
  return found
end
