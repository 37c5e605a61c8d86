-- A file that is written only at its end, with a copy in each of the private folders. It is locked
-- while it is open, and is whole for as long as one copy is.

local files = require("engine.core.files")
local lock = require("engine.native.lock")
local private = require("editor.document.private_folders")
local uv = require("luv")

---@class editor.FileCopy
---@field descriptor integer
---@field behind? boolean It has missed a write, and is held only for its lock.
---@field syncs? table<any, true> The requests that have not been answered.

---@class editor.MirroredFile
---@field name string Within the private folders.
---@field package root? string
---@field private size integer
---@field private has_tail? boolean There are provisional bytes beyond `size`.
---@field private unwritten? string What it should hold, while no copy on the disk is known to.
---@field package copies table<integer, editor.FileCopy> By the folder's place in the list.
local MirroredFile = {}
MirroredFile.__index = MirroredFile

--- A sync that began later would act on, and keep the lock of, the next file with its descriptor.
---@param copy editor.FileCopy
local function close(copy)
  for request in pairs(copy.syncs or {}) do
    uv.cancel(request)
  end
  uv.fs_close(copy.descriptor)
end

--- A new one, which is made by the first `append`.
---@param name string
---@return editor.MirroredFile
function MirroredFile.new(name)
  return setmetatable({ name = name, size = 0, copies = {} }, MirroredFile)
end

--- Opens one that has been left behind.
---@param name string
---@param flags "r"|"r+"
---@param root? string By default, the open project's.
---@return editor.MirroredFile?
---@return boolean? in_use
function MirroredFile.claim(name, flags, root)
  local self = MirroredFile.new(name)
  self.root = root
  for index, folder in ipairs(private.folders(root)) do
    if files.kind(folder .. "/" .. name) == "file" then
      local descriptor, cause = lock(folder .. "/" .. name, flags)
      if not (descriptor or cause) then
        self:close()
        return nil, true
      end
      self.copies[index] = descriptor and { descriptor = descriptor }
    end
  end
  return next(self.copies) and self or nil
end

--- What each copy holds, and when it last changed, in seconds since 1970.
---@return { text: string, written: number }[]
function MirroredFile:read()
  local versions = {}
  for _, copy in pairs(self.copies) do
    local status = uv.fs_fstat(copy.descriptor)
    versions[#versions + 1] = {
      text = uv.fs_read(copy.descriptor, math.max(status.size, 1), 0) or "",
      written = status.mtime.sec + status.mtime.nsec / 1e9,
    }
  end
  return versions
end

--- Gives the user's folder a copy, if it has none: the first release made none, and none comes
--- along with a copy of the project.
function MirroredFile:back_up()
  local folder = not self.copies[2] and private.folders(self.root)[2]
  if folder then
    local path, only = folder .. "/" .. self.name, self:read()[1]
    -- An empty one is about to be locked by its editor.
    if only.text ~= "" and files.write(path, only.text) then
      uv.fs_utime(path, only.written, only.written)
    end
  end
end

--- Makes each copy that is missing, or has been deleted.
---@private
---@return string? cause Why one could not be made.
function MirroredFile:open_missing()
  local problem
  for index, folder in ipairs(private.folders(self.root)) do
    local old, path = self.copies[index], folder .. "/" .. self.name
    if not old or uv.fs_fstat(old.descriptor).nlink == 0 then
      local descriptor, cause = nil, select(2, files.make_folders(files.folder(path)))
      if not cause then
        files.remove_file(path)
        descriptor, cause = lock(path, "wx+")
      end
      if descriptor and old then
        close(old)
      end
      self.copies[index] = descriptor and { descriptor = descriptor } or old
      problem = problem or cause
    end
  end
  return problem
end

--- Writes in each copy that is on the disk. Nothing counts as written unless one takes it all.
---@private
---@param bytes string
---@param offset integer
---@return true? ok
---@return string? cause
function MirroredFile:write(bytes, offset)
  local took, problem = {}, nil
  for _, copy in pairs(self.copies) do
    if (offset == 0 or not copy.behind) and uv.fs_fstat(copy.descriptor).nlink > 0 then
      local ok, cause = files.write_at(copy.descriptor, bytes, offset)
      took[copy], problem = ok, problem or cause
    end
  end
  if not next(took) then
    return nil, problem
  end

  for _, copy in pairs(self.copies) do
    copy.behind = not took[copy]
  end
  self.size = offset + #bytes
  return true
end

---@private
function MirroredFile:truncate()
  for _, copy in pairs(self.copies) do
    uv.fs_ftruncate(copy.descriptor, math.min(self.size, uv.fs_fstat(copy.descriptor).size))
  end
end

--- Has every copy hold this text, which one that is whole starts with already.
---@param text string
---@return true? ok
---@return string? cause
function MirroredFile:restart(text)
  local unmade = self:open_missing()
  local ok, cause = self:write(text, 0)
  self.unwritten = not ok and text or nil
  if ok then
    self:truncate()
  end
  return ok, not ok and (cause or unmade or "the file is in use") or nil
end

--- A deleted copy is made again only when no other serves, as `git stash pop` would stop at it.
---@private
---@param bytes string
---@return true? ok
---@return string? cause
function MirroredFile:extend(bytes)
  local before = self.unwritten
  if not before and self:write(bytes, self.size) then
    return true
  end

  for _, copy in pairs(self.size > 0 and self.copies or {}) do
    before = before or not copy.behind and uv.fs_read(copy.descriptor, self.size, 0) or nil
  end
  local ok, cause = self:restart((before or "") .. bytes)
  self.unwritten = not ok and (before or "") or nil
  return ok, cause
end

---@param bytes string
---@param tail? string Goes after them, until the next `append` writes over it.
---@return true? ok
---@return string? cause
function MirroredFile:append(bytes, tail)
  local ok, cause = self:extend(bytes .. (tail or ""))
  if ok and self.has_tail then
    self:truncate()
  end
  if ok then
    self.size, self.has_tail = self.size - #(tail or ""), tail ~= nil
  end
  return ok, cause
end

--- Has workers put what is written beyond the reach of a power cut.
---@param on_done fun()
function MirroredFile:sync(on_done)
  local waiting = 0
  for _, copy in pairs(self.copies) do
    local syncs = copy.syncs or {}
    local request ---@type any
    request = uv.fs_fsync(copy.descriptor, function()
      syncs[request], waiting = nil, waiting - 1
      if waiting == 0 then
        on_done()
      end
    end)
    copy.syncs, syncs[request], waiting = syncs, true, waiting + 1
  end
end

function MirroredFile:close()
  for _, copy in pairs(self.copies) do
    close(copy)
  end
  self.copies = {}
end

--- Deletes every copy, and closes it.
function MirroredFile:remove()
  private.remove(self.name, self.root)
  self:close()
end

return MirroredFile
