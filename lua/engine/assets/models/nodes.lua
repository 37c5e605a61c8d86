-- A model's nodes, from the description in its cooked file.

local database = require("engine.assets.database")
local node_ids = require("engine.assets.models.node_ids")
local part_of = require("engine.assets.models.part_of")

--- What `node_scale = "keep"` has left in a node's transform.
---@alias engine.KeptFrame { turn: number[], scale: number }

---@class engine.ModelNode
---@field id string
---@field name string
---@field parent? string An id.
---@field position number[]
---@field rotation number[]
---@field scale number[]
---@field kept? engine.KeptFrame
---@field hidden? boolean
---@field light? table A component, as a scene file stores it.
---@field camera? table
---@field mesh? engine.StoredReference|string
---@field colliders? table<string, table> Components by id, as a scene file stores them.
---@field deformer? table<string, any> The stored fields of its MeshDeformer.
---@field extras? any

local model_nodes = {}

--- The ids of a model's nodes. An export has settled them.
---@param load engine.AssetLoad
---@param cooked_nodes table[]
---@return string[] ids
---@return table<string, engine.KnownNode>? known For the .meta.
function model_nodes.ids(load, cooked_nodes)
  if database.packed then
    local ids = {}
    for index, node in ipairs(cooked_nodes) do
      ids[index] = node.id
    end
    return ids
  end
  return node_ids(cooked_nodes, load.entry.meta.nodes or {}, function()
    load:pause()
  end)
end

---@param load engine.AssetLoad
---@param cooked_nodes table[]
---@param ids string[]
---@return engine.ModelNode[] nodes
---@return table<string, { mesh: integer, deformation: integer? }> sections By part.
function model_nodes.read(load, cooked_nodes, ids)
  local entry, nodes, sections, meshes = load.entry, {}, {}, {}
  for index, node in ipairs(cooked_nodes) do
    load:pause()
    -- Nodes that share a mesh name it alike, so that they are drawn together.
    if node.mesh then
      sections["mesh/" .. ids[index]] = { mesh = node.mesh, deformation = node.deformation }
      meshes[node.mesh] = meshes[node.mesh] or part_of(entry, "mesh/" .. ids[index])
    end
    nodes[index] = {
      id = ids[index],
      name = node.name ~= "" and node.name or (node.mesh and "Mesh" or "Node"),
      parent = ids[node.parent],
      position = node.position,
      rotation = node.rotation,
      scale = node.scale,
      kept = node.kept,
      hidden = node.hidden,
      light = node.light,
      camera = node.camera,
      mesh = meshes[node.mesh],
    }
  end
  return nodes, sections
end

return model_nodes
