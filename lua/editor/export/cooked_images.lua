-- The cooked images that a game ships, each once, with the mipmaps that its materials draw.

local assets = require("engine.assets")
local cooking = require("engine.assets.cooking")
local image_store = require("engine.assets.image_store")
local material = require("engine.assets.kinds.material")
local texture = require("engine.assets.kinds.texture")

--- The materials that a file is or holds.
---@param entry engine.AssetEntry
---@return engine.AssetReference[]
local function materials_in(entry)
  if entry.kind == material.inside then
    return assets.get(entry.path).materials
  end
  return { entry.kind == material.name and entry.path or nil }
end

--- Raises if it cannot cook what is missing.
---@param entries table<string, engine.AssetEntry> Those of the game, which have been imported.
---@return table<string, true> files
return function(entries)
  local shipped, drawn = {}, {}
  for _, entry in pairs(entries) do
    for _, hash in ipairs(cooking.images(entry)) do
      shipped[image_store.file(hash)] = true
    end
    for _, reference in ipairs(materials_in(entry)) do
      for _, map in ipairs(material.textures(assets.get(reference, "material"))) do
        if entries[map.texture.path] and not map.texture.error then
          shipped[texture.cook_mipmaps(map.texture, map.reader)] = true
          drawn[map.texture.path] = true
        end
      end
    end
  end

  -- A script may make a material of any other.
  for path, entry in pairs(entries) do
    if entry.kind == texture.name and not drawn[path] then
      shipped[texture.cook_mipmaps(texture.as_likeliest(assets.get(path)), "material")] = true
    end
  end
  return shipped
end
