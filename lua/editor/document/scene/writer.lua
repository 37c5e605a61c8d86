-- How a document's scene takes changes: as commands on its data.

local Scene = require("engine.scene")
local Store = require("editor.document.scene.store")
local ffi = require("ffi")
local hierarchy = require("editor.document.scene.hierarchy")
local ids = require("engine.core.ids")
local inherit = require("engine.scene.inherit")
local json = require("engine.core.json")
local labels = require("engine.scene.labels")
local proxy_types = require("engine.scene.proxy_types")
local slots = require("engine.scene.slots")
local transform_fields = require("engine.scene.transform").schema.by_name
local views = require("editor.document.scene.views")

local NONE = {}

local FLOAT_DIGITS = { "%.6g", "%.7g", "%.8g", "%.9g" }

-- What rounding leaves in a pose where the answer is zero.
local NOISE = 1e-7

local floats = ffi.new("float[2]")

--- The shortest decimal for the single-precision number that a pose holds.
---@param number number
---@return number
local function shorten(number)
  floats[0] = math.abs(number) < NOISE and 0 or number
  for _, format in ipairs(FLOAT_DIGITS) do
    number = tonumber(format:format(floats[0])) --[[@as number]]
    floats[1] = number
    if floats[1] == floats[0] then
      break
    end
  end
  return number
end

---@param name string
---@return fun(transform: engine.Transform): any
local function pose_getter(name)
  local field = transform_fields[name]
  return function(transform)
    local store, id = Store.of(transform)
    return (field:decode(store:resolved(id)[name] or field.default))
  end
end

---@param name string
---@return fun(proxy: engine.Transform|engine.Object, value: any)
local function pose_setter(name)
  local field = transform_fields[name]
  return function(proxy, value)
    local store, id = Store.of(proxy)
    local numbers = type(value) == "table" and value or field:encode(value)
    local length = 0
    for _, number in ipairs(numbers) do
      length = length + number * number
    end
    length = name == "rotation" and length > 0 and math.sqrt(length) or 1
    for index, number in ipairs(numbers) do
      numbers[index] = shorten(math.abs(length - 1) < NOISE and number or number / length)
    end

    local _, problem = field:check(numbers)
    if problem then
      error(("the %s of '%s' %s"):format(name, store:resolved(id).name, problem), 0)
    end
    store:set(id, { name }, numbers, field:encode(field.default))
  end
end

--- Raises if a value holds an asset that no file can name.
---@param value any
local function expect_storable(value)
  if type(value) == "table" and getmetatable(value) then
    if not value.path then
      error(("a %s cannot be saved in a scene: use one from a file"):format(tostring(value)), 0)
    end
  elseif type(value) == "table" then
    for _, item in pairs(value) do
      expect_storable(item)
    end
  end
end

local set_position = pose_setter("position")
local set_rotation = pose_setter("rotation")
local set_scale = pose_setter("scale")

---@class editor.Writer: engine.Writer
local writer = {
  proxy_types = proxy_types.document,
  create = hierarchy.create,
  instantiate = hierarchy.instantiate,
  destroy = hierarchy.destroy,
  position = pose_getter("position"),
  rotation = pose_getter("rotation"),
  scale = pose_getter("scale"),
  set_position = set_position,
  set_rotation = set_rotation,
  set_scale = set_scale,
  view = views.view,
  unview = views.unview,
}

writer.set_name = function(object, name)
  local store, id = Store.of(object)
  store:set(id, { "name" }, name)
end

writer.set_enabled = function(object, enabled)
  local store, id = Store.of(object)
  store:set(id, { "enabled" }, enabled, true)
end

writer.set_labels = function(object, layer, tags)
  local store, id = Store.of(object)
  store:set(id, { "layer" }, layer or labels.DEFAULT_LAYER, labels.DEFAULT_LAYER)
  store:set(id, { "tags" }, tags or NONE, NONE)
end

writer.set_parent = function(object, parent, before, pose)
  local position, rotation, scale = pose.position, pose.rotation, pose.scale
  position, scale = { position[0], position[1], position[2] }, { scale[0], scale[1], scale[2] }
  rotation = { rotation[0], rotation[1], rotation[2], rotation[3] }

  hierarchy.move(object, parent, before)
  set_position(object, position)
  set_rotation(object, rotation)
  set_scale(object, scale)
end

writer.add = function(object, component_type, values, enabled)
  local store, id = Store.of(object)
  expect_storable(values)
  local last = 0
  for _, other in pairs(store:resolved(id).components or NONE) do
    last = math.max(last, other.order or 0)
  end

  local fields = component_type.schema:encode(values, store.mirror.origin)
  local stored = { type = component_type.name, order = last + 1, fields = next(fields) and fields }
  if not enabled then
    stored.enabled = false
  end
  store:put(id, { "components", ids.new() }, stored)

  local live = slots.components_of(object)
  return live[#live]
end

--- Removes a component by id, whether or not its type exists.
---@param object engine.Object
---@param component_id string
function writer.remove_by_id(object, component_id)
  local store, id = Store.of(object)
  local keys = { "components", component_id }
  store:put(id, keys, store:inherited(id, keys) and { removed = true })
end

--- Has two components of one object change places.
---@param first engine.ComponentRecord
---@param second engine.ComponentRecord
function writer.swap(first, second)
  local store, id = Store.of(first.object)
  local swapped = { [first.id] = second.id, [second.id] = first.id }
  for order, each in ipairs(inherit.component_ids(store:resolved(id))) do
    store:set(id, { "components", swapped[each] or each, "order" }, order, 0)
  end
end

writer.remove = function(record)
  writer.remove_by_id(record.object, record.id)
end

writer.set_component_enabled = function(record, enabled)
  local store, id = Store.of(record.object)
  store:set(id, { "components", record.id, "enabled" }, enabled, true)
end

--- Copies into a record's stored form the keys of its previous one that are no field of it.
---@param field engine.Field
---@param stored any
---@param previous any
local function keep_unknown(field, stored, previous)
  if not (field.schema and json.is_map(previous)) then
    return
  end

  local known = {}
  for _, inner in ipairs(field.schema.fields) do
    for _, name in ipairs({ inner.name, unpack(inner:earlier_names()) }) do
      known[name] = true
    end
    if inner.schema then
      local nested = stored[inner.name] or {}
      keep_unknown(inner, nested, previous[inner.name])
      stored[inner.name] = next(nested) and nested
    end
  end
  for key, value in pairs(previous) do
    if not known[key] then
      stored[key] = value
    end
  end
end

writer.set_field = function(record, field, value)
  local store, id = Store.of(record.object)
  local context = store.mirror.origin
  expect_storable(value)
  local stored, default = field:encode(value, context), field:encode(field:initial(), context)
  keep_unknown(field, stored, (store:resolved(id).components[record.id].fields or NONE)[field.name])

  -- What an earlier name inherits would show through if the default were left out.
  local inherited = store:inherited(id, { "components", record.id, "fields" }) or NONE
  for _, name in ipairs(field:earlier_names()) do
    store:put(id, { "components", record.id, "fields", name }, nil)
    default = inherited[name] == nil and default or inherited[name] or false
  end
  store:set(id, { "components", record.id, "fields", field.name }, stored, default)
end

return Scene.bind(writer) --[[@as editor.Writer]]
