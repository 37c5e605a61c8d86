-- Loads the project's Lua files, which share globals of their own and have their own `require`.

local assets = require("engine.assets")
local errors = require("engine.runtime.scripts.errors")
local expect = require("engine.core.expect")
local files = require("engine.core.files")
local hooks = require("engine.runtime.scripts.hooks")
local loaded = require("engine.runtime.scripts.loaded")
local log = require("engine.core.log")
local modules = require("engine.runtime.scripts.modules")
local new_globals = require("engine.runtime.scripts.globals")
local plain_text = require("engine.core.plain_text")
local script_monitor = require("engine.core.script_monitor")
local types = require("engine.scene.component_types")

local scripts = {}

--- Standard globals that scripts get another version of, from the next `load_all`.
---@type table<string, any>
scripts.replaced = {}

--- One run of a file's top level.
---@class engine.Module
---@field name string What it was given in `...`.
---@field value? any What it returned.
---@field failure? engine.Failure What it ended in instead.
---@field rejected? engine.Failure Why a later version did not take its place.
---@field needs string[] The files that it required.
---@field types engine.ComponentType[] The behaviours that it declared.
---@field finished? boolean It has run to its end.
---@field running? boolean

--- The script whose top level is running.
---@type string?
scripts.loading = nil

--- By path, the version in use.
---@type table<string, engine.Module>
scripts.modules = {}

--- By path, the hash of each script when they were last loaded or reloaded.
---@type table<string, string>
scripts.hashes = {}

--- Called before a file that has been run is used again.
---@type fun(path: string)?
scripts.before_use = nil

--- Called before a file's top level runs.
---@type fun(path: string)?
scripts.before_run = nil

--- Called when it has run to its end.
---@type fun(path: string, module: engine.Module)?
scripts.after_run = nil

--- True runs no script, and leaves the behaviours that they would declare missing.
scripts.disabled = false

-- Files that mention one of these run by themselves, as do those that use `engine.asset_type`.
-- The rest wait to be required.
local DECLARATIONS = { "behaviour", "data_type" }

---@type table<string, any>
local globals

--- The modules that belong with these globals, but that Lua's own `require` keeps.
---@type table<string, true>
local found_elsewhere = {}

--- The globals that the project's files share.
---@return table<string, any>
function scripts.globals()
  return globals
end

--- Compiles a file to run among the project's globals.
---@param path string The name that errors show.
---@param file? string Where it is, if not at `path` in the project. Then no limit applies to it.
---@return function? chunk
---@return string? problem
function scripts.compile(path, file)
  local text, cause = files.read(file or assets.root() .. "/" .. path)
  if not text then
    return nil, ("%s: %s"):format(path, cause)
  end
  local chunk, problem = load(text, "@" .. path, "t", globals)
  local misencoded = plain_text.encoding_problem(text, path)
  if not chunk then
    local is_utf16 = text:find("\0", 1, true)
    return nil, is_utf16 and misencoded or errors.of_syntax(problem --[[@as string]], path)
  elseif misencoded then
    log.warning(misencoded)
  end
  if not file then
    script_monitor.watch(chunk)
  end
  return chunk
end

--- Makes a module the one in use for a file, in `package.loaded` too if it has run to its end.
---@param path string
---@param module? engine.Module Nil for a file that has gone.
function scripts.set_module(path, module)
  loaded.remove(scripts.modules[path])
  scripts.modules[path] = module
  if module and module.finished then
    loaded.add(module)
  end
end

--- Runs a file's top level, and makes the outcome its module.
---@param path string
---@param name? string As it was required.
---@return engine.Module
function scripts.execute(path, name)
  name = name or modules.name_of(path)
  local module, outer = { name = name, needs = {}, types = {}, running = true }, scripts.loading
  scripts.set_module(path, module)
  scripts.loading = path
  local chunk, problem = scripts.compile(path)
  local ok, value = false, { message = problem, stack = "" }
  if chunk then
    if scripts.before_run then
      scripts.before_run(path)
    end
    if not outer then
      script_monitor.beat_between_scripts()
    end
    local caller = script_monitor.enter(path)
    ok, value = modules.run(errors.call, chunk, name)
    script_monitor.leave(caller)
  end

  module.running, scripts.loading = nil, outer
  if ok then
    module.value, module.finished = value, true
    if scripts.after_run then
      scripts.after_run(path, module)
    end
    loaded.add(module)
  else
    types.withdraw(module.types)
    module.failure, module.types = value, {}
  end
  return module
end

--- Runs a project file, once, and returns its value. Raises its failure, every time.
---@param path string
---@param name? string As it is required.
---@return any
function scripts.run(path, name)
  if scripts.loading then
    table.insert(scripts.modules[scripts.loading].needs, path)
  end
  if scripts.before_use then
    scripts.before_use(path)
  end

  local module = scripts.modules[path]
  -- A behaviour has instances, so it is not declared twice.
  if not module or loaded.is_cleared(module) and not module.types[1] then
    module = scripts.execute(path, name)
  end
  if module.running then
    return modules.unfinished(module.name, path)
  elseif module.failure then
    errors.raise(module.failure)
  end
  return module.value == nil or module.value
