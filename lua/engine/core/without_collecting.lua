-- Calls a function with the garbage collector paused.

--- Nearly all that loading allocates stays alive, so collecting meanwhile is wasted work.
---@param action function
---@param ... any
---@return any
---@return any
return function(action, ...)
  collectgarbage("stop")
  local ok, first, second = pcall(action, ...)
  collectgarbage("restart")
  if not ok then
    error(first, 0)
  end
  return first, second
end
