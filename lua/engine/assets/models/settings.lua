-- A model's import settings, and those of them that the importer is told.

local Schema = require("engine.core.schema")
local clip_settings = require("engine.assets.models.clip_settings")
local field = require("engine.core.schema.field")
local material_settings = require("engine.assets.models.material_settings")
local texture_settings = require("engine.assets.texture_settings")

local settings = {}

settings.schema = Schema.new("ModelSettings", {
  scale = field.number(1, { min = 1e-6, max = 1e6, tooltip = "On top of the file's own unit" }),
  up_axis = field.enum("file", { "file", "z" }, { tooltip = "z stands up a model that lies flat" }),
  node_scale = field.enum("apply", { "apply", "keep" }, {
    advanced = true,
    tooltip = "Of an FBX. apply takes its unit out of the nodes, so that their scale is 1",
  }),
  collider = field.enum("none", { "none", "mesh", "convex", "box" }, {
    tooltip = "For each mesh: its triangles, a few convex parts that can move, or a fitted box",
  }),
  collider_names = field.boolean(true, {
    tooltip = "Nodes named like UCX_Door, Wall-col or Ramp-colonly are colliders",
  }),
  visibility = field.boolean(true, { tooltip = "Nodes that the file hides come in disabled" }),
  lights = field.boolean(true),
  cameras = field.boolean(true),
  texture_compression = texture_settings.compression(),
  texture_max_size = texture_settings.max_size(),
  directx_normals = texture_settings.directx_normals(),
  materials = material_settings.declare(),
  clips = clip_settings.declare(),
})

--- The importer's arguments. A model is cooked again when they change.
---@param entry engine.AssetEntry
---@return string[]
function settings.importer(entry)
  local values = entry.settings
  return {
    "model",
    ("scale=%.17g"):format(values.scale),
    "up_axis=" .. values.up_axis,
    "node_scale=" .. values.node_scale,
    "collider=" .. values.collider,
    "collider_names=" .. tostring(values.collider_names),
    "visibility=" .. tostring(values.visibility),
    "lights=" .. tostring(values.lights),
    "cameras=" .. tostring(values.cameras),
    texture_settings.options(
      values.texture_compression,
      values.texture_max_size,
      values.directx_normals
    ),
  }
end

return settings
