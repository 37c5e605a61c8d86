-- `pairs` and `next` in an order that is the same in every process: numbers, strings and booleans
-- by value, then every other key by when it was first met. LuaJIT's own order follows addresses
-- and a random seed.

local errors = require("engine.runtime.scripts.errors")
local fingerprint = require("engine.dev.replay.fingerprint")
local log = require("engine.core.log")

local order = {}

local GROUPS = { number = 1, string = 2, boolean = 3 }
local RANKED = 4
local DEPTH = 3
local WEAK_KEYS = { __mode = "k" }

local ALIKE = "this table has keys that cannot be told apart, so their order may differ in a"
  .. " replay; give each an id field"

--- The place of each key that has no value to be sorted by.
---@type table<any, integer>
local ranks

--- The sorted keys of each table that `next` is part-way through.
---@type table<table, any[]>
local walks

local last_rank, warned

--- Forgets every key, for a new game.
function order.reset()
  ranks, walks = setmetatable({}, WEAK_KEYS), setmetatable({}, WEAK_KEYS)
  last_rank, warned = 0, false
end

---@param a any
---@param b any
---@return boolean
local function precedes(a, b)
  local group, other = GROUPS[type(a)] or RANKED, GROUPS[type(b)] or RANKED
  if group ~= other then
    return group < other
  elseif group == RANKED then
    return ranks[a] < ranks[b]
  elseif group == GROUPS.boolean then
    return b and not a
  end
  return a < b
end

--- Ranks keys that are met together by what they hold, and then by their values.
---@param map table
---@param keys any[]
local function rank(map, keys)
  local prints = {}
  for _, key in ipairs(keys) do
    local of_value = fingerprint.of(rawget(map, key), DEPTH, true)
    prints[key] = fingerprint.of(key, DEPTH, true) * 2 ^ 20 + of_value % 2 ^ 20
  end
  table.sort(keys, function(a, b)
    return prints[a] < prints[b]
  end)

  for index, key in ipairs(keys) do
    last_rank = last_rank + 1
    ranks[key] = last_rank
    if not warned and prints[key] == prints[keys[index + 1] or false] then
      warned = true
      log.warning(errors.capture(ALIKE).message)
    end
  end
end

--- The keys of a table in no order, each ready for `precedes`.
---@param map table
---@return any[]
local function keys_of(map)
  local keys, strangers = {}, nil
  for key in pairs(map) do
    keys[#keys + 1] = key
    if not (GROUPS[type(key)] or ranks[key]) then
      strangers = strangers or {}
      strangers[#strangers + 1] = key
    end
  end
  if strangers then
    rank(map, strangers)
  end
  return keys
end

--- The first entry from `keys[index]` on that has not been removed.
---@param map table
---@param keys any[]
---@param index integer
---@return integer index
---@return any value
local function surviving(map, keys, index)
  while index <= #keys and rawget(map, keys[index]) == nil do
    index = index + 1
  end
  return index, rawget(map, keys[index])
end

---@param map table
---@return fun(): any, any
---@return table
function order.pairs(map)
  local keys, index = keys_of(map), 0
  table.sort(keys, precedes)
  return function()
    local value
    index, value = surviving(map, keys, index + 1)
    return keys[index], value
  end,
    map
end

--- The first key of a table, which is often wanted alone.
---@param map table
---@return any
local function first_key(map)
  local first
  for _, key in ipairs(keys_of(map)) do
    if first == nil or precedes(key, first) then
      first = key
    end
  end
  return first
end

---@param map table
---@param after? any
---@return any key
---@return any value
function order.next(map, after)
  if after == nil then
    local first = first_key(map)
    walks[map] = nil
    return first, rawget(map, first)
  end

  local keys = walks[map]
  if not keys then
    keys = keys_of(map)
    table.sort(keys, precedes)
  end
  if not (GROUPS[type(after)] or ranks[after]) then
    rank(map, { after })
  end

  local low, high = 1, #keys + 1
  while low < high do
    local middle = math.floor((low + high) / 2)
    if precedes(after, keys[middle]) then
      high = middle
    else
      low = middle + 1
    end
  end
  local index, value = surviving(map, keys, low)
  walks[map] = value ~= nil and keys or nil
  return keys[index], value
end

order.reset()

return order
