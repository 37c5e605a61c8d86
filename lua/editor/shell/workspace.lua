-- The open project as the editor sees it: its open documents, kept in step with its files.

local Document = require("editor.document.scene")
local FileHistory = require("editor.assets.history")
local access = require("engine.core.file_access")
local asset_types = require("editor.assets.types")
local assets = require("engine.assets")
local events = require("editor.shell.events")
local file = require("engine.scene.file")
local files = require("engine.core.files")
local git_operation = require("editor.shell.git_operation")
local guards = require("editor.shell.guards")
local kinds = require("engine.assets.kinds")
local log = require("engine.core.log")
local open = require("editor.document.open")
local plugins = require("editor.shell.plugins")
local prefab_changes = require("editor.assets.prefab_changes")
local prefabs = require("engine.scene.loader.prefabs")
local presence = require("editor.shell.presence")
local private = require("editor.document.private_folders")
local project = require("engine.runtime.project")
local recovery = require("editor.document.recovery")
local reload_scripts = require("engine.dev.reload.scripts")
local scan = require("engine.assets.scan")
local scripts = require("engine.runtime.scripts")
local temporary_files = require("engine.core.temporary_files")
local views = require("editor.document.scene.views")

require("engine")

local workspace = {}

workspace.documents, workspace.find = open.documents, open.find

---@type editor.Document?
workspace.active = nil

--- The latest warning or error.
---@type engine.LogEntry?
workspace.problem = nil

--- How the prefabs and models stood at the last look.
---@type string
local seen

---@type fun()?
local stop_listening

---@param unaffected? editor.Document
local function rebuild(unaffected)
  prefabs.forget()
  for _, document in ipairs(workspace.documents) do
    if document ~= unaffected then
      document:_rebuild()
    end
  end
end

---@param unaffected? editor.Document
local function rebuild_if_needed(unaffected)
  local before, problem = seen, workspace.problem
  -- Whatever is still wrong with the scripts is logged again.
  seen, workspace.problem = prefabs.summary(), nil
  if reload_scripts() then
    rebuild()
    return
  end

  workspace.problem = problem
  if seen ~= before then
    rebuild(unaffected)
  end
end

--- Gives instances the nodes of models whose imports have ended since they were made.
---@return boolean any
function workspace.take_up_imports()
  local any = prefabs.has_new_imports()
  if any then
    rebuild()
  end
  return any
end

local function clear_temporary_files()
  local entered = {}
  for _, folder in ipairs({ "assets", "plugins", "spec" }) do
    temporary_files.clear(project.root .. "/" .. folder, entered)
  end
  temporary_files.clear(project.root)
  for _, folder in ipairs(private.folders()) do
    temporary_files.clear(folder, entered)
  end
end

--- Loads what safe mode left out of the open project, and does what had to wait for trust.
function workspace.load_code()
  workspace.problem = nil
  clear_temporary_files()
  assets.scan()
  scripts.load_all()
  rebuild()
  plugins.refresh()
end

--- Brings assets, scripts and documents up to date with the files that the editor has changed.
---@param unaffected? editor.Document
---@param changed? table<string, true> The paths that another program has.
function workspace.refresh(unaffected, changed)
  assets.scan(changed or {})
  if open.retry_saves() then
    assets.scan({})
  end
  asset_types.import_due()
  project.follow_start_scene()
  rebuild_if_needed(unaffected)
  for _, document in ipairs({ unpack(workspace.documents) }) do
    document:_follow()
  end
end

local function enter()
  local other = presence.others()[1]
  if other then
    log.warning(
      ("%s: another Lluna editor (process %d) has this project open"):format(project.root, other)
    )
  end
  presence.enter()
  recovery.back_up()
  access.stash_log = access.stash_log_at(git_operation.stash_log(project.root))
end

---@param entry engine.LogEntry
local function announce(entry)
  workspace.problem = entry.level ~= "info" and entry or workspace.problem
  plugins.blame(entry)
  events.emit("log", entry)
end

