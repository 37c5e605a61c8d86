-- Loads the built-in plugins and the project's. One that fails is named, and leaves nothing behind.

local Context = require("editor.shell.context")
local errors = require("engine.scripts.errors")
local files = require("engine.files")
local json = require("engine.json")
local log = require("engine.log")
local project = require("engine.project")
local safe_mode = require("editor.shell.safe_mode")
local scripts = require("engine.scripts")
local settings = require("editor.shell.settings")
local watchdog = require("engine.scripts.watchdog")

local plugins = {}

local API_VERSION = 1

local BUILT_IN = {
  "file",
  "edit",
  "clipboard",
  "create",
  "scene_view",
  "game_view",
  "keep_changes",
  "hierarchy",
  "fields",
  "inspector",
  "explorer",
  "console",
  "script",
  "git",
  "safety",
  "history",
  "view",
  "settings",
}

---@type editor.Context[]
local active = {}

--- By folder, the project's plugins that are active, and what each one's init.lua returned.
---@type table<string, { context: editor.Context, plugin: table }>
local from_project = {}

---@param id string
---@param path string What to blame for a failure that has no position of its own.
---@param load fun(): any Returns the plugin's table.
---@return editor.Context? context
local function activate(id, path, load)
  watchdog.beat_between_scripts()
  local context = Context._new(id)
  local ok, failure = errors.call(function()
    for _, other in ipairs(active) do
      if other.id == id then
        error(("%s: another plugin has the id '%s'"):format(path, id), 0)
      end
    end
    local plugin = load()
    if type(plugin) ~= "table" or type(plugin.activate) ~= "function" then
      error(path .. ": a plugin must return a table with an 'activate' function", 0)
    end
    plugin.activate(context)
  end)

  if ok then
    active[#active + 1] = context
    return context
  end
  context:_unload()
  log.error(failure.message, failure.stack)
end

---@param folder string
local function deactivate(folder)
  for index = #active, 1, -1 do
    if from_project[folder] and active[index] == from_project[folder].context then
      table.remove(active, index):_unload()
    end
  end
  from_project[folder] = nil
end

---@param path string
---@return string? id
---@return string? problem
local function read_manifest(path)
  local text, cause = files.read(project.root .. "/" .. path)
  if not text then
    return nil, ("%s: %s"):format(path, cause)
  end
  local manifest, problem = json.decode(text, path)
  if problem then
    return nil, problem
  elseif not json.is_map(manifest) or type(manifest.id) ~= "string" then
    return nil, path .. ':1: it needs an "id" and an "api", as in {"id": "hello", "api": 1}'
  elseif manifest.api ~= API_VERSION then
    local line = json.line_of(text, { "api" })
    return nil, ('%s:%d: "api" must be %d for this Lluna'):format(path, line, API_VERSION)
  end
  return manifest.id
end

--- Loads a plugin, in place of any earlier version. If it fails, that one stays.
---@param folder string Within the project.
local function load_folder(folder)
  local path, old = folder .. "/init.lua", from_project[folder]
  local found = files.kind(project.root .. "/" .. path)
    or files.kind(("%s/%s/plugin.json"):format(project.root, folder))
  if not found then
    deactivate(folder)
    return
  end

  local id, problem = read_manifest(folder .. "/plugin.json")
  local chunk
  if id then
    chunk, problem = scripts.compile(path)
  end
  if not (id and chunk) then
    log.error(problem --[[@as string]])
    return
  end

  safe_mode.note("loading the plugin " .. folder)
  deactivate(folder)
  local plugin
  local context = activate(id, path, function()
    plugin = chunk()
    return plugin
  end)
  if old and not context then
    plugin = old.plugin
    context = activate(old.context.id, path, function()
      return plugin
    end)
  end
  from_project[folder] = context and { context = context, plugin = plugin }
end

--- Loads the project's plugins, or those with a file among `changed`.
---@param changed? table<string, true> Paths.
function plugins.load_from_project(changed)
  local folders = {}
  for _, name in ipairs(not changed and files.list(project.root .. "/plugins") or {}) do
    folders[#folders + 1] = name:sub(1, 1) ~= "." and "plugins/" .. name or nil
  end
  for path in pairs(changed or {}) do
    local folder, rest = path:match("^(plugins/[^/]+)(.*)$")
    local is_code = rest == "" or rest == "/plugin.json" or files.extension(path) == "lua"
    if path == "plugins" then
      plugins.load_from_project()
      return
    elseif folder and is_code and not rest:find("^/runtime/") and not folders[folder] then
      folders[#folders + 1], folders[folder] = folder, true
    end
  end

  table.sort(folders)
  for _, folder in ipairs(safe_mode.active and {} or folders) do
    load_folder(folder)
  end
end

function plugins.load_all()
  settings.load()
  for _, name in ipairs(BUILT_IN) do
    activate("lluna." .. name, name, function()
      return require("editor.plugins." .. name)
    end)
  end
  plugins.load_from_project()
end

function plugins.unload_all()
  while active[1] do
    table.remove(active):_unload()
  end
  from_project = {}
  settings.save()
end

return plugins
