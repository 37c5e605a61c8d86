-- The error for arithmetic on values that do not go together.

--- Raises.
---@param a any
---@param operator string
---@param b any
return function(a, operator, b)
  error(("cannot work out %s %s %s"):format(a, operator, b), 0)
end
