-- The debugger's part inside a game. While the game is stopped, it answers the editor from there.

local Game = require("engine.runtime.game")
local engine = require("engine")
local errors = require("engine.runtime.scripts.errors")
local prompt = require("editor.play.debug.prompt")
local scripts = require("engine.runtime.scripts")
local stack = require("editor.play.debug.stack")
local tracer = require("editor.play.debug.tracer")
local values = require("editor.play.debug.values")
local watchdog = require("engine.dev.watchdog")

local agent = { arm = tracer.arm }

--- Where a game is stopped.
---@class editor.Halt
---@field reason "breakpoint"|"step"|"error"
---@field message? string The error's.
---@field frames { name: string, path: string, line: integer }[] Innermost first.

---@class editor.ShownValue
---@field name string
---@field text string
---@field is_upvalue? boolean
---@field handle? integer To ask for its members, if it has any, until the game goes on.

---@class editor.DebugOptions
---@field breakpoints table<string, table<integer, true>>
---@field pause_on_error boolean

local MOST_MEMBERS = 500

--- Tells the editor of a halt, answers it meanwhile, and returns how to go on.
---@type fun(halt: editor.Halt): editor.Stride
agent.wait = nil

--- While the game is stopped.
---@type editor.StackFrame[]?
local frames

--- The values that the editor may open, by handle.
local held = {}

local pause_on_error, answering = false, false

---@param halt table Its reason and message.
---@param found editor.StackFrame[]
---@return editor.Stride
local function stop(halt, found)
  tracer.rest()
  frames, halt.frames = found, {}
  for index, frame in ipairs(found) do
    halt.frames[index] = { name = frame.name, path = frame.path, line = frame.line }
  end

  -- No hook runs inside another, which would leave the watchdog blind to a loop at the prompt.
  -- LuaJIT considers a hook left once an error has ended a coroutine.
  coroutine.resume(coroutine.create(error))
  -- In a coroutine of its own, it has a fresh stack, and is not inside an error handler.
  local stride = coroutine.wrap(agent.wait)(halt)

  frames, held = nil, {}
  watchdog.reset_time_limit()
  return stride
end

function tracer.on_stop(reason)
  local found = stack.frames()
  local stride = stop({ reason = reason }, found)
  stack.write_back(found)
  return stride
end

---@param failure engine.Failure
function errors.observer(failure)
  local found = pause_on_error and not answering and not frames and stack.frames()
  if found and found[1] then
    local stride = stop({ reason = "error", message = failure.message }, found)
    tracer.stop_at_next_line(stride ~= "continue")
    tracer.arm()
  end
end

---@param name string
---@param value any
---@return editor.ShownValue
local function shown(name, value)
  local has_members = values.has_members(value)
  held[#held + 1] = has_members and value or nil
  return { name = name, text = values.describe(value, 1), handle = has_members and #held or nil }
end

---@param level? integer
---@param selected? engine.Object
---@return editor.Scope
local function scope_of(level, selected)
  local frame, scene = frames and frames[level or 1], Game.current and Game.current.scene
  return {
    variables = frame and frame.variables,
    globals = frame and getfenv(frame.func) or scripts.globals(),
    given = { engine = engine, scene = scene, selected = selected },
  }
end

---@type table<string, fun(...: any): any>
agent.REQUESTS = {}

---@param options editor.DebugOptions
function agent.REQUESTS.configure(options)
  pause_on_error = options.pause_on_error
  tracer.set_breakpoints(options.breakpoints)
end

--- Lets the game run to its end.
function agent.REQUESTS.detach()
  agent.REQUESTS.configure({ breakpoints = {}, pause_on_error = false })
  tracer.stop_at_next_line(false)
end

function agent.REQUESTS.interrupt()
  tracer.stop_at_next_line(true)
end

--- Locals, then upvalues.
---@param level integer
---@return editor.ShownValue[]
function agent.REQUESTS.variables(level)
  local listed, frame = {}, frames and frames[level]
  for _, upvalues in ipairs({ false, true }) do
    for _, variable in ipairs(frame and frame.variables or {}) do
      if (variable.is_upvalue or false) == upvalues then
        listed[#listed + 1] = shown(variable.name, variable.get())
        listed[#listed].is_upvalue = variable.is_upvalue
      end
    end
  end
  return listed
end

---@param handle integer
---@return editor.ShownValue[]
function agent.REQUESTS.members(handle)
  local listed, members, left_out = {}, values.members(held[handle], MOST_MEMBERS)
  for index, member in ipairs(members) do
    listed[index] = shown(member.name, member.value)
  end
  listed[#listed + 1] = left_out > 0 and { name = "…", text = left_out .. " more" } or nil
  return listed
end

---@param line string
---@param level? integer
---@param selected? engine.Object
---@return { ok: boolean, text: string? }
function agent.REQUESTS.run(line, level, selected)
  local ok, text = prompt.run(line, scope_of(level, selected))
  return { ok = ok, text = text }
end

---@param line string
---@param level? integer
---@param selected? engine.Object
---@return { names: string[], start: string }
function agent.REQUESTS.complete(line, level, selected)
  local names, start = prompt.complete(line, scope_of(level, selected))
  return { names = names, start = start }
end

--- Calls `action` for the editor, which waits for its result, so nothing in it stops.
---@param action function
---@param ... any
---@return any
function agent.answer(action, ...)
  tracer.rest()
  answering = true
  local result = action(...)
  answering = false
  if not frames then
    tracer.arm()
  end
  return result
end

return agent
