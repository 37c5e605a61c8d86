-- Read-only views of a document's arrays, maps and records. They are cdata, because that is the
-- one kind of value whose `#`, `pairs` and `ipairs` LuaJIT lets a metatable define.

local ffi = require("ffi")

local views = {}

---@type table<ffi.cdata*, table>
local viewed = setmetatable({}, { __mode = "k" })

local View

--- A view of a table; anything else as it is.
---@param value any
---@return any
function views.view(value)
  if type(value) ~= "table" or getmetatable(value) then
    return value
  end
  local view = View()
  viewed[view] = value
  return view
end

--- `value` with every view in it replaced by a copy of its table.
---@param value any
---@return any
function views.unview(value)
  value = value ~= nil and viewed[value] or value
  if type(value) ~= "table" or getmetatable(value) then
    return value
  end
  local copy = {}
  for key, item in pairs(value) do
    copy[key] = views.unview(item)
  end
  return copy
end

---@param iterate function `pairs` or `ipairs`.
---@return function metamethod
local function iterator(iterate)
  return function(view)
    local step, items, first = iterate(viewed[view])
    return function(_, previous)
      local key, item = step(items, previous)
      return key, views.view(item)
    end,
      view,
      first
  end
end

--- A function that reads a table, made to take a view too. What it gives of a view is a copy.
---@param read function
---@return function
local function reader(read)
  return function(items, ...)
    return read(viewed[items] and views.unview(items) or items, ...)
  end
end

--- The standard functions that read a table without asking its metatable, for scripts and plugins.
views.globals = { unpack = reader(unpack), table = {} }
for name, each in pairs(table) do
  views.globals.table[name] = name == "concat" and reader(each) or each
end

---@param items table
---@param previous any
---@return any key
---@return any item
function views.globals.next(items, previous)
  if not viewed[items] then
    return next(items, previous)
  end
  local key, item = next(viewed[items], previous)
  return key, views.view(item)
end

ffi.cdef("struct read_only_view { char _unused; };")
View = ffi.metatype("struct read_only_view", {
  __index = function(view, key)
    return views.view(viewed[view][key])
  end,
  __newindex = function()
    error("a document's arrays and maps are read-only: assign a new one to the field", 0)
  end,
  __len = function(view)
    return #viewed[view]
  end,
  __pairs = iterator(pairs),
  __ipairs = iterator(ipairs),
})

return views
