-- What the items of project.json's `include` and `ignore` lists stand for.

local patterns = {}

--- An item as a Lua pattern for a path with a slash after it.
---@param item string
---@return string
local function compile(item)
  local plain = ("/" .. item:gsub("\\", "/") .. "/"):gsub("/%.%f[/]", ""):gsub("/+", "/")
  return "^"
    .. plain
      :sub(2, -2)
      :gsub("[^%w*]", "%%%0")
      :gsub("%*%*+%%/", "\1")
      :gsub("%*%*+", "\2")
      :gsub("%*", "[^/]*")
      :gsub("\1", ".*%%f[^/%%z]")
      :gsub("\2", ".*")
    .. "/"
end

--- A test of whether a path is one of the items, or lies below one. In an item, `*` is any part of
--- one name, and `**` may span folders.
---@param items string[]
---@return fun(path: string): boolean
function patterns.matcher(items)
  local compiled = {}
  for index, item in ipairs(items) do
    compiled[index] = compile(item)
  end
  return function(path)
    for _, pattern in ipairs(compiled) do
      if (path .. "/"):find(pattern) then
        return true
      end
    end
    return false
  end
end

return patterns
