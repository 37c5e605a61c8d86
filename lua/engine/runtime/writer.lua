-- How a running game's scene takes changes: straight away.

local Builder = require("engine.scene.loader.builder")
local Scene = require("engine.scene")
local native = require("engine.native.scene")
local objects = require("engine.scene.objects")
local prefabs = require("engine.scene.loader.prefabs")
local proxy_types = require("engine.scene.proxy_types")
local quat = require("engine.core.math.quat")
local records = require("engine.scene.records")
local slots = require("engine.scene.slots")
local vec3 = require("engine.core.math.vec3")

---@generic T
---@param value T
---@return T
local function itself(value)
  return value
end

---@type engine.Writer
local writer = {
  proxy_types = proxy_types.game,
  create = objects.create,
  set_enabled = objects.set_enabled,
  set_labels = objects.set_labels,
  add = records.attach,
  remove = records.detach,
  set_field = records.set,
  set_component_enabled = records.set_enabled,
  view = itself,
  unview = itself,

  instantiate = function(scene, source, parent)
    local made = Builder.make(prefabs.of(source), scene, parent)
    slots.instances[made[1]._index] = made
    return made[1]
  end,

  destroy = function(object)
    local game = object.scene._game --[[@as engine.Game]]
    game.doomed[#game.doomed + 1] = object
    for _, record in ipairs(records.below(object)) do
      game.behaviours:doom(record)
    end
  end,

  set_name = function(object, name)
    native.set_name(object._handle, name)
  end,

  set_parent = function(object, parent, before, pose)
    local position, rotation, scale = pose.position, pose.rotation, pose.scale
    native.set_position(object._handle, position[0], position[1], position[2])
    native.set_rotation(object._handle, rotation[0], rotation[1], rotation[2], rotation[3])
    native.set_scale(object._handle, scale[0], scale[1], scale[2])
    objects.set_parent(object, parent, before)
  end,

  position = function(transform)
    local position = native.pose(transform._handle).position
    return (vec3(position[0], position[1], position[2]))
  end,

  rotation = function(transform)
    local rotation = native.pose(transform._handle).rotation
    return (quat(rotation[0], rotation[1], rotation[2], rotation[3]))
  end,

  scale = function(transform)
    local scale = native.pose(transform._handle).scale
    return (vec3(scale[0], scale[1], scale[2]))
  end,

  set_position = function(transform, position)
    native.set_position(transform._handle, position.x, position.y, position.z)
  end,

  set_rotation = function(transform, rotation)
    native.set_rotation(transform._handle, rotation.x, rotation.y, rotation.z, rotation.w)
  end,

  set_scale = function(transform, scale)
    native.set_scale(transform._handle, scale.x, scale.y, scale.z)
  end,
}

return Scene.bind(writer)
