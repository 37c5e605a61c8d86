-- Waiting for a whole drive, which is far quicker than waiting for each of many files on it.

local library = require("engine.native.library")

--- Returns once all that has been written to the file system of an open file is on the disk.
---@param descriptor integer
---@return true? ok
---@return string? cause
return function(descriptor)
  return library.result(library.C.ll_file_sync_drive(descriptor))
end
