-- Runs a file as Lua's own `require` would, for the libraries that count on that.

local modules = {}

--- The name that `require` knows a project's file by.
---@param path string
---@return string
function modules.name_of(path)
  return (path:gsub("^assets/", ""):gsub("%.%a+$", ""):gsub("/init$", ""):gsub("/", "."))
end

--- The files that may hold a module, in the order that they are tried.
---@param name string
---@return string[]
function modules.files_of(name)
  local stem = name:gsub("%.", "/")
  return { stem .. ".lua", stem .. "/init.lua" }
end

--- Runs a module's top level with its name in `...`. Its value is what it returns, or else what it
--- has put in `package.loaded`. That is put back, as the engine's modules are there too.
---@param call fun(chunk: function, name: string): boolean, any A protected call.
---@param chunk function
---@param name string
---@return boolean ok
---@return any value_or_failure
function modules.run(call, chunk, name)
  local before = package.loaded[name]
  local ok, value = call(chunk, name)
  if ok and value == nil and package.loaded[name] ~= before then
    value = package.loaded[name]
  end
  package.loaded[name] = before
  return ok, value
end

--- What a module that is still running has put in `package.loaded`. Raises if there is nothing.
---@param name string
---@param path string
---@return any
function modules.unfinished(name, path)
  return package.loaded[name]
    or error(("%s requires itself, directly or through other files"):format(path), 0)
end

--- Lua 5.1's `module`, among the globals of its caller instead of the engine's.
---@param name string
---@param ... fun(module: table)
function modules.declare(name, ...)
  local globals = getfenv(2)
  local module = globals
  for part in name:gmatch("[^.]+") do
    module[part] = module[part] or {}
    module = module[part]
  end
  module._M, module._NAME, module._PACKAGE = module, name, name:match("^(.*%.)") or ""
  package.loaded[name] = module
  setfenv(2, module)

  for _, option in ipairs({ ... }) do
    option(module)
    if option == package.seeall then
      getmetatable(module).__index = globals
    end
  end
end

return modules
