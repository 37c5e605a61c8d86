-- Components that exclude each other, and that only the merge has brought together on an object.

local exclusive = require("engine.scene.exclusive")
local json = require("engine.core.json")
local pointer = require("editor.document.merge.pointer")

local NONE = {}

--- What leaves an object with only those of some components that one side has enabled. Nil if that
--- side has them all.
---@param merge editor.ObjectMerge
---@param id string
---@param rivals engine.Rivals
---@param name editor.SideName
---@return editor.StoredSide?
local function side_of(merge, id, rivals, name)
  local own = (merge.sources:object(merge[name], id) or NONE).components or NONE
  local base = (merge.sources:inherited(merge.merged, id) or NONE)[id] or NONE
  local set, kept = {}, {}
  for index, component_id in ipairs(rivals.ids) do
    local at = pointer.of({ "objects", id, "components", component_id })
    if not own[component_id] then
      set[at] = (base.components or NONE)[component_id] and { removed = true } or json.null
    elseif own[component_id].enabled == false then
      set[at .. "/enabled"] = false
    else
      kept[#kept + 1] = rivals.types[index]
    end
  end
  return next(set) and { set = set, summary = kept[1] and table.concat(kept, " and ") or "neither" }
end

---@param merge editor.ObjectMerge
return function(merge)
  for id, stored in pairs(merge.merged) do
    local is_mixed = stored ~= merge.yours[id] and stored ~= merge.theirs[id]
    local object = is_mixed and merge.sources:object(merge.merged, id)
    for _, rivals in ipairs(object and exclusive.rivals(object) or NONE) do
      local yours, theirs =
        side_of(merge, id, rivals, "yours"), side_of(merge, id, rivals, "theirs")
      if yours and theirs then
        local at, cause = pointer.of({ "objects", id }), "has " .. rivals.description
        table.insert(merge.found, { at = at, cause = cause, yours = yours, theirs = theirs })
      end
    end
  end
end
