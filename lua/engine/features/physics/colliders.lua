-- BoxCollider, SphereCollider, CapsuleCollider, ConvexCollider and MeshCollider.

local assets = require("engine.assets")
local define = require("engine.features.physics.define")
local field = require("engine.assets.field")
local labels = require("engine.scene.labels")
local log = require("engine.core.log")
local native = require("engine.native.physics")
local records = require("engine.scene.records")
local types = require("engine.scene.component_types")
local vec3 = require("engine.core.math.vec3")
local worlds = require("engine.features.physics.world")

---@class engine.ColliderRecord: engine.ComponentRecord
---@field collider? integer
---@field borrowed? engine.Asset The mesh that it has from a MeshRenderer.

local colliders = {}

local SMALLEST, LARGEST = 0.001, 1e5

---@param default number
---@param tooltip? string
---@return engine.Field
function colliders.length_field(default, tooltip)
  return field.number(default, { min = SMALLEST, max = LARGEST, unit = "m", tooltip = tooltip })
end

--- The box, sphere or capsule that a collider's fields, or a query's, describe.
---@param values { size?: engine.Vec3, radius?: number, height?: number }
---@return engine.NativeShape
function colliders.primitive(values)
  if values.size then
    return { kind = "box", size = values.size }
  end
  local width = 2 * values.radius
  return {
    kind = values.height and "capsule" or "sphere",
    size = vec3(width, values.height or width, width),
  }
end

---@param record engine.ColliderRecord
---@param world engine.PhysicsWorld
---@param shape? engine.NativeShape By default, the primitive of its fields.
function colliders.put(record, world, shape)
  local object, values = record.object, record.values
  local layer = labels.layer_number(labels.layer_of(object))
  shape = shape or colliders.primitive(values)
  record.collider =
    native.put_collider(record.collider, world.handle, object._handle, values, shape, layer)
  world.colliders[record.collider] = record
end

---@param record engine.ColliderRecord
---@param world engine.PhysicsWorld
function colliders.drop(record, world)
  if record.collider then
    native.destroy_collider(record.collider)
    world.colliders[record.collider], record.collider = nil, nil
  end
end

--- Keeps a mesh loaded for a collider whose own field does not.
---@param record engine.ColliderRecord
---@param mesh? engine.Asset
local function borrow(record, mesh)
  if mesh then
    assets.retain(mesh)
  end
  if record.borrowed then
    assets.release(record.borrowed)
  end
  record.borrowed = mesh
end

---@param record engine.ColliderRecord
---@param world engine.PhysicsWorld
---@param mesh? engine.Asset
local function put_mesh(record, world, mesh)
  local kind = record.type.name == "MeshCollider" and "mesh" or "hull"
  colliders.put(record, world, { kind = kind, size = vec3.one, mesh = mesh and mesh.handle })
end

--- The renderer may come after the collider, in a file or a script, so this waits to look for it.
---@param record engine.ColliderRecord
---@param world engine.PhysicsWorld
local function put_drawn_mesh(record, world)
  if not (record.active and record.object.alive) or record.values.mesh then
    return
  end
  local renderer = records.first(record.object, types.get("MeshRenderer"))
  borrow(record, renderer and renderer.values.mesh)
  put_mesh(record, world, record.borrowed)
  if not record.borrowed then
    local message = "%s: the %s on '%s' has no mesh, and no MeshRenderer to take one from"
    log.warning(message:format(record.scene.path or "lluna", record.type.name, record.object.name))
  end
end

---@param record engine.ColliderRecord
---@param world engine.PhysicsWorld
local function put_meshed(record, world)
  if record.values.mesh then
    borrow(record, nil)
    put_mesh(record, world, record.values.mesh)
  else
    worlds.later(world, put_drawn_mesh, record)
  end
end

---@param record engine.ColliderRecord
---@param world engine.PhysicsWorld
local function drop_meshed(record, world)
  colliders.drop(record, world)
  borrow(record, nil)
end

--- The `prepare` of a collider with a mesh. A trigger or a dynamic body uses only the hull.
---@param name string
---@return fun(values: table<string, any>, siblings?: table<string, table>): engine.Job?
local function preparer(name)
  return function(values, siblings)
    local renderer, body = (siblings or {}).MeshRenderer, (siblings or {}).RigidBody
    local mesh = values.mesh or renderer and renderer.mesh
    local solid = name == "ConvexCollider" or values.trigger or body and body.motion == "dynamic"
    return mesh and mesh.handle and native.prepare_collider(mesh.handle, solid and "hull" or "mesh")
  end
end

---@param name string
---@param icon string
---@param fields table<string, engine.Field> Those of its shape.
local function define_collider(name, icon, fields)
  fields.center = field.vec3(vec3.zero, { unit = "m" })
  fields.trigger =
    field.boolean(false, { tooltip = "Things pass through it, and scripts are told" })
  fields.friction = field.number(0.5, { min = 0, max = 10, step = 0.05 })
  fields.bounce = field.number(0, {
    min = 0,
    max = 1,
    tooltip = "The share of its speed that an impact gives back",
  })
  local description = { name = name, icon = icon, fields = fields, passive = true }
  if fields.mesh then
    description.prepare = preparer(name)
    define(description, put_meshed, drop_meshed)
  else
    define(description, colliders.put, colliders.drop)
  end
end

local mesh = field.asset("mesh", { tooltip = "With none, that of the object's MeshRenderer" })

define_collider("BoxCollider", "crop_square", { size = field.vec3(vec3.one, { unit = "m" }) })
define_collider("SphereCollider", "panorama_fish_eye", { radius = colliders.length_field(0.5) })
define_collider("CapsuleCollider", "crop_portrait", {
  radius = colliders.length_field(0.5),
  height = colliders.length_field(2, "Along Y, with both ends"),
})
define_collider("ConvexCollider", "change_history", { mesh = mesh })
define_collider("MeshCollider", "terrain", { mesh = mesh })

return colliders
