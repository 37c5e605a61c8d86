-- New projects, copied from the ones that come with Lluna.

local files = require("engine.core.files")
local git = require("editor.shell.git")
local host = require("lluna.host")
local ids = require("engine.core.ids")
local input_defaults = require("engine.features.input.defaults")
local meta = require("engine.assets.meta")
local project = require("engine.runtime.project")
local stubs = require("editor.stubs")
local suggest = require("engine.core.suggest")
local trust = require("editor.shell.trust")

local templates = {}

local FOLDER = host.share .. "/projects"
local MAX_ID_PREFIX = 32

--- A folder that has one of these already keeps its own.
local TOOL_SETTINGS = {
  [".gitignore"] = git.IGNORE,
  [".gitattributes"] = git.ATTRIBUTES,
  [stubs.SETTINGS_FILE] = stubs.SETTINGS,
}

---@return string[]
function templates.names()
  local names = {}
  for _, name in ipairs(files.list(FOLDER)) do
    names[#names + 1] = files.kind(("%s/%s/%s"):format(FOLDER, name, project.FILE)) and name or nil
  end
  return names
end

--- What tells a game's saves from every other's. Its start is for a player who looks for them.
---@param folder string
---@return string
local function new_game_id(folder)
  local name = files.name(files.real_path(folder) or folder):sub(1, MAX_ID_PREFIX)
  return ((name:lower() .. "-" .. ids.new()):gsub("[^a-z0-9]+", "-"):gsub("^%-", ""))
end

--- A template's files by path, as a new project should have them.
---@param source string
---@param game_id string
---@return table<string, string>
local function contents_of(source, game_id)
  local contents = {}
  for _, path in ipairs(files.walk(source)) do
    contents[path] = not path:find("^build/") and assert(files.read(source .. "/" .. path)) or nil
  end

  local settings = assert(project.format:decode(contents[project.FILE], project.FILE))
  local start_scene = settings.start_scene or project.DEFAULT_SCENE
  local start_meta = meta.read(source, start_scene)
  settings.name, settings.title, settings.game_version = nil, nil, nil
  settings.game_id = game_id
  settings.ids = start_meta and { [start_scene] = start_meta.id }
  for key, value in pairs(input_defaults) do
    settings[key] = settings[key] or value
  end
  contents[project.FILE] = project.format:encode(settings)
  return contents
end

--- Makes a project in `folder`, which may exist and hold other things. Nothing is overwritten.
---@param folder string
---@param name string
---@return true? ok
---@return string? problem
function templates.create(folder, name)
  local known = {}
  for _, each in ipairs(templates.names()) do
    known[each] = true
  end
  if not known[name] then
    local all = table.concat(templates.names(), ", ")
    return nil,
      ("there is no template '%s'%s (templates: %s)"):format(name, suggest(name, known), all)
  elseif files.kind(folder .. "/" .. project.FILE) then
    return nil, folder .. ": there is already a project here"
  end

  local contents = contents_of(FOLDER .. "/" .. name, new_game_id(folder))
  for path, text in pairs(TOOL_SETTINGS) do
    contents[path] = not files.kind(folder .. "/" .. path) and text or nil
  end
  for path in pairs(contents) do
    if files.kind(folder .. "/" .. path) then
      return nil, ("%s/%s: the new project would overwrite this"):format(folder, path)
    end
  end
  for path, text in pairs(contents) do
    local ok, cause = files.write(folder .. "/" .. path, text, { disposable = true })
    if not ok then
      return nil, ("%s: cannot make the project: %s"):format(folder, cause)
    end
  end
  trust.add(folder)
  return true
end

return templates
