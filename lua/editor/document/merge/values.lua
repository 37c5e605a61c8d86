-- Merges two versions of plain data that come from one base, key by key. Arrays and references to
-- assets are single values.

local json = require("engine.json")

---@class editor.Conflict
---@field keys string[] The way to it from the top of the file.
---@field cause string

local NONE = {}
local REFERENCE_KEYS = { id = true, path = true, part = true }
local LONGEST_VALUE = 60

---@param value any
---@return boolean
local function is_reference(value)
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
  return is_reference(a) and is_reference(b) and a.id == b.id and a.part == b.part
end

--- Files leave out a map with nothing in it.
---@param value any
---@return boolean
local function divisible(value)
  return value == nil or json.is_map(value) and not is_reference(value)
end

---@param value any
---@return string
local function describe(value)
  if value == nil then
    return "the default"
  end
  local text = is_reference(value) and tostring(value.path) or json.encode_line(value)
  return #text <= LONGEST_VALUE and text or "a long value"
end

local values = {}

--- Calls `merge` for each key of any of three maps, and gathers what it returns.
---@param base? table
---@param ours? table
---@param theirs? table
---@param merge fun(key: string, base: any, ours: any, theirs: any): any
---@return table
function values.merge_keys(base, ours, theirs, merge)
  base, ours, theirs = base or NONE, ours or NONE, theirs or NONE
  local merged = {}
  for key, value in pairs(ours) do
    merged[key] = merge(key, base[key], value, theirs[key])
  end
  for key, value in pairs(theirs) do
    if ours[key] == nil then
      merged[key] = merge(key, base[key], nil, value)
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

--- The merged value, which may share tables with those given. In a conflict it is ours.
---@param base any
---@param ours any
---@param theirs any
---@param keys string[] Where they are.
---@param conflicts editor.Conflict[] Gets those found.
---@return any
function values.merge(base, ours, theirs, keys, conflicts)
  if json.equal(base, theirs) or json.equal(ours, theirs) then
    return ours
  elseif json.equal(base, ours) then
    return theirs
  elseif same_asset(base, theirs) or same_asset(ours, theirs) then
    return ours
  elseif same_asset(base, ours) then
    return theirs
  end

  if divisible(base) and divisible(ours) and divisible(theirs) then
    local merged = values.merge_keys(base, ours, theirs, function(key, in_base, in_ours, in_theirs)
      return values.merge(in_base, in_ours, in_theirs, values.below(keys, key), conflicts)
    end)
    return (next(merged) or ours and theirs) and merged or nil
  end

  local cause = "was changed on both sides: kept ours, %s, over theirs, %s"
  conflicts[#conflicts + 1] =
    { keys = keys, cause = cause:format(describe(ours), describe(theirs)) }
  return ours
end

return values
