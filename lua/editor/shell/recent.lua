-- The projects that the user has opened lately.

local files = require("engine.core.files")
local json = require("engine.core.json")
local private = require("editor.document.private_folders")
local project = require("engine.runtime.project")

local recent = {}

local MOST = 20

---@return string
local function path()
  return private.state_home() .. "/recent.json"
end

--- The folders of those that still exist, latest first.
---@return string[]
function recent.list()
  local stored, found = json.decode(files.read(path()) or "", ""), {}
  for _, folder in ipairs(json.is_array(stored) and stored or {}) do
    local exists = type(folder) == "string" and files.kind(folder .. "/" .. project.FILE)
    found[#found + 1] = exists and folder or nil
  end
  return found
end

---@param left_out string
---@param first? string
local function write(left_out, first)
  local folders = { first }
  for _, folder in ipairs(recent.list()) do
    folders[#folders + 1] = folder ~= left_out and #folders < MOST and folder or nil
  end
  files.write(path(), json.encode(folders), { disposable = true })
end

---@param folder string
function recent.add(folder)
  write(folder, folder)
end

---@param folder string
function recent.forget(folder)
  write(folder)
end

return recent
