-- Keeps the right plugins running: built-in ones, the user's and the project's. One that fails is
-- named, and leaves nothing behind.

local Context = require("editor.shell.context")
local asset_types = require("editor.assets.types")
local errors = require("engine.runtime.scripts.errors")
local field = require("engine.core.schema.field")
local files = require("engine.core.files")
local folders = require("editor.shell.plugin_folders")
local log = require("engine.core.log")
local manifest = require("editor.shell.manifest")
local project = require("engine.runtime.project")
local project_folder = require("engine.core.project_folder")
local safe_mode = require("editor.shell.safe_mode")
local settings = require("editor.shell.settings")
local tools = require("editor.shell.tools")
local watchdog = require("engine.dev.watchdog")

---@class editor.Plugin
---@field key string Its folder, or a built-in one's id.
---@field source "built-in"|"user"|"project"
---@field path string
---@field folder? string
---@field version? string
---@field rank? integer Of a built-in one.
---@field required? boolean
---@field manifest? editor.Manifest The last that could be read.
---@field module? table What the last version that started returned.
---@field context? editor.Context While it runs.
---@field exports? any
---@field settled? boolean Its files have been tried as they are.
---@field problem? string
---@field logged? table<engine.LogEntry, true> The errors of its present version.

local plugins = {}

--- They are built on all the rest, so editor.built_in hands them down.
---@type { id: string, name: string, required?: boolean, chunk: function }[]
plugins.built_in = nil

--- Rises whenever a plugin starts or stops, or its errors are withdrawn.
plugins.revision = 0

local WEAK_KEYS = { __mode = "k" }

local DISABLED = "editor.disabled_plugins"
settings.built_in({ id = DISABLED, field = field.array(field.string()) })

---@type editor.Plugin[]
local known = {}

---@type editor.Plugin[] In the order that they started.
local running = {}

---@param list string[]
---@param wanted any
---@return boolean
local function has(list, wanted)
  for _, each in ipairs(list) do
    if each == wanted then
      return true
    end
  end
  return false
end

--- What stands for a plugin in the user's settings. That of a project's does not depend on where
--- the project is.
---@param plugin editor.Plugin|editor.PluginState
---@return string
local function stored_name(plugin)
  if plugin.source ~= "project" then
    return plugin.key
  end
  local game_id = project.settings.game_id
  local owner = game_id ~= "" and game_id or project_folder.identity()
  return ("%s/plugins/%s"):format(owner, files.name(plugin.key))
end

