-- The conflicts that earlier merges left in the files. Each stays until some side has settled it.

local conflicts = require("editor.document.merge.conflicts")
local inherit = require("engine.scene.inherit")
local json = require("engine.core.json")
local pointer = require("editor.document.merge.pointer")
local values = require("editor.document.merge.values")

---@class editor.Versions
---@field base table
---@field yours table
---@field theirs table

local earlier = {}

local NONE = {}

---@param data table
---@return table<string, editor.StoredConflict>
local function by_signature(data)
  local map = {}
  for _, conflict in ipairs(conflicts.of(data)) do
    map[conflicts.signature(conflict)] = conflict
  end
  return map
end

--- Where both sides settled a conflict, the one that kept the file's value has chosen too.
---@param conflict editor.StoredConflict
---@param versions editor.Versions
---@param places string[] Gets those where they disagree.
local function note_choices(conflict, versions, places)
  for place in pairs(inherit.overlay(conflict.yours.set or NONE, conflict.theirs.set)) do
    local yours, theirs = pointer.get(versions.yours, place), pointer.get(versions.theirs, place)
    places[#places + 1] = not json.equal(yours, theirs) and place or nil
  end
end

--- An object or a component with a conflict in it has been changed, whichever value it shows.
---@param conflict editor.StoredConflict
---@param base table
---@param other table The side that knows nothing of the conflict.
---@param places string[] Gets the one that that side has deleted.
local function note_holder(conflict, base, other, places)
  local object = conflict.at:match("^(/objects/[^/]*)/")
  local component = conflict.at:match("^(/objects/[^/]*/components/[^/]*)/")
  if object and not object:find("~1", 1, true) and pointer.get(other, object) == json.null then
    places[#places + 1] = pointer.get(base, object) ~= json.null and object or nil
  elseif component and pointer.get(other, component) == json.null then
    places[#places + 1] = pointer.get(base, component .. "/type") ~= json.null and component or nil
  end
end

--- A conflict with the later values of whichever of its sides `other` carries on from.
---@param conflict editor.StoredConflict
---@param base table
---@param other table
---@return editor.StoredConflict
local function updated(conflict, base, other)
  local copy = json.copy(conflict)
  for _, name in ipairs(conflicts.SIDES) do
    for place, value in pairs(copy[name].set or NONE) do
      local later = pointer.get(other, place)
      local is_deleted = later == json.null
        and pointer.get(other, place:match("^/objects/[^/]*") or "") == json.null
        and not place:find("^/objects/[^/]*~1")
      if json.equal(value, pointer.get(base, place)) and not is_deleted then
        copy[name].set[place] = later
      end
    end
  end
  return copy
end

--- The conflicts to keep, and the base to merge from.
---@param versions editor.Versions
---@return editor.StoredConflict[] kept
---@return table base
function earlier.carry(versions)
  local base, kept, unknown = versions.base, {}, {}
  local in_base = by_signature(base)
  local on_side = { yours = by_signature(versions.yours), theirs = by_signature(versions.theirs) }
  for signature, conflict in pairs(in_base) do
    if not (on_side.yours[signature] or on_side.theirs[signature]) then
      note_choices(conflict, versions, unknown)
    end
  end

  for _, name in ipairs(conflicts.SIDES) do
    local other = conflicts.OTHER[name]
    for _, conflict in ipairs(conflicts.of(versions[name])) do
      local signature = conflicts.signature(conflict)
      if on_side[other][signature] then
        kept[#kept + 1] = conflict
      elseif not in_base[signature] then
        note_holder(conflict, base, versions[other], unknown)
        kept[#kept + 1] = updated(conflict, base, versions[other])
      end
    end
  end

  base = unknown[1] and json.copy(base) or base
  -- Those further in come first, so that none is put inside another.
  table.sort(unknown)
  for index = #unknown, 1, -1 do
    pointer.set(base, unknown[index], values.UNKNOWN)
  end
  return kept, base
end

--- The conflicts of a merged file: each once, and none whose sides have come to agree.
---@param merged table
---@param kept editor.StoredConflict[]
---@param found editor.StoredConflict[]
---@return editor.StoredConflict[]
function earlier.join(merged, kept, found)
  local list, seen = {}, {}
  for index, conflict in ipairs(found) do
    list[index], seen[conflicts.signature(conflict)] = conflict, true
  end
  for _, conflict in ipairs(kept) do
    local signature = conflicts.signature(conflict)
    local agree = conflict.damaged == nil
      and conflicts.changes_nothing(merged, conflict.yours)
      and conflicts.changes_nothing(merged, conflict.theirs)
    list[#list + 1] = not (agree or seen[signature]) and conflict or nil
    seen[signature] = true
  end
  return list
end

return earlier
