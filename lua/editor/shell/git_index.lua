-- Whether a file is as git last wrote or read it, going by the repository's index. It runs no
-- program.

local files = require("engine.core.files")
local git_operation = require("editor.shell.git_operation")
local uv = require("luv")

local LONGEST_WAIT_MILLISECONDS, POLL_MILLISECONDS = 2000, 20

--- Git writes the index after the files that it checks out.
---@param repository string
---@return string?
local function read_index(repository)
  for _ = 1, LONGEST_WAIT_MILLISECONDS / POLL_MILLISECONDS do
    if not files.kind(repository .. "/index.lock") then
      break
    end
    uv.sleep(POLL_MILLISECONDS)
  end
  return (files.read(repository .. "/index"))
end

--- As the index stores a number: its low 32 bits, the highest byte first.
---@param number integer
---@return string
local function word(number)
  local bytes = ""
  for shift = 3, 0, -1 do
    bytes = bytes .. string.char(math.floor(number / 256 ^ shift) % 256)
  end
  return bytes
end

--- In every version of the index, an entry starts with the file's times of change and of writing.
--- The first cannot be chosen, so an index that came with the files has none of them.
---@param folder string In the work tree.
---@return fun(status: table): boolean is_tracked Takes what `uv.fs_stat` gives.
return function(folder)
  local repository = git_operation.repository(folder)
  local index = repository and read_index(repository) or ""
  return function(status)
    local changed, written = status.ctime, status.mtime
    local entry = word(changed.sec) .. word(changed.nsec) .. word(written.sec) .. word(written.nsec)
    return index:find(entry, 1, true) ~= nil
  end
end
