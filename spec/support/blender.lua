-- A computer with no Blender, on which specs install a stand-in for it.

local blender = require("engine.assets.models.blender")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local model_files = require("spec.support.model_files")
local uv = require("luv")

local support = {}

local HEADER = "BLENDER-v304"

-- It notes its arguments, then runs `act` if there is one, and takes the GLB out of the file.
local STAND_IN = [[
#!/bin/sh
here='%s'
printf '%%s\n' "$0" "$@" >"$here/arguments"
echo >>"$here/runs"
while [ "$1" != -- ]; do shift; done
source=$2 folder=$3
[ ! -e "$here/act" ] || . "$here/act"
tail -c +13 "$source" >"$folder/model.glb"
printf 'unit\000%%s\000' "${unit:-1}" >>"$folder/report"
]]

local SNAP_FOLDER = blender.snap_folder
local before = {}

--- Its `bin` is the PATH, and its `tmp` is for temporary files.
support.home = nil

local function set(name, value)
  before[name] = before[name] or { os.getenv(name) }
  uv.os_setenv(name, value)
end

function support.begin()
  local home = folders.folder()
  support.home, blender.snap_folder = home, home .. "/snap"
  assert(files.make_folders(home .. "/tmp"))
  set("PATH", home .. "/bin")
  set("FLATPAK_USER_DIR", home .. "/flatpak")
  set("FLATPAK_SYSTEM_DIR", home .. "/system")
  set("XDG_CONFIG_HOME", home .. "/config")
end

--- From now on the importer's temporary files go in `tmp`.
function support.watch_temporary_files()
  set("TMPDIR", support.home .. "/tmp")
end

function support.finish()
  for name, value in pairs(before) do
    local _ = value[1] and uv.os_setenv(name, value[1]) or uv.os_unsetenv(name)
  end
  before, blender.snap_folder = {}, SNAP_FOLDER
end

function support.write(path, text)
  assert(files.write(support.home .. "/" .. path, text, { disposable = true }))
end

--- Puts the stand-in at an absolute path, or at one in `home`; by default, on the PATH.
function support.install(path)
  path = (path or ""):find("^/") and path or support.home .. "/" .. (path or "bin/blender")
  assert(files.write(path .. ".new", STAND_IN:format(support.home), { disposable = true }))
  assert(uv.fs_chmod(path .. ".new", tonumber("755", 8)))
  assert(uv.fs_rename(path .. ".new", path))
  return path
end

function support.runs()
  return #(files.read(support.home .. "/runs") or "")
end

--- Of its last run, from the program's own path on.
function support.arguments()
  local lines = {}
  for line in assert(files.read(support.home .. "/arguments")):gmatch("[^\n]+") do
    lines[#lines + 1] = line
  end
  return lines
end

--- A file that the stand-in converts to `model_files.glb(options)`.
function support.blend(options)
  return HEADER .. model_files.glb(options)
end

return support