end

--- A module from a folder that a script has put on the path, or from a searcher that one has added.
---@param name string
---@return function? loader
local function find_elsewhere(name)
  local file = package.searchpath(name, package.path) ---@type string|false|nil
  -- A relative folder is also the project's, wherever the game was started from.
  for template in package.path:gmatch("[^;]+") do
    local path = assets.root() .. "/" .. template:gsub("%?", { ["?"] = name:gsub("%.", "/") })
    file = file or template:find("^[^/]") and files.kind(path) == "file" and path
  end
  if file then
    return assert(globals.loadfile(file))
  end
  for _, search in ipairs(package.loaders) do
    local loader = search(name)
    if type(loader) == "function" then
      return loader
    end
  end
end

--- `require("a.b")` is assets/a/b.lua if the project has it, and otherwise an installed module.
--- "plugins.NAME.runtime.a" is in that plugin.
---@param name string
---@return any
local function require_in_project(name)
  local in_plugin =
    expect("a module's name", "string", name):find("^plugins[./][^./]+[./]runtime[./]")
  local paths = modules.files_of(in_plugin and name or "assets." .. name)
  if name ~= "engine" and name ~= "editor" then
    for _, path in ipairs(paths) do
      if scripts.modules[path] or files.kind(assets.root() .. "/" .. path) == "file" then
        return scripts.run(path, name)
      end
    end
  end

  if not (package.loaded[name] or package.preload[name] or loaded.is_installed(name)) then
    package.preload[name] = find_elsewhere(name)
      or error(("there is no module '%s' (%s)"):format(name, paths[1]), 0)
    found_elsewhere[name] = true
  end
  return require(name)
end
scripts.require = require_in_project

--- Whether a file returns a value, and has a word only in the prose of its comments.
---@param text string
---@param word string
---@return boolean
local function is_library_speaking_of(text, word)
  local is_marked = (text .. "\n"):find("%-%- *" .. word .. " *[\r\n]")
  local chunk = not is_marked and text:find("[\r\n]return%f[^%w_]") and load(text, "=", "t")
  return chunk and not string.dump(chunk):find(word, 1, true) or false
end

--- `asset_type` is too common a name to go by alone.
---@param text string
---@return boolean
local function uses_asset_type(text)
  local name = text:match("([%w_]+)%s*=%s*require%s*%(?%s*[\"']engine[\"']") or "engine"
  local used = text:find("%f[%w_]" .. name .. "%.asset_type%f[^%w_]")
    or text:find("engine[\"']?%s*%)?%.asset_type%f[^%w_]")
  return used ~= nil and not is_library_speaking_of(text, "asset_type")
end

---@param text string
---@return boolean
local function declares(text)
  for _, word in ipairs(DECLARATIONS) do
    if text:find(word, 1, true) and not is_library_speaking_of(text, word) then
      return true
    end
  end
  return text:find("asset_type", 1, true) ~= nil and uses_asset_type(text)
end

--- Runs a script that has not been run, if it declares something.
---@param path string
function scripts.consider(path)
  if not scripts.modules[path] then
    local text = files.read(assets.root() .. "/" .. path)
    if not text or declares(text) then
      scripts.execute(path)
    end
  end
end

--- Notes the behaviours that a script would have declared, so that nothing else reports them.
---@param path string
local function mark_broken(path)
  local text = files.read(assets.root() .. "/" .. path) or ""
  for name in text:gmatch("behaviour%s*%(?%s*[\"']([^\"'\n]+)") do
    types.mark_broken(name)
  end
end

--- Logs what is wrong with the scripts, each error once.
function scripts.report()
  local reported = {}
  types.forget_broken()
  for _, entry in ipairs(assets.list("script")) do
    local module = scripts.modules[entry.path]
    local failure = module and (module.failure or module.rejected)
    local text = failure and files.read(assets.root() .. "/" .. entry.path)
    if scripts.disabled or (module and module.failure) then
      mark_broken(entry.path)
    end
    -- The failure of a file that declares nothing has gone to whoever required it.
    local own = failure and (module.rejected or not text or declares(text))
    if failure and own and not (reported[failure] or failure.exit) then
      reported[failure] = true
      log.error(failure.message, failure.stack)
    end
  end
end

--- Starts afresh, and runs every script that declares something.
function scripts.load_all()
  types.forget_behaviours()
  for name in pairs(found_elsewhere) do
    package.loaded[name], package.preload[name] = nil, nil
  end
  scripts.modules, scripts.hashes, found_elsewhere = {}, {}, {}
  loaded.clear()
  globals = new_globals(require_in_project, scripts.replaced)
  for _, entry in ipairs(scripts.disabled and {} or assets.list("script")) do
    scripts.hashes[entry.path] = entry.hash or ""
    scripts.consider(entry.path)
  end
  scripts.report()
  hooks.warn_of_misspellings(types.all())
end

return scripts
