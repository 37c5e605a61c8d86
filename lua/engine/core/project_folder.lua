-- Where the open project's folder is now. It is held open, so it is followed through a rename, and
-- nothing that takes its place is mistaken for it.

local uv = require("luv")

local project_folder = {}

--- Added to the path of a folder that is gone, so that nothing is found there.
local GONE = " (deleted)"

local SETTINGS = "/project.json"

--- Each Lua state has its own, which must close with it.
---@class engine.HeldFolder
---@field descriptor integer
---@field identity string
---@field found string Where it was last found.
---@field had_settings boolean It had a project.json when it was opened.
---@field closer userdata

---@type engine.HeldFolder?
local held

---@type string?
local current

--- The other paths that it has had.
---@type table<string, true>
local former = {}

--- What tells a file or folder from every other, under any name. Inode numbers are reused, but a
--- time of birth cannot be chosen. Where none is kept, the device stands in for it.
---@param path string
---@return string? identity Nil if nothing is there.
---@return boolean? unique No later file can have it.
function project_folder.identity_of(path)
  local status = uv.fs_stat(path)
  if not status then
    return nil
  end
  local born = status.birthtime
  if born.sec == 0 then
    return ("%.0f-%.0f"):format(status.ino, status.dev), false
  end
  return ("%.0f-%d-%d"):format(status.ino, born.sec, born.nsec), true
end

--- Stops following the folder. Its path stays as it is.
function project_folder.close()
  if held then
    getmetatable(held.closer).__gc = nil
    uv.fs_close(held.descriptor)
  end
  held, former = nil, {}
end

---@param path string Absolute, with no links in it.
function project_folder.open(path)
  project_folder.close()
  current = path
  -- An exported game's is no real folder.
  local descriptor = uv.fs_open(path, "r", 0)
  if descriptor then
    local closer, identity = newproxy(true), assert(project_folder.identity_of(path))
    getmetatable(closer).__gc = function()
      uv.fs_close(descriptor)
    end
    held = {
      descriptor = descriptor,
      identity = identity,
      found = path,
      had_settings = uv.fs_lstat(path .. SETTINGS) ~= nil,
      closer = closer,
    }
  end
end

---@param path? string
---@return boolean
local function is_at(path)
  local status = path and uv.fs_stat(path)
  if not (status and held and path) then
    return false
  end
  -- A drive that is mounted again has the same folder on another device.
  local own = uv.fs_fstat(held.descriptor)
  return own and own.dev == status.dev and own.ino == status.ino
    or project_folder.identity_of(path) == held.identity
end

--- The folder's absolute path. Nothing is at that path if the folder is gone.
---@return string?
function project_folder.path()
  if not held then
    return current
  end
  local named = uv.fs_readlink("/proc/self/fd/" .. held.descriptor)
  if named == held.found and named == current then
    return current
  end

  local found = is_at(named) and named or is_at(held.found) and held.found
  former[held.found] = true
  held.found = found or held.found
  current = found or held.found .. GONE
  former[current] = not found or nil
  return current
end

--- The identity that the folder had when it was opened.
---@return string?
function project_folder.identity()
  return held and held.identity
end

--- Whether the project has left its folder: its files were moved out, or a branch has none of them.
---@return boolean
function project_folder.is_emptied()
  return held ~= nil and held.had_settings and not uv.fs_lstat(project_folder.path() .. SETTINGS)
end

--- The path that the project's folder has left, or lost, and that `path` is within.
---@param path string
---@return string?
function project_folder.vacated(path)
  project_folder.path()
  for root in pairs(former) do
    if (path .. "/"):sub(1, #root + 1) == root .. "/" then
      return root
    end
  end
end

--- Where something is now that was in the project's folder, at `path`.
---@param path string
---@return string
function project_folder.follow(path)
  local root = project_folder.vacated(path)
  local followed = not root or (path .. "/"):sub(1, #current + 1) == current .. "/"
  return followed and path or current .. path:sub(#root + 1)
end

return project_folder
