-- Calls a function that goes over thousands of objects once, in a frame that must not be long.
--
-- Now and then the JIT starts a side trace inside a loop that it has not compiled yet, unrolls that
-- loop to its limit and gives up, four times over. At the limit that scripts' vector maths needs,
-- which native/host/state.c sets, that takes 10 to 30 ms.

local USUAL, BRIEF = "loopunroll=40", "loopunroll=12"

---@param action function It must not run scripts' update hooks, which might never be compiled.
---@param ... any
---@return any
return function(action, ...)
  jit.opt.start(BRIEF)
  local ok, result = pcall(action, ...)
  jit.opt.start(USUAL)
  if not ok then
    error(result, 0)
  end
  return result
end
