-- Lists of the cache lines that some Lua values lie in, and loops that ask for them ahead of use.

local ffi = require("ffi")
local host = require("lluna.host")
local library = require("engine.native.library")

local C = library.C

local prefetch = {}

---@class engine.CacheLines
---@field addresses any
---@field capacity integer
---@field width integer How many a loop asks for in each turn.

--- An `ll_fetch`.
---@class engine.Fetch
---@field lines any
---@field next integer
---@field width integer
---@field turn integer The one that was begun last.

-- How many turns ahead a loop asks.
local LEAD = 4

local Addresses = ffi.typeof("uintptr_t[?]")
local NO_ADDRESSES = Addresses(1)

---@return engine.CacheLines
function prefetch.new_lines()
  return { addresses = NO_ADDRESSES, capacity = 0, width = 0 }
end

---@return engine.Fetch
function prefetch.new_fetch()
  return library.new("ll_fetch")
end

--- Lists the lines of some values, in the order that a loop will use them.
---@param lines engine.CacheLines
---@param values any[] Tables, FFI values and addresses.
---@param count integer Of the values.
---@param turns integer Among which they are shared.
---@param most_turns integer That a loop may take.
function prefetch.list(lines, values, count, turns, most_turns)
  local total = host.list_cache_lines(values, count, lines.addresses, lines.capacity)
  lines.width = math.ceil(total / turns)
  local needed = (most_turns + LEAD) * lines.width
  if needed > lines.capacity then
    lines.addresses, lines.capacity = Addresses(needed), needed
    host.list_cache_lines(values, count, lines.addresses, needed)
  end
  -- Asking for an address that does not exist is slow.
  for index = total, needed - 1 do
    lines.addresses[index] = lines.addresses[0]
  end
end

--- Readies a loop, which must keep `lines` alive.
---@param fetch engine.Fetch
---@param lines engine.CacheLines
---@param skipped integer How many of the list's turns are past.
---@param first integer What to call the next.
function prefetch.start(fetch, lines, skipped, first)
  fetch.lines, fetch.next, fetch.width = lines.addresses, skipped * lines.width, LEAD * lines.width
  C.ll_fetch_turn(fetch)
  fetch.width, fetch.turn = lines.width, first - 1
end

---@type fun(fetch: engine.Fetch)
prefetch.begin_turn = C.ll_fetch_turn

return prefetch
