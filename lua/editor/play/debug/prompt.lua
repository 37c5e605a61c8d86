-- Runs and completes what is typed at the Lua prompt, in whichever Lua state it is meant for.

local component = require("engine.scene.component")
local errors = require("engine.runtime.scripts.errors")
local members = require("engine.core.members")
local proxy_types = require("engine.scene.proxy_types")
local values = require("editor.play.debug.values")
local watchdog = require("engine.dev.watchdog")

local prompt = {}

--- `require("editor")`, in the Lua state that has loaded it.
---@type table?
prompt.editor = nil

--- The names that a line can use.
---@class editor.Scope
---@field variables? editor.Variable[] Those of a stopped function. Later ones hide earlier.
---@field globals table<string, any> Takes what is assigned to any other name.
---@field given table<string, any> Where no global has the name.

local CHUNK = "=prompt"
local DEPTH = 2
local MOST_ANCESTORS = 8

---@param scope editor.Scope
---@return table
local function environment(scope)
  local by_name = {}
  for _, variable in ipairs(scope.variables or {}) do
    by_name[variable.name] = variable
  end
  return setmetatable({}, {
    __index = function(_, name)
      if by_name[name] then
        return by_name[name].get()
      elseif scope.globals[name] == nil then
        return scope.given[name]
      end
      return scope.globals[name]
    end,
    __newindex = function(_, name, value)
      if by_name[name] then
        by_name[name].set(value)
      else
        scope.globals[name] = value
      end
    end,
  })
end

---@param ... any
---@return string?
local function word_all(...)
  local words = {}
  for index = 1, select("#", ...) do
    words[index] = values.describe((select(index, ...)), DEPTH)
  end
  return words[1] and table.concat(words, ", ")
end

--- Runs an expression or some statements.
---@param line string
---@param scope editor.Scope
---@return boolean ok
---@return string? text What it gave, if anything, or what went wrong.
function prompt.run(line, scope)
  local globals = environment(scope)
  local chunk, problem = load("return " .. line, CHUNK, "t", globals)
  if not chunk then
    chunk, problem = load(line, CHUNK, "t", globals)
  end
  local ok, result = false, { message = problem } ---@type boolean, any
  if chunk then
    watchdog.watch(chunk)
    jit.off(chunk, true)
    ok, result = errors.call(function()
      return word_all(chunk())
    end)
  end
  if ok then
    return true, result
  end
  return false, (result.message:gsub("^prompt:%d+: ", ""))
end

--- The sets whose keys are what can follow a value's dot or colon.
---@param value any
---@return table[]
local function namespaces(value)
  if proxy_types.is_object(value) or proxy_types.is_transform(value) then
    return members.by_noun[proxy_types.is_object(value) and "an object" or "a transform"]
  elseif component.is(value) then
    local of, common = component.record_of(value).type, { alive = 1, enabled = 1, object = 1 }
    return {
      value,
      common,
      of.schema.by_name,
      of.class or {},
      of.methods or {},
      of.properties or {},
    }
  end

  local found = {}
  value = type(value) == "string" and string or value
  while type(value) == "table" and #found < MOST_ANCESTORS do
    found[#found + 1] = value
    value = rawget(debug.getmetatable(value) or {}, "__index")
  end
  return found
end

--- The names that could finish the word at the end of a line. Nothing is called to find them.
---@param line string
---@param scope editor.Scope
---@return string[] names Sorted.
---@return string start The part of the word that is there.
function prompt.complete(line, scope)
  local path, start = line:match("[%w_.:]*$"):gsub("^.*%.%.", ""):match("^(.-)([%w_]*)$")
  local value, sets = environment(scope), { {}, scope.given, unpack(namespaces(scope.globals)) }
  for _, variable in ipairs(scope.variables or {}) do
    sets[1][variable.name] = true
  end
  for name in path:gmatch("([%w_]*)[.:]") do
    value = values.read(value, name)
    sets = namespaces(value)
  end

  local names, seen = {}, {}
  for _, set in ipairs(sets) do
    for name in next, set do
      local fits = values.is_name(name) and name:sub(1, #start) == start and not seen[name]
      if fits and (start ~= "" or not name:find("^_")) then
        seen[name] = true
        local is_wanted = not path:find(":$") or type(values.read(value, name)) == "function"
        names[#names + 1] = is_wanted and name or nil
      end
    end
  end
  table.sort(names)
  return names, start
end

return prompt
