-- An ordered list of what plugins have registered, where each addition can be taken back.

---@class editor.Registry
---@field items table[] By `order`, `rank` and when they came. Replaced, never changed in place.
local Registry = {}
Registry.__index = Registry

local DEFAULT_ORDER = 100

---@return editor.Registry
function Registry.new()
  return setmetatable({ items = {} }, Registry)
end

---@param a table
---@param b table
---@return boolean
local function goes_before(a, b)
  local first, second = a.order or DEFAULT_ORDER, b.order or DEFAULT_ORDER
  return first < second or first == second and (a.rank or math.huge) < (b.rank or math.huge)
end

---@param item table
---@return fun() remove
function Registry:add(item)
  local items, place = { unpack(self.items) }, #self.items + 1
  while place > 1 and goes_before(item, items[place - 1]) do
    place = place - 1
  end
  table.insert(items, place, item)
  self.items = items

  return function()
    local kept = {}
    for _, each in ipairs(self.items) do
      kept[#kept + 1] = each ~= item and each or nil
    end
    self.items = kept
  end
end

--- The last item that has `value` under `key`.
---@param key string
---@param value any
---@return any
function Registry:find(key, value)
  for index = #self.items, 1, -1 do
    if self.items[index][key] == value then
      return self.items[index]
    end
  end
end

return Registry
