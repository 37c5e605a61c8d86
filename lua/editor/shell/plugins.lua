-- Loads the built-in plugins and the project's. One that fails is named, and leaves nothing behind.

local Context = require("editor.shell.context")
local errors = require("engine.scripts.errors")
local files = require("engine.files")
local json = require("engine.json")
local log = require("engine.log")
local project = require("engine.project")
local scripts = require("engine.scripts")
local settings = require("editor.shell.settings")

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
  "git",
  "safety",
  "history",
  "view",
  "settings",
}

---@type editor.Context[]
local active = {}

---@param id string
---@param path string What to blame for a failure that has no position of its own.
---@param load fun(): any Returns the plugin's table.
local function activate(id, path, load)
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
  else
    context:_unload()
    log.error(failure.message, failure.stack)
  end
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

---@param folder string Within the project.
local function load_from_project(folder)
  local id, problem = read_manifest(folder .. "/plugin.json")
  if not id then
    log.error(problem --[[@as string]])
    return
  end

  local path = folder .. "/init.lua"
  activate(id, path, function()
    local chunk, failure = scripts.compile(path)
    return (chunk or error(failure, 0))()
  end)
end

function plugins.load_all()
  settings.load()
  for _, name in ipairs(BUILT_IN) do
    activate("lluna." .. name, name, function()
      return require("editor.plugins." .. name)
    end)
  end

  for _, name in ipairs(files.list(project.root .. "/plugins")) do
    local folder = "plugins/" .. name
    local found = files.kind(("%s/%s/init.lua"):format(project.root, folder))
      or files.kind(("%s/%s/plugin.json"):format(project.root, folder))
    if found and name:sub(1, 1) ~= "." then
      load_from_project(folder)
    end
  end
end

function plugins.unload_all()
  while active[1] do
    table.remove(active):_unload()
  end
  settings.save()
end

return plugins
