-- How a journal frames its records: "KIND LENGTH CHECKSUM", a line break, the body and another.

local hash = require("engine.native.cooked").hash

local records = {}

---@param kind string
---@param body string
---@return string
function records.encode(kind, body)
  return ("%s %d %s\n"):format(kind, #body, hash(kind .. body)) .. body .. "\n"
end

--- The record after the first `offset` bytes, if a whole and sound one is there.
---@param text string
---@param offset integer
---@return string? kind
---@return string body
---@return integer offset Of the next.
function records.decode(text, offset)
  local kind, length, checksum, first = text:match("^(%l+) (%d+) (%x+)\n()", offset + 1)
  local last = kind and first + tonumber(length)
  if last and last <= #text and text:sub(last, last) == "\n" then
    local body = text:sub(first, last - 1)
    if hash(kind .. body) == checksum then
      return kind, body, last
    end
  end
  return nil, "", offset
end

--- How many bytes at the start are whole and sound records.
---@param text string
---@return integer
function records.sound_size(text)
  local kind, _, offset = records.decode(text, 0)
  while kind do
    kind, _, offset = records.decode(text, offset)
  end
  return offset
end

--- Whether another record starts beyond the one at `offset`, which is then not just a torn end.
---@param text string
---@param offset integer
---@return boolean
function records.any_after(text, offset)
  return text:find("\n%l+ %d+ %x+\n", offset + 1) ~= nil
end

return records
