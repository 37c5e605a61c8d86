-- Knows which of the project's scripts do not compile, whether or not anything has run them.

local assets = require("engine.assets")
local database = require("engine.assets.database")
local scripts = require("engine.runtime.scripts")

local syntax = {}

--- By path: each script's hash when it was last compiled, and what was wrong with it.
---@type table<string, { hash: any, entry: engine.LogEntry? }>
local checked = {}

---@type engine.LogEntry[]
local entries = {}

--- The list of files as last checked. Each look at the disk makes a new one.
local seen

---@param path string
---@return engine.LogEntry?
local function check(path)
  local _, problem = scripts.compile(path)
  local line = problem and tonumber(problem:match("^:(%d+):", #path + 1))
  return problem and { level = "error", text = problem, path = path, line = line }
end

--- One entry for each script with a syntax error. The array is replaced, never changed.
---@return engine.LogEntry[]
function syntax.errors()
  if database.entries == seen then
    return entries
  end

  local before, found, same = checked, {}, true
  checked, seen = {}, database.entries
  for _, script in ipairs(assets.list("script")) do
    local known = before[script.path]
    if not (known and script.hash and known.hash == script.hash) then
      known = { hash = script.hash, entry = check(script.path) }
    end
    checked[script.path], found[#found + 1] = known, known.entry
    same = same and found[#found] == entries[#found]
  end
  entries = same and #found == #entries and entries or found
  return entries
end

return syntax
