-- The native library and its error conventions. Only modules of this folder require it.

local ffi = require("ffi")
local host = require("lluna.host")

ffi.cdef(host.declarations)

local library = {}

---@type any
local C = ffi.C
library.C = C

--- Why the last native call failed.
---@return string
function library.last_error()
  return (ffi.string(C.ll_last_error()))
end

--- Raises unless a native call succeeded.
---@param status integer
function library.check(status)
  if status ~= 0 then
    error(library.last_error(), 0)
  end
end

--- The same, for a call whose handle may have been destroyed. That is no error.
---@param status integer
---@return boolean exists
function library.check_unless_stale(status)
  if status ~= C.LL_STALE then
    library.check(status)
  end
  return status ~= C.LL_STALE
end

--- Turns a status into Lua's convention for a failure that callers expect.
---@param status integer
---@return true? ok
---@return string? message
function library.result(status)
  if status ~= 0 then
    return nil, library.last_error()
  end
  return true
end

--- A handle that a native call made, as a Lua number. Raises if the call failed.
---@param handle ffi.cdata*
---@return integer
function library.created(handle)
  if handle == 0 then
    error(library.last_error(), 0)
  end
  return (tonumber(handle)) --[[@as integer]]
end

--- A pointer that a native call returned. Raises if the call failed.
---@param pointer ffi.cdata*
---@return any
function library.found(pointer)
  if pointer == nil then
    error(library.last_error(), 0)
  end
  return pointer
end

--- The native constant for each name, which is the prefix and that name in capitals.
---@param prefix string
---@param names string[]
---@return table<string, integer>
function library.constants(prefix, names)
  local constants = {}
  for _, name in ipairs(names) do
    constants[name] = C[prefix .. name:upper()]
  end
  return constants
end

local kept = {} -- luacheck: ignore 241 (it is only there to hold them)

--- Call it after a native call, with the arrays that only pointers led to during it. Otherwise the
--- collector may free them first.
---@param first any
---@param second? any
function library.keep(first, second)
  kept.first, kept.second = first, second
end

--- Zeroed native memory that the collector owns, untyped for the checker's sake.
---@type fun(ctype: string, ...: any): any
library.new = ffi.new

return library
