-- The colliders that a model's nodes come with, by its import settings or by their names.

local part_of = require("engine.assets.models.part_of")

local colliders = {}

--- After the components that draw.
local FIRST_ORDER = 10

--- Gives nodes their `colliders`, and takes the mesh from those that are nothing else.
---@param load engine.AssetLoad
---@param cooked_nodes table[]
---@param nodes engine.ModelNode[]
---@param sections table<string, { mesh: integer }> By part. It gains the colliders' own meshes.
function colliders.add(load, cooked_nodes, nodes, sections)
  local shared = {}
  for index, cooked in ipairs(cooked_nodes) do
    local node = nodes[index]
    for order, each in ipairs(cooked.colliders or {}) do
      load:pause()
      if each.mesh then
        local part = ("mesh/%s collider %d"):format(node.id, order)
        sections[part] = { mesh = each.mesh }
        shared[each.mesh] = shared[each.mesh] or part_of(load.entry, part)
      end

      -- The type is in the id, so that an instance's changes never reach a collider of another.
      local id = each.type:gsub("Collider", "_collider"):lower() .. (order > 1 and order or "")
      node.colliders = node.colliders or {}
      node.colliders[id] = {
        type = each.type,
        order = FIRST_ORDER + order,
        fields = each.fields or { mesh = shared[each.mesh] or node.mesh },
      }
    end
    if cooked.undrawn then
      node.mesh, node.deformer = nil, nil
    end
  end
end

--- Adds the meshes of nodes' colliders to a list, each once.
---@param nodes engine.ModelNode[]
---@param meshes engine.StoredReference[]
---@param seen table<engine.StoredReference, true> Those in the list.
function colliders.add_meshes(nodes, meshes, seen)
  for _, node in ipairs(nodes) do
    local listed = {}
    for _, collider in pairs(node.colliders or {}) do
      listed[collider.order - FIRST_ORDER] = collider.fields.mesh
    end
    for _, mesh in ipairs(listed) do
      meshes[#meshes + 1], seen[mesh] = not seen[mesh] and mesh or nil, true
    end
  end
end

return colliders
