-- Words any Lua value, and lists what is in it, for the debugger and the prompt.

local component = require("engine.scene.component")
local proxy_types = require("engine.scene.proxy_types")

local values = {}

---@class editor.Member
---@field name string
---@field value any

local LONGEST_TEXT = 2000
local MOST_PREVIEWED = 8
local OBJECT = { "name", "enabled", "active", "layer", "parent", "transform" }
local TRANSFORM = { "position", "rotation", "scale", "world_position" }

---@param key any
---@return boolean
function values.is_name(key)
  return type(key) == "string" and key:find("^[%a_][%w_]*$") ~= nil
end

---@param value any
---@param key any
---@return any
local function index(value, key)
  return value[key]
end

--- Nil where reading it would raise.
---@param value any
---@param key any
---@return any
function values.read(value, key)
  local ok, found = pcall(index, value, key)
  if ok then
    return found
  end
end

--- Numbers in order, then the rest by their text.
---@param a any
---@param b any
---@return boolean
local function key_precedes(a, b)
  if type(a) == "number" or type(b) == "number" then
    return type(a) == "number" and (type(b) ~= "number" or a < b)
  end
  return values.describe(a, 0) < values.describe(b, 0)
end

---@param value any
---@return any[]
local function keys_of(value)
  if proxy_types.is_object(value) or proxy_types.is_transform(value) then
    return value.alive and (proxy_types.is_object(value) and OBJECT or TRANSFORM) or {}
  end

  local keys, set = {}, {}
  for key in next, type(value) == "table" and value or {} do
    set[key] = true
  end
  if component.is(value) then
    set.__record, set.enabled, set.object = nil, true, true
    for _, field in ipairs(component.record_of(value).type.schema.fields) do
      set[field.name] = true
    end
  end
  for key in next, set do
    keys[#keys + 1] = key
  end
  table.sort(keys, key_precedes)
  return keys
end

---@param value any
---@return boolean
function values.has_members(value)
  return type(value) == "table" and next(value) ~= nil
    or proxy_types.is_object(value)
    or proxy_types.is_transform(value)
end

--- A table's entries, a component's fields, or an object's properties and components.
---@param value any
---@param most integer
---@return editor.Member[] members
---@return integer left_out
function values.members(value, most)
  local members, keys = {}, keys_of(value)
  for place = 1, math.min(#keys, most) do
    local key = keys[place]
    local name = values.is_name(key) and key or "[" .. values.describe(key, 0) .. "]"
    members[place] = { name = name, value = values.read(value, key) }
  end
  local components = proxy_types.is_object(value) and value.alive and value:components()
  for _, each in ipairs(components or {}) do
    members[#members + 1] = { name = tostring(each), value = each }
  end
  return members, math.max(#keys - most, 0)
end

---@param value table
---@param depth integer
---@return string
local function preview(value, depth)
  if depth == 0 or next(value) == nil then
    return next(value) == nil and "{}" or "{…}"
  end
  local parts, length = {}, 0
  while length <= MOST_PREVIEWED and rawget(value, length + 1) ~= nil do
    length = length + 1
    parts[length] = values.describe(rawget(value, length), depth - 1)
  end
  if length <= MOST_PREVIEWED then
    local members = values.members(value, MOST_PREVIEWED + 1)
    for _, member in ipairs(members) do
      local place = tonumber(member.name:match("^%[([1-9]%d*)%]$"))
      if not (place and place <= length) then
        parts[#parts + 1] = member.name .. " = " .. values.describe(member.value, depth - 1)
      end
    end
  end
  local more = #parts > MOST_PREVIEWED and ", …" or ""
  return "{ " .. table.concat(parts, ", ", 1, math.min(#parts, MOST_PREVIEWED)) .. more .. " }"
end

--- One line of text.
---@param value any
---@param depth integer How many levels of tables show their first entries.
---@return string
function values.describe(value, depth)
  local kind, metatable = type(value), debug.getmetatable(value)
  if kind == "string" then
    local quoted = ("%q"):format(value:sub(1, LONGEST_TEXT)):gsub("\\\n", "\\n")
    return #value > LONGEST_TEXT and quoted .. "…" or quoted
  elseif kind == "function" then
    local about = debug.getinfo(value, "S")
    return about.linedefined > 0 and ("function %s:%d"):format(about.short_src, about.linedefined)
      or "function"
  elseif kind == "table" and not (metatable and rawget(metatable, "__tostring")) then
    return preview(value, depth)
  end
  local ok, text = pcall(tostring, value)
  return ok and type(text) == "string" and text:sub(1, LONGEST_TEXT) or kind
end

return values
