-- The paths that Lluna keeps away from: those through a link under .lluna/, those where the open
-- project no longer is, those that lead out of a project that the user has not trusted, and a
-- .lluna/ that git has stashed.

local project_folder = require("engine.core.project_folder")
local uv = require("luv")

local access = {}

--- The identity of a project's folder, through which nothing outside it may be changed.
---@type string?
access.confined = nil

--- Git's list of stashes, as it was when the editor opened the project.
---@class engine.StashLog
---@field path string
---@field written? number In nanoseconds since 1970; nil if there was none.

---@type engine.StashLog?
access.stash_log = nil

local LINKED = "Lluna follows no link under .lluna/"

---@param path string
---@return engine.StashLog
function access.stash_log_at(path)
  local status = uv.fs_stat(path)
  return { path = path, written = status and status.mtime.sec * 1e9 + status.mtime.nsec }
end

--- Whether `git stash --all` seems to have taken the open project's .lluna/. If it were made again,
--- `git stash pop` would stop at its files.
---@return boolean
function access.is_stashed()
  local before = access.stash_log
  if not before or uv.fs_lstat(project_folder.path() .. "/.lluna") then
    return false
  end
  local written = access.stash_log_at(project_folder.follow(before.path)).written
  return written ~= nil and written ~= before.written
end

--- Where a project's .lluna starts in `path`, if that is in one.
---@param path string
---@return integer?
local function private_from(path)
  if not path:find("/.lluna", 1, true) then
    return nil
  end
  for slash in (path .. "/"):gmatch("()/%.lluna%f[/]") do
    local root = path:sub(1, slash - 1)
    if root == project_folder.path() or uv.fs_lstat(root .. "/project.json") then
      return #root + 1
    end
  end
end

--- Whether `path` is under a project's .lluna/, and is or leads through a link. A pipe or a device
--- counts as one.
---@param path string
---@return boolean
function access.is_barred(path)
  local first = private_from(path)
  if not first then
    return false
  end
  for after in path:sub(first):gmatch("/[^/]+()") do
    local status = uv.fs_lstat(path:sub(1, first + after - 2))
    if not status then
      return false
    elseif status.type ~= "directory" and status.type ~= "file" then
      return true
    end
  end
  return false
end

--- Whether a folder, which need not exist yet, is really within `root`.
---@param folder string
---@param root string
---@return boolean
local function stays_within(folder, root)
  local real = uv.fs_realpath(folder)
  if real then
    return (real .. "/"):sub(1, #root + 1) == root .. "/"
  end
  local parent, name = folder:match("^(.+)/([^/]*)$")
  return parent ~= nil and name ~= ".." and stays_within(parent, root)
end

--- Why nothing may be made, replaced or deleted at `path`, if so. Where that is a link, this is
--- about what it leads to.
---@param path string
---@return string? cause
function access.refusal(path)
  local vacated, root = project_folder.vacated(path), project_folder.path()
  if vacated and not uv.fs_stat(vacated) then
    local gone = not uv.fs_stat(assert(root))
    return gone and "the project's folder has been deleted, or moved to another drive"
      or "the project's folder has been moved"
  elseif access.is_barred(path) then
    return LINKED
  elseif root and private_from(path) == #root + 1 and access.is_stashed() then
    return "git has stashed .lluna/"
  elseif
    access.confined
    and access.confined == project_folder.identity()
    and path:sub(1, #root + 1) == root .. "/"
    and not stays_within(path, assert(root))
  then
    return "it is outside the project, which you have not trusted"
  end
end

--- As `refusal`, for a folder that is to be made or written in. None is made again where the
--- project's files have left, but a .lluna/ that has stayed behind is still in use.
---@param folder string
---@return string? cause
function access.refusal_to_fill(folder)
  local refusal, root = access.refusal(folder), project_folder.path()
  if refusal or not root or folder:sub(1, #root + 1) ~= root .. "/" then
    return refusal
  end
  local in_use = private_from(folder) and uv.fs_lstat(root .. "/.lluna")
  local is_ghost = not in_use and project_folder.is_emptied()
  return is_ghost and "project.json is no longer in the project's folder" or nil
end

return access
