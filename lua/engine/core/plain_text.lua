-- Text files as people save them: with or without a byte order mark, and with any line ends.

local is_utf8 = require("lluna.host").is_utf8
local log = require("engine.core.log")

local plain_text = {}

plain_text.BYTE_ORDER_MARK = "\239\187\191"

--- The text with no byte order mark, and with "\n" ending each line.
---@param bytes string
---@return string
function plain_text.normalize(bytes)
  return (bytes:gsub("^" .. plain_text.BYTE_ORDER_MARK, ""):gsub("\r\n?", "\n"))
end

--- The line that holds a byte.
---@param text string
---@param offset integer
---@return integer
function plain_text.line_at(text, offset)
  return select(2, plain_text.normalize(text:sub(1, offset - 1)):gsub("\n", "")) + 1
end

--- UTF-16 would pass for UTF-8 but for its zeros.
---@param bytes string
---@return boolean
local function is_text(bytes)
  return is_utf8(bytes) and not bytes:find("\0", 1, true)
end

--- Nil for UTF-8 text. Otherwise "path:line: cause", with the first line that is something else.
---@param bytes string
---@param path string
---@return string?
function plain_text.encoding_problem(bytes, path)
  if is_text(bytes) then
    return nil
  end
  for offset, line in bytes:gmatch("()([^\r\n]+)") do
    if not is_text(line) then
      local number = plain_text.line_at(bytes, offset --[[@as integer]])
      return ("%s:%d: this is not UTF-8 text; save the file as UTF-8"):format(path, number)
    end
  end
end

--- For code, which works with a stray byte in a comment: warns of that, and raises for UTF-16.
---@param bytes string
---@param path string
function plain_text.admit(bytes, path)
  local problem = plain_text.encoding_problem(bytes, path)
  if problem and bytes:find("\0", 1, true) then
    error(problem, 0)
  elseif problem then
    log.warning(problem)
  end
end

return plain_text
