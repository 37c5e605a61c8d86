-- Hears of each trace that the JIT compiles, and drops one that would crash before it can run.
--
-- On x86-64, Debian 12's LuaJIT exchanges the two results of a compiled `next` or `pairs` with a
-- 32-bit instruction when each is wanted in the other's register. One is a pointer, which loses its
-- upper half. Which traces are hit depends on what happened to be hot, so the crash looks random.

local util = require("jit.util") ---@type any

local traces = {}

--- LuaJIT takes one handler for these events, so others listen here.
---@type fun(event: string, number?: integer, start?: function, offset?: integer, parent?: integer)?
traces.listener = nil

--- In LuaJIT's IR, this follows a call and stands for its second result.
local HIOP = 16
local RAX, RDX = 0, 2

---@param number integer
---@return boolean
local function exchanges_results(number)
  local last_register
  for place = 1, util.traceinfo(number).nins do
    local _, operation, _, _, home = util.traceir(number, place)
    local register = home % 256
    if bit.rshift(operation, 8) == HIOP and register == RAX and last_register == RDX then
      return true
    end
    last_register = register
  end
  return false
end

--- Holds the function where the trace under way began, but does not keep it alive.
local current = setmetatable({}, { __mode = "v" })
local dropped_before = {}

--- A side trace cannot be dropped alone. A function that is hit twice is left to the interpreter.
local function drop()
  jit.flush()
  local origin = current.origin
  local line = origin and util.funcinfo(origin).loc
  if line and dropped_before[line] then
    jit.off(origin)
  elseif line then
    dropped_before[line] = true
  end
end

---@param event string
---@param number integer
---@param start function
---@param offset integer
---@param parent integer
local function on_trace(event, number, start, offset, parent)
  if event == "start" then
    current.origin = start
  elseif event == "stop" and jit.arch == "x64" and exchanges_results(number) then
    drop()
    event = "flush" -- LuaJIT sends no event from inside another.
  end
  if traces.listener then
    traces.listener(event, number, start, offset, parent)
  end
end

local attach = (jit --[[@as any]]).attach
attach(on_trace, "trace")

return traces
