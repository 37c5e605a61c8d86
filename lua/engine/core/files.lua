-- Reading, writing and listing files. A failure gives nil and its cause in plain words, without
-- the path: the caller knows which name the user would recognize. `read`, `kind` and
-- `real_path` also reach the files inside an exported game. All keep to `file_access`.

local access = require("engine.core.file_access")
local bundle = require("engine.native.bundle")
local temporary_files = require("engine.core.temporary_files")
local uv = require("luv")

local files = {}

local LFS_HEADER = "version https://git-lfs"

local FOLDER_MODE = tonumber("777", 8)
local WRITE_BITS = tonumber("222", 8)
local PERMISSION_BITS = tonumber("7777", 8)

--- libuv says "ENOENT: no such file or directory: PATH".
---@param message string?
---@return string
local function cause(message)
  return (tostring(message):gsub("^%u+: ([^:]+).*", "%1"))
end

--- Gives what `read` is to find at a path in place of the file, or nil for the file itself.
---@type (fun(path: string): string?)?
files.substitute = nil

--- A file's contents, unless they only stand for it.
---@param contents string
---@return string? contents
---@return string? cause
function files.unless_pointer(contents)
  if contents:sub(1, #LFS_HEADER) == LFS_HEADER then
    return nil, "this is a Git LFS pointer, not the file itself; run `git lfs pull`"
  end
  return contents, nil
end

---@param path string
---@return string? contents
---@return string? cause
function files.read(path)
  local substitute = files.substitute and files.substitute(path)
  if substitute then
    return substitute
  elseif bundle.covers(path) then
    return bundle.read(path)
  elseif access.is_barred(path) then
    return nil, access.refusal(path)
  end
  local descriptor, message = uv.fs_open(path, "r", 0)
  if not descriptor then
    return nil, cause(message)
  end

  local contents
  contents, message = uv.fs_read(descriptor, math.max(uv.fs_fstat(descriptor).size, 1), 0)
  uv.fs_close(descriptor)
  if not contents then
    return nil, cause(message)
  end
  return files.unless_pointer(contents)
end

---@param path string
---@return "file"|"directory"|string|nil kind Nil if nothing is there.
function files.kind(path)
  if bundle.covers(path) then
    return bundle.kind(path)
  end
  local status = not access.is_barred(path) and uv.fs_stat(path) or nil
  return status and status.type
end

--- The absolute path with no links in it; nil if nothing is there.
---@param path string
---@return string?
function files.real_path(path)
  return bundle.covers(path) and bundle.kind(path) and path or (uv.fs_realpath(path))
end

--- The folder that holds `path`.
---@param path string
---@return string
function files.folder(path)
  return path:match("^(.+)/[^/]*$") or (path:sub(1, 1) == "/" and "/" or ".")
end

--- The last part of `path`.
---@param path string
---@return string
function files.name(path)
  return path:match("([^/]*)/*$")
end

--- The last part of `path` without its extension.
---@param path string
---@return string
function files.stem(path)
  return (files.name(path):gsub("(.)%.[^.]*$", "%1"))
end

--- The extension in lower case, without its dot; "" if there is none.
---@param path string
---@return string
function files.extension(path)
  return (path:match("[^/]%.([^./]+)$") or ""):lower()
end

--- Makes a folder and any missing ones above it. Fails too if nothing may be written there.
---@param path string
---@return true? ok
---@return string? cause
function files.make_folders(path)
  local refusal = access.refusal_to_fill(path)
  if refusal then
    return nil, refusal
  elseif files.kind(path) == "directory" then
    return true
  end
  local ok, message = files.make_folders(files.folder(path))
  if not ok then
    return nil, message
  end

  ok, message = uv.fs_mkdir(path, FOLDER_MODE)
  if not ok and files.kind(path) ~= "directory" then
    return nil, cause(message)
  end
  return true
end

--- Writes all of `contents` into an open file.
---@param descriptor integer
---@param contents string
---@param offset integer
---@return true? ok
---@return string? cause
function files.write_at(descriptor, contents, offset)
  local done = 0
  while done < #contents do
    local count, message = uv.fs_write(descriptor, contents:sub(done + 1), offset + done)
    if not count then
      return nil, cause(message)
    end
    done = done + count
  end
  return true
end

--- A rename is on the disk only once its folder is.
---@param folder string
local function sync_folder(folder)
  local descriptor = uv.fs_open(folder, "r", 0)
  if descriptor then
    uv.fs_fsync(descriptor)
    uv.fs_close(descriptor)
  end
end

--- The folders in which this process has looked for stray temporary files.
---@type table<string, true>
local cleared = {}

--- Replaces a file in one step, making its folder if need be: after a failure or a crash the old
--- contents are whole. `disposable` skips waiting for the disk, for what can be made again.
---@param path string
---@param contents string
---@param options? { disposable?: boolean }
---@return true? ok
---@return string? cause
function files.write(path, contents, options)
  -- A link under .lluna/ that has the name of one of Lluna's files is replaced.
  if not access.is_barred(path) then
    local refusal = access.refusal(path)
    if refusal then
      return nil, refusal
    end
    path = uv.fs_realpath(path) or path
  end
  local folder = files.folder(path)
  local ok, message = files.make_folders(folder)
  if not ok then
    return nil, message
  end

  local previous, durable = uv.fs_lstat(path), not (options and options.disposable)
  previous = previous and previous.type ~= "link" and previous or nil
  if previous and bit.band(previous.mode, WRITE_BITS) == 0 then
    return nil, "the file is read-only"
  end

  if durable and not cleared[folder] then
    cleared[folder] = true
    temporary_files.clear(folder)
  end
  local temporary, descriptor, problem = temporary_files.create(folder, files.name(path))
  if not descriptor then
    return nil, problem
  end

  if previous then
    uv.fs_fchmod(descriptor, bit.band(previous.mode, PERMISSION_BITS))
  end
  ok, message = files.write_at(descriptor, contents, 0)
  if ok and durable then
    ok, message = uv.fs_fsync(descriptor)
  end
  if ok then
    ok, message = uv.fs_rename(temporary, path)
  end
  uv.fs_close(descriptor)

  if not ok then
    uv.fs_unlink(temporary)
    return nil, cause(message)
  elseif durable then
    sync_folder(folder)
  end
  return true
end

--- The names in a folder, sorted, hidden ones included. A missing folder has none.
---@param folder string
---@return string[]
function files.list(folder)
  local names = {}
  local scan = not access.is_barred(folder) and uv.fs_scandir(folder)
  if scan then
    for name in uv.fs_scandir_next, scan do
      names[#names + 1] = name
    end
  end
  table.sort(names)
  return names
end

--- Every file below `folder`, relative to it, leaving out hidden files and folders. Links are
--- followed, except into a folder that is already being walked.
---@param folder string
---@return string[]
function files.walk(folder)
  local found, entered = {}, {}

  ---@param prefix string
  local function visit(prefix)
    local real = uv.fs_realpath(folder .. "/" .. prefix)
    if not real or entered[real] then
      return
    end

    entered[real] = true
    for _, name in ipairs(files.list(real)) do
      local kind = name:sub(1, 1) ~= "." and files.kind(real .. "/" .. name)
      if kind == "directory" then
        visit(prefix .. name .. "/")
      elseif kind == "file" then
        found[#found + 1] = prefix .. name
      end
    end
    entered[real] = nil
  end

  if not access.is_barred(folder) then
    visit("")
  end
  return found
end

--- Deletes a file or a link, and leaves a folder alone.
---@param path string
function files.remove_file(path)
  if not access.refusal(files.folder(path)) then
    uv.fs_unlink(path)
  end
end

--- Deletes a file, or a folder with everything in it. A link is deleted, not followed.
---@param path string
function files.remove(path)
  local status = uv.fs_lstat(path)
  if not status or status.type ~= "directory" then
    files.remove_file(path)
  elseif not access.refusal(path) then
    for _, name in ipairs(files.list(path)) do
      files.remove(path .. "/" .. name)
    end
    uv.fs_rmdir(path)
  end
end

return files
