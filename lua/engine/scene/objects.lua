-- Making and destroying live objects. Changes here are direct: nothing is checked or recorded.

local native = require("engine.native.scene")
local records = require("engine.scene.records")
local slots = require("engine.scene.slots")

local objects = {}

--- Makes an object as the last child of `parent`, or of the scene.
---@param scene engine.Scene
---@param name string
---@param parent? engine.Object
---@param object? engine.Object A destroyed object to bring back to life in its place.
---@param transform? engine.Transform Its transform.
---@return engine.Object
function objects.create(scene, name, parent, object, transform)
  local handle = native.create_object(parent and parent._handle or scene._root, name)
  local index = native.index(handle)
  if object and transform then
    object._handle, object._index = handle, index
    transform._handle, transform._index = handle, index
  else
    local proxy_types, serial = scene._writer.proxy_types, (scene._made or 0) + 1
    object = proxy_types.object(handle, index, serial)
    transform, scene._made = proxy_types.transform(handle, index, serial), serial
  end

  slots.objects[index] = object
  slots.transforms[index] = transform
  slots.scenes[index] = scene
  slots.components[index], slots.labels[index], slots.instances[index] = false, false, false
  slots.hooked[index] = false
  return object
end

--- Destroys an object and all below it, now. Every component goes first, while the objects can
--- still be used.
---@param top engine.Object
---@param left? engine.ComponentRecord[][] Gets the components of each object that has only passive
--- ones, for `records.end_all`. Even looking at those takes most of the time for a level.
function objects.destroy(top, left)
  -- A destroy hook may add components, or move objects in.
  local scene, among = slots.scenes[top._index], left and slots.hooked
  repeat
    local attached, hierarchy = records.attached, scene._hierarchy
    local doomed = records.below(top, among)
    for index = 1, #doomed do
      records.detach(doomed[index])
    end
  until not doomed[1] or attached == records.attached and hierarchy == scene._hierarchy

  local handle = top._handle ---@type number?
  while handle do
    local index = native.index(handle)
    if left and slots.components[index] then
      left[#left + 1] = slots.components[index]
    end
    slots.vacate(index)
    handle = native.next(top._handle, handle)
  end
  native.destroy_object(top._handle)
end

---@param object engine.Object
---@param enabled boolean
function objects.set_enabled(object, enabled)
  if native.enabled(object._handle) ~= enabled then
    native.set_enabled(object._handle, enabled)
    records.refresh_below(object)
  end
end

--- Sets an object's layer and tags; nil is the default layer, or none.
---@param object engine.Object
---@param layer? string
---@param tags? string[] The object keeps it.
function objects.set_labels(object, layer, tags)
  local previous = slots.labels[object._index]
  slots.labels[object._index] = (layer or tags) and { layer = layer, tags = tags } or false
  if (previous and previous.layer or nil) ~= layer then
    for _, record in ipairs(slots.components_of(object)) do
      if record.type.layer_changed then
        record.type.layer_changed(record)
      end
    end
  end
end

--- Moves an object in the hierarchy, keeping its local pose.
---@param object engine.Object
---@param parent? engine.Object
---@param before? engine.Object The sibling to go in front of; by default it goes last.
function objects.set_parent(object, parent, before)
  local was_active = native.active(object._handle)
  local scene = slots.scenes[object._index]
  local above = parent and parent._handle or scene._root
  native.set_parent(object._handle, above, before and before._handle)
  scene._hierarchy = (scene._hierarchy or 0) + 1
  if native.active(object._handle) ~= was_active then
    records.refresh_below(object)
  end
end

return objects
