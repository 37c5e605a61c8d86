-- Loads the project's Lua files, which share globals of their own and have their own `require`.

local assets = require("engine.assets")
local errors = require("engine.scripts.errors")
local expect = require("engine.expect")
local files = require("engine.files")
local hooks = require("engine.scripts.hooks")
local log = require("engine.log")
local types = require("engine.components.types")

local scripts = {}

--- The script whose top level is running.
---@type string?
scripts.loading = nil

-- Only files that mention one of these run by themselves. The rest wait to be required.
local DECLARATIONS = { "behaviour", "data_type" }

local LOADING = {}

--- What each file returned, or the failure that it ended in.
---@type table<string, { value?: any, failure?: engine.Failure }>
local loaded = {}

---@type table<string, any>
local globals

--- Compiles a file to run among the project's globals.
---@param path string The name that errors show.
---@param file? string Where it is, if not at `path` in the project.
---@return function? chunk
---@return string? problem
function scripts.compile(path, file)
  local text, cause = files.read(file or assets.root() .. "/" .. path)
  if not text then
    return nil, ("%s: %s"):format(path, cause)
  end
  local chunk, problem = load(text, "@" .. path, "t", globals)
  return chunk, problem and errors.of_syntax(problem, path)
end

--- Runs a project file, once, and returns its value. Raises its failure, every time.
---@param path string
---@return any
function scripts.run(path)
  local result = loaded[path]
  if result == LOADING then
    error(("%s requires itself, directly or through other files"):format(path), 0)
  elseif not result then
    local outer = scripts.loading
    loaded[path], scripts.loading = LOADING, path
    local chunk, problem = scripts.compile(path)
    local ok, value = false, { message = problem, stack = "" }
    if chunk then
      ok, value = errors.call(chunk)
    end

    result = ok and { value = value } or { failure = value }
    loaded[path], scripts.loading = result, outer
  end

  if result.failure then
    types.forget_behaviours(path)
    error(result.failure)
  end
  return result.value == nil or result.value
end

--- `require("a.b")` is assets/a/b.lua if the project has it, and otherwise an installed module.
---@param name string
---@return any
local function require_in_project(name)
  local stem = "assets/" .. expect("a module's name", "string", name):gsub("%.", "/")
  if name ~= "engine" and name ~= "editor" then
    for _, path in ipairs({ stem .. ".lua", stem .. "/init.lua" }) do
      if loaded[path] or files.kind(assets.root() .. "/" .. path) == "file" then
        return scripts.run(path)
      end
    end
  end

  local found = package.loaded[name]
    or package.preload[name]
    or package.searchpath(name, package.path)
    or package.searchpath(name, package.cpath)
  if not found then
    error(("there is no module '%s' (%s.lua)"):format(name, stem), 0)
  end
  return require(name)
end

---@param text string
---@return boolean
local function declares(text)
  for _, word in ipairs(DECLARATIONS) do
    if text:find(word, 1, true) then
      return true
    end
  end
  return false
end

--- Starts afresh, and runs every script that declares something. Each error is logged once.
---@param overrides? table<string, any> Globals to replace.
function scripts.load_all(overrides)
  types.forget_behaviours()
  loaded, globals = {}, {}
  for _, source in ipairs({ _G, { print = log.print, require = require_in_project }, overrides }) do
    for name, value in pairs(source) do
      globals[name] = value
    end
  end
  globals._G = globals

  local reported = {}
  for _, entry in ipairs(assets.list("script")) do
    local text = files.read(assets.root() .. "/" .. entry.path)
    local ok, failure = true, nil
    if not text or declares(text) then
      ok, failure = errors.call(scripts.run, entry.path)
    end
    if not ok then
      for name in (text or ""):gmatch("behaviour%s*%(?%s*[\"']([^\"'\n]+)") do
        types.mark_broken(name)
      end
      if not reported[failure] then
        reported[failure] = true
        log.error(failure.message, failure.stack)
      end
    end
  end
  hooks.warn_of_misspellings(types.all())
end

return scripts
