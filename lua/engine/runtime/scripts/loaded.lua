-- The project's modules in `package.loaded`, where libraries look for each other. The engine's are
-- there too, so a name that the engine could ask for is never taken.

local loaded = {}

local INSTALLED = package.path
local ENGINE_PREFIXES = { engine = true, editor = true, lluna = true }

--- By name, the modules that have been put there.
---@type table<string, engine.Module>
local listed = {}

--- Whether Lua's own `require` has a file for a name, with the path that Lluna started with.
---@param name string
---@return boolean
function loaded.is_installed(name)
  return (package.searchpath(name, INSTALLED) or package.searchpath(name, package.cpath)) ~= nil
end

--- Lists a module that has run to its end, unless its name is taken.
---@param module engine.Module
function loaded.add(module)
  local name = module.name
  local taken = package.loaded[name] ~= nil
    or package.preload[name]
    or ENGINE_PREFIXES[name:match("^[^./]*")]
    or loaded.is_installed(name)
  if not taken then
    listed[name], package.loaded[name] = module, module.value == nil or module.value
  end
end

---@param module? engine.Module
function loaded.remove(module)
  if module and listed[module.name] == module then
    listed[module.name], package.loaded[module.name] = nil, nil
  end
end

function loaded.clear()
  for _, module in pairs(listed) do
    loaded.remove(module)
  end
end

--- Whether a script has cleared a module's entry, which asks for it to run again.
---@param module engine.Module
---@return boolean
function loaded.is_cleared(module)
  return listed[module.name] == module and package.loaded[module.name] == nil
end

return loaded
