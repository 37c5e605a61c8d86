-- Small questions about plain values that many widgets ask.

local values = {}

local COMPARED_DEPTH = 3

--- Whether two values are equal, looking a few levels into plain tables.
---@param a any
---@param b any
---@param depth? integer
---@return boolean
function values.same(a, b, depth)
  depth = depth or COMPARED_DEPTH
  if type(a) ~= type(b) then
    return false
  elseif a == b or (a ~= a and b ~= b) then
    return true
  elseif type(a) ~= "table" or depth == 0 or getmetatable(a) or getmetatable(b) then
    return false
  end

  for key, value in pairs(a) do
    if not values.same(value, b[key], depth - 1) then
      return false
    end
  end
  for key in pairs(b) do
    if a[key] == nil then
      return false
    end
  end
  return true
end

---@param value number
---@param lowest number Wins if the range is empty.
---@param highest number
---@return number
function values.clamp(value, lowest, highest)
  return math.max(lowest, math.min(value, highest))
end

---@param array any[]
---@param value any
---@return integer?
function values.index_of(array, value)
  for index = 1, #array do
    if array[index] == value then
      return index
    end
  end
end

---@param array any[]
---@param value any
---@return boolean found
function values.remove(array, value)
  local index = values.index_of(array, value)
  if index then
    table.remove(array, index)
  end
  return index ~= nil
end

--- A shallow copy of `base` with the fields of `changes` over it.
---@param base table
---@param changes? table
---@return any
function values.merge(base, changes)
  local merged = {}
  for _, source in ipairs({ base, changes }) do
    for key, value in pairs(source) do
      merged[key] = value
    end
  end
  return merged
end

return values
