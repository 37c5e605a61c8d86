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

--- The objects that a model's nodes stand for, and how each stood when it was bound.
---@class engine.Rig
---@field private targets any
---@field private count integer
local Rig = {}
Rig.__index = Rig

---@param count integer Of nodes.
---@return engine.Rig
function animation.rig(count)
  return setmetatable({ targets = library.new("ll_clip_target[?]", count), count = count }, Rig)
end

---@param node integer From 1.
---@param object number
function Rig:bind(node, object)
  local target = self.targets[node - 1]
  target.object, target.rest = object, library.found(C.ll_object_pose(object))[0]
end

---@param node integer
---@param deformer integer?
function Rig:set_deformer(node, deformer)
  self.targets[node - 1].deformer = deformer or 0
end

local native_layers, capacity = library.new("ll_clip_layer[?]", 1), 1

--- Poses the objects. With no layers, they go back to rest.
---@param layers engine.ClipLayer[]
function Rig:apply(layers)
  if #layers > capacity then
    native_layers, capacity = library.new("ll_clip_layer[?]", #layers), #layers
  end
  for index, layer in ipairs(layers) do
    local native = native_layers[index - 1]
    native.clip, native.time, native.weight = layer.clip.handle, layer.time, layer.weight
  end
  C.ll_clips_apply(native_layers, #layers, self.targets, self.count)
end

return animation
