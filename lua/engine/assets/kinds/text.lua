-- Plain text, such as dialogue or a level map. Its `text` is the same however it was saved.

local buffer = require("string.buffer")
local plain_text = require("engine.core.plain_text")

local MARK = plain_text.BYTE_ORDER_MARK

--- Line ends are changed in pieces of about this size.
local PIECE_BYTES = 2 ^ 15

---@class engine.TextKind: engine.AssetKind
local text = { name = "text", extensions = { "txt", "csv", "json", "md" }, text = true }

---@param load engine.AssetLoad
---@return table? members
---@return string? problem
function text.read(load)
  local contents, problem = load:read()
  load:pause()
  problem = problem or plain_text.encoding_problem(assert(contents), load.entry.path)
  if problem or not contents then
    return nil, problem
  end

  local first = contents:sub(1, #MARK) == MARK and #MARK + 1 or 1
  if not contents:find("\r", 1, true) then
    return { text = first == 1 and contents or contents:sub(first) }
  end
  local pieces = buffer.new(#contents)
  while first <= #contents do
    load:pause()
    local last = contents:find("\n", first + PIECE_BYTES, true) or #contents
    pieces:put((contents:sub(first, last):gsub("\r\n?", "\n")))
    first = last + 1
  end
  load:pause()
  return { text = pieces:tostring() }
end

---@return table members
function text.placeholder()
  return { text = "" }
end

return text