--- Opens a project with its plugins. Errors in its scripts and plugins are logged, not returned.
---@param folder string
---@return true? ok
---@return string? problem
function workspace.open_project(folder)
  -- Plugins need the project open, but the console should still hear of what opening it logged.
  local early = {}
  local stop = log.listen(function(entry)
    early[#early + 1] = entry
  end)
  guards.start()
  scripts.replaced = views.globals
  local ok, problem = project.open(folder)
  if ok then
    enter()
    clear_temporary_files()
    seen = prefabs.summary()
    plugins.load_all()
  end
  stop()
  if not ok then
    guards.stop()
    return nil, problem
  end

  workspace.problem = nil
  for _, entry in ipairs(early) do
    announce(entry)
  end
  stop_listening = log.listen(announce)
  return true
end

function workspace.close_project()
  open.close_autosaved()
  plugins.unload_all()
  while workspace.documents[1] do
    workspace.close(workspace.documents[1])
  end
  if stop_listening then
    stop_listening()
  end
  presence.leave()
  private.remove_returned()
  access.stash_log = nil
  guards.stop()
  assets.close()
end

---@param document editor.Document?
local function activate(document)
  if workspace.active ~= document then
    workspace.active = document
    events.emit("activated", document)
  end
end

---@param event string
---@param document editor.Document
local function notify(event, document)
  if event == "saved" then
    workspace.refresh(document)
  end
  events.emit(event, document)
end

---@param path string
---@param data engine.SceneData
---@param text? string
---@param behind? boolean It does not become the active one.
---@return editor.Document
local function add(path, data, text, behind)
  local document = Document._new(path, data, text)
  document._notify, document._on_prefab = notify, prefab_changes
  workspace.documents[#workspace.documents + 1] = document
  if not behind then
    activate(document)
  end
  return document
end

---@param path string
---@return boolean
local function is_scene(path)
  return kinds.at(path).objects == true
end

--- A document's path in its plain form, and the document if it is open.
---@param path any
---@return string path
---@return editor.Document?
local function locate(path)
  if type(path) ~= "string" then
    error('a document is named by its path, as in "assets/main.scene"', 0)
  end
  path = project.relative(path)
  if not is_scene(path) then
    error(path .. ": only a .scene or a .prefab can be opened", 0)
  end
  return path, workspace.find(path)
end

--- Gives a file that has no tab its unsaved work back. Nil if it has none.
---@param path string
---@param merging boolean
---@return editor.AutosavedDocument?
local function recover_autosaved(path, merging)
  return recovery.with_newest(path, function(leftover)
    if leftover and not leftover.replay.codec.is_scene then
      local document = open.autosaved(path)
      recovery.restore(document, leftover, merging, FileHistory.current())
      return document
    end
  end)
end

--- Opens a scene or a prefab, unless it is open already, and makes it the active document.
--- `recover` gives it back what a crash left unsaved; "merge" does even if it has changed since.
--- That works for any file that `editor.recovery.list` names, and saves one that has no tab.
---@param given string
---@param options? { recover?: boolean|"merge" }
---@return editor.Document
function workspace.open(given, options)
  local recover = type(options) == "table" and options.recover
  local autosaved = recover
    and type(given) == "string"
    and not is_scene(given)
    and recover_autosaved(project.relative(given), recover == "merge")
  if autosaved then
    return autosaved --[[@as editor.Document]]
  end

  local path, document = locate(given)
  if recover then
    return recovery.with_newest(path, function(leftover)
      local fileless = leftover and not document and not files.kind(project.root .. "/" .. path)
      local opened = fileless and add(path, { objects = {} }) or workspace.open(path)
      if leftover then
        recovery.restore(opened, leftover, recover == "merge")
      end
      return opened
    end)
  elseif document then
    activate(document)
    return document
  end
  local data, text = file.read(project.root, path)
  return add(path, data or error(text, 0), text)
end

--- Opens a file that is not open yet, and leaves the active document so. Nil if it cannot be read.
---@param path string
---@return editor.Document?
function workspace.open_behind(path)
  local data, text = file.read(project.root, path)
  return data and add(path, data, text, workspace.active ~= nil)
end

--- Starts an empty scene. Its file is made when it is first saved.
---@param given string
---@return editor.Document
function workspace.new_scene(given)
  local path, document = locate(given)
  if document or files.kind(project.root .. "/" .. path) then
    error(path .. ": there is already something of that name", 0)
  elseif not scan.covers(path) or not kinds.at(path).playable then
    error(path .. ": a scene goes under assets/, and its name ends in .scene", 0)
  end
  return add(path, { objects = {} })
end

--- Closes a document, saved or not.
---@param closed editor.Document
function workspace.close(closed)
  for index, document in ipairs(workspace.documents) do
    if document == closed then
      table.remove(workspace.documents, index)
      if workspace.active == closed then
        activate(workspace.documents[math.max(index - 1, 1)])
      end
      closed:_close()
      assets.collect()
    end
  end
end

return workspace
