-- Reading, writing and listing files. A failure gives nil and its cause in plain words, without
-- the path: the caller knows which name the user would recognize. `read`, `kind` and
-- `real_path` also reach the files inside an exported game. All keep to `file_access`.

local access = require("engine.core.file_access")
local bundle = require("engine.native.bundle")
local cooked = require("engine.native.cooked")
local sync_drive = require("engine.native.sync_drive")
local temporary_files = require("engine.core.temporary_files")
local uv = require("luv")

local files = {}

local LFS_HEADER = "version https://git-lfs"

--- Syncing a drive also waits for what other programs have written, so a few files go one by one.
local SMALLEST_BATCH = 16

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
local function unless_pointer(contents)
  if contents:sub(1, #LFS_HEADER) == LFS_HEADER then
    return nil, "this is a Git LFS pointer, not the file itself; run `git lfs pull`"
  end
  return contents, nil
end

--- Hears of each file or folder that this process has made, replaced, moved or deleted.
---@type fun(path: string)
files.on_change = function() end

---@param path string
---@param wait? fun(job: engine.Job): any Has a worker do the reading, and gives whether it could.
---@return string? contents
---@return string? cause
function files.read(path, wait)
  local substitute = files.substitute and files.substitute(path)
  if substitute then
    return substitute
  end
  -- A failure is met again below, where it is put into words.
  local job = wait and not access.is_barred(path) and cooked.read_file(path)
  if job and wait and wait(job) then
    return unless_pointer(cooked.bytes_of(job))
  end
  return files.read_saved(path)
end

--- As `read`, but never a substitute.
---@param path string
---@return string? contents
---@return string? cause
function files.read_saved(path)
  if bundle.covers(path) then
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
  return unless_pointer(contents)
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
  files.on_change(path)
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

--- New contents, written beside the file that they are to replace.
---@class engine.StagedFile
---@field path string With no link at its end.
---@field temporary string
---@field descriptor integer

---@param path string
---@param contents string
---@param durable boolean
---@return engine.StagedFile?
---@return string? cause
local function stage(path, contents, durable)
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

  local previous = uv.fs_lstat(path)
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
  if not ok then
    uv.fs_close(descriptor)
    uv.fs_unlink(temporary)
    return nil, message
  end
  return { path = path, temporary = temporary, descriptor = descriptor }
end

--- Puts a staged file in its place or, if something has failed, deletes it.
---@param staged engine.StagedFile
---@param failure? string
---@return string? cause
local function commit(staged, failure)
  failure = failure or select(2, uv.fs_rename(staged.temporary, staged.path))
  if failure then
    uv.fs_unlink(staged.temporary)
  end
  return failure and cause(failure)
end

--- Replaces a file in one step, making its folder if need be: after a failure or a crash the old
--- contents are whole. `disposable` skips waiting for the disk, for what can be made again.
---@param path string
---@param contents string
---@param options? { disposable?: boolean }
---@return true? ok
---@return string? cause
function files.write(path, contents, options)
  local durable = not (options and options.disposable)
  local staged, problem = stage(path, contents, durable)
  if not staged then
    return nil, problem
  end
  problem = commit(staged, durable and select(2, uv.fs_fsync(staged.descriptor)) or nil)
  uv.fs_close(staged.descriptor)
  if problem then
    return nil, problem
  elseif durable then
    sync_folder(files.folder(staged.path))
  end
  files.on_change(path)
  return true
end

--- Writes many files as surely as `write` does each, but waits for the disk only twice: before the
--- first takes its name, and after the last has.
---@param contents table<string, string> By path.
---@return table<string, string> causes Of those that failed, by path.
function files.write_all(contents)
  local causes, count = {}, 0
  for _ in pairs(contents) do
    count = count + 1
  end
  if count < SMALLEST_BATCH then
    for path, text in pairs(contents) do
      causes[path] = select(2, files.write(path, text))
    end
    return causes
  end

  -- Links may lead to several drives. One file on each stays open, to name that drive by.
  local staged, drives = {}, {}
  for path, text in pairs(contents) do
    staged[path], causes[path] = stage(path, text, true)
    local descriptor = staged[path] and staged[path].descriptor
    local drive = descriptor and uv.fs_fstat(descriptor).dev
    if drives[drive] then
      uv.fs_close(descriptor)
    elseif drive then
      drives[drive] = descriptor
    end
  end

  local failure
  for _, descriptor in pairs(drives) do
    failure = failure or select(2, sync_drive(descriptor))
  end
  for path, each in pairs(staged) do
    causes[path] = commit(each, failure)
    files.on_change(path)
  end
  for _, descriptor in pairs(drives) do
    sync_drive(descriptor)
    uv.fs_close(descriptor)
  end
  return causes
end

--- Gives a file or a folder another path on the same drive, replacing any file that is there.
---@param from string
---@param to string
---@return true? ok
---@return string? cause
---@return string? code The system's, such as "EXDEV".
function files.rename(from, to)
  local ok, message, code = uv.fs_rename(from, to)
  if not ok then
    return nil, cause(message), code
  end
  files.on_change(from)
  files.on_change(to)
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
    files.on_change(path)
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
    files.on_change(path)
  end
end

return files
