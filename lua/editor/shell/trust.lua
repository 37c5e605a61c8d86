-- The projects whose code the editor may run without asking: those made here, or agreed to.

local files = require("engine.files")
local json = require("engine.json")
local log = require("engine.log")
local recent = require("editor.shell.recent")
local uv = require("luv")

local trust = {}

--- It is outside every project, so that none can vouch for itself.
---@return string
local function path()
  return recent.folder() .. "/trusted.json"
end

--- Those agreed to in this process while the file could not be written.
---@type table<string, true>
local agreed = {}

---@return table<string, true>
local function read()
  local stored = json.decode(files.read(path()) or "", "")
  return json.is_map(stored) and stored or {}
end

---@param folder string
---@return boolean
function trust.has(folder)
  local real = uv.fs_realpath(folder)
  return agreed[real] or read()[real] == true
end

---@param folder string
function trust.add(folder)
  local real = assert(uv.fs_realpath(folder))
  local trusted = { [real] = true }
  for other in pairs(read()) do
    trusted[other] = files.kind(other) and true or nil
  end
  local ok, cause = files.write(path(), json.encode(trusted), { disposable = true })
  if not ok then
    agreed[real] = true
    log.warning(("%s: %s; the editor will ask whether you trust the project"):format(path(), cause))
  end
end

---@param folder string
---@param open fun()
---@return editor.ui.DialogOptions
function trust.dialog(folder, open)
  return {
    title = "Do you trust this project?",
    text = folder
      .. " is new to this editor. Its scripts and plugins are programs, which can read and "
      .. "change any of your files. None of them has run yet.",
    buttons = {
      {
        text = "Trust and Open",
        on_click = function()
          trust.add(folder)
          open()
        end,
      },
      { text = "Browse in Safe Mode", primary = true },
    },
  }
end

return trust
