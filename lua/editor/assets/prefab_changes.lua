-- Undoes and redoes what a document's step did to a prefab's file. A file that has been worked on
-- since is left alone, and so is one that something would miss.

local FileHistory = require("editor.assets.history")
local Studio = require("editor.assets.studio")
local assets = require("engine.assets")
local files = require("engine.core.files")
local log = require("engine.core.log")
local meta = require("engine.assets.meta")
local open = require("editor.document.open")
local references = require("editor.assets.references")

---@param entry engine.AssetEntry
---@param absolute string
local function remove(entry, absolute)
  FileHistory.host.deleted(entry.path)
  files.remove(absolute)
  files.remove(absolute .. meta.SUFFIX)
  Studio.vacate(entry.path)
  assets.collect()
end

---@param change editor.PrefabChange
---@param backwards boolean
return function(change, backwards)
  local from, to = change.old, change.new --[[@as string?]]
  if backwards then
    from, to = to, from
  end

  local entry = assets.entry(change.id)
  if not entry and not from then
    local made, problem = assets.create(change.path, change.new, change.id)
    if not made then
      error(problem, 0)
    end
  elseif entry then
    local absolute, document = assets.root() .. "/" .. entry.path, open.find(entry.path)
    local untouched = files.read(absolute) == from and not (document and document:modified())
    if untouched and to then
      local ok, cause = files.write(absolute, to)
      if not ok then
        log.error(("%s: cannot save: %s"):format(entry.path, cause))
      end
    elseif untouched and not references.users({ entry.path })[1] then
      remove(entry, absolute)
    elseif from and to then
      log.warning(entry.path .. ": it has been changed since, and is left as it is")
    end
  end
  FileHistory.host.refresh()
end
