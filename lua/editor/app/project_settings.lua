-- `editor.project_settings`: project.json as tools see and change it.

local SettingsEditor = require("editor.shell.settings_editor")
local controls = require("engine.features.input.controls")
local open = require("editor.document.open")
local panels = require("editor.shell.panels")
local play = require("editor.play")
local project = require("engine.runtime.project")
local timeline = require("editor.app.timeline")
local window = require("engine.native.window")

local project_settings = { controls = controls.names, control_of = controls.of_event }

--- Every setting that project.json can hold, in the order declared.
---@return engine.Field[]
function project_settings.fields()
  return { unpack(project.schema().fields) }
end

--- Takes up what another program has saved in the file. Raises if that cannot be read.
function project_settings.reload()
  local problem = open.project_file():_on_saved()
  if problem then
    error(problem, 0)
  end
end

---@param key string
---@return engine.Field
local function field_of(key)
  return project.schema().by_name[key] or error(project.schema():unknown(key), 0)
end

---@type editor.SettingsStore
local STORE = {
  field = field_of,
  get = function(key)
    return open.project_file():get(field_of(key))
  end,
  set = function(_, key, value)
    open.project_file():set(field_of(key), value)
  end,
  begin = function(editor, name)
    return open.project_file():_begin_in(editor, name)
  end,
  is_busy = function()
    return open.project_file():_is_busy()
  end,
}

--- With their window closed, nothing else would show that a setting has changed.
---@param name string
---@param forwards boolean
local function announce(name, forwards)
  local root = panels.root()
  if root then
    root:toast(("Project settings: %s '%s'"):format(forwards and "redid" or "undid", name))
  end
end

--- Makes an editor of the settings, with an undo history that Undo takes from too. Each step saves
--- the file.
---@return editor.SettingsEditor
function project_settings.editor()
  local made = SettingsEditor.new(STORE)
  timeline.share(made, announce)
  return made
end

--- Has gamepads' events reach the focused `ui.custom`, unless a game is running, which has them.
---@param watched boolean
function project_settings.watch_gamepads(watched)
  if play.state() == "stopped" then
    window.enable_gamepads(watched)
  end
end

return project_settings
