-- Finds the objects that a model's nodes stand for, by their names, so that one model's clips can
-- also drive another with the same skeleton.

local animation = require("engine.native.animation")
local slots = require("engine.scene.slots")

local rigging = {}

local NONE = {}

--- The first child of that name that no other node has taken.
---@param parent engine.Object
---@param name string
---@param taken table<engine.Object, true>
---@return engine.Object?
local function free_child(parent, name, taken)
  for _, child in ipairs(parent:children()) do
    if child.name == name and not taken[child] then
      return child
    end
  end
end

---@param top engine.Object
---@param nodes engine.ModelNode[]
---@return engine.Rig rig
---@return table<integer, engine.DeformerRecord> deformers By node.
function rigging.bind(top, nodes)
  local rig, deformers, objects, taken = animation.rig(#nodes), {}, {}, {}
  for index, node in ipairs(nodes) do
    local object = free_child(objects[node.parent] or top, node.name, taken) or top:find(node.name)
    if object and not taken[object] then
      objects[node.id], taken[object] = object, true
      rig:bind(index, object._handle)
      for _, record in ipairs(slots.components[object._index] or NONE) do
        deformers[index] = record.type.name == "MeshDeformer" and record or deformers[index]
      end
    end
  end
  return rig, deformers
end

return rigging
