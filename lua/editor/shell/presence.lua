-- Which editors have the project open. Each holds a lock on a file named for its process.

local files = require("engine.files")
local ids = require("engine.ids")
local lock = require("engine.native.lock")
local project = require("engine.project")
local uv = require("luv")

local presence = {}

---@type { file: string, descriptor: integer }?
local own

---@param root? string
---@return string
local function folder(root)
  return (root or project.root) .. "/.lluna/editors"
end

--- The process ids of the others.
---@return integer[]
function presence.others()
  return presence.others_in(project.root)
end

---@param root string
---@return integer[]
function presence.others_in(root)
  local others = {}
  for _, name in ipairs(files.list(folder(root))) do
    local file = folder(root) .. "/" .. name
    local descriptor, cause = lock(file, "r")
    if descriptor then
      files.remove(file)
      uv.fs_close(descriptor)
    elseif not cause and not (own and own.file == file) then
      others[#others + 1] = tonumber(name:match("^%d*"))
    end
  end
  return others
end

function presence.leave()
  if own then
    files.remove(own.file)
    uv.fs_close(own.descriptor)
    own = nil
  end
end

function presence.enter()
  presence.leave()
  files.make_folders(folder())
  local file = ("%s/%d-%s"):format(folder(), uv.os_getpid(), ids.new())
  local descriptor = lock(file, "w")
  own = descriptor and { file = file, descriptor = descriptor }
end

return presence
