-- Asking what a ray or a shape meets.

local Game = require("engine.runtime.game")
local arguments = require("engine.features.gameplay.arguments")
local base = require("engine.core.schema.base")
local colliders = require("engine.features.physics.colliders")
local component = require("engine.scene.component")
local expect = require("engine.core.expect")
local labels = require("engine.scene.labels")
local native = require("engine.native.physics")
local proxy_types = require("engine.scene.proxy_types")
local quat = require("engine.core.math.quat")
local slots = require("engine.scene.slots")
local vec3 = require("engine.core.math.vec3")
local vector_of = require("engine.features.physics.vector_of")
local worlds = require("engine.features.physics.world")

---@class engine.Hit
---@field object engine.Object The body's, or the collider's if that is a trigger or has no body.
---@field collider engine.Component
---@field point engine.Vec3
---@field normal engine.Vec3
---@field distance number

---@class engine.QueryOptions
---@field distance? number How far a ray or a sweep goes. By default, 10 km.
---@field layers? string[] The only ones to look at.
---@field ignore? engine.Object Left out, with its descendants.
---@field triggers? boolean Whether triggers count. By default they do not.
---@field rotation? engine.Quat Of the shape.

--- A box by its `size`, a sphere by its `radius`, or a capsule by that and its `height`.
---@alias engine.QueryShape { size?: engine.Vec3, radius?: number, height?: number }

local queries = {}

local DEFAULT_DISTANCE = 1e4
local EVERY_LAYER = 2 ^ labels.MAX_LAYERS - 1
local RAY = { kind = "point", size = vec3.zero }
local OPTIONS =
  { distance = "number", layers = "table", ignore = "any", triggers = "boolean", rotation = "quat" }
local DIMENSIONS = { size = "vec3", radius = "number", height = "number" }

---@param shape engine.QueryShape
---@return engine.NativeShape
local function shape_of(shape)
  arguments.options(expect("the shape", "table", shape), DIMENSIONS)
  if (shape.size ~= nil) == (shape.radius ~= nil) or (shape.size and shape.height) then
    error("a shape has a size, or a radius, or a radius and a height", 0)
  end
  return colliders.primitive(shape)
end

---@param names? string[]
---@return integer
local function mask_of(names)
  local mask = 0
  for index = 1, names and #names or 0 do
    mask = bit.bor(mask, bit.lshift(1, labels.layer_number((names --[[@as table]])[index])))
  end
  return names and mask % (EVERY_LAYER + 1) or EVERY_LAYER
end

---@param shape engine.NativeShape
---@param position engine.Vec3
---@param direction? engine.Vec3 Nil for an overlap.
---@param options? engine.QueryOptions
---@param all boolean
---@return engine.Hit[]
local function ask(shape, position, direction, options, all)
  local world = worlds.of(Game.running("a physics query"))
  options = arguments.options(options, OPTIONS)
  if options.ignore ~= nil and not proxy_types.is_object(options.ignore) then
    error("ignore " .. select(2, base.refuse("an object", options.ignore)), 0)
  elseif direction and options.distance == 0 then
    return {}
  end

  worlds.catch_up(world)
  local found, count = native.query(world.handle, {
    shape = shape,
    position = expect("the position", "vec3", position),
    rotation = options.rotation or quat.identity,
    direction = direction or vec3.zero,
    distance = direction and (options.distance or DEFAULT_DISTANCE) or 0,
    layers = mask_of(options.layers),
    ignored = options.ignore and options.ignore._handle or 0,
    triggers = options.triggers or false,
    all = all,
  })

  local hits = {}
  for index = 1, count do
    local hit = found[index - 1]
    hits[index] = {
      object = slots.object_at(tonumber(hit.object)),
      collider = component.proxy_of(world.colliders[tonumber(hit.collider)]),
      point = vector_of(hit.point),
      normal = vector_of(hit.normal),
      distance = hit.distance,
    }
  end
  return hits
end

--- The nearest collider along a ray.
---@param origin engine.Vec3
---@param direction engine.Vec3 Of any length.
---@param options? engine.QueryOptions
---@return engine.Hit?
function queries.raycast(origin, direction, options)
  return ask(RAY, origin, expect("the direction", "vec3", direction), options, false)[1]
end

--- Every collider along a ray, nearest first.
---@param origin engine.Vec3
---@param direction engine.Vec3
---@param options? engine.QueryOptions
---@return engine.Hit[]
function queries.raycast_all(origin, direction, options)
  return ask(RAY, origin, expect("the direction", "vec3", direction), options, true)
end

--- The first collider that a shape would meet, moving in a straight line.
---@param shape engine.QueryShape
---@param origin engine.Vec3
---@param direction engine.Vec3
---@param options? engine.QueryOptions
---@return engine.Hit?
function queries.sweep(shape, origin, direction, options)
  return ask(shape_of(shape), origin, expect("the direction", "vec3", direction), options, false)[1]
end

--- Every collider that a shape overlaps, oldest first.
---@param shape engine.QueryShape
---@param position engine.Vec3
---@param options? engine.QueryOptions
---@return engine.Hit[]
function queries.overlap(shape, position, options)
  return ask(shape_of(shape), position, nil, options, true)
end

return queries
