-- Splits a line of Lua into runs, each with the theme token that colours it.

---@class editor.ui.Run
---@field from integer The bytes before it.
---@field to integer
---@field color string

local KEYWORDS = {}
for word in
  ([[and break do else elseif end for function goto if in local not or repeat return then until
  while]]):gmatch("%a+")
do
  KEYWORDS[word] = "code_keyword"
end
for word in ("false nil self true"):gmatch("%a+") do
  KEYWORDS[word] = "code_constant"
end

---@param line string
---@param start integer Of the opening quote.
---@return integer last
local function end_of_string(line, start)
  local stop = "[\\" .. line:sub(start, start) .. "]"
  local found = line:find(stop, start + 1)
  while found and line:sub(found, found) == "\\" do
    found = line:find(stop, found + 2)
  end
  return found or #line
end

---@param line string
---@param start integer
---@return integer last
---@return string color
local function token_at(line, start)
  local word = line:match("^[%a_\128-\255][%w_\128-\255]*", start)
  if word then
    local called = line:find("^%s*[({\"']", start + #word)
    return start + #word - 1, KEYWORDS[word] or called and "code_function" or "text"
  elseif line:find("^%-%-", start) then
    return #line, "code_comment"
  elseif line:find("^[\"']", start) then
    return end_of_string(line, start), "code_string"
  end
  local number = line:match("^[%d.]*%d[eE][-+]%d+", start) or line:match("^%.?%d[%w.]*", start)
  local plain = line:match("^%.%.+", start) or line:match("^%s+", start) or " "
  return start + #(number or plain) - 1, number and "code_constant" or "text"
end

---@param line string
---@param open? string What opened the long string or comment that the line starts in, as "--[=[".
---@return editor.ui.Run[] runs
---@return string? open The same for the next line.
return function(line, open)
  local runs, start = {}, 1
  while start <= #line do
    local last, color
    local opening = not open and (line:match("^%-%-%[=*%[", start) or line:match("^%[=*%[", start))
    open = open or opening or nil
    if open then
      local closing = "]" .. open:match("%[(=*)") .. "]"
      last = select(2, line:find(closing, start + #(opening or ""), true))
      color = open:find("^%-") and "code_comment" or "code_string"
      open, last = not last and open or nil, last or #line
    else
      last, color = token_at(line, start)
    end

    if runs[1] and runs[#runs].color == color then
      runs[#runs].to = last
    else
      runs[#runs + 1] = { from = start - 1, to = last, color = color }
    end
    start = last + 1
  end
  return runs, open
end
