-- The two folders that keep what must outlast an editor. The project's .lluna/ goes wherever the
-- project is copied, but `git clean` takes it. The other is the user's, out of git's reach.

local access = require("engine.core.file_access")
local files = require("engine.core.files")
local project_folder = require("engine.core.project_folder")
local uv = require("luv")

local private = {}

local OWNER_ONLY = tonumber("700", 8)

--- Where the editor keeps what it remembers of this machine.
---@return string
function private.state_home()
  local home = (os.getenv("XDG_STATE_HOME") or ""):match("^/.*")
    or uv.os_homedir() .. "/.local/state"
  return home .. "/lluna"
end

--- The project's own, and then the user's. They are laid out alike.
---@param root? string By default, the open project's.
---@return string[]
function private.folders(root)
  local identity = root and project_folder.identity_of(root) or project_folder.identity()
  return {
    (root or project_folder.path()) .. "/.lluna",
    identity and ("%s/unsaved/%s"):format(private.state_home(), identity),
  }
end

--- Keeps other users out of the unsaved work, as the project's own folder may.
function private.prepare()
  files.make_folders(private.state_home())
  uv.fs_mkdir(private.state_home() .. "/unsaved", OWNER_ONLY)
end

--- The paths, from the top of either, of what they have in a subfolder. Sorted.
---@param subfolder string
---@param root? string
---@return string[]
function private.list(subfolder, root)
  local names, seen = {}, {}
  for _, folder in ipairs(private.folders(root)) do
    for _, name in ipairs(files.list(folder .. "/" .. subfolder)) do
      names[#names + 1], seen[name] = not seen[name] and subfolder .. "/" .. name or nil, true
    end
  end
  table.sort(names)
  return names
end

--- What was deleted while git had stashed the project's folder, and so may come back.
---@type string[]
local stashed = {}

--- Deletes a file from both.
---@param name string
---@param root? string
function private.remove(name, root)
  stashed[#stashed + 1] = not root and access.is_stashed() and name or nil
  for _, folder in ipairs(private.folders(root)) do
    files.remove_file(folder .. "/" .. name)
  end
end

--- Deletes again what a stash has brought back, so that saved work is not offered as unsaved.
function private.remove_returned()
  for _, name in ipairs(stashed) do
    files.remove_file(private.folders()[1] .. "/" .. name)
  end
  stashed = {}
end

--- Takes away the user's folder, if no file is left in it.
function private.tidy()
  local folder = private.folders()[2]
  if folder then
    for _, name in ipairs(files.list(folder)) do
      uv.fs_rmdir(folder .. "/" .. name)
    end
    uv.fs_rmdir(folder)
  end
end

return private
