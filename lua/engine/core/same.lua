-- Whether two values are equal. Plain tables are compared by what they hold, down to a depth.

---@param a any
---@param b any
---@param depth? number By default there is no limit.
---@return boolean
local function same(a, b, depth)
  if type(a) ~= type(b) then
    return false
  elseif a == b or (a ~= a and b ~= b) then
    return true
  elseif type(a) ~= "table" or depth == 0 or getmetatable(a) or getmetatable(b) then
    return false
  end

  for key, value in pairs(a) do
    if not same(value, b[key], depth and depth - 1) then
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

return same