---@param plugin editor.Plugin|editor.PluginState
---@param enabled boolean
local function store_enabled(plugin, enabled)
  local name = stored_name(plugin)
  local disabled = { not enabled and name or nil }
  for _, other in ipairs(settings.get(DISABLED)) do
    disabled[#disabled + 1] = other ~= name and other ~= plugin.key and other or nil
  end
  settings.set(DISABLED, disabled)
end

---@param plugin editor.Plugin
---@return boolean
local function is_enabled(plugin)
  return plugin.required or not has(settings.get(DISABLED), stored_name(plugin))
end

--- What stands in a plugin's place: one that says so, or the project's of the same id.
---@param plugin editor.Plugin
---@return editor.Plugin?
local function replacement(plugin)
  local id = plugin.manifest and plugin.manifest.id
  for _, other in ipairs(id and known or {}) do
    local about = other ~= plugin and other.manifest
    local shadows = about
      and about.id == id
      and plugin.source == "user"
      and other.source == "project"
    if shadows and is_enabled(other) or about and other.context and has(about.replaces, id) then
      return other
    end
  end
end

---@param plugin editor.Plugin
---@param entry engine.LogEntry
local function charge(plugin, entry)
  plugin.problem, plugin.logged = entry.text, plugin.logged or setmetatable({}, WEAK_KEYS)
  plugin.logged[entry] = true
end

---@param plugin editor.Plugin
---@param problem string
---@param stack? string
local function report(plugin, problem, stack)
  local stop_listening = log.listen(function(entry)
    charge(plugin, entry)
  end)
  log.error(problem, stack)
  stop_listening()
end

--- Withdraws a plugin's errors, as it is tried again or put away.
---@param plugin editor.Plugin
local function forgive(plugin)
  for entry in pairs(plugin.logged or {}) do
    entry.outdated = true
  end
  plugins.revision = plugins.revision + (plugin.logged and 1 or 0)
  plugin.problem, plugin.logged = nil, nil
end

--- Those that depend on it stop first.
---@param plugin editor.Plugin
local function stop(plugin)
  local context = plugin.context
  if not context then
    return
  end
  plugin.context, plugin.settled = nil, false
  for _, other in ipairs({ unpack(running) }) do
    if has(other.manifest.dependencies, context.id) then
      stop(other)
    end
  end
  for index = #running, 1, -1 do
    if running[index] == plugin then
      table.remove(running, index)
    end
  end
  context:_unload()
  plugins.revision = plugins.revision + 1
end

---@param id string
---@return editor.Plugin?
local function running_as(id)
  for _, plugin in ipairs(running) do
    if plugin.context and plugin.context.id == id then
      return plugin
    end
  end
end

---@param plugin editor.Plugin
---@param load fun(): any Returns the plugin's table.
---@return boolean started
local function activate(plugin, load)
  local about = assert(plugin.manifest)
  local path = plugin.folder and plugin.path .. "/init.lua" or plugin.path
  local context = Context._new(about.id, path, plugin.rank)
  for _, id in ipairs(about.dependencies) do
    context.dependencies[id] = (running_as(id) or {}).exports
  end

  watchdog.beat_between_scripts()
  local ok, failure = errors.call(function()
    if running_as(about.id) then
      error(("%s: another plugin has the id '%s'"):format(path, about.id), 0)
    end
    for _, id in ipairs(about.replaces) do
      stop(running_as(id) or {} --[[@as any]])
    end
    local module = load()
    if type(module) ~= "table" or type(module.activate) ~= "function" then
      error(path .. ": a plugin must return a table with an 'activate' function", 0)
    end
    plugin.exports = module.activate(context)
    plugin.module = module
  end)

  if ok then
    plugin.context, running[#running + 1] = context, plugin
    plugins.revision = plugins.revision + 1
  else
    context:_unload()
    local named = failure.message:sub(1, #path) == path
    report(plugin, named and failure.message or errors.placed(failure, path), failure.stack)
  end
  return ok
end

--- Starts a plugin, in place of any earlier version. If it fails, that one stays.
---@param plugin editor.Plugin
local function start(plugin)
  local good = plugin.module
  local chunk, problem ---@type function?, string?
  if plugin.folder then
    safe_mode.note("loading the plugin " .. plugin.path)
    chunk, problem = folders.compile(plugin --[[@as editor.PluginFolder]])
  else
    chunk = plugins.built_in[plugin.rank].chunk
  end

  forgive(plugin)
  if chunk then
    stop(plugin)
    activate(plugin, chunk)
  else
    report(plugin, problem --[[@as string]])
  end
  if good and not plugin.context then
    activate(plugin, function()
      return good
    end)
  end
  plugin.settled = true
end

---@param plugin editor.Plugin
---@return boolean
local function is_wanted(plugin)
  return plugin.manifest ~= nil and is_enabled(plugin) and not replacement(plugin)
end

--- The first dependency that is not ready. One that is about to be reloaded is not.
---@param plugin editor.Plugin
---@return string? id
local function awaited(plugin)
  for _, id in ipairs(plugin.manifest.dependencies) do
    local other = running_as(id)
    if not (other and other.settled) then
      return id
    end
  end
end

--- Stops what should not run, and starts whatever can, each after its dependencies.
local function settle()
  for _, plugin in ipairs(known) do
    if plugin.manifest and not is_wanted(plugin) then
      stop(plugin)
      forgive(plugin)
      plugin.module = nil
    end
  end

  repeat
    local started = false
    for _, plugin in ipairs(known) do
      if not plugin.settled and is_wanted(plugin) and not awaited(plugin) then
        start(plugin)
        started = true
      end
    end
  until not started

  for _, plugin in ipairs(known) do
    local id = not plugin.settled and is_wanted(plugin) and awaited(plugin)
    local problem = id
      and ("%s/plugin.json: it depends on '%s', which is not running"):format(plugin.path, id)
    if problem and problem ~= plugin.problem then
      report(plugin, problem)
    end
  end
  asset_types.import_due()
end

--- Takes up plugins that have come, gone or changed.
function plugins.refresh()
  local before, now = {}, {}
  for _, plugin in ipairs(known) do
    before[plugin.key] = plugin.folder and plugin
    now[#now + 1] = not plugin.folder and plugin or nil
  end

  for _, found in ipairs(safe_mode.active and {} or folders.list()) do
    local plugin = before[found.folder] or found --[[@as editor.Plugin]]
    local version = folders.version(found.folder)
    if version ~= plugin.version then
      plugin.key, plugin.version = found.folder, version
      -- The first release stored a project's plugin by its absolute path.
      if plugin.source == "project" and has(settings.get(DISABLED), plugin.key) then
        store_enabled(plugin, false)
      end
      local about, problem =
        manifest.read(found.folder .. "/plugin.json", found.path .. "/plugin.json")
      plugin.manifest, plugin.settled = about or plugin.manifest, not about
      forgive(plugin)
      plugin.problem = problem
      if problem and is_enabled(plugin) then
        report(plugin, problem)
      end
    end
    now[#now + 1], before[plugin.key] = plugin, nil
  end

  known = now
  for _, gone in pairs(before) do
    stop(gone)
    forgive(gone)
  end
  settle()
end

---@class editor.PluginState
---@field key string What `set_enabled` takes.
---@field id? string Nil if its manifest cannot be read.
---@field name string
---@field description? string
---@field source "built-in"|"user"|"project"
---@field folder? string
---@field enabled boolean
---@field required boolean It cannot be disabled.
---@field running boolean
---@field replaced_by? string An id.
---@field problem? string Why it does not run, or the last error in its files.

---@return editor.PluginState[]
function plugins.list()
  local listed = {}
  for index, plugin in ipairs(known) do
    local about, other = plugin.manifest or {}, replacement(plugin)
    listed[index] = {
      key = plugin.key,
      id = about.id,
      name = about.name or about.id or files.name(plugin.key),
      description = about.description,
      source = plugin.source,
      folder = plugin.folder,
      enabled = is_enabled(plugin),
      required = plugin.required == true,
      running = plugin.context ~= nil,
      replaced_by = other and other.manifest.id,
      problem = plugin.problem,
    }
  end
  return listed
end

--- It is the user's own setting, and not the project's.
---@param key string An id, or a `key` from `list`.
---@param enabled boolean
function plugins.set_enabled(key, enabled)
  local chosen
  for _, plugin in ipairs(plugins.list()) do
    chosen = (plugin.key == key or plugin.id == key) and plugin or chosen
  end
  if not chosen then
    error(("there is no plugin '%s'"):format(tostring(key)), 0)
  elseif chosen.required and not enabled then
    error(("the editor cannot do without '%s'"):format(chosen.id), 0)
  end

  store_enabled(chosen, enabled)
  -- One that failed may have wanted an id that is now free.
  for _, plugin in ipairs(known) do
    plugin.settled = plugin.settled and plugin.context ~= nil
  end
  settle()
end

--- Notes an error against the plugin whose file it starts with.
---@param entry engine.LogEntry
function plugins.blame(entry)
  for _, plugin in ipairs(entry.level == "error" and running or {}) do
    if entry.text:sub(1, #plugin.path + 1) == plugin.path .. "/" then
      charge(plugin, entry)
    end
  end
end

function plugins.load_all()
  settings.load()
  known = {}
  for rank, each in ipairs(assert(plugins.built_in, "require editor.built_in first")) do
    local id = each.id
    local about = { id = id, name = each.name, dependencies = {}, replaces = {} }
    known[rank] = { key = id, path = id, source = "built-in", rank = rank, manifest = about }
    known[rank].required = each.required
  end
  plugins.refresh()
end

function plugins.unload_all()
  while running[1] do
    stop(running[#running])
  end
  known, tools.chosen = {}, nil
  settings.save()
end

return plugins
