-- Conflicts over where objects are: two parents for one, or moves that together make a cycle.

local inherit = require("engine.scene.inherit")
local json = require("engine.core.json")
local pointer = require("editor.document.merge.pointer")

local placement = {}

--- What changes together when an object gets another parent.
placement.KEYS = { parent = true, order = true, position = true, rotation = true, scale = true }

--- The file's own object that an entry cannot be without.
---@param id string
---@param stored engine.StoredObject
---@return string?
function placement.holder_of(id, stored)
  return inherit.instance_of(id) or stored.parent and stored.parent:match("^[^/]*")
end

--- A copy of an object, placed as `model` is.
---@param stored engine.StoredObject
---@param model engine.StoredObject
---@return engine.StoredObject
function placement.copied(stored, model)
  local copy = inherit.overlay(stored)
  for key in pairs(placement.KEYS) do
    copy[key] = model[key]
  end
  return copy
end

--- Adds to a side's `set` what turns the placement of `other` into that of `wanted`.
---@param set table<string, any>
---@param id string
---@param wanted engine.StoredObject
---@param other engine.StoredObject
function placement.add_to(set, id, wanted, other)
  for key in pairs(placement.KEYS) do
    if not json.equal(wanted[key], other[key]) then
      set[pointer.of({ "objects", id, key })] = wanted[key] or json.null
    end
  end
end

--- A conflict between two placements of some objects.
---@param id string The one that it is about.
---@param cause string
---@param yours editor.StoredObjects
---@param theirs editor.StoredObjects With the same ids.
---@return editor.StoredConflict
function placement.conflict(id, cause, yours, theirs)
  local your_set, their_set = {}, {}
  for each in pairs(yours) do
    placement.add_to(your_set, each, yours[each], theirs[each])
    placement.add_to(their_set, each, theirs[each], yours[each])
  end
  local at = pointer.of({ "objects", id, "parent" })
  return { at = at, cause = cause, yours = { set = your_set }, theirs = { set = their_set } }
end

--- Of the objects in loops of parents, the lowest id that has another parent than on one side.
---@param merged editor.StoredObjects
---@param side editor.StoredObjects
---@return string?
local function find_loop_closer(merged, side)
  local reached_from, closer = {}, nil
  for start in pairs(merged) do
    local id = start ---@type string?
    while id and merged[id] and not reached_from[id] do
      reached_from[id] = start
      id = placement.holder_of(id, merged[id])
    end
    while id and reached_from[id] == start do
      reached_from[id] = true
      if side[id] and side[id].parent ~= merged[id].parent and id < (closer or id .. ".") then
        closer = id
      end
      id = placement.holder_of(id, merged[id])
    end
  end
  return closer
end

--- Puts objects back where one side has them until no loop is left.
---@param objects editor.StoredObjects
---@param side editor.StoredObjects
---@return string[] moved
local function untangle(objects, side)
  local moved, id = {}, find_loop_closer(objects, side)
  while id do
    objects[id], moved[#moved + 1] = placement.copied(objects[id], side[id]), id
    id = find_loop_closer(objects, side)
  end
  return moved
end

--- Breaks the parent cycles in your favour.
---@param merge editor.ObjectMerge
---@return boolean any
function placement.break_cycles(merge)
  local merged = merge.merged
  local moved = untangle(merged, merge.yours)
  for _, id in ipairs(moved) do
    local trial, yours, theirs = inherit.overlay(merged), {}, {}
    trial[id] = placement.copied(merged[id], merge.theirs[id] or merged[id])
    for _, each in ipairs({ id, unpack(untangle(trial, merge.theirs)) }) do
      yours[each], theirs[each] = merged[each], trial[each]
      table.insert(merge.wanted, { id = each, stored = trial[each] })
    end
    local cause = "would make a parent cycle with the other side's moves"
    table.insert(merge.found, placement.conflict(id, cause, yours, theirs))
  end
  return moved[1] ~= nil
end

return placement
