-- JSON pointers (RFC 6901), with which a conflict says where its values go.

local json = require("engine.core.json")

local pointer = {}

local ESCAPED = { ["~"] = "~0", ["/"] = "~1" }
local UNESCAPED = { ["~0"] = "~", ["~1"] = "/" }

---@param keys string[]
---@return string
function pointer.of(keys)
  local parts = {}
  for index, key in ipairs(keys) do
    parts[index] = "/" .. key:gsub("[~/]", ESCAPED)
  end
  return table.concat(parts)
end

---@param text string
---@return string[]
function pointer.keys(text)
  local keys = {}
  for part in text:gmatch("/([^/]*)") do
    keys[#keys + 1] = part:gsub("~[01]", UNESCAPED)
  end
  return keys
end

--- What `data` holds there, or else JSON's null.
---@param data any
---@param text string
---@return any
function pointer.get(data, text)
  for _, key in ipairs(pointer.keys(text)) do
    if not json.is_map(data) then
      return json.null
    end
    data = data[key]
  end
  return data == nil and json.null or data
end

--- Stores a value, making the maps on the way. JSON's null removes what is there.
---@param data table
---@param text string
---@param value any
function pointer.set(data, text, value)
  local keys = pointer.keys(text)
  local last = table.remove(keys)
  for _, key in ipairs(keys) do
    if not json.is_map(data[key]) then
      if value == json.null then
        return
      end
      data[key] = {}
    end
    data = data[key]
  end
  if value == json.null then
    data[last] = nil
  else
    data[last] = value
  end
end

return pointer
