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

--- The object of each node that has one, by the node's place.
---@param top engine.Object
---@param nodes engine.ModelNode[]
---@return table<integer, engine.Object>
local function objects_of(top, nodes)
  local by_place, by_id, taken = {}, {}, {}
  for index, node in ipairs(nodes) do
    local object = free_child(by_id[node.parent] or top, node.name, taken) or top:find(node.name)
    if object and not taken[object] then
      by_place[index], by_id[node.id], taken[object] = object, object, true
    end
  end
  return by_place
end

--- Makes a rig for some clips, which may be of several models.
---@param top engine.Object
---@param layers { clip: engine.Clip }[]
---@return engine.Rig rig
---@return table<integer, engine.DeformerRecord> deformers By their objects' places in the rig.
function rigging.bind(top, layers)
  local handles, deformers, place_of, places = {}, {}, {}, {}

  ---@param object engine.Object
  ---@return integer place
  local function add(object)
    handles[#handles + 1], place_of[object] = object._handle, #handles + 1
    for _, record in ipairs(slots.components[object._index] or NONE) do
      deformers[#handles] = record.type.name == "MeshDeformer" and record or deformers[#handles]
    end
    return #handles
  end

  for _, layer in ipairs(layers) do
    local nodes = layer.clip.nodes
    if nodes and not places[nodes] then
      local objects = objects_of(top, nodes)
      places[nodes] = {}
      for index = 1, #nodes do
        local object = objects[index]
        places[nodes][index] = object and (place_of[object] or add(object))
      end
    end
  end
  return animation.rig(handles, places), deformers
end

return rigging
