-- Finds keys that come twice in one JSON object, as after pasting by hand or a merge by lines. The
-- decoder keeps the last and says nothing.

local QUOTE, BACKSLASH, COLON, OPEN, CLOSE, NEWLINE = ('"\\:{}\n'):byte(1, -1)

---@param text string
---@param path string
---@return string[] problems As "path:line: cause".
return function(text, path)
  local problems, line = {}, 1
  -- For each depth: the number of the object that is open, and the last to have had each key.
  local depth, count, open, owners = 0, 0, {}, {}
  local first, last, in_string, escaped = 1, 0, false, false
  for offset = 1, #text do
    local byte = text:byte(offset)
    if in_string then
      in_string, last = escaped or byte ~= QUOTE, offset
      escaped = byte == BACKSLASH and not escaped
    elseif byte == QUOTE then
      in_string, first = true, offset
    elseif byte == NEWLINE then
      line = line + 1
    elseif byte == OPEN then
      depth, count = depth + 1, count + 1
      open[depth], owners[depth] = count, owners[depth] or {}
    elseif byte == CLOSE then
      depth = depth - 1
    elseif byte == COLON and depth > 0 then
      local key = text:sub(first, last)
      if owners[depth][key] == open[depth] then
        local message = "%s:%d: the key %s comes twice, and only the last counts"
        problems[#problems + 1] = message:format(path, line, key)
      end
      owners[depth][key] = open[depth]
    end
  end
  return problems
end
