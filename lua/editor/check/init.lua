-- Opens a project with its plugins, and imports and validates everything in it.

local Report = require("editor.check.report")
local assets = require("engine.assets")
local conflicts = require("editor.check.conflicts")
local database = require("engine.assets.database")
local descriptors = require("editor.assets.descriptors")
local duplicate_keys = require("engine.core.duplicate_keys")
local errors = require("engine.runtime.scripts.errors")
local files = require("engine.core.files")
local guards = require("editor.shell.guards")
local included = require("editor.export.included")
local json = require("engine.core.json")
local kinds = require("engine.assets.kinds")
local log = require("engine.core.log")
local meta = require("engine.assets.meta")
local plugins = require("editor.shell.plugins")
local project = require("engine.runtime.project")
local syntax = require("editor.shell.syntax")
local window = require("engine.native.window")

require("engine")

local check = {}

---@param report editor.Report
---@param path string
---@param is_json boolean
---@return editor.CheckedFile?
local function read_file(report, path, is_json)
  local text, cause = files.read(project.root .. "/" .. path)
  if not text then
    report:add("error", ("%s: %s"):format(path, cause))
    return nil
  end
  local duplicates = is_json and json.decode(text, path) and duplicate_keys(text, path)
  for _, problem in ipairs(duplicates or {}) do
    report:add("error", problem)
  end
  return report:file(path, text)
end

--- Blames a file's .meta for the assets that its import settings name, and that do not exist.
---@param report editor.Report
---@param entry engine.AssetEntry
---@param schema engine.Schema
local function check_settings(report, entry, schema)
  for _, of in ipairs(schema.fields) do
    local kind = of.item and of.item.asset_kind
    for key, reference in pairs(kind and entry.settings[of.name] or {}) do
      local is_asset, named = pcall(assets.find, reference, kind)
      local sidecar = is_asset and read_file(report, entry.path .. meta.SUFFIX, false)
      if sidecar then
        sidecar:check_references({ "settings", of.name, key }, of.name .. "." .. key, named)
      end
    end
  end
end

---@param report editor.Report
---@param entry engine.AssetEntry
local function check_asset(report, entry)
  local kind, own_check = kinds.of(entry), descriptors.of(entry.kind).check
  local is_document = kinds.is_document(kind)
  local subject = (is_document or own_check) and read_file(report, entry.path, is_document)
  if kind.read then
    local asset = assets.get(entry.path)
    for _, warning in ipairs(not kind.format and asset.warnings or {}) do
      report:add("warning", ("%s: %s"):format(entry.path, warning))
    end
    for name, value in pairs(subject and kind.format and asset.values or {}) do
      assert(subject):check_references({ "values", name }, name, value)
    end
  end
  if kind.settings then
    check_settings(report, entry, kind.settings)
  end
  if subject and own_check then
    own_check(subject)
  end
end

--- Opens a hidden window, if the project has assets that are not checked without one.
---@param report editor.Report
local function open_window(report)
  for _, kind in ipairs(kinds.all()) do
    if kind.needs_gpu and assets.list(kind.name)[1] then
      local ok, problem = window.open({ title = "Lluna", width = 1, height = 1, offscreen = true })
      if not ok then
        local cause = "%s: %ss were not compiled: %s"
        report:add("warning", cause:format(project.FILE, kind.name, problem))
      end
      return
    end
  end
end

---@param report editor.Report
---@param on_progress fun(fraction: number, doing: string)
local function check_project(report, on_progress)
  local settings, start_scene = read_file(report, project.FILE, true), project.settings.start_scene
  if settings and not assets.entry(start_scene) then
    settings:fail({ "start_scene" }, ("the start scene %s does not exist"):format(start_scene))
  end
  local icon = project.settings.icon
  local image = icon ~= "" and assets.entry(icon)
  if settings and icon ~= "" and not (image and kinds.of(image).image) then
    settings:fail({ "icon" }, ("the icon %s is not one of the project's images"):format(icon))
  end
  for _, pattern in ipairs(settings and project.settings.include or {}) do
    if not included(pattern)[1] then
      assert(settings):fail({ "include" }, ("include has '%s', which is no asset"):format(pattern))
    end
  end
  conflicts.report(report)
  for _, entry in ipairs(syntax.errors()) do
    report:add("error", entry.text)
  end
  open_window(report)

  assets
    .import_all({
      on_progress = function(done, total)
        on_progress(done / total / 2, "Importing")
      end,
    })
    :wait()
  -- Each model notes its nodes in its .meta when it is first loaded.
  database.remember_together(function()
    local entries = assets.list()
    for index, entry in ipairs(entries) do
      on_progress((1 + index / #entries) / 2, "Checking")
      local ok, failure = errors.call(check_asset, report, entry)
      if not ok then
        report:add("error", ("%s: %s"):format(entry.path, failure.message))
      end
      -- A large project's textures would not fit in memory together.
      if not kinds.is_document(kinds.of(entry)) then
        assets.collect()
      end
    end
  end)
end

--- Leaves the project open, until `close`. Problems go to standard error, one a line.
---@param folder string
---@param on_progress? fun(fraction: number, doing: string)
---@param further? fun(report: editor.Report) Adds what else is wrong with the open project.
---@return boolean passed
function check.run(folder, on_progress, further)
  local report = Report.new()
  log.to_terminal = false
  local stop_listening = log.listen(function(entry)
    report:add(entry.level, entry.text)
  end)

  guards.start()
  local ok, problem = project.open(folder, log.error)
  if ok then
    plugins.load_all()
    check_project(report, on_progress or function() end)
  else
    log.error(problem --[[@as string]])
  end
  if ok and further then
    further(report)
  end
  stop_listening()
  log.to_terminal = true

  local lines, failed = report:lines()
  for _, line in ipairs(lines) do
    io.stderr:write(line, "\n")
  end
  return not failed
end

--- False if a plugin has failed to unload.
---@return boolean clean
function check.close()
  local errors_before = log.error_count
  plugins.unload_all()
  assets.close()
  return log.error_count == errors_before
end

return check
