-- Conflicts as a file keeps them until they are settled. docs/formats.md describes them.

local formats = require("engine.core.formats")
local json = require("engine.core.json")
local pointer = require("editor.document.merge.pointer")

---@alias editor.SideName "yours"|"theirs"

--- A side with neither `set` nor `text` is what the merge left in the file.
---@class editor.StoredSide
---@field from? string Where it came from, as in "your stashed changes".
---@field summary? string What it comes to, unless that is its value at the conflict's place.
---@field set? table<string, any> What choosing it stores, by pointer. Null removes.
---@field text? string The whole of a file that could not be merged.

---@class editor.StoredConflict
---@field at string A pointer to what it is about.
---@field subject? string The name that that had.
---@field cause string
---@field yours editor.StoredSide
---@field theirs editor.StoredSide
---@field damaged? any What the file holds in place of a conflict, after a slip of the hand.

local conflicts = {}

local NONE = {}

conflicts.KEY = formats.CONFLICTS_KEY
conflicts.SIDES = { "yours", "theirs" }
conflicts.OTHER = { yours = "theirs", theirs = "yours" }

--- A conflict between two values, either of which may be nil.
---@param keys string[]
---@param cause string
---@param yours any
---@param theirs any
---@return editor.StoredConflict
function conflicts.between(keys, cause, yours, theirs)
  local at = pointer.of(keys)
  return {
    at = at,
    cause = cause,
    yours = { set = { [at] = yours == nil and json.null or yours } },
    theirs = { set = { [at] = theirs == nil and json.null or theirs } },
  }
end

---@param side any
---@return boolean
local function is_side(side)
  if not (json.is_map(side) and json.is_map(side.set or NONE)) then
    return false
  end
  for place in pairs(side.set or NONE) do
    if place:sub(1, 1) ~= "/" then
      return false
    end
  end
  return type(side.from) == "string"
    and type(side.summary or "") == "string"
    and type(side.text or "") == "string"
end

---@param stored any
---@return editor.StoredConflict
local function checked(stored)
  local is_sound = json.is_map(stored)
    and type(stored.at) == "string"
    and type(stored.cause) == "string"
    and type(stored.subject or "") == "string"
    and is_side(stored.yours)
    and is_side(stored.theirs)
  return is_sound and stored
    or {
      at = "",
      cause = ('has an entry in "%s" that cannot be read'):format(conflicts.KEY),
      yours = { from = "your side", summary = "unknown" },
      theirs = { from = "their side", summary = "unknown" },
      damaged = stored,
    }
end

--- The conflicts in a file's data.
---@param data any
---@return editor.StoredConflict[]
function conflicts.of(data)
  local stored, list = json.is_map(data) and data[conflicts.KEY] or NONE, {}
  if stored ~= json.null then
    for index, each in ipairs(json.is_array(stored) and stored or { stored }) do
      list[index] = checked(each)
    end
  end
  return list
end

--- Makes `list` the conflicts of a file's data.
---@param data table
---@param list editor.StoredConflict[]
function conflicts.store(data, list)
  local stored = {}
  for index, conflict in ipairs(list) do
    stored[index] = conflict.damaged == nil and conflict or conflict.damaged
  end
  data[conflicts.KEY] = stored[1] ~= nil and stored or nil
end

--- Text that is the same for conflicts that offer the same choice, whoever met them.
---@param conflict editor.StoredConflict
---@return string
function conflicts.signature(conflict)
  local yours = json.encode_line(conflict.yours.text or conflict.yours.set or NONE)
  local theirs = json.encode_line(conflict.theirs.text or conflict.theirs.set or NONE)
  return conflict.at .. "\0" .. (yours < theirs and yours .. theirs or theirs .. yours)
end

--- Whether choosing a side would leave the data as it is.
---@param data table
---@param side editor.StoredSide
---@return boolean
function conflicts.changes_nothing(data, side)
  for place, value in pairs(side.set or NONE) do
    if not json.equal(value, pointer.get(data, place)) then
      return false
    end
  end
  return side.text == nil
end

return conflicts
