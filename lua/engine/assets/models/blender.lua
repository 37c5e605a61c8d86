-- Finding the user's Blender, through which .blend files are imported.

local access = require("engine.core.file_access")
local files = require("engine.core.files")
local json = require("engine.core.json")
local scan = require("engine.assets.scan")
local user_settings = require("engine.core.user_settings")
local uv = require("luv")

---@class engine.Blender: engine.Converter
local blender = {}

--- A desktop session's PATH may lack this.
blender.snap_folder = "/snap/bin"

--- The editor setting that names the program. A project has no say in it.
local SETTING = "files.blender"

local FLATPAK = "org.blender.Blender"
local WHERE = "Editor Settings › Files › Blender"

---@param file string
---@return boolean
local function is_program(file)
  return files.kind(file) == "file" and uv.fs_access(file, "X") == true
end

--- A relative folder is passed over, since it may be the project's.
---@param name string
---@return string?
local function on_path(name)
  for folder in (os.getenv("PATH") or ""):gmatch("[^:]+") do
    if folder:sub(1, 1) == "/" and is_program(folder .. "/" .. name) then
      return folder .. "/" .. name
    end
  end
end

---@return string?
local function installed()
  local data = (os.getenv("XDG_DATA_HOME") or ""):match("^/.*")
    or uv.os_homedir() .. "/.local/share"
  local launcher = "/exports/bin/" .. FLATPAK
  for _, file in ipairs({
    on_path("blender") or "",
    blender.snap_folder .. "/blender",
    (os.getenv("FLATPAK_USER_DIR") or data .. "/flatpak") .. launcher,
    (os.getenv("FLATPAK_SYSTEM_DIR") or "/var/lib/flatpak") .. launcher,
  }) do
    if is_program(file) then
      return file
    end
  end
end

--- Read from its file, because games and commands have no editor to ask.
---@return string?
local function preference()
  local stored = json.decode(files.read(user_settings.path()) or "", "")
  local text = json.is_map(stored) and stored[SETTING]
  return type(text) == "string" and text:match("^%s*(%S.-)%s*$") or nil
end

---@return string? program
---@return string? problem
local function find()
  if access.confined then
    return nil, "Blender is not run on it until you trust the project: press Leave Safe Mode"
  end

  local chosen = preference()
  if not chosen then
    local advice = "importing it needs Blender 3.3 or later: install it from blender.org, as a "
      .. "Flatpak or Snap, or with `sudo apt install blender python3-numpy`; or choose it in "
    return installed(), advice .. WHERE
  end

  local file = chosen:find("^~/") and uv.os_homedir() .. chosen:sub(2) or chosen
  file = files.kind(file) == "directory" and file .. "/blender" or file
  local program = file:find("^/") and is_program(file) and file
    or not chosen:find("/") and on_path(chosen)
  return program or nil, ("there is no program '%s', which is set in %s"):format(chosen, WHERE)
end

---@return string[]?
---@return string? problem
function blender.options()
  local program, problem = find()
  if not program then
    return nil, problem
  end
  local flatpak = files.name(files.real_path(program) or "") == FLATPAK and on_path("flatpak")
  return flatpak and { "blender=" .. flatpak, "flatpak=" .. FLATPAK } or { "blender=" .. program }
end

---@return string?
function blender.state()
  local program, problem = find()
  return program and ("%s %s"):format(program, scan.stamp(program)) or problem
end

return blender
