-- Many objects, each moved by its own behaviour.

local common = require("common")
local engine = require("engine")
local quat, vec3 = engine.quat, engine.vec3

local UP = vec3(0, 1, 0)

---@class Mover: engine.Behaviour
---@field home engine.Vec3
---@field angle number
local Mover =
  engine.behaviour("Mover", { home = engine.field.vec3(), angle = engine.field.number() })

---@param dt number
function Mover:update(dt)
  local angle, transform = self.angle + dt, self.object.transform
  self.angle = angle
  transform.rotation = quat.axis_angle(UP, angle)
  transform.position = self.home + vec3(math.sin(angle), 0, math.cos(angle))
end

---@type engine.Object
local last

---@type bench.Workload
return {
  defaults = { n = 10000, frames = 300 },
  draws = false,
  build = function(scene, params)
    for i = 0, params.n - 1 do
      last = scene:create("Mover")
      last:add("Mover", { home = common.grid(i, params.n, 0), angle = 0.001 * i })
    end
  end,
  checks = function()
    return { last_position = { last.transform.world_position:unpack() } }
  end,
}
