-- Native deformers, and the rigs through which clips pose objects.

local library = require("engine.native.library")

local C = library.C

local animation = {}

---@type fun(deformer: integer)
animation.destroy_deformer = C.ll_deformer_destroy

---@type fun(clip: integer)
animation.destroy_clip = C.ll_clip_destroy

--- Makes the deformer if it is given nil, and sets it either way.
---@param deformer integer?
---@param object number
---@param bones (engine.Object|false)[]
---@param weights number[]
---@return integer deformer
function animation.put_deformer(deformer, object, bones, weights)
  local handles, numbers =
    library.new("ll_object[?]", #bones), library.new("float[?]", #weights, weights)
  for index, bone in ipairs(bones) do
    handles[index - 1] = bone and bone._handle or 0
  end
  deformer = deformer or library.created(C.ll_deformer_create(object))
  local desc = library.new("ll_deformer_desc", handles, numbers, #bones, #weights)
  library.check(C.ll_deformer_set(deformer, desc))
  library.keep(handles, numbers)
  return deformer
end

--- The objects that the nodes of some models stand for, and how each stood when it was bound.
---@class engine.Rig
---@field private targets any
---@field private count integer
---@field private maps table<table, any> By a model's nodes, the target of each.
---@field private frames table<table, any> Likewise, where they differ from the objects'.
local Rig = {}
Rig.__index = Rig

---@param objects number[] Their handles.
---@param places table<table, table<integer, integer>> By a model's nodes, the object of each.
---@param frames table<table, table[]> Likewise the members of an ll_clip_frames, if any differ.
---@return engine.Rig
function animation.rig(objects, places, frames)
  local targets, maps, native_frames = library.new("ll_clip_target[?]", #objects), {}, {}
  for index, object in ipairs(objects) do
    local target = targets[index - 1]
    target.object, target.rest = object, library.found(C.ll_object_pose(object))[0]
  end
  for nodes, place_of in pairs(places) do
    maps[nodes] = library.new("uint32_t[?]", #nodes)
    for index = 1, #nodes do
      maps[nodes][index - 1] = place_of[index] and place_of[index] - 1 or #objects
    end
    native_frames[nodes] = frames[nodes] and library.new("ll_clip_frames[?]", #nodes, frames[nodes])
  end
  local rig = { targets = targets, count = #objects, maps = maps, frames = native_frames }
  return setmetatable(rig, Rig)
end

--- Whether it can play the clips that are for these nodes.
---@param nodes table
---@return boolean
function Rig:serves(nodes)
  return self.maps[nodes] ~= nil
end

---@param place integer Among its objects, from 1.
---@param deformer integer?
function Rig:set_deformer(place, deformer)
  self.targets[place - 1].deformer = deformer or 0
end

local native_layers, capacity = library.new("ll_clip_layer[?]", 1), 1

--- Poses the objects. With no layers, they go back to rest.
---@param layers { clip: engine.Clip, time: number, weight: number }[]
function Rig:apply(layers)
  if #layers > capacity then
    native_layers, capacity = library.new("ll_clip_layer[?]", #layers), #layers
  end
  for index, layer in ipairs(layers) do
    local native, clip = native_layers[index - 1], layer.clip
    native.clip, native.time, native.weight = clip.handle, clip.start + layer.time, layer.weight
    native.targets, native.node_count = self.maps[clip.nodes], clip.nodes and #clip.nodes or 0
    native.frames = self.frames[clip.nodes]
  end
  C.ll_clips_apply(native_layers, #layers, self.targets, self.count)
end

return animation
