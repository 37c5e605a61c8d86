-- `engine.field`: the fields of the layers below, and one that refers to an object or is nil,
-- which a file stores as false.

local base = require("engine.core.schema.base")
local proxy_types = require("engine.scene.proxy_types")

---@class engine.SceneFields: engine.AssetFields
local field = base.extend(require("engine.assets.field"))

local Object = base.kind("object")
Object.refers = true

Object.check = function(_, value)
  if value == nil or value == false then
    return nil
  elseif not proxy_types.is_object(value) then
    return base.refuse("an object", value)
  end
  return value
end

-- The "$object" key lets prefabs and copies renumber references without knowing any schema.
Object.encode = function(_, value, context)
  local id = value and context and context.id_of and context.id_of(value)
  return id and { ["$object"] = id } or false
end

Object.decode = function(_, stored, context)
  local id = type(stored) == "table" and stored["$object"]
  if stored and type(id) ~= "string" then
    return base.refuse('{ "$object": id }', stored)
  end
  return id and context and context.object_of and context.object_of(id) or nil
end

--- An object of the same scene. It reads nil once that object is destroyed.
---@param options? engine.FieldOptions
---@return engine.Field
function field.object(options)
  return base.declare(Object, nil, options)
end

return field
