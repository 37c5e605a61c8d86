-- Undoes and redoes what a document's step did to a prefab's file. A file that has been worked on
-- since is left alone, and so is one that something would miss.

local Studio = require("editor.assets.studio")
local assets = require("engine.assets")
local files = require("engine.core.files")
local log = require("engine.core.log")
local meta = require("engine.assets.meta")
local references = require("editor.assets.references")
local workspace = require("editor.shell.workspace")

---@param entry engine.AssetEntry
---@param absolute string
local function remove(entry, absolute)
  local open = workspace.find(entry.path)
  if open then
    workspace.close(open)
  end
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
    local absolute, open = assets.root() .. "/" .. entry.path, workspace.find(entry.path)
    local untouched = files.read(absolute) == from and not (open and open:modified())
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
  workspace.refresh()
end
