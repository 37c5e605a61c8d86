-- Makes the native memory of assets made from Lua count towards garbage collection. To the
-- collector a texture is a small table, so by itself it would let gigabytes of them pile up.

local native_memory = {}

-- A cycle is to end each time that this much has been made, or these shares of what is in use, if
-- that is more. What is in use includes the garbage of up to four cycles, so its share is small.
local LEAST_BYTES, SHARE_OF_HEAP, SHARE_OF_NATIVE = 32 * 2 ^ 20, 1 / 2, 1 / 8

-- And after this many assets, however small, since handles are limited too.
local MOST_ASSETS = 8192

-- Less work than this, in kilobytes of the heap, waits.
local LEAST_STEP = 16

local in_use = 0

--- The share of a cycle that is yet to be done.
local owed = 0

--- Notes that an asset has been made or has changed size, and has the collector do work to match,
--- unless a script has stopped it.
---@param bytes number How many more it takes than it did.
function native_memory.add(bytes)
  in_use = in_use + bytes
  if bytes <= 0 then
    return
  end

  local heap = collectgarbage("count")
  local allowance = math.max(LEAST_BYTES, heap * 1024 * SHARE_OF_HEAP + in_use * SHARE_OF_NATIVE)
  owed = math.min(owed + math.max(bytes / allowance, 1 / MOST_ASSETS), 1)
  ---@diagnostic disable-next-line: param-type-mismatch
  if owed * heap >= LEAST_STEP and collectgarbage("isrunning") then
    local kilobytes = math.floor(owed * heap)
    owed = 0
    collectgarbage("step", kilobytes)
  end
end

return native_memory
