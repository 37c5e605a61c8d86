-- A model as the entries of a prefab: one top object, with the model's nodes below it.

local Entries = require("engine.scene.loader.entries")
local assets = require("engine.assets")
local extras = require("engine.scene.extras")
local files = require("engine.core.files")
local slices = require("engine.core.slices")

---@param node engine.ModelNode
---@return table<string, table>?
local function components_of(node)
  local components =
    { light = node.light, camera = node.camera, extras = extras.stored(node.extras) }
  if node.mesh then
    components.mesh = { type = "MeshRenderer", fields = { mesh = node.mesh } }
    components.deformer = node.deformer
      and { type = "MeshDeformer", order = 1, fields = node.deformer }
  end
  for id, collider in pairs(node.colliders or {}) do
    components[id] = collider
  end
  return next(components) and components or nil
end

---@param model engine.Asset
---@return engine.Entries
return function(model)
  local of_model = { model = assets.reference(model) }
  local top = {
    name = files.stem(model.path),
    components = {
      animator = model.clips[1] and { type = "Animator", fields = of_model },
      variant = model.variants[1] and { type = "ModelVariant", order = 1, fields = of_model },
      extras = extras.stored(model.extras),
    },
  }
  local objects, nodes = { model = top }, model.nodes
  slices.each(#nodes, function(order)
    local node = nodes[order]
    objects[node.id] = {
      name = node.name,
      parent = node.parent or "model",
      order = order,
      position = node.position,
      rotation = node.rotation,
      scale = node.scale,
      enabled = not node.hidden,
      components = components_of(node),
    }
  end)
  return Entries.of(objects, model.path)
end
