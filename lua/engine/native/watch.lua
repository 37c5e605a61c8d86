-- This Lua state's side of the native watchdog. The player has none, so there nothing is watched.

local ffi = require("ffi")
local host = require("lluna.host")
local library = require("engine.native.library")
local util = require("jit.util") ---@type any

local C = library.C

local watch = {}

--- `ll_watch`. Lua must keep alive the strings that it puts here.
---@class engine.Watch
---@field on boolean
---@field resting boolean
---@field turn integer
---@field script any
---@field seconds number
---@field kilobytes number
---@field time_cause string
---@field memory_cause string

--- Has `judge` called as a hook, about 20 times a second, while a turn is long or the heap large.
--- It gets the seconds of this turn for which `script` was set, and the others since its last call.
---@param judge fun(in_script: number, unsampled: number)
---@return engine.Watch
function watch.start(judge)
  local shared = host.watch and ffi.cast("ll_watch *", host.watch(judge)) or ffi.new("ll_watch")
  return shared --[[@as engine.Watch]]
end

--- The `script` of a watch, as Lua text.
---@param shared engine.Watch
---@return string?
function watch.script(shared)
  return shared.script ~= nil and ffi.string(shared.script) or nil
end

--- Lets the watchdog abandon this state inside compiled code.
---@param paths table<string, string> Of scripts, by their chunks' names.
function watch.follow_traces(paths)
  if not host.watch then
    return
  end
  local positions = {}
  local attach = (jit --[[@as any]]).attach
  attach(function(event, number, start, offset, parent)
    if event == "start" then
      local about = util.funcinfo(start, offset)
      local path = paths[about.source]
      positions[number] = path and path .. ":" .. about.currentline or positions[parent]
    elseif event == "stop" then
      local code, address = util.tracemc(number)
      C.ll_watch_add_trace(address, #code, positions[number] or "")
    elseif event == "flush" then
      C.ll_watch_forget_traces()
    end
  end, "trace")
end

--- Never returns: a guest's turn ends for good, and the main state ends the process with status 1.
---@type fun(reason: string)
watch.abandon = host.abandon

return watch
