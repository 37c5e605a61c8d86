-- The `materials` setting of a model, which has it drawn with the project's materials in place of
-- its own. Its own stay as they are, so a replacement may have one of them as its base.

local base = require("engine.core.schema.base")
local cache = require("engine.assets.cache")
local field = require("engine.core.schema.field")
local json = require("engine.core.json")
local suggest = require("engine.core.suggest")

local material_settings = {}

--- Settings are read in the middle of a scan, when no asset can be looked up. So the values of this
--- kind of field are stored references, or false for none.
local Reference = base.kind("asset")
Reference.refers = true

Reference.check = function(self, value)
  if not value then
    return false
  end
  local ok, found = pcall(cache.find, value, self.asset_kind)
  if not ok then
    return nil, "cannot take that: " .. tostring(found)
  elseif not found.path then
    return nil, "cannot take what was made from Lua"
  end
  return cache.reference(found)
end

Reference.decode = function(_, stored)
  local name = json.is_map(stored) and (stored.path or stored.id) or stored
  if stored == false or stored == json.null then
    return false
  elseif type(name) ~= "string" or name == "" then
    return base.refuse("the path of a material", stored)
  end
  return json.copy(stored)
end

---@return engine.Field
function material_settings.declare()
  local tooltip = "The project's materials to draw with, in place of the file's own"
  local item = base.declare(Reference, false, nil, { asset_kind = "material" })
  return field.map(item, nil, { tooltip = tooltip })
end

--- The name by which the setting knows one of a model's own materials.
---@param own engine.StoredReference
---@return string
function material_settings.name_of(own)
  return (assert(own.part):gsub("^material/", ""))
end

--- What a model's meshes are drawn with.
---@param own engine.StoredReference[] The file's materials.
---@param setting table<string, string|engine.StoredReference|false>
---@param mistakes string[] Gets a sentence for each.
---@return (string|engine.StoredReference)[]
function material_settings.apply(own, setting, mistakes)
  local drawn, names = {}, {}
  for index, reference in ipairs(own) do
    local name = material_settings.name_of(reference)
    local ok, problem = true, nil
    if setting[name] then
      ok, problem = pcall(cache.find, setting[name], "material")
    end
    drawn[index], names[name] = ok and setting[name] or reference, true
    if not ok then
      table.insert(mistakes, ("its material '%s' cannot be replaced: %s"):format(name, problem))
    end
  end

  local unknown = {}
  for name, replacement in pairs(setting) do
    if replacement and not names[name] then
      local message = "its import settings replace the material '%s', which it does not have%s"
      unknown[#unknown + 1] = message:format(name, suggest(name, names))
    end
  end
  table.sort(unknown)
  table.move(unknown, 1, #unknown, #mistakes + 1, mistakes)
  return drawn
end

return material_settings
