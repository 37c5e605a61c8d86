-- The strings in a Lua file, without running it.

---@class editor.Literal
---@field text string
---@field line integer
---@field joined boolean `..` stands before or after it, so it is only a part of something.
---@field required boolean It is given to `require`.
---@field opened_by? string The function of Lua's own that it is given to as a file's name.

local LOOK_BACK = 16
local OPENERS = { ["io.open"] = true, ["io.lines"] = true, dofile = true, loadfile = true }

--- Where the string or comment that starts at `start` ends.
---@param code string
---@param start integer
---@return integer? finish Nil if none starts there.
local function finish_of(code, start)
  local level, quote = code:match("^%[(=*)%[", start), code:match("^[\"']", start)
  if code:find("^%-%-", start) then
    return code:find("^%[=*%[", start + 2) and finish_of(code, start + 2)
      or code:find("\n", start, true)
      or #code
  elseif level then
    return select(2, code:find("]" .. level .. "]", start, true)) or #code
  elseif quote then
    local at = code:find("[\\" .. quote .. "]", start + 1)
    while at and code:sub(at, at) == "\\" do
      at = code:find("[\\" .. quote .. "]", at + 2)
    end
    return at or #code
  end
end

---@param code string
---@return editor.Literal[]
return function(code)
  local found, line, counted = {}, 1, 1
  local start = code:find("[-\"'[]")
  while start do
    local finish = finish_of(code, start)
    local value = finish
      and code:sub(start, start) ~= "-"
      and load("return " .. code:sub(start, finish))
    if finish and value then
      local before = code:sub(math.max(start - LOOK_BACK, 1), start - 1)
      line, counted = line + select(2, code:sub(counted, start):gsub("\n", "")), start
      local called = before:match("([%w_.]+)%s*%(?%s*$")
      found[#found + 1] = {
        text = value(),
        line = line,
        joined = (before:find("%.%.%s*$") or code:find("^%s*%.%.", finish + 1)) ~= nil,
        required = before:find("%f[%w_]require%s*%(?%s*$") ~= nil,
        opened_by = OPENERS[called] and called,
      }
    end
    start = code:find("[-\"'[]", (finish or start) + 1)
  end
  return found
end
