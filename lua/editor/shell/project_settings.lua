-- `editor.project_settings`: project.json as tools see and change it.

local SettingsEditor = require("editor.shell.settings_editor")
local controls = require("engine.features.input.controls")
local panels = require("editor.shell.panels")
local play = require("editor.play")
local project = require("engine.runtime.project")
local timeline = require("editor.shell.timeline")
local window = require("engine.native.window")
local workspace = require("editor.shell.workspace")

local project_settings = { controls = controls.names, control_of = controls.of_event }

---@param before string[] The layers that the documents were built with.
local function follow_layers(before)
  if table.concat(before, "\0") ~= table.concat(project.settings.layers, "\0") then
    for _, document in ipairs(workspace.documents) do
      document:_rebuild()
    end
  end
end

--- Every setting that project.json can hold, in the order declared.
---@return engine.Field[]
function project_settings.fields()
  return { unpack(project.schema().fields) }
end

--- Takes up what another program has saved in the file. Raises if that cannot be read.
function project_settings.reload()
  local layers = project.settings.layers
  local ok, problem = project.update({})
  if not ok then
    error(problem, 0)
  end
  follow_layers(layers)
end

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
  local made = SettingsEditor.new({
    on_step = timeline.mark,
    reload = project_settings.reload,
    field = function(key)
      return project.schema().by_name[key] or error(project.schema():unknown(key), 0)
    end,
    read = function(key)
      return project.settings[key]
    end,
    write = function(changes)
      local layers = project.settings.layers
      local ok, problem = project.update(changes)
      if not ok then
        error(problem, 0)
      end
      follow_layers(layers)
    end,
  })
  timeline.share(made --[[@as editor.StampedHistory]], announce)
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
