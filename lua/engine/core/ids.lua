-- Persistent ids: 16 random hex digits, so that people working apart never pick the same one.

local buffer = require("string.buffer")
local uv = require("luv")

local ids = {}

local ID_BYTES = 8
local FORMAT = ("%02x"):rep(ID_BYTES)

-- The system's randomness, not math.random's, which games seed.
local random_bytes = buffer.new()

---@return string
function ids.new()
  if #random_bytes == 0 then
    random_bytes:put(assert(uv.random(ID_BYTES * 512)))
  end
  return FORMAT:format(random_bytes:get(ID_BYTES):byte(1, ID_BYTES))
end

return ids
