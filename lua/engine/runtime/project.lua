-- The open project: its folder, its project.json, its assets and its scripts. A Lua state has one.

local Schema = require("engine.core.schema")
local assets = require("engine.assets")
local database = require("engine.assets.database")
local field = require("engine.core.schema.field")
local files = require("engine.core.files")
local formats = require("engine.core.formats")
local json = require("engine.core.json")
local labels = require("engine.scene.labels")
local prefabs = require("engine.scene.loader.prefabs")
local project_folder = require("engine.core.project_folder")
local scan = require("engine.assets.scan")
local script_monitor = require("engine.core.script_monitor")
local scripts = require("engine.runtime.scripts")

---@class engine.OpenProject
---@field root string The project's folder as an absolute path, wherever it is by now.
local project = setmetatable({}, {
  __index = function(_, key)
    return key == "root" and project_folder.path() or nil
  end,
})

project.FILE = "project.json"
project.DEFAULT_SCENE = "assets/main.scene"
project.format = formats.define({
  name = "project",
  keys = { "name", "game_id", "title", "game_version", "icon", "start_scene", "ids" },
  text_version = "game_version",
})

local MAX_WINDOW_SIZE = 16384

local SETTINGS = Schema.new("project", {
  name = field.string(""),
  game_id = field.string("", {
    hidden = true,
    tooltip = "Names the folder of the players' saves. Without it, the name does",
  }),
  title = field.string("", { tooltip = "Of the game's window. By default, the name" }),
  game_version = field.string("", { tooltip = "Such as 1.0.2. It names an export's archive" }),
  icon = field.string("", { tooltip = "Of the game's window: a square image" }),
  include = field.array(field.string(), {}, {
    tooltip = "Files or folders to export though nothing names them, such as assets/levels",
  }),
  ignore = field.array(field.string(), {}, {
    tooltip = "Files or folders that are not assets, such as a library's tests: assets/lib/spec",
  }),
  start_scene = field.string(project.DEFAULT_SCENE),
  layers = field.array(field.string()),
  renamed_layers = field.map(field.string(), {}, { hidden = true }),
  width = field.integer(1280, { min = 1, max = MAX_WINDOW_SIZE }),
  height = field.integer(720, { min = 1, max = MAX_WINDOW_SIZE }),
  script_time_limit = field.number(3, {
    min = 0,
    unit = "s",
    tooltip = "A script that runs for longer without returning is stopped. 0 is no limit",
  }),
  script_memory_limit = field.integer(1024, {
    min = 0,
    unit = "MB",
    tooltip = "A script is stopped when Lua's memory passes this. 0 is no limit",
  }),
})

--- Every setting, with defaults for what project.json leaves out.
---@type table<string, any>
project.settings = {}

--- Called when Lluna has rewritten project.json, with the stamp of the file that it replaced.
---@type fun(replaced?: string)?
project.after_write = nil

--- Declares more keys of project.json. Call it while modules load, before a project opens.
---@param fields table<string, engine.Field>
function project.add_settings(fields)
  SETTINGS = Schema.new("project", fields, SETTINGS)
end

--- The declared settings.
---@return engine.Schema
function project.schema()
  return SETTINGS
end

