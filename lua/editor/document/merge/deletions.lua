-- What one side deleted and the other still works on, or in. It is kept whole, as one conflict.

local conflicts = require("editor.document.merge.conflicts")
local inherit = require("engine.scene.inherit")
local json = require("engine.core.json")
local placement = require("editor.document.merge.placement")
local pointer = require("editor.document.merge.pointer")
local wording = require("editor.document.merge.wording")

local deletions = {}

local NONE = {}

---@param keys string[]
---@param deleter editor.SideName
---@param deleted? table What stands for a deleted override.
---@param changes string[] The names of what the other side changed.
---@return editor.StoredConflict
function deletions.conflict(keys, deleter, deleted, changes)
  local kept = changes[1] and ("changed (%s)"):format(wording.list(changes)) or "kept"
  local at = pointer.of(keys)
  return {
    at = at,
    cause = "was both deleted and changed",
    [deleter] = { summary = "deleted", set = { [at] = deleted or json.null } },
    [conflicts.OTHER[deleter]] = { summary = kept },
  }
end

--- The keys whose values differ between two maps.
---@param before? table
---@param after? table
---@return string[]
function deletions.changed_keys(before, after)
  before, after = before or NONE, after or NONE
  local keys = {}
  for key in pairs(inherit.overlay(before, after)) do
    local differs = type(before[key]) ~= "function" and not json.equal(before[key], after[key])
    keys[#keys + 1] = differs and key or nil
  end
  return keys
end

--- Brings back the deleted parents and instances that the other side's work is in.
---@param merge editor.ObjectMerge
function deletions.restore_holders(merge)
  local merged, waiting = merge.merged, merge.wanted
  merge.wanted = {}
  for id, stored in pairs(merged) do
    local holder = placement.holder_of(id, stored)
    waiting[#waiting + 1] = holder and not merged[holder] and { id = id, stored = stored } or nil
  end
  for _, each in ipairs(waiting) do
    local holder = placement.holder_of(each.id, each.stored)
    local kept = holder and not merged[holder] and (merge.yours[holder] or merge.theirs[holder])
    if holder and kept then
      merged[holder], merge.deleters[holder] = kept, merge.yours[holder] and "theirs" or "yours"
      waiting[#waiting + 1] = { id = holder, stored = kept }
    end
  end
end

--- The same for the parts of instances that one side has removed.
---@param merge editor.ObjectMerge
---@param deleter editor.SideName
function deletions.restore_parts(merge, deleter)
  local keeper, removed = merge[conflicts.OTHER[deleter]], {}
  for id, stored in pairs(merge[deleter]) do
    local was, kept = merge.base[id] or NONE, keeper[id] or NONE
    removed[id] = stored.removed and not (was.removed or kept.removed) or nil
  end
  for id, stored in pairs(next(removed) and keeper or NONE) do
    if not stored.removed and (merge.deleters[id] or not json.equal(stored, merge.base[id])) then
      for above in merge.sources:ancestors(merge.merged, id) do
        if removed[above] then
          merge.merged[above], merge.deleters[above] = keeper[above], deleter
        end
      end
    end
  end
end

--- The outermost of the kept objects that an entry would have gone with, which may be itself.
---@param merge editor.ObjectMerge
---@param objects editor.StoredObjects
---@param id string
---@param deleter editor.SideName
---@return string?
local function kept_around(merge, objects, id, deleter)
  local top = merge.deleters[id] == deleter and id or nil
  for above in merge.sources:ancestors(objects, id) do
    if merge[deleter][above] and not inherit.instance_of(above) then
      break
    end
    top = merge.deleters[above] == deleter and above or top
  end
  return top
end

--- Brings back whatever went only because it was inside something that is kept.
---@param merge editor.ObjectMerge
---@param deleter editor.SideName
function deletions.restore_contents(merge, deleter)
  local keeper = merge[conflicts.OTHER[deleter]]
  for id in pairs(next(merge.deleters) and inherit.overlay(keeper, merge[deleter]) or NONE) do
    local left = merge[deleter][id]
    local is_gone = left and left.removed or not left and (merge.base[id] or not merge.merged[id])
    if is_gone and not merge.deleters[id] and kept_around(merge, keeper, id, deleter) then
      merge.merged[id], merge.deleters[id] = keeper[id], deleter
    end
  end
end

--- The nearest of an object's ancestors on one side that can hold it after the merge.
---@param merge editor.ObjectMerge
---@param id string
---@param side editor.SideName
---@return string?
local function home_of(merge, id, side)
  for above in merge.sources:ancestors(merge[side], id) do
    local can_hold = merge.merged[above:match("^[^/]*")] ~= nil
    for outer in merge.sources:ancestors(merge.merged, above) do
      can_hold = can_hold and outer ~= id
    end
    if can_hold then
      return above
    end
  end
end

--- Notes what the keeper has done to one entry inside a kept object.
---@param merge editor.ObjectMerge
---@param kept { id: string, changes: string[], set: table<string, any> }
---@param id string
---@param deleter editor.SideName
local function note(merge, kept, id, deleter)
  local scene = { objects = merge.merged, sources = merge.sources }
  local was, stored, spared = merge.base[id], merge.merged[id], merge[deleter][id]
  if id == kept.id then
    for _, key in ipairs(deletions.changed_keys(was, stored)) do
      kept.changes[#kept.changes + 1] = key ~= "components" and key or nil
    end
    for _, key in ipairs(deletions.changed_keys((was or NONE).components, stored.components)) do
      local before = ((was or NONE).components or NONE)[key]
      table.insert(kept.changes, before and before.type or wording.component(scene, id, key))
    end
  elseif not json.equal(was, stored) then
    table.insert(kept.changes, wording.object(scene, id))
  end

  -- What was only moved inside goes back out.
  if spared and spared.parent ~= stored.parent and not inherit.instance_of(id) then
    spared = inherit.overlay(spared)
    spared.parent = home_of(merge, id, deleter)
    placement.add_to(kept.set, id, spared, stored)
  end
end

--- Adds a conflict for each outermost object that is kept against one side's deletion.
---@param merge editor.ObjectMerge
---@param deleter editor.SideName
function deletions.record(merge, deleter)
  local tops = {}
  for id, side in pairs(merge.deleters) do
    local is_top = side == deleter and kept_around(merge, merge.merged, id, deleter) == id
    tops[id] = is_top and { id = id, changes = {}, set = {} } or nil
  end
  for id in pairs(next(tops) and merge.merged or NONE) do
    local kept = tops[id] or tops[kept_around(merge, merge.merged, id, deleter)]
    if kept then
      note(merge, kept, id, deleter)
    end
  end

  for id, kept in pairs(tops) do
    local keys = { "objects", id }
    local conflict = deletions.conflict(keys, deleter, merge[deleter][id], kept.changes)
    conflict[deleter].set = inherit.overlay(conflict[deleter].set, kept.set)
    table.insert(merge.found, conflict)
  end
end

return deletions
