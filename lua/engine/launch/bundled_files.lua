-- Lets Lua's own functions read an exported game's files by their paths in the project, as they
-- can when `lluna run` starts in the project's folder.

local bundle = require("engine.native.bundle")

local open, lines, input, load_file = io.open, io.lines, io.input, loadfile
local search_path = package.searchpath

--- Where a path of the project is in the bundle, if it is there.
---@param path any
---@return string?
local function bundled(path)
  if type(path) == "string" and not path:find("^/") then
    local normalize = require("engine.assets.database").normalize
    local file = bundle.root .. "/game/" .. normalize(path)
    return bundle.kind(file) == "file" and file or nil
  end
end

--- A real file with a bundled one's contents, so that all of its methods work.
---@param file string
---@return file*
local function copy_of(file)
  local stream = assert(io.tmpfile())
  assert(stream:write((assert(bundle.read(file)))))
  stream:seek("set")
  return stream
end

local replacements = { [io] = {}, [package] = {}, [_G] = {} }

replacements[io].open = function(path, mode)
  local file = not (mode or "r"):find("[wa+]") and bundled(path)
  if file then
    return copy_of(file)
  end

  local stream, problem, code = open(path, mode)
  if stream then
    return stream
  end
  local database = require("engine.assets.database")
  local is_asset = type(path) == "string" and database.by_path[database.normalize(path)]
  if is_asset and not bundled(path) then
    problem = path .. ": it is exported cooked, so only engine.asset can read it"
  end
  return nil, problem, code
end

replacements[io].lines = function(...)
  local file = bundled((...))
  if file then
    return copy_of(file):lines(select(2, ...))
  end
  return lines(...)
end

replacements[io].input = function(...)
  local file = bundled((...))
  if file then
    return input(copy_of(file))
  end
  return input(...)
end

replacements[_G].loadfile = function(path, ...)
  local file = bundled(path)
  if file then
    return load(assert(bundle.read(file)), "@" .. path, ...)
  end
  return load_file(path, ...)
end

replacements[package].searchpath = function(name, templates, ...)
  for template in templates:gmatch("[^;]+") do
    local path = template:gsub("%?", { ["?"] = name:gsub("%.", "/") })
    if bundled(path) then
      return path
    end
  end
  return search_path(name, templates, ...)
end

--- Call it before the engine's other modules load, since they keep these functions.
return function()
  for library, functions in pairs(replacements) do
    for name, replacement in pairs(functions) do
      rawset(library, name, replacement)
    end
  end
end
