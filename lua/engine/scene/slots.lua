-- What Lua keeps for each live object, in arrays indexed by the object's native slot.

local native = require("engine.native.scene")

--- An object's records in order and, by type, what a game's `get` has given.
---@class engine.ComponentList
---@field [integer] engine.ComponentRecord
---@field [engine.ComponentType] engine.Component

local slots = {}

---@type engine.Object[]
slots.objects = {}
---@type engine.Transform[]
slots.transforms = {}
---@type engine.Scene[]
slots.scenes = {}
--- False for an object that has had none.
---@type (engine.ComponentList|false)[]
slots.components = {}
--- Whether it has had a component that is not passive.
---@type boolean[]
slots.hooked = {}
--- False for an object on the default layer with no tags.
---@type ({ layer?: string, tags?: string[] }|false)[]
slots.labels = {}
--- False unless a game made the object as the top of a prefab or a model.
---@type (engine.Instance|false)[]
slots.instances = {}

--- Lets go of all that a slot holds. False, not nil, keeps the arrays dense.
---@param index integer
function slots.vacate(index)
  rawset(slots.objects, index, false)
  rawset(slots.transforms, index, false)
  rawset(slots.scenes, index, false)
  slots.components[index], slots.labels[index], slots.instances[index] = false, false, false
  slots.hooked[index] = false
end

--- The object behind a native handle: nil for none, or for a scene's root.
---@param handle? integer
---@return engine.Object?
function slots.object_at(handle)
  return handle and slots.objects[native.index(handle)] or nil
end

--- The slot of an object or transform. Raises if the object has been destroyed.
---@param proxy engine.Object|engine.Transform
---@return integer
function slots.index_of(proxy)
  if not native.alive(proxy._handle) then
    error("the object has been destroyed", 0)
  end
  return proxy._index
end

---@type engine.ComponentRecord[]
local NONE = {}

--- A live object's components, in order. Do not change the array.
---@param object engine.Object
---@return engine.ComponentRecord[]
function slots.components_of(object)
  return slots.components[slots.index_of(object)] or NONE
end

--- Appends the descendants of a native handle to `list`, depth first.
---@param top number
---@param list engine.Object[]
---@return engine.Object[] list
function slots.descendants(top, list)
  for handle in native.next, top, top do
    list[#list + 1] = slots.objects[native.index(handle)]
  end
  return list
end

--- The children of a native handle.
---@param parent number
---@return engine.Object[]
function slots.children(parent)
  local children = {}
  local handle = native.first_child(parent)
  while handle do
    children[#children + 1] = slots.objects[native.index(handle)]
    handle = native.next_sibling(handle)
  end
  return children
end

return slots
