-- Locks on files, which the system releases however a process ends.

local library = require("engine.native.library")
local uv = require("luv")

local FILE_MODE = tonumber("666", 8)

--- Opens a file and locks it until the descriptor is closed.
---@param path string
---@param flags string As `uv.fs_open` takes them.
---@return integer? descriptor
---@return string? cause Nil if it is only that another holds the lock.
return function(path, flags)
  local descriptor, message = uv.fs_open(path, flags, FILE_MODE)
  if not descriptor then
    return nil, message:match("^%u+: ([^:]*)")
  elseif not library.C.ll_file_lock(descriptor) then
    uv.fs_close(descriptor)
    return nil
  end
  return descriptor
end
