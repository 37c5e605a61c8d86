-- Merges the objects of a scene or a prefab. The result is always a hierarchy.

local conflicts = require("editor.document.merge.conflicts")
local deletions = require("editor.document.merge.deletions")
local find_rivals = require("editor.document.merge.rivals")
local inherit = require("engine.scene.inherit")
local json = require("engine.core.json")
local placement = require("editor.document.merge.placement")
local pointer = require("editor.document.merge.pointer")
local values = require("editor.document.merge.values")

--- A merge under way.
---@class editor.ObjectMerge
---@field base editor.StoredObjects
---@field yours editor.StoredObjects
---@field theirs editor.StoredObjects
---@field merged editor.StoredObjects
---@field sources editor.MergeSources
---@field found editor.StoredConflict[]
---@field deleters table<string, editor.SideName> Who deleted each entry that is kept all the same.
---@field wanted { id: string, stored: engine.StoredObject }[] Placements that a conflict offers.

local NONE = {}

--- Whether one side has deleted an object or a component. An override that is absent is only
--- reverted.
---@param base? table
---@param entry? table
---@param is_override boolean
---@return boolean
local function is_deleted(base, entry, is_override)
  if is_override then
    return entry ~= nil and entry.removed == true and not (base and base.removed)
  end
  return base ~= nil and entry == nil
end

--- The side that has deleted an entry, if just one has.
---@param base? table
---@param yours? table
---@param theirs? table
---@param is_override boolean
---@return editor.SideName?
local function deleter_of(base, yours, theirs, is_override)
  local by_you = is_deleted(base, yours, is_override)
  return by_you ~= is_deleted(base, theirs, is_override) and (by_you and "yours" or "theirs") or nil
end

---@param map any
---@return any
local function unless_empty(map)
  return not (json.is_map(map) and next(map) == nil) and map or nil
end

---@param merge editor.ObjectMerge
---@param keys string[]
---@param base? engine.StoredComponent
---@param yours? engine.StoredComponent
---@param theirs? engine.StoredComponent
---@return engine.StoredComponent?
local function merge_component(merge, keys, base, yours, theirs)
  if json.equal(base, theirs) or json.equal(yours, theirs) then
    return yours
  elseif json.equal(base, yours) then
    return theirs
  end

  local is_override = not ((base or NONE).type or (yours or NONE).type or (theirs or NONE).type)
  local deleter = deleter_of(base, yours, theirs, is_override)
  if deleter then
    local sides = { yours = yours, theirs = theirs }
    local kept = sides[conflicts.OTHER[deleter]]
    local changes = deletions.changed_keys((base or NONE).fields, (kept or NONE).fields)
    table.insert(merge.found, deletions.conflict(keys, deleter, sides[deleter], changes))
    return kept
  end

  local merged = values.merge_keys(base, yours, theirs, function(key, was, your, their)
    return values.merge(was, your, their, values.below(keys, key), merge.found)
  end)
  merged.fields = unless_empty(merged.fields)
  return is_override and unless_empty(merged) or not is_override and merged or nil
end

---@param merge editor.ObjectMerge
---@param id string
---@param base? engine.StoredObject
---@param yours? engine.StoredObject
---@param theirs? engine.StoredObject
---@return engine.StoredObject?
local function merge_object(merge, id, base, yours, theirs)
  -- An override that went with its instance was not reverted, and removing a part is no work on it.
  local instance = inherit.instance_of(id)
  if merge.base[instance] and not (merge.yours[instance] and merge.theirs[instance]) then
    local kept = yours or theirs
    return kept and not (kept.removed or json.equal(base, kept)) and kept or nil
  elseif json.equal(base, theirs) or json.equal(yours, theirs) then
    return yours
  elseif json.equal(base, yours) then
    return theirs
  end

  local is_override = instance ~= nil
  local deleter = deleter_of(base, yours, theirs, is_override)
  if deleter then
    merge.deleters[id] = deleter
    return merge[conflicts.OTHER[deleter]][id]
  end

  -- A pose means nothing under another parent, so those are chosen together.
  local of_placement = yours and theirs and yours.parent ~= theirs.parent and {}
  local merged = values.merge_keys(base, yours, theirs, function(key, was, your, their)
    local keys = { "objects", id, key }
    if key == "components" then
      return unless_empty(values.merge_keys(was, your, their, function(component_id, ...)
        return merge_component(merge, values.below(keys, component_id), ...)
      end))
    end
    return values.merge(was, your, their, keys, placement.KEYS[key] and of_placement or merge.found)
  end)

  if yours and theirs and of_placement and of_placement[1] then
    local cause = "differs, as it was moved on both sides"
    table.insert(merge.found, placement.conflict(id, cause, { [id] = yours }, { [id] = theirs }))
    table.insert(merge.wanted, { id = id, stored = theirs })
    return placement.copied(merged, yours)
  end
  return is_override and unless_empty(merged) or not is_override and merged or nil
end

--- The merged objects, which may share tables with those given.
---@param base editor.StoredObjects
---@param yours editor.StoredObjects
---@param theirs editor.StoredObjects
---@param sources editor.MergeSources
---@return editor.StoredObjects merged
---@return editor.StoredConflict[]
return function(base, yours, theirs, sources)
  ---@type editor.ObjectMerge
  local merge = {
    base = base,
    yours = yours,
    theirs = theirs,
    merged = NONE,
    sources = sources,
    found = {},
    deleters = {},
    wanted = {},
  }
  merge.merged = values.merge_keys(base, yours, theirs, function(id, was, your, their)
    return merge_object(merge, id, was, your, their)
  end)

  repeat
    deletions.restore_holders(merge)
    for _, side in ipairs(conflicts.SIDES) do
      deletions.restore_parts(merge, side)
      deletions.restore_contents(merge, side)
    end
  until not placement.break_cycles(merge)

  -- An override that went with a removed part was not reverted.
  local found = {}
  for _, conflict in ipairs(merge.found) do
    local id = pointer.keys(conflict.at)[2]
    found[#found + 1] = not (merge.deleters[id] and inherit.instance_of(id)) and conflict or nil
  end
  merge.found = found

  for _, side in ipairs(conflicts.SIDES) do
    deletions.record(merge, side)
  end
  find_rivals(merge)
  return merge.merged, found
end
