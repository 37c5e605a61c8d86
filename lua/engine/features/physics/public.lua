-- `engine.physics`. docs/physics.md is its manual.

local Game = require("engine.runtime.game")
local expect = require("engine.core.expect")
local field = require("engine.core.schema.field")
local members = require("engine.core.members")
local queries = require("engine.features.physics.queries")
local worlds = require("engine.features.physics.world")

---@class engine.Physics
---@field gravity engine.Vec3

local VECTOR = field.vec3()

---@return engine.PhysicsWorld
local function running()
  return worlds.of(Game.running("engine.physics"))
end

local functions = {
  raycast = queries.raycast,
  raycast_all = queries.raycast_all,
  sweep = queries.sweep,
  overlap = queries.overlap,
}

--- Says whether two layers collide, until the game ends.
---@param first string
---@param second string
---@param collide boolean
function functions.set_layers_collide(first, second, collide)
  worlds.set_layers_collide(running(), first, second, expect("collide", "boolean", collide))
end

local getters, setters = {}, {}

---@return engine.Vec3
function getters.gravity()
  return running().gravity
end

---@param value engine.Vec3
function setters.gravity(_, value)
  local checked, problem = VECTOR:check(value)
  worlds.set_gravity(running(), checked or error("engine.physics.gravity " .. problem, 0))
end

return setmetatable({}, members.metatable("engine.physics", functions, getters, setters))
