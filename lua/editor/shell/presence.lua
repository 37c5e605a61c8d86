-- Which editors have the project open. Each holds a lock on an empty file named for its process.

local MirroredFile = require("editor.document.journal.mirrored_file")
local files = require("engine.core.files")
local ids = require("engine.core.ids")
local private = require("editor.document.private_folders")
local uv = require("luv")

local presence = {}

local FOLDER = "editors"
local NAME = "^(%d+)%-" .. ("%x"):rep(16) .. "$"

--- This editor's name, which no other has had.
presence.name = ("%d-%s"):format(uv.os_getpid(), ids.new())

---@type editor.MirroredFile?
local own

--- The process ids of the others, by their names. Clears away the files of those that have ended.
---@param root? string By default, the open project's.
---@return table<string, integer>
function presence.by_name(root)
  local others = {}
  for _, path in ipairs(private.list(FOLDER, root)) do
    local name = files.name(path)
    local process = name ~= presence.name and tonumber(name:match(NAME) or "")
    if process then
      local left, in_use = MirroredFile.claim(path, "r", root)
      others[name] = in_use and process or nil
      if left and left:read()[1].text == "" then
        left:remove()
      elseif left then
        left:close()
      end
    end
  end
  return others
end

--- The process ids of the others.
---@return integer[]
function presence.others()
  local others = {}
  for _, process in pairs(presence.by_name()) do
    others[#others + 1] = process
  end
  table.sort(others)
  return others
end

function presence.leave()
  if own then
    own:remove()
    own = nil
    if not presence.others()[1] then
      private.tidy()
    end
  end
end

function presence.enter()
  presence.leave()
  private.prepare()
  own = MirroredFile.new(FOLDER .. "/" .. presence.name)
  own:append("")
end

return presence
