-- Fields that refer to an object or an asset. Either may be nil, which a file stores as false.

local base = require("engine.core.schema.base")
local kinds = require("engine.assets.kinds")
local proxy_types = require("engine.scene.proxy_types")

---@class engine.Fields
local field = require("engine.core.schema.atoms")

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

local Asset = base.kind("asset")
Asset.refers = true

-- Required late, because assets have schemas of their own.
---@return any
local function assets()
  return package.loaded["engine.assets"] or require("engine.assets")
end

Asset.check = function(self, value)
  if not value then
    return nil
  end
  local ok, asset = pcall(assets().get, value, self.asset_kind)
  if not ok then
    return nil, "cannot take that: " .. tostring(asset):gsub("^[^\n]-%.lua:%d+: ", "")
  end
  return asset
end

Asset.encode = function(_, value)
  return value and assets().reference(value) or false
end

Asset.initial = function(self)
  return (self:check(self.default))
end

--- An asset of one kind: "mesh", "material", "texture", "prefab" and so on. It takes a path, and
--- reads back as an asset.
---@param kind string
---@param default? string|engine.FieldOptions A path; the options may come here if there is none.
---@param options? engine.FieldOptions
---@return engine.Field
function field.asset(kind, default, options)
  if type(kind) ~= "string" then
    error('field.asset takes the kind of asset first, such as "mesh"', 0)
  end
  kinds.expect(kind)
  if type(default) == "table" then
    default, options = nil, default
  end

  -- The default stays a path: a declaration outlives projects, and should load nothing.
  local declared = base.declare(Asset, nil, options, { asset_kind = kind })
  declared.default = default
  return declared
end

return field
