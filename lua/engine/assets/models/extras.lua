-- Extras: what an artist's tool attaches to a model or a node, as a field of any plain data.

local base = require("engine.core.schema.base")
local json = require("engine.core.json")

local extras = {}

local MAX_DEPTH = 100

---@class engine.JsonField: engine.Field
local Json = base.kind("json")
Json.mutable = true

--- A checked copy. A null leaves an object, and is false in an array, where it has a place to keep.
---@param value any
---@param rename fun(key: string): string
---@param depth integer
---@return any copy
---@return string? problem
local function copy(value, rename, depth)
  local kind = type(value)
  if kind == "string" or kind == "boolean" or (kind == "number" and value - value == 0) then
    return value
  elseif value == json.null then
    return false
  elseif kind ~= "table" or getmetatable(value) then
    return nil, "can hold only numbers, strings, booleans and tables, not " .. base.describe(value)
  elseif depth > MAX_DEPTH then
    return nil, ("has tables that nest more than %d deep"):format(MAX_DEPTH)
  end

  local copied, is_array = {}, value[1] ~= nil
  for key, item in pairs(value) do
    if is_array and not (key == 1 or type(key) == "number" and value[key - 1] ~= nil) then
      return nil, ("has an array with the key %s"):format(tostring(key))
    elseif not is_array and type(key) ~= "string" then
      return nil, ("has a table with the key %s, which is no string"):format(tostring(key))
    elseif is_array or item ~= json.null then
      local problem
      copied[is_array and key or rename(key)], problem = copy(item, rename, depth + 1)
      if problem then
        return nil, problem
      end
    end
  end
  return copied
end

Json.check = function(_, value)
  return copy(value, tostring, 1)
end

-- In a scene, keys such as "$object" have a meaning. So a key that starts with $ gets another.
Json.encode = function(_, value)
  return (copy(value, function(key)
    return (key:gsub("^%$", "$$"))
  end, 1))
end

Json.decode = function(_, stored)
  return copy(stored, function(key)
    return (key:gsub("^%$%$", "$"))
  end, 1)
end

Json.to_text = json.encode_line

--- Raises if it is not JSON.
---@param text string
---@return any
function Json.from_text(text)
  local value, problem = json.decode(text, "JSON")
  if problem then
    error(problem, 0)
  end
  return value
end

extras.field = base.declare(Json, {}, { tooltip = "Scripts read it as object.extras" })

--- Extras as a model keeps them; nil if there are none.
---@param described any From the cooked description.
---@param owner string What a warning calls their owner.
---@param warnings string[]
---@return any
function extras.read(described, owner, warnings)
  if described == nil or described == json.null then
    return nil
  end
  local value, problem = extras.field:check(described)
  if problem then
    table.insert(warnings, ("the extras of %s are left out: it %s"):format(owner, problem))
  elseif type(value) ~= "table" or next(value) ~= nil then
    return value
  end
end

--- Gives a model's nodes theirs.
---@param nodes engine.ModelNode[]
---@param description table
function extras.add_to_nodes(nodes, description)
  for index, node in ipairs(description.nodes) do
    if node.extras ~= nil then
      local owner = ("'%s'"):format(nodes[index].name)
      nodes[index].extras = extras.read(node.extras, owner, description.warnings)
    end
  end
end

return extras
