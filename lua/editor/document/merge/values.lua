-- Merges two versions of plain data that come from one base, key by key. Arrays and references are
-- single values.

local conflicts = require("editor.document.merge.conflicts")
local json = require("engine.core.json")

local values = {}

local NONE = {}
local REFERENCE_KEYS = { id = true, path = true, part = true }

-- Below the objects, an object, its components and a component.
local FIELDS_DEPTH = 5

--- A base that equals nothing, at any depth. Wherever the sides differ, they conflict.
values.UNKNOWN = { unknown = function() end }

--- Whether it is a stored reference to an asset.
---@param value any
---@return boolean
function values.is_reference(value)
  if not json.is_map(value) or type(value.id) ~= "string" or not value.id:find("^%x+$") then
    return false
  end
  for key in pairs(value) do
    if not REFERENCE_KEYS[key] then
      return false
    end
  end
  return value.path ~= nil
end

--- Whether both name one asset. The path beside its id is only where it was last seen.
---@param a any
---@param b any
---@return boolean
local function same_asset(a, b)
  return values.is_reference(a) and values.is_reference(b) and a.id == b.id and a.part == b.part
end

--- Files leave out a map with nothing in it.
---@param value any
---@return boolean
local function divisible(value)
  return value == nil or json.is_map(value) and not (value["$object"] or values.is_reference(value))
end

--- Calls `merge` for each key of either side, and gathers what it returns.
---@param base? table
---@param yours? table
---@param theirs? table
---@param merge fun(key: string, base: any, yours: any, theirs: any): any
---@return table
function values.merge_keys(base, yours, theirs, merge)
  base, yours, theirs = base or NONE, yours or NONE, theirs or NONE
  local merged, unknown = {}, base == values.UNKNOWN and base
  for key, value in pairs(yours) do
    merged[key] = merge(key, unknown or base[key], value, theirs[key])
  end
  for key, value in pairs(theirs) do
    if yours[key] == nil then
      merged[key] = merge(key, unknown or base[key], nil, value)
    end
  end
  return merged
end

--- `keys` with one more.
---@param keys string[]
---@param key string
---@return string[]
function values.below(keys, key)
  local longer = { unpack(keys) }
  longer[#longer + 1] = key
  return longer
end

--- The merged value, which may share tables with those given. In a conflict it is yours.
---@param base any
---@param yours any
---@param theirs any
---@param keys string[] Where they are.
---@param found editor.StoredConflict[] Gets the conflicts.
---@return any
function values.merge(base, yours, theirs, keys, found)
  if json.equal(base, theirs) or json.equal(yours, theirs) then
    return yours
  elseif json.equal(base, yours) then
    return theirs
  elseif same_asset(base, theirs) or same_asset(yours, theirs) then
    return yours
  elseif same_asset(base, yours) then
    return theirs
  end

  if divisible(base) and divisible(yours) and divisible(theirs) then
    -- A field that one side has reset is one choice, where a list of fields is several.
    local is_list = #keys <= 1 or #keys == FIELDS_DEPTH and keys[FIELDS_DEPTH] == "fields"
    local inner = (is_list or yours and theirs) and found or {}
    local merged = values.merge_keys(base, yours, theirs, function(key, was, your, their)
      return values.merge(was, your, their, values.below(keys, key), inner)
    end)
    if inner == found or not inner[1] then
      return (next(merged) or yours and theirs) and merged or nil
    end
  end

  local cause = base == values.UNKNOWN and "differs between the sides"
    or "was changed on both sides"
  found[#found + 1] = conflicts.between(keys, cause, yours, theirs)
  return yours
end

return values
