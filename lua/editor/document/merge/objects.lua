-- Merges the objects of a scene or a prefab. What one side deleted and the other still works on is
-- kept, and the result is always a hierarchy.

local inherit = require("engine.scene.inherit")
local json = require("engine.json")
local values = require("editor.document.merge.values")

---@alias editor.StoredObjects table<string, engine.StoredObject>

local NONE = {}

--- What changes together when an object gets another parent.
local PLACEMENT = { "parent", "order", "position", "rotation", "scale" }

---@param we_deleted boolean
---@param what? string What the other side did.
---@return string
local function deleted_cause(we_deleted, what)
  return ("was deleted in %s, but %s %s: kept it"):format(
    we_deleted and "ours" or "theirs",
    we_deleted and "theirs" or "ours",
    what or "changed it"
  )
end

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

--- Merges an object, or at greater depth a component.
---@param base? table
---@param ours? table
---@param theirs? table
---@param keys string[]
---@param conflicts editor.Conflict[]
---@return table?
local function merge_entry(base, ours, theirs, keys, conflicts)
  if json.equal(base, theirs) or json.equal(ours, theirs) then
    return ours
  elseif json.equal(base, ours) then
    return theirs
  end

  local is_object = #keys == 2
  local is_override = is_object and inherit.instance_of(keys[2]) ~= nil
    or not is_object and (base or ours or theirs or NONE).type == nil
  local we_deleted = is_deleted(base, ours, is_override)
  if we_deleted ~= is_deleted(base, theirs, is_override) then
    conflicts[#conflicts + 1] = { keys = keys, cause = deleted_cause(we_deleted) }
    return (we_deleted and { theirs } or { ours })[1]
  end

  local merged = values.merge_keys(base, ours, theirs, function(key, in_base, in_ours, in_theirs)
    local below = values.below(keys, key)
    local value
    if is_object and key == "components" then
      value = values.merge_keys(in_base, in_ours, in_theirs, function(id, was, our, their)
        return merge_entry(was, our, their, values.below(below, id), conflicts)
      end)
    else
      value = values.merge(in_base, in_ours, in_theirs, below, conflicts)
    end
    if not (key == "components" or key == "fields") or json.is_map(value) and next(value) then
      return value
    end
  end)
  return (next(merged) or not is_override) and merged or nil
end

--- The file's own object that an entry cannot be without.
---@param id string
---@param stored engine.StoredObject
---@return string?
local function holder_of(id, stored)
  return inherit.instance_of(id) or stored.parent and stored.parent:match("^[^/]*")
end

--- Brings back the deleted parents and instances that the other side's work is in.
---@param merged editor.StoredObjects
---@param ours editor.StoredObjects
---@param theirs editor.StoredObjects
---@param conflicts editor.Conflict[]
local function restore_holders(merged, ours, theirs, conflicts)
  local waiting = {}
  for id in pairs(merged) do
    waiting[#waiting + 1] = id
  end
  for _, id in ipairs(waiting) do
    local holder = holder_of(id, merged[id])
    if holder and not merged[holder] and (ours[holder] or theirs[holder]) then
      merged[holder], waiting[#waiting + 1] = ours[holder] or theirs[holder], holder
      local cause = deleted_cause(not ours[holder], "changed what is inside it")
      conflicts[#conflicts + 1] = { keys = { "objects", holder }, cause = cause }
    end
  end
end

--- An instance that was kept against a deletion keeps all its overrides.
---@param merged editor.StoredObjects
---@param base editor.StoredObjects
---@param keeper editor.StoredObjects
---@param deleter editor.StoredObjects
local function restore_overrides(merged, base, keeper, deleter)
  for id, stored in pairs(keeper) do
    local instance = inherit.instance_of(id)
    if instance and merged[instance] and base[instance] and not deleter[instance] then
      merged[id] = stored
    end
  end
end

--- Of the objects in loops of parents, the lowest id that has another parent than in ours.
---@param merged editor.StoredObjects
---@param ours editor.StoredObjects
---@return string?
local function find_loop_closer(merged, ours)
  local reached_from, closer = {}, nil
  for start in pairs(merged) do
    local id = start ---@type string?
    while id and merged[id] and not reached_from[id] do
      reached_from[id] = start
      id = holder_of(id, merged[id])
    end
    while id and reached_from[id] == start do
      reached_from[id] = true
      if ours[id] and ours[id].parent ~= merged[id].parent and id < (closer or id .. ".") then
        closer = id
      end
      id = holder_of(id, merged[id])
    end
  end
  return closer
end

--- The merged objects, which may share tables with those given.
---@param base editor.StoredObjects
---@param ours editor.StoredObjects
---@param theirs editor.StoredObjects
---@param conflicts editor.Conflict[] Gets those found.
---@return editor.StoredObjects
return function(base, ours, theirs, conflicts)
  local merged = values.merge_keys(base, ours, theirs, function(id, was, our, their)
    return merge_entry(was, our, their, { "objects", id }, conflicts)
  end)

  repeat
    restore_holders(merged, ours, theirs, conflicts)
    local id = find_loop_closer(merged, ours)
    if id then
      local parent = merged[holder_of(id, merged[id])]
      local cause =
        "is under '%s' in theirs, which with our moves is a parent cycle: kept our place"
      conflicts[#conflicts + 1] =
        { keys = { "objects", id }, cause = cause:format(parent.name or merged[id].parent) }
      merged[id] = inherit.overlay(merged[id])
      for _, key in ipairs(PLACEMENT) do
        merged[id][key] = ours[id][key]
      end
    end
  until not id

  restore_overrides(merged, base, ours, theirs)
  restore_overrides(merged, base, theirs, ours)
  return merged
end
