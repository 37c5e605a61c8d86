-- The scripts' frames on a stack, with their variables.

local host = require("lluna.host")

local stack = {}

---@class editor.Variable
---@field name string
---@field is_upvalue? boolean
---@field get fun(): any
---@field set fun(value: any)

---@class editor.StackFrame
---@field name string
---@field path string
---@field line integer
---@field func function
---@field variables editor.Variable[] Upvalues, then locals.
---@field height integer How many frames lie under it.
---@field assigned table<integer, { value: any }> By index, the locals that have been set.

local ENGINE_SOURCES = "@" .. host.share .. "/lua/"

--- Listing a deeper stack than this would take long, and tell no more.
local MOST_LEVELS = 400

--- By a chunk's name, the project's script that it is, or false.
---@type table<string, string|false>
stack.paths = setmetatable({}, {
  __index = function(paths, source)
    paths[source] = source:sub(1, #ENGINE_SOURCES) ~= ENGINE_SOURCES and source:match("^@([^/].*)")
      or false
    return paths[source]
  end,
})

--- How many frames the running coroutine has, from the caller's down.
---@return integer
function stack.height()
  local low, high = 1, 2
  while debug.getinfo(high + 1, "") do
    low, high = high, high * 2
  end
  while high - low > 1 do
    local middle = math.floor((low + high) / 2)
    if debug.getinfo(middle + 1, "") then
      low = middle
    else
      high = middle
    end
  end
  return low
end

--- How many of them are scripts'.
---@return integer
function stack.script_depth()
  local depth = 0
  for level = 2, stack.height() do
    depth = depth + (stack.paths[debug.getinfo(level, "S").source] and 1 or 0)
  end
  return depth
end

--- The engine calls hooks by no name that Lua can see, so they are looked up on `self`.
---@param about debuginfo
---@param variables editor.Variable[]
---@return string
local function name_of(about, variables)
  for _, variable in ipairs(variables) do
    local self = variable.name == "self" and variable.get()
    local record = type(self) == "table" and rawget(self, "__record")
    for name, method in next, record and record.type.class or {} do
      if method == about.func then
        return record.type.name .. ":" .. name
      end
    end
  end
  return about.what == "main" and "top level" or about.name or "function"
end

---@param func function
---@return editor.Variable[]
local function upvalues_of(func)
  local variables = {}
  for index = 1, debug.getinfo(func, "u").nups do
    variables[index] = {
      name = debug.getupvalue(func, index),
      is_upvalue = true,
      get = function()
        return (select(2, debug.getupvalue(func, index)))
      end,
      set = function(value)
        debug.setupvalue(func, index, value)
      end,
    }
  end
  return variables
end

---@param frame editor.StackFrame
---@param index integer
---@param name string
---@param value any
local function add_local(frame, index, name, value)
  frame.variables[#frame.variables + 1] = {
    name = name,
    get = function()
      return value
    end,
    set = function(new)
      value, frame.assigned[index] = new, { value = new }
    end,
  }
end

--- Those of the running coroutine, innermost first. Locals are copies: see `write_back`.
---@return editor.StackFrame[]
function stack.frames()
  local frames, height = {}, stack.height()
  for level = 1, math.min(height, MOST_LEVELS) do
    local about = debug.getinfo(level, "Slnf")
    local path = stack.paths[about.source]
    if path then
      local frame = { path = path, line = about.currentline, func = about.func, assigned = {} }
      frame.variables, frame.height = upvalues_of(about.func), height - level
      for index = 1, math.huge do
        local name, value = debug.getlocal(level, index)
        if not name then
          break
        elseif not name:find("^%(") then
          add_local(frame, index, name, value)
        end
      end
      frame.name, frames[#frames + 1] = name_of(about, frame.variables), frame
    end
  end
  return frames
end

--- Gives the running coroutine's frames the locals that have been set.
---@param frames editor.StackFrame[]
function stack.write_back(frames)
  local height = stack.height()
  for _, frame in ipairs(frames) do
    for index, assigned in next, frame.assigned do
      debug.setlocal(height - frame.height, index, assigned.value)
    end
  end
end

return stack
