-- The command line.

---@param arguments string[]
---@return integer status
return function(arguments)
  -- For the project's own tools: runs a file inside the host, as `luajit FILE ARG...` would.
  _G.arg = { [0] = arguments[2], unpack(arguments, 3) }
  return assert(loadfile(arguments[2]))(unpack(arguments, 3)) or 0
end
