-- A game's physics world, made when first needed.

local field = require("engine.core.schema.field")
local in_bulk = require("engine.core.in_bulk")
local labels = require("engine.scene.labels")
local log = require("engine.core.log")
local native = require("engine.native.physics")
local project = require("engine.runtime.project")
local vec3 = require("engine.core.math.vec3")

---@class engine.Game
---@field physics? engine.PhysicsWorld

---@class engine.PhysicsWorld
---@field handle integer
---@field gravity engine.Vec3
---@field colliders table<integer, engine.ComponentRecord> The active ones, by native handle.
---@field joints table<integer, engine.ComponentRecord>
---@field contacts table<integer, table> What each side last saw of a contact, by its id.
---@field waiting any[] What `worlds.later` was given: a function, its record, and so on.

local worlds = {}

project.add_settings({
  gravity = field.vec3(vec3(0, -9.81, 0), { unit = "m/s²" }),
  physics_iterations = field.integer(
    10,
    { min = 1, max = 200, tooltip = "More steadies tall stacks and long chains, and takes longer" }
  ),
  ignored_collisions = field.map(field.array(field.string()), {}, {
    tooltip = "For a layer, those that it passes through",
  }),
})

---@param world engine.PhysicsWorld
---@param first string
---@param second string
---@param collide boolean
function worlds.set_layers_collide(world, first, second, collide)
  native.set_layers_meet(
    world.handle,
    labels.layer_number(first),
    labels.layer_number(second),
    collide
  )
end

---@param world engine.PhysicsWorld
---@param gravity engine.Vec3
function worlds.set_gravity(world, gravity)
  native.set_gravity(world.handle, gravity)
  world.gravity = gravity
end

---@param game engine.Game
---@return engine.PhysicsWorld
local function create(game)
  local handle = native.create(game.scene._handle, project.settings.physics_iterations)
  local world = { handle = handle, colliders = {}, joints = {}, contacts = {}, waiting = {} }
  worlds.set_gravity(world, project.settings.gravity)
  for layer, others in pairs(project.settings.ignored_collisions) do
    for _, other in ipairs(others) do
      local ok, problem = pcall(worlds.set_layers_collide, world, layer, other, false)
      if not ok then
        log.error(("%s: ignored_collisions: %s"):format(project.FILE, problem))
      end
    end
  end
  return world
end

---@param game engine.Game
---@return engine.PhysicsWorld
function worlds.of(game)
  game.physics = game.physics or create(game)
  return game.physics
end

--- Has something done before the next step, query or update.
---@param world engine.PhysicsWorld
---@param action fun(record: any, world: engine.PhysicsWorld)
---@param record engine.ComponentRecord
function worlds.later(world, action, record)
  local count = #world.waiting
  world.waiting[count + 1], world.waiting[count + 2] = action, record
end

---@param world engine.PhysicsWorld
local function run_waiting(world)
  local waiting = world.waiting
  world.waiting = {}
  for index = 1, #waiting, 2 do
    waiting[index](waiting[index + 1], world)
  end
end

---@param world engine.PhysicsWorld
function worlds.catch_up(world)
  if world.waiting[1] then
    in_bulk(run_waiting, world)
  end
end

return worlds
