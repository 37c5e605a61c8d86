-- The C heap, for specs that look for leaks.

local ffi = require("ffi")

ffi.cdef([[
typedef struct { size_t unused[4], mapped, unused_too[2], in_use, rest[2]; } spec_mallinfo;
spec_mallinfo mallinfo2(void);
]])

local heap = {}

function heap.bytes_in_use()
  local info = ffi.C.mallinfo2()
  return tonumber(info.in_use + info.mapped)
end

return heap
