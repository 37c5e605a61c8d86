-- The FFI types behind objects and transforms. Games and documents have a pair each, so that
-- recording edits costs a game nothing. Whoever owns a pair gives it its methods.

local ffi = require("ffi")

ffi.cdef([[
  struct object { double _handle; int32_t _index, _serial; };
  struct transform { double _handle; int32_t _index, _serial; };
  struct document_object { double _handle; int32_t _index, _serial; };
  struct document_transform { double _handle; int32_t _index, _serial; };
]])

local proxy_types = {}

---@class engine.ProxyTypes
---@field object any
---@field transform any

---@type engine.ProxyTypes
proxy_types.game = {
  object = ffi.typeof("struct object"),
  transform = ffi.typeof("struct transform"),
}

---@type engine.ProxyTypes
proxy_types.document = {
  object = ffi.typeof("struct document_object"),
  transform = ffi.typeof("struct document_transform"),
}

---@param value any
---@return boolean
function proxy_types.is_object(value)
  return ffi.istype(proxy_types.game.object, value)
    or ffi.istype(proxy_types.document.object, value)
end

---@param value any
---@return boolean
function proxy_types.is_transform(value)
  return ffi.istype(proxy_types.game.transform, value)
    or ffi.istype(proxy_types.document.transform, value)
end

return proxy_types
