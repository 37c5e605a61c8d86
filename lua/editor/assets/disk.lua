-- Copying and moving files and folders whole, and the desktop's trash. Paths are absolute. A
-- failure gives nil and its cause, and nothing is ever overwritten.

local access = require("engine.core.file_access")
local files = require("engine.core.files")
local uv = require("luv")

local disk = {}

local PRIVATE_FOLDER = tonumber("700", 8)
local PRIVATE_FILE = tonumber("600", 8)

disk.TAKEN = "there is already something of that name"

--- libuv says "ENOENT: no such file or directory: PATH".
---@param message string?
---@return string
local function cause(message)
  return (tostring(message):gsub("^%u+: ([^:]+).*", "%1"))
end

--- True of a broken link too.
---@param path string
---@return boolean
function disk.exists(path)
  return uv.fs_lstat(path) ~= nil
end

---@param from string
---@param to string
---@param status? table Of `from`: a link is copied as one if this says that it is.
---@param on_file? fun()
---@return any ok
---@return string? message
local function copy_tree(from, to, status, on_file)
  if status and status.type == "link" then
    return uv.fs_symlink(uv.fs_readlink(from), to)
  elseif not status or status.type == "file" then
    if on_file then
      on_file()
    end
    return uv.fs_copyfile(from, to, { excl = true })
  elseif status.type ~= "directory" then
    return nil, files.name(from) .. " is neither a file nor a folder"
  end

  local scan, message = uv.fs_scandir(from)
  local ok = scan
  if scan then
    ok, message = files.make_folders(to)
  end
  local name = ok and uv.fs_scandir_next(scan)
  while name do
    local inner = from .. "/" .. name
    ok, message = copy_tree(inner, to .. "/" .. name, uv.fs_lstat(inner), on_file)
    name = ok and uv.fs_scandir_next(scan)
  end
  return ok, message
end

---@param from string
---@param to string
---@param status? table
---@param on_file? fun()
---@return true? ok
---@return string? cause
local function copy(from, to, status, on_file)
  if disk.exists(to) then
    return nil, disk.TAKEN
  end
  local ok, message = files.make_folders(files.folder(to))
  if not ok then
    return nil, message
  end
  ok, message = copy_tree(from, to, status, on_file)
  files.on_change(to)
  if not ok then
    files.remove(to)
    return nil, cause(message)
  end
  return true
end

--- Copies what `from` leads to. Links inside a folder stay links.
---@param from string
---@param to string
---@param on_file? fun() Called before each file.
---@return true? ok
---@return string? cause
function disk.copy(from, to, on_file)
  local real, within = uv.fs_realpath(from), uv.fs_realpath(files.folder(to))
  if real and within and (within .. "/"):sub(1, #real + 1) == real .. "/" then
    return nil, "a folder cannot go inside itself"
  end
  return copy(from, to, uv.fs_stat(from), on_file)
end

--- Moves something, even to another file system.
---@param from string
---@param to string
---@return true? ok
---@return string? cause
function disk.move(from, to)
  if disk.exists(to) then
    return nil, disk.TAKEN
  end
  local refusal = access.refusal(files.folder(from)) or access.refusal(files.folder(to))
  if refusal then
    return nil, refusal
  end
  files.make_folders(files.folder(to))
  local ok, message, code = files.rename(from, to)
  if code ~= "EXDEV" then
    return ok, message
  end

  ok, message = copy(from, to, uv.fs_lstat(from))
  if ok then
    files.remove(from)
  end
  return ok, message
end

--- Something in the trash.
---@class editor.Trashed
---@field path string Where it was.
---@field file string Where it is.
---@field info string The file that tells the desktop both.

--- Claims a name in the trash by making its info file, as freedesktop.org's specification has it.
---@param path string
---@return editor.Trashed?
---@return string? cause
local function reserve(path)
  local data = (os.getenv("XDG_DATA_HOME") or ""):match("^/.*")
  local trash = (data or uv.os_homedir() .. "/.local/share") .. "/Trash"
  files.make_folders(files.folder(trash))
  for _, folder in ipairs({ trash, trash .. "/files", trash .. "/info" }) do
    uv.fs_mkdir(folder, PRIVATE_FOLDER)
  end

  local escaped = path:gsub("[^%w/._~-]", function(byte)
    return ("%%%02X"):format(byte:byte())
  end)
  local text = ("[Trash Info]\nPath=%s\nDeletionDate=%s\n"):format(escaped, os.date("%FT%T"))
  local number = 0
  while true do
    number = number + 1
    local name = (number > 1 and number .. "." or "") .. files.name(path)
    local file, info = trash .. "/files/" .. name, trash .. "/info/" .. name .. ".trashinfo"
    if not disk.exists(file) then
      local descriptor, message, code = uv.fs_open(info, "wx", PRIVATE_FILE)
      if descriptor then
        uv.fs_write(descriptor, text, 0)
        uv.fs_close(descriptor)
        return { path = path, file = file, info = info }
      elseif code ~= "EEXIST" then
        return nil, cause(message)
      end
    end
  end
end

---@param path string
---@return editor.Trashed?
---@return string? cause
function disk.trash(path)
  local trashed, problem = reserve(path)
  if not trashed then
    return nil, problem
  end
  local ok, failure = disk.move(path, trashed.file)
  if not ok then
    files.remove(trashed.info)
    return nil, failure
  end
  return trashed
end

---@param trashed editor.Trashed
---@return true? ok
---@return string? cause
function disk.restore(trashed)
  if not disk.exists(trashed.file) then
    return nil, "it is no longer in the trash"
  end
  local ok, problem = disk.move(trashed.file, trashed.path)
  if ok then
    files.remove(trashed.info)
  end
  return ok, problem
end

return disk
