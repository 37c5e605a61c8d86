-- How images are cooked: the settings that an image file has, and a model for the images inside it.

local field = require("engine.core.schema.field")
local resources = require("engine.native.resources")

local texture_settings = {}

---@return engine.Field
function texture_settings.compression()
  return field.enum("auto", { "auto", "none", "always" }, {
    tooltip = "auto: large maps of materials, but not palettes, pixel art or 16-bit images",
  })
end

---@return engine.Field
function texture_settings.max_size()
  return field.integer(0, {
    min = 0,
    max = resources.MAX_TEXTURE_SIZE,
    tooltip = "The longest side that it is drawn with, in pixels; 0 for any",
  })
end

---@return engine.Field
function texture_settings.directx_normals()
  return field.boolean(false, {
    label = "DirectX normals",
    tooltip = "For a normal map whose green points down, so that its bumps look like dents",
  })
end

--- The three, as the importer takes them.
---@param compression string
---@param max_size integer
---@param directx_normals boolean
---@return string, string, string
function texture_settings.options(compression, max_size, directx_normals)
  return "compression=" .. compression,
    "max_size=" .. max_size,
    "directx_normals=" .. tostring(directx_normals)
end

return texture_settings
