-- What scripts can do with an object. The same code serves games and documents: every change goes
-- through the writer.

local base = require("engine.core.schema.base")
local component = require("engine.scene.component")
local expect = require("engine.core.expect")
local extras = require("engine.scene.extras")
local ffi = require("ffi")
local guard_methods = require("engine.core.methods")
local labels = require("engine.scene.labels")
local members = require("engine.core.members")
local native = require("engine.native.scene")
local proxy_types = require("engine.scene.proxy_types")
local records = require("engine.scene.records")
local slots = require("engine.scene.slots")
local types = require("engine.scene.component_types")
local vec3 = require("engine.core.math.vec3")

---@class engine.Object
---@field name string
---@field enabled boolean Its own flag.
---@field active boolean Whether it and all its ancestors are enabled. Read-only.
---@field alive boolean False once it has been destroyed. Reading this never raises.
---@field parent engine.Object? Setting it keeps the world transform.
---@field layer string One of the project's layers.
---@field tags string[] A copy: assign a new array to change them.
---@field extras any What its node has in its model, such as Blender's custom properties; or `{}`.
---@field scene engine.Scene
---@field transform engine.Transform
---@field _handle number
---@field _index integer
---@field _serial integer Its place among all that its scene has made.
local Object = {}

local object = {}

---@param self engine.Object
---@return engine.Writer
local function writer_of(self)
  return slots.scenes[slots.index_of(self)]._writer
end

object.expect = expect

--- Raises unless `parent` is nil or a live object of `scene`.
---@param scene engine.Scene
---@param parent any
---@return engine.Object? parent
function object.expect_parent(scene, parent)
  if parent ~= nil and not proxy_types.is_object(parent) then
    error("the parent " .. select(2, base.refuse("an object", parent)), 0)
  elseif parent ~= nil and parent.scene ~= scene then
    error(("'%s' is in another scene"):format(parent.name), 0)
  end
  return parent
end

---@return engine.Object[]
function Object:children()
  slots.index_of(self)
  return slots.children(self._handle)
end

--- The first descendant of that name, depth first.
---@param name string
---@return engine.Object?
function Object:find(name)
  slots.index_of(self)
  return slots.object_at(native.find(self._handle, expect("the name", "string", name)))
end

--- Adds a component, with defaults for the fields that `values` leaves out.
---@param type_name string|table A name, or a behaviour's class.
---@param values? table<string, any>
---@return engine.Component
function Object:add(type_name, values)
  local writer, added = writer_of(self), types.get(type_name)
  local given, enabled, state = {}, true, nil
  for key, value in pairs(expect("the values", "table", values or given)) do
    if key == "enabled" then
      enabled = expect("enabled", "boolean", value)
    elseif added.properties and added.properties[key] then
      state = state or {}
      state[key] = value
    else
      given[key] = writer.unview(value)
    end
  end

  local checked, problem = added.schema:check(given)
  if not checked then
    error(problem, 0)
  end
  local proxy = component.proxy_of(writer.add(self, added, checked, enabled))
  if state then
    for key, value in pairs(state) do
      proxy[key] = value
    end
  end
  return proxy
end

--- The first component of a type.
---@param type_name string|table
---@return engine.Component?
function Object:get(type_name)
  if type_name == "Transform" then
    return self.transform --[[@as any]]
  end
  local wanted = types.get(type_name)
  local list = slots.components_of(self) --[[@as engine.ComponentList]]
  local found = list[wanted] ---@type engine.Component?
  if not found then
    local record = records.first(self, wanted)
    found = record and component.proxy_of(record)
    -- Only a document puts components in another order.
    if record and record.scene._game then
      list[wanted] = found
    end
  end
  return found
end

--- The first component of a type on the object or, depth first, its descendants.
---@param type_name string|table
---@return engine.Component?
function Object:get_in_children(type_name)
  local wanted, record = types.get(type_name), nil
  local handle = self._handle ---@type number?
  slots.index_of(self)
  while handle and not record do
    record = records.first(slots.objects[native.index(handle)], wanted)
    handle = native.next(self._handle, handle)
  end
  return record and component.proxy_of(record)
end

--- The first component of a type on the object or its nearest ancestor that has one.
---@param type_name string|table
---@return engine.Component?
function Object:get_in_parents(type_name)
  local holder = self ---@type engine.Object?
  while holder and not holder:get(type_name) do
    holder = holder.parent
  end
  return holder and holder:get(type_name)
end

