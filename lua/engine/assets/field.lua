-- The core's fields, and one that refers to an asset or is nil, which a file stores as false.

local base = require("engine.core.schema.base")
local cache = require("engine.assets.cache")
local kinds = require("engine.assets.kinds")

---@class engine.AssetFields: engine.Fields
local field = base.extend(require("engine.core.schema.field"))

local Asset = base.kind("asset")
Asset.refers = true

Asset.check = function(self, value)
  if not value then
    return nil
  end
  local ok, asset = pcall(cache.get, value, self.asset_kind)
  if not ok then
    return nil, "cannot take that: " .. tostring(asset):gsub("^[^\n]-%.lua:%d+: ", "")
  end
  return asset
end

Asset.encode = function(_, value)
  return value and cache.reference(value) or false
end

-- A kind's own fields are declared before the kind is.
Asset.verify = function(self, owner)
  if self.asset_kind ~= owner then
    kinds.expect(self.asset_kind)
  end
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
  if type(default) == "table" then
    default, options = nil, default
  end

  -- The default stays a path: a declaration outlives projects, and should load nothing.
  local declared = base.declare(Asset, nil, options, { asset_kind = kind })
  declared.default = default
  return declared
end

return field
