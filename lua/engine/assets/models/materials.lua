-- A model's materials, from the description in its cooked file.

local database = require("engine.assets.database")
local find_texture = require("engine.assets.models.texture_search")
local part_of = require("engine.assets.models.part_of")

--- A texture as a model's material uses it.
---@class engine.ModelMap
---@field path? string Of an image outside the model.
---@field image? integer Of one inside it.
---@field found? engine.StoredReference What `path` leads to.
---@field filter? string
---@field wrap_u? string
---@field wrap_v? string

---@class engine.ModelMaterial
---@field name string
---@field values table<string, any> As a .material file stores them.
---@field maps table<string, engine.ModelMap> By the material's field.
---@field unused? boolean Nothing in the model is drawn with it.

local model_materials = {}

---@param load engine.AssetLoad
---@param materials engine.ModelMaterial[]
---@return string[] problems
---@return table<string, string> found The images' ids by the model's paths, for the .meta.
function model_materials.find_textures(load, materials)
  local entry, found, problems = load.entry, {}, {}
  for _, material in ipairs(materials) do
    for _, map in pairs(material.maps) do
      if map.path then
        load:pause()
        local last_id = (entry.meta.textures or {})[map.path]
        local image = find_texture(entry, map.path, last_id)
        found[map.path] = image and image.id or last_id
        map.found = image and { id = image.id, path = image.path }
        if not image then
          load:watch_list()
          table.insert(
            problems,
            ("%s: its texture '%s' is not in the project"):format(entry.path, map.path)
          )
        end
      end
    end
  end
  return problems, found
end

--- Adds a mistake for each normal map outside the model that its `directx_normals` leaves alone.
---@param load engine.AssetLoad
---@param materials engine.ModelMaterial[] Whose textures have been found.
---@param mistakes string[]
function model_materials.check_normals(load, materials, mistakes)
  local message = "directx_normals is for the images inside a model; set it on %s itself"
  local seen = {}
  for _, material in ipairs(load.entry.settings.directx_normals and materials or {}) do
    local found = (material.maps.normal_map or {}).found
    local image = found and database.find(found.id, found.path)
    if image and not seen[image] then
      seen[image] = true
      load:watch(("%s/%s.meta"):format(database.root, image.path))
      mistakes[#mistakes + 1] = not image.settings.directx_normals and message:format(image.path)
        or nil
    end
  end
end

---@param entry engine.AssetEntry
---@param materials engine.ModelMaterial[]
---@return engine.StoredReference[] references
---@return table<string, engine.ModelMaterial> by_part
function model_materials.name(entry, materials)
  local references, by_part = {}, {}
  for index, material in ipairs(materials) do
    local part, count = "material/" .. material.name, 1
    while by_part[part] do
      count = count + 1
      part = ("material/%s %d"):format(material.name, count)
    end
    references[index], by_part[part] = part_of(entry, part), material
  end
  return references, by_part
end

return model_materials
