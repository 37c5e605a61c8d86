-- The kinds of asset, and which files hold which.

local files = require("engine.core.files")
local suggest = require("engine.core.suggest")

---@class engine.AssetKind
---@field name string
---@field extensions? string[] Without dots, in lower case.
---@field inside? string A kind of file that also holds assets of this kind.
---@field settings? engine.Schema The import settings in a file's .meta.
---@field binary? boolean Git never changes the line endings of its files.
---@field importer? fun(entry: engine.AssetEntry): string[] The importer's mode and options.
---@field load? fun(load: engine.AssetLoad): table?, string? The asset's members, or nil and why.
---@field placeholder? fun(load: engine.AssetLoad): table The members of a broken asset.
---@field unload? fun(members: table) Frees what the last `load` or `placeholder` made.
---@field builtin? table<string, any> Its "builtin:" names.
---@field methods? table<string, function>

local kinds = {}

--- The kinds that have a module in kinds/. Their own fields name each other before all have loaded.
kinds.MODULES =
  { "model", "mesh", "texture", "material", "text", "data", "font", "audio", "shader" }

---@type table<string, engine.AssetKind>
local by_name = {}
---@type table<string, engine.AssetKind>
local by_extension = {}

--- Adds a kind, or replaces the one of its name.
---@param kind engine.AssetKind
---@return fun() unregister
function kinds.register(kind)
  if type(kind) ~= "table" or type(kind.name) ~= "string" then
    error("a kind of asset needs a name", 0)
  end

  local extensions = {}
  for index, extension in ipairs(kind.extensions or {}) do
    extensions[index] = extension:lower():gsub("^%.", "")
    local owner = by_extension[extensions[index]]
    if owner and owner.name ~= kind.name then
      error((".%s files are already %s assets"):format(extensions[index], owner.name), 0)
    end
  end

  local previous = by_name[kind.name]
  by_name[kind.name] = kind
  for _, extension in ipairs(extensions) do
    by_extension[extension] = kind
  end

  return function()
    by_name[kind.name] = nil
    for _, extension in ipairs(extensions) do
      by_extension[extension] = nil
    end
    if previous then
      kinds.register(previous)
    end
  end
end

--- Raises, with the names that there are, unless this is one.
---@param name string
function kinds.expect(name)
  local known = {}
  for _, each in ipairs(kinds.MODULES) do
    known[each] = true
  end
  for each in pairs(by_name) do
    known[each] = true
  end
  if not known[name] then
    local names = {}
    for each in pairs(known) do
      names[#names + 1] = each
    end
    table.sort(names)
    local message = "there is no kind of asset '%s'%s (kinds: %s)"
    error(message:format(tostring(name), suggest(name, known), table.concat(names, ", ")), 0)
  end
end

--- Raises if there is no such kind.
---@param name string
---@return engine.AssetKind
function kinds.get(name)
  if not by_name[name] then
    kinds.expect(name)
  end
  return by_name[name]
end

---@param path string
---@return engine.AssetKind?
function kinds.of_file(path)
  return by_extension[files.extension(path)]
end

--- The kind that has the built-in asset "builtin:NAME": `preferred`, if several have.
---@param name string
---@param preferred string
---@return engine.AssetKind?
function kinds.of_builtin(name, preferred)
  if (kinds.get(preferred).builtin or {})[name] then
    return by_name[preferred]
  end
  for _, kind in pairs(by_name) do
    if kind.builtin and kind.builtin[name] then
      return kind
    end
  end
end

kinds.register({ name = "scene", extensions = { "scene" } })
kinds.register({ name = "prefab", extensions = { "prefab" } })
kinds.register({ name = "script", extensions = { "lua" } })

return kinds