--- Every component of a type on the object and its descendants, depth first.
---@param type_name string|table
---@return engine.Component[]
function Object:components_in_children(type_name)
  local found, wanted = {}, types.get(type_name)
  slots.index_of(self)
  for _, record in ipairs(records.below(self)) do
    found[#found + 1] = record.type == wanted and component.proxy_of(record) or nil
  end
  return found
end

---@param tag string
---@return boolean
function Object:has_tag(tag)
  expect("the tag", "string", tag)
  for _, each in ipairs(labels.tags_of(self)) do
    if each == tag then
      return true
    end
  end
  return false
end

--- Its components in order: all of them, or those of one type.
---@param type_name? string|table
---@return engine.Component[]
function Object:components(type_name)
  local found, wanted = {}, type_name and types.get(type_name)
  for _, record in ipairs(slots.components_of(self)) do
    if not wanted or record.type == wanted then
      found[#found + 1] = component.proxy_of(record)
    end
  end
  return found
end

--- Removes the first component of a type, or the very component given. None is no error.
---@param which string|table|engine.Component
function Object:remove(which)
  local writer = writer_of(self)
  local record = component.is(which) and component.record_of(which --[[@as engine.Component]])
    or records.first(self, types.get(which))
  if record and record.object == self and record.active ~= nil then
    writer.remove(record)
  end
end

--- The world box around its meshes and those of its descendants.
---@return engine.Vec3 min
---@return engine.Vec3 max
function Object:bounds()
  local box = native.bounds(self._handle)
  return vec3(box[0], box[1], box[2]), vec3(box[3], box[4], box[5])
end

--- Destroys it with its descendants: at the end of the frame in a game, at once in a document.
function Object:destroy()
  if self.alive then
    writer_of(self).destroy(self)
  end
end

guard_methods("object", Object, proxy_types.is_object)

---@type table<string, fun(self: engine.Object): any>
local GETTERS = {
  transform = function(self)
    return slots.transforms[slots.index_of(self)]
  end,
  alive = function(self)
    return native.alive(self._handle)
  end,
  name = function(self)
    return native.name(self._handle)
  end,
  enabled = function(self)
    slots.index_of(self)
    return native.enabled(self._handle)
  end,
  active = function(self)
    slots.index_of(self)
    return native.active(self._handle)
  end,
  extras = extras.get,
  layer = labels.layer_of,
  tags = function(self)
    return writer_of(self).view({ unpack(labels.tags_of(self)) })
  end,
  scene = function(self)
    return slots.scenes[slots.index_of(self)]
  end,
  parent = function(self)
    slots.index_of(self)
    return slots.object_at(native.parent(self._handle))
  end,
}

---@type table<string, fun(self: engine.Object, value: any)>
local SETTERS = {
  name = function(self, name)
    writer_of(self).set_name(self, expect("the name", "string", name))
  end,
  enabled = function(self, enabled)
    writer_of(self).set_enabled(self, expect("enabled", "boolean", enabled))
  end,
  extras = extras.set,
  layer = function(self, layer)
    labels.layer_number(layer)
    writer_of(self).set_labels(self, labels.stored(layer, labels.tags_of(self)))
  end,
  tags = function(self, tags)
    local checked, problem = labels.schema:check_field("tags", writer_of(self).unview(tags))
    writer_of(self).set_labels(self, labels.stored(self.layer, checked or error(problem, 0)))
  end,
  parent = function(self, parent)
    if object.expect_parent(self.scene, parent) ~= self.parent then
      object.move(self, parent)
    end
  end,
}

--- Puts an object under `parent` and in front of `before` (nil: last), keeping its world transform.
---@param moved engine.Object
---@param parent? engine.Object
---@param before? engine.Object
function object.move(moved, parent, before)
  local writer, above = writer_of(moved), parent
  while above do
    if above == moved then
      error(("'%s' cannot go inside itself"):format(moved.name), 0)
    end
    above = above.parent
  end

  local pose = native.pose_under(moved._handle, parent and parent._handle or moved.scene._root)
  writer.set_parent(moved, parent, before, pose)
end

--- Gives a writer's object type its members.
---@param writer engine.Writer
function object.bind(writer)
  local metatable = members.metatable("an object", Object, GETTERS, SETTERS)
  metatable.__tostring = function(self)
    return self.alive and ("object '%s'"):format(self.name) or "destroyed object"
  end
  ffi.metatype(writer.proxy_types.object, metatable)
end

return object
