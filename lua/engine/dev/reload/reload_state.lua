-- Carries a file's state over to its next version: its top-level locals, and the fields of its
-- classes and of the table that it returns. Each keeps its value unless its first value was edited.

local reload_state = {}

--- A local that functions share, by one of the functions that see it.
---@alias engine.Upvalue { [1]: function, [2]: integer }

---@class engine.ReloadState
---@field tables table<string, table> The classes by name, and what the file returned as "".
---@field users table<string, engine.Upvalue[]|false> By name; false if two locals have it.
---@field locals table<string, string|false> Their first values, as `fingerprint` gives them.
---@field fields table<string, table<any, string|false>> Those of each of `tables`.
---@field elders table<table, string> The tables of earlier versions, which the game may still hold.

--- A larger table is taken for data that the game does not change.
local MAX_ITEMS = 500
local MAX_DEPTH = 8
local PLAIN = { ["nil"] = true, boolean = true, number = true, string = true, cdata = true }
local NOTHING = "nil nil"

--- Text that is the same for equal plain data; false for anything else.
---@param value any
---@param shared table<any, true> What files have returned, which belongs to those files.
---@param budget? { items: integer }
---@param depth? integer
---@return string|false
local function fingerprint(value, shared, budget, depth)
  if PLAIN[type(value)] then
    return type(value) .. " " .. tostring(value)
  elseif type(value) ~= "table" or getmetatable(value) or shared[value] or depth == MAX_DEPTH then
    return false
  end

  local parts = {}
  budget = budget or { items = MAX_ITEMS }
  for key, item in pairs(value) do
    budget.items = budget.items - 1
    local text = budget.items >= 0 and fingerprint(item, shared, budget, (depth or 0) + 1)
    if not text then
      return false
    end
    parts[#parts + 1] = tostring(key) .. "=" .. text
  end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end

--- The locals of `source` that can be reached from some tables, through its functions.
---@param source string
---@param tables table<string, table>
---@return table<string, engine.Upvalue[]|false>
local function find_locals(source, tables)
  local users, seen = {}, {}

  ---@param value any
  ---@param opened? boolean It is a table to look inside.
  local function visit(value, opened)
    if type(value) == "table" and opened and not seen[value] and #value < MAX_ITEMS then
      seen[value] = true
      for _, item in pairs(value) do
        visit(item)
      end
    elseif type(value) == "function" and not seen[value] then
      seen[value] = true
      local about = debug.getinfo(value, "Su")
      for index = 1, about.source == source and about.nups or 0 do
        local name, item = debug.getupvalue(value, index)
        local list = users[name] == nil and {} or users[name] ---@type engine.Upvalue[]|false
        local first = list and list[1]
        if first and debug.upvalueid(first[1], first[2]) ~= debug.upvalueid(value, index) then
          list = false
        elseif list then
          list[#list + 1] = { value, index }
        end
        users[name] = list
        visit(item, true)
      end
    end
  end

  for _, each in pairs(tables) do
    visit(each, true)
  end
  return users
end

--- Notes how a file stands when its top level has just run.
---@param path string
---@param tables table<string, table>
---@param shared table<any, true>
---@return engine.ReloadState
function reload_state.of(path, tables, shared)
  local self =
    { tables = tables, users = find_locals("@" .. path, tables), locals = {}, fields = {} }
  self.elders = setmetatable({}, { __mode = "k" })
  for name, users in pairs(self.users) do
    self.locals[name] = users and fingerprint(select(2, debug.getupvalue(unpack(users[1]))), shared)
  end
  for name, each in pairs(tables) do
    local fields = {}
    for key, value in pairs(#each < MAX_ITEMS and each or {}) do
      fields[key] = fingerprint(value, shared)
    end
    self.fields[name] = #each < MAX_ITEMS and fields or nil
  end
  return self
end

---@param from table
---@param to table
local function copy_into(from, to)
  for key, value in pairs(from) do
    rawset(to, key, value)
  end
end

---@param old engine.ReloadState
---@param new engine.ReloadState
---@param name string Of a table that both have.
local function keep_fields(old, new, name)
  local before, after = old.fields[name], new.fields[name]
  for key, value in pairs(before and after and old.tables[name] or {}) do
    local first = before[key] == nil and NOTHING or before[key]
    if first and first == (after[key] == nil and NOTHING or after[key]) then
      rawset(new.tables[name], key, value)
    end
  end
end

--- Gives the new version the old one's state, and the old one's tables the new one's functions.
---@param old engine.ReloadState
---@param new engine.ReloadState
---@return fun() undo
function reload_state.hand_over(old, new)
  for name, first in pairs(new.locals) do
    for _, user in ipairs(first and first == old.locals[name] and new.users[name] or {}) do
      local holder = old.users[name][1]
      debug.upvaluejoin(user[1], user[2], holder[1], holder[2])
    end
  end

  local saved = {}
  copy_into(old.elders, new.elders)
  for name, each in pairs(old.tables) do
    if new.tables[name] and new.tables[name] ~= each then
      keep_fields(old, new, name)
      new.elders[each] = name
    end
  end
  for elder, name in pairs(new.elders) do
    saved[elder] = {}
    copy_into(elder, saved[elder])
    copy_into(new.tables[name] or {}, elder)
  end

  return function()
    for elder, contents in pairs(saved) do
      for key in pairs(elder) do
        rawset(elder, key, nil)
      end
      copy_into(contents, elder)
    end
  end
end

return reload_state
