-- Safe mode: the editor with none of the project's code or documents, for mending whatever kept it
-- from starting. A file in .lluna says what is being loaded, and goes once a frame has been drawn.

local access = require("engine.core.file_access")
local files = require("engine.core.files")
local presence = require("editor.shell.presence")
local project = require("engine.runtime.project")
local project_folder = require("engine.core.project_folder")
local scripts = require("engine.runtime.scripts")
local trust = require("editor.shell.trust")

local safe_mode = {}

safe_mode.active = false

--- What the editor was doing when it last failed to start, if that is why it is in safe mode.
---@type string?
safe_mode.cause = nil

--- The project is from elsewhere, and the user has not yet agreed to run its code.
safe_mode.untrusted = false

local FILE = "/.lluna/starting"

--- Set while the editor is starting.
---@type string?
local marker

--- Says what the editor is about to do, if it is starting.
---@param doing string
function safe_mode.note(doing)
  if marker then
    files.write(marker, doing, { disposable = true })
  end
end

--- The identity of the project's folder, if the user was found to trust that.
---@type string?
local trusted

---@param folder string
---@param wanted? boolean
local function decide(folder, wanted)
  local identity = project_folder.identity_of(folder)
  safe_mode.untrusted = not trust.has(folder)
  trusted = not safe_mode.untrusted and identity or nil
  access.confined = safe_mode.untrusted and identity or nil
  safe_mode.active = wanted or safe_mode.untrusted
  scripts.disabled = safe_mode.active
end

--- Call it before the project is opened.
---@param folder string
---@param wanted? boolean
function safe_mode.begin(folder, wanted)
  marker = folder .. FILE
  safe_mode.cause = not next(presence.by_name(folder)) and files.read(marker) or nil
  decide(folder, wanted or safe_mode.cause ~= nil)
  scripts.before_run = function(path)
    safe_mode.note("running " .. path)
  end
  safe_mode.note("opening the project")
end

--- Whether the open project's folder has nothing to load, as on a branch without the project.
---@return boolean
local function is_empty()
  for _, name in ipairs({ project.FILE, "assets", "plugins" }) do
    if files.kind(project.root .. "/" .. name) then
      return false
    end
  end
  return true
end

--- Call it when files have changed, before any is loaded: the folder may hold another project now.
---@return boolean lost It does, so this is safe mode again.
function safe_mode.review_trust()
  if not (trusted and trusted == project_folder.identity()) or is_empty() then
    return false
  end
  decide(project.root, safe_mode.active)
  return safe_mode.untrusted
end

--- Call it once a frame has been drawn, or the editor has given up in good order.
function safe_mode.started()
  if marker then
    files.remove_file(marker)
    marker, scripts.before_run = nil, nil
  end
end

--- Lets the project's code be loaded, as a start like any other.
function safe_mode.leave()
  files.remove_file(project.root .. FILE)
  safe_mode.begin(project.root)
end

---@param leave fun()
---@return editor.ui.DialogOptions
function safe_mode.dialog(leave)
  if safe_mode.untrusted then
    return trust.dialog(leave)
  end
  local cause = safe_mode.cause and ("Lluna stopped last time while %s. "):format(safe_mode.cause)
  return {
    title = "Safe mode",
    text = (cause or "")
      .. "The project's scripts, plugins and scenes have not been loaded, so that you can mend or "
      .. "remove the cause. Then press Leave Safe Mode in the status bar.",
    buttons = {
      { text = "Load Everything", on_click = leave },
      { text = "Stay in Safe Mode", primary = true },
    },
  }
end

return safe_mode