---@param folder string
---@param data table
---@param text string The file's, for finding lines in.
---@param report? fun(problem: string)
---@return table<string, any>? settings
---@return string? problem
local function decode(folder, data, text, report)
  local settings, wrong = SETTINGS:decode(data)
  local flaws = {}
  for index, problem in ipairs(wrong or {}) do
    flaws[index] = { keys = { problem.key }, cause = problem.message }
  end
  if #settings.layers >= labels.MAX_LAYERS then
    local cause = "there can be at most %d layers besides the default one"
    flaws[#flaws + 1] = { keys = { "layers" }, cause = cause:format(labels.MAX_LAYERS - 1) }
    settings.layers = {}
  end

  local problems = formats.locate(flaws, text, project.FILE)
  if problems[1] and not report then
    return nil, problems[1]
  end
  for _, problem in ipairs(problems) do
    assert(report)(problem)
  end
  settings.name = settings.name ~= "" and settings.name
    or files.name(assert(files.real_path(folder)))
  return settings
end

--- Reads and checks a project's settings, without opening it.
---@param folder string
---@param report? fun(problem: string) Takes what is wrong in the file, for which defaults stand.
---@return table<string, any>? settings
---@return string? problem
function project.read_settings(folder, report)
  folder = folder:gsub("(.)/+$", "%1")
  local path = folder .. "/" .. project.FILE
  if files.kind(folder) ~= "directory" then
    return nil, folder .. ": there is no such folder"
  elseif not files.kind(path) then
    return nil, path .. ": no such file, so this is not a Lluna project (`lluna new` makes one)"
  end

  local data, text = project.format:read(folder, project.FILE)
  if not data and report then
    report(text)
    data = {}
  elseif not data then
    return nil, text
  end
  return decode(folder, data, text, report)
end

--- What would keep the open project from opening with this data in its project.json.
---@param data table
---@param text string For finding lines in.
---@return string? problem
function project.check(data, text)
  return select(2, decode(project.root, data, text))
end

--- Replaces the open project's project.json.
---@param text string
---@return true? ok
---@return string? cause
function project.write(text)
  local path = project.root .. "/" .. project.FILE
  local replaced = scan.stamp(path)
  local ok, cause = files.write(path, text)
  if ok and project.after_write then
    project.after_write(replaced)
  end
  return ok, cause
end

--- Reads the open project's settings again, changes some, and saves them with whatever else the
--- file holds. After a failure nothing has changed.
---@param changes table<string, any> Values that fit their fields.
---@return true? ok
---@return string? problem
function project.update(changes)
  local data, text = project.format:read(project.root, project.FILE)
  if not data then
    return nil, text
  end
  for key, value in pairs(changes) do
    data[key] = SETTINGS.by_name[key]:encode(value)
  end
  if changes.start_scene then
    local entry = assets.entry(changes.start_scene)
    data.ids = entry and { [entry.path] = entry.id }
  end

  local settings, problem = decode(project.root, data, text)
  if settings and next(changes) then
    local _, cause = project.write(project.format:encode(data))
    problem = cause and ("%s: cannot save: %s"):format(project.FILE, cause)
  end
  if problem or not settings then
    return nil, problem
  end
  local ignored = project.settings.ignore
  project.settings = settings
  labels.set_layers(settings.layers, settings.renamed_layers)
  script_monitor.set_limits(settings)
  if not json.equal(ignored, settings.ignore) then
    assets.set_ignored(settings.ignore)
  end
  return true
end

--- As `update`, for one setting.
---@param key string
---@param value any
---@return true? ok
---@return string? problem
function project.set(key, value)
  return project.update({ [key] = value })
end

--- What the game is called, as project.json says. `version` is "" if it gives none.
---@return { name: string, title: string, version: string }
function project.about()
  local settings = project.settings
  local title = settings.title ~= "" and settings.title or settings.name
  return { name = settings.name, title = title, version = settings.game_version }
end

--- A path as the project knows it. One that a shell completed, absolute or from the current
--- folder, serves too if it leads into the project.
---@param path string
---@return string
function project.relative(path)
  local prefix = project.root .. "/"
  local real = not files.kind(prefix .. path) and files.real_path(path)
  return database.normalize(
    real and real:sub(1, #prefix) == prefix and real:sub(#prefix + 1) or path
  )
end

--- Points the start scene at where its file has moved. `ids` in project.json knows it in any clone,
--- and only under the path that it had, so that one typed by hand is taken as it is.
function project.follow_start_scene()
  local path = database.normalize(project.settings.start_scene)
  local data = not database.by_path[path] and project.format:read(project.root, project.FILE)
  if
    not data or database.normalize(tostring(data.start_scene or project.DEFAULT_SCENE)) ~= path
  then
    return
  end
  local entry = json.is_map(data.ids) and database.find(data.ids[path], path)
    or database.by_id[database.former_ids[path]]
  if entry then
    project.set("start_scene", entry.path)
    project.settings.start_scene = entry.path
  end
end

--- Opens a project and runs its scripts' top levels. The features must have been loaded, as they
--- are by `require("engine")`.
---@param folder string
---@param report? fun(problem: string) As `read_settings` takes it.
---@return true? ok
---@return string? problem
function project.open(folder, report)
  local settings, problem = project.read_settings(folder, report)
  if not settings then
    return nil, problem
  end

  project.settings = settings
  labels.set_layers(settings.layers, settings.renamed_layers)
  script_monitor.set_limits(settings)
  assets.open(folder, settings.ignore)
  project.follow_start_scene()
  prefabs.forget()
  scripts.load_all()
  return true
end

return project
