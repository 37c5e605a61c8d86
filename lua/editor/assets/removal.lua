-- Whether undoing or redoing a step would remove files that someone would miss.

local database = require("engine.assets.database")
local files = require("engine.core.files")
local listing = require("editor.assets.listing")
local open = require("editor.document.open")
local references = require("editor.assets.references")

local removal = {}

local MOST_LISTED = 6

--- The files and folders that taking a step would remove, by the paths that they have now.
---@param step editor.FileStep
---@param forwards boolean
---@return string[]
function removal.paths(step, forwards)
  local paths, count = {}, #step.changes
  for index = 1, count do
    local change = step.changes[forwards and count + 1 - index or index]
    local now, later = change.after, change.before
    if forwards then
      now, later = later, now
    end
    if not later then
      paths[#paths + 1] = now
    elseif now then
      for place, path in ipairs(paths) do
        paths[place] = listing.within(path, later) and now .. path:sub(#later + 1) or path
      end
    end
  end
  return paths
end

--- Text that changes with what some files and folders hold.
---@param paths string[]
---@return string
function removal.fingerprint(paths)
  local parts = {}
  for _, path in ipairs(paths) do
    local inside = files.walk(database.root .. "/" .. path)
    for index = 0, #inside do
      local file = index == 0 and path or path .. "/" .. inside[index]
      parts[#parts + 1] = file .. " " .. tostring((database.by_path[file] or {}).hash)
    end
  end
  return table.concat(parts, "\n")
end

---@param paths string[]
---@return boolean
local function has_unsaved(paths)
  for _, list in ipairs({ open.all(), open.texts }) do
    for _, each in ipairs(list) do
      for _, path in ipairs(each:modified() and paths or {}) do
        if listing.within(each.path, path) then
          return true
        end
      end
    end
  end
  return false
end

--- What would miss some files, leaving out those whose import settings name them because of the
--- same step.
---@param step editor.FileStep
---@param paths string[]
---@return string[]
local function other_users(step, paths)
  local edited, users = {}, {}
  for _, change in ipairs(step.changes) do
    for _, path in ipairs(change.edited or {}) do
      edited[path] = true
    end
  end
  for _, path in ipairs(references.users(paths)) do
    users[#users + 1] = not edited[path] and path or nil
  end
  return users
end

--- Why a step should not be taken unasked, as a sentence; nil if it can be.
---@param step editor.FileStep
---@param paths string[] Those that it would remove.
---@param forwards boolean
---@return string?
function removal.objection(step, paths, forwards)
  local what, users = #paths == 1 and paths[1] .. " is" or "Its files are", other_users(step, paths)
  if users[1] then
    local listed = table.concat(users, ", ", 1, math.min(#users, MOST_LISTED))
    local more = #users > MOST_LISTED and (" and %d more"):format(#users - MOST_LISTED) or ""
    return ("%s used by %s%s"):format(what, listed, more)
  elseif has_unsaved(paths) or not forwards and step.fingerprint ~= removal.fingerprint(paths) then
    return (#paths == 1 and paths[1] .. " has" or "Its files have") .. " been changed since"
  end
end

return removal
