-- Finds the objects that a model's nodes stand for, by their names, so that one model's clips can
-- also drive another with the same skeleton.

local animation = require("engine.native.animation")
local cache = require("engine.assets.cache")
local quat = require("engine.core.math.quat")
local slots = require("engine.scene.slots")

local rigging = {}

local NONE = {}
local USUAL_FRAME = { turn = { 0, 0, 0, 1 }, scale = 1 }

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

---@param nodes engine.ModelNode[]
---@return boolean
local function keeps_frames(nodes)
  for _, node in ipairs(nodes) do
    if node.kept then
      return true
    end
  end
  return false
end

--- The nodes of each model that a mesh below an object is from.
---@param top engine.Object
---@return engine.ModelNode[][]
local function models_shown(top)
  local shown, seen = {}, {}
  for _, renderer in ipairs(top:components_in_children("MeshRenderer")) do
    local mesh = renderer.mesh
    if mesh and mesh.part and mesh.path and not seen[mesh.path] then
      seen[mesh.path] = true
      shown[#shown + 1] = cache.get({ id = mesh.id, path = mesh.path }, "model").nodes
    end
  end
  return shown
end

--- The frames of the objects, by the shown model that has most of the animated ones. The others are
--- props that hang on it.
---@param top engine.Object
---@param shown engine.ModelNode[][]
---@param animated table<integer, engine.Object>
---@return table<engine.Object, engine.KeptFrame>
local function object_frames(top, shown, animated)
  local best, most = {}, 0
  for _, nodes in ipairs(shown) do
    local frames, count = {}, 0
    for place, object in pairs(objects_of(top, nodes)) do
      frames[object] = nodes[place].kept or USUAL_FRAME
    end
    for _, object in pairs(animated) do
      count = count + (frames[object] and 1 or 0)
    end
    if count > most then
      best, most = frames, count
    end
  end
  return best
end

---@param from engine.KeptFrame
---@param to engine.KeptFrame
---@return number[] turn
---@return number scale
local function difference(from, to)
  local turn = quat(unpack(from.turn)):inverse() * quat(unpack(to.turn))
  return { turn:unpack() }, to.scale / from.scale
end

--- How the objects' units and axes differ from those of a clip's nodes. An FBX may keep its own,
--- and still share clips with a file that does not.
---@param top engine.Object
---@param nodes engine.ModelNode[]
---@param objects table<integer, engine.Object>
---@return table[]?
local function frames_of(top, nodes, objects)
  local shown, may_differ = models_shown(top), keeps_frames(nodes)
  for _, other in ipairs(shown) do
    if other == nodes then
      return nil
    end
    may_differ = may_differ or keeps_frames(other)
  end
  if not may_differ then
    return nil
  end

  local of_object, of_node, frames = object_frames(top, shown, objects), {}, {}
  for place, node in ipairs(nodes) do
    local own, above = node.kept or USUAL_FRAME, of_node[node.parent] or USUAL_FRAME
    local object, frame = objects[place], {}
    local known = of_object[object]
    frame.turn, frame.scale = difference(own, known or own)
    frame.parent_turn, frame.parent_scale =
      difference(above, known and (of_object[object.parent] or USUAL_FRAME) or above)
    frames[place], of_node[node.id] = frame, own
  end
  return frames
end

--- Makes a rig for some clips, which may be of several models.
---@param top engine.Object
---@param layers { clip: engine.Clip }[]
---@return engine.Rig rig
---@return table<integer, engine.DeformerRecord> deformers By their objects' places in the rig.
function rigging.bind(top, layers)
  local handles, deformers, place_of, places, frames = {}, {}, {}, {}, {}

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
      places[nodes], frames[nodes] = {}, frames_of(top, nodes, objects)
      for index = 1, #nodes do
        local object = objects[index]
        places[nodes][index] = object and (place_of[object] or add(object))
      end
    end
  end
  return animation.rig(handles, places, frames), deformers
end

return rigging
