-- Calls a function while the JIT compiles nothing new. What it has compiled still runs.

--- For a frame's fixed share of a long job. Interpreting it costs a millisecond more, whereas side
--- traces that unroll its loops and give up cost up to 15 when several fall in one frame.
---@param action function
---@param ... any
return function(action, ...)
  local was_on = jit.status()
  jit.off()
  local ok, failure = pcall(action, ...)
  if was_on then
    jit.on()
  end
  if not ok then
    error(failure, 0)
  end
end
