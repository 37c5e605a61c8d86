-- Makes immutable FFI value types whose arithmetic goes member by member.

local ffi = require("ffi")
local refuse = require("engine.core.math.refuse")

-- Each type gets its own loaded copy with the members written out, so the JIT sees plain loads.
local OPERATORS = [[
local new, istype, refuse = ...
local function expect(a, operator, b)
  if not (istype(new, a) and istype(new, b)) then refuse(a, operator, b) end
end
return {
  __add = function(a, b) expect(a, "+", b) return (new(<a.@ + b.@>)) end,
  __sub = function(a, b) expect(a, "-", b) return (new(<a.@ - b.@>)) end,
  __unm = function(a) return (new(<-a.@>)) end,
  __mul = function(a, b)
    if type(b) == "number" then return (new(<a.@ * b>)) end
    if type(a) == "number" then return (new(<a * b.@>)) end
    expect(a, "*", b)
    return (new(<a.@ * b.@>))
  end,
  __div = function(a, b)
    if type(b) == "number" then return (new(<a.@ / b>)) end
    expect(a, "/", b)
    return (new(<a.@ / b.@>))
  end,
}, function(a) return <a.@> end
]]

--- Declares the type and adds `is`, `unpack` and `lerp` to `methods`.
---@param name string
---@param members string[]
---@param methods table
---@param construct? function The FFI's `__new`.
---@return any type
return function(name, members, methods, construct)
  ffi.cdef(("struct %s { const double %s; };"):format(name, table.concat(members, ", ")))
  local ctype = ffi.typeof("struct " .. name)

  local source = OPERATORS:gsub("<(.-)>", function(term)
    local terms = {}
    for index, member in ipairs(members) do
      terms[index] = term:gsub("@", member)
    end
    return table.concat(terms, ", ")
  end)
  local metatable, unpack_members =
    assert(loadstring(source, "=" .. name))(ctype, ffi.istype, refuse)
  local text = name .. "(" .. ("%.7g"):rep(#members, ", ") .. ")"

  methods.unpack = unpack_members
  methods.is = function(value)
    return (ffi.istype(ctype, value))
  end
  methods.lerp = function(from, to, t)
    return from + (to - from) * t
  end

  metatable.__index = methods
  metatable.__new = construct
  metatable.__tostring = function(value)
    return text:format(unpack_members(value))
  end
  metatable.__eq = function(a, b)
    if not (methods.is(a) and methods.is(b)) then
      return false
    end
    local a1, a2, a3, a4 = unpack_members(a)
    local b1, b2, b3, b4 = unpack_members(b)
    return a1 == b1 and a2 == b2 and a3 == b3 and a4 == b4
  end
  return (ffi.metatype(ctype, metatable))
end
