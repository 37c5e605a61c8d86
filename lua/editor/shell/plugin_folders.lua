-- Plugins as folders: finding them, running their files, and making new ones.

local cooked = require("engine.native.cooked")
local errors = require("engine.runtime.scripts.errors")
local files = require("engine.core.files")
local host = require("lluna.host")
local json = require("engine.core.json")
local manifest = require("editor.shell.manifest")
local modules = require("engine.runtime.scripts.modules")
local project = require("engine.runtime.project")
local scripts = require("engine.runtime.scripts")
local settings = require("editor.shell.settings")
local watchdog = require("engine.dev.watchdog")

---@class editor.PluginFolder
---@field source "user"|"project"
---@field folder string Absolute.
---@field path string As errors show it: within the project, for one of the project's.

local folders = {}

local EXAMPLES = host.share .. "/lua/examples"

local SCAFFOLD = [[
local editor = require("editor")

local ui = editor.ui

return {
  activate = function(ctx)
    ctx:command({
      id = "ID.greet",
      title = "Greet",
      run = function()
        print("Hello from ID")
      end,
    })
    ctx:menu({ menu = "Tools", items = { "ID.greet" } })

    ctx:panel({
      id = "ID",
      title = "ID",
      beside = "inspector",
      create = function()
        return ui.placeholder({
          icon = "extension",
          text = "Edit init.lua and save it: this panel follows.",
        })
      end,
    })
  end,
}
]]

--- The folder that has a plugins/ in it.
---@param source "user"|"project"
---@return string
function folders.home(source)
  return source == "user" and files.folder(settings.path()) or project.root
end

--- The user's and then the project's, each by name.
---@return editor.PluginFolder[]
function folders.list()
  local found = {}
  for _, source in ipairs({ "user", "project" }) do
    local names = files.list(folders.home(source) .. "/plugins")
    table.sort(names)
    for _, name in ipairs(names) do
      local folder = ("%s/plugins/%s"):format(folders.home(source), name)
      local is_plugin = files.kind(folder .. "/init.lua") or files.kind(folder .. "/plugin.json")
      local path = source == "user" and folder or "plugins/" .. name
      found[#found + 1] = is_plugin
          and name:sub(1, 1) ~= "."
          and { source = source, folder = folder, path = path }
        or nil
    end
  end
  return found
end

--- Text that changes with a plugin's manifest or code. Its runtime/ is reloaded as any script is.
---@param folder string
---@return string
function folders.version(folder)
  local parts = {}
  for _, path in ipairs(files.walk(folder)) do
    if path == "plugin.json" or files.extension(path) == "lua" and not path:find("^runtime/") then
      parts[#parts + 1] = path .. " " .. tostring(cooked.hash_file(folder .. "/" .. path))
    end
  end
  return table.concat(parts, "\n")
end

--- Compiles a plugin's init.lua. The plugin has globals of its own, over the project's, and its
--- `require` looks in its folder first.
---@param plugin editor.PluginFolder
---@return function? chunk
---@return string? problem
function folders.compile(plugin)
  local globals, values, running = {}, {}, {}
  local outer ---@type any

  ---@param name string
  ---@return function? chunk
  ---@return string? problem
  local function compile(name)
    local chunk, problem = scripts.compile(plugin.path .. name, plugin.folder .. name)
    if chunk then
      outer = outer or getfenv(chunk)
      watchdog.watch(setfenv(chunk, setmetatable(globals, { __index = outer })))
    end
    return chunk, problem
  end

  ---@param file string
  ---@param name string
  ---@return any
  local function run(file, name)
    if running[file] then
      return modules.unfinished(running[file], plugin.path .. file)
    elseif values[file] == nil then
      local chunk, problem = compile(file)
      local ok, value = false, { message = problem, stack = "" }
      if chunk then
        running[file] = name
        ok, value = modules.run(errors.call, chunk, name)
        running[file] = nil
      end
      if not ok then
        errors.raise(value)
      end
      values[file] = value == nil or value
    end
    return values[file]
  end

  ---@param name string
  ---@return any
  function globals.require(name)
    local is_api = name == "engine" or name == "editor"
    for _, file in ipairs(is_api and {} or modules.files_of("." .. tostring(name))) do
      if files.kind(plugin.folder .. file) == "file" then
        if plugin.source == "project" and file:find("^/runtime/") then
          return (scripts.run(plugin.path .. file))
        end
        return (run(file, name))
      end
    end
    return (outer.require(name))
  end

  return compile("/init.lua")
end

--- Fills a new folder whole, or not at all.
---@param folder string
---@param contents table<string, string>
---@return string folder
local function make(folder, contents)
  if files.kind(folder) then
    error(folder .. ": there is already something of that name", 0)
  end
  for path, text in pairs(contents) do
    local ok, cause = files.write(folder .. "/" .. path, text, { disposable = true })
    if not ok then
      files.remove(folder)
      error(("%s: cannot make the plugin: %s"):format(folder, cause), 0)
    end
  end
  return folder
end

--- Writes a plugin with a command and a panel.
---@param id string
---@param source "user"|"project"
---@return string folder
function folders.scaffold(id, source)
  if type(id) ~= "string" or not id:find("^%l[%l%d_]*$") or id == "lluna" then
    error("a plugin's id is small letters, digits and underscores, as in 'level_tools'", 0)
  end
  return make(("%s/plugins/%s"):format(folders.home(source), id), {
    ["plugin.json"] = json.encode({ id = id, api = manifest.API_VERSION }),
    ["init.lua"] = SCAFFOLD:gsub("ID", id),
  })
end

--- The plugins that come with Lluna, to be copied into a project.
---@return editor.Manifest[]
function folders.examples()
  local examples = {}
  for index, name in ipairs(files.list(EXAMPLES)) do
    examples[index] = assert(manifest.read(("%s/%s/plugin.json"):format(EXAMPLES, name), name))
  end
  return examples
end

---@param id string An example's.
---@return string folder
function folders.install(id)
  for _, example in ipairs(folders.examples()) do
    if example.id == id then
      local contents = {}
      for _, path in ipairs(files.walk(EXAMPLES .. "/" .. id)) do
        contents[path] = assert(files.read(("%s/%s/%s"):format(EXAMPLES, id, path)))
      end
      return make(("%s/plugins/%s"):format(project.root, id), contents)
    end
  end
  error(("there is no example plugin '%s'"):format(tostring(id)), 0)
end

return folders
