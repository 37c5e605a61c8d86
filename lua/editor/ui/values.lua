-- Small questions about plain values that many widgets ask.

local same = require("engine.core.same")

local values = {}

local SIZE_UNITS = { "bytes", "kB", "MB", "GB", "TB" }

local COMPARED_DEPTH = 3

--- Whether two values are equal, looking a few levels into plain tables.
---@param a any
---@param b any
---@param depth? integer
---@return boolean
function values.same(a, b, depth)
  return same(a, b, depth or COMPARED_DEPTH)
end

---@param value number
---@param lowest number Wins if the range is empty.
---@param highest number
---@return number
function values.clamp(value, lowest, highest)
  return math.max(lowest, math.min(value, highest))
end

--- By identity: `==` would read each of a scene's objects, to see whether it has `__eq`.
---@param array any[]
---@param value any
---@return integer?
function values.index_of(array, value)
  for index = 1, #array do
    if rawequal(array[index], value) then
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

--- Such as "2.8 MB".
---@param bytes number
---@return string
function values.size_text(bytes)
  local unit = 1
  while bytes >= 1000 and unit < #SIZE_UNITS do
    bytes, unit = bytes / 1000, unit + 1
  end
  return (unit == 1 and "%d %s" or "%.1f %s"):format(bytes, SIZE_UNITS[unit])
end

return values
