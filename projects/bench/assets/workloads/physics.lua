-- A pile of boxes that falls and never sleeps.

local engine = require("engine")
local vec3 = engine.vec3

local BODY = { linear_damping = 0.1, angular_damping = 0.1, can_sleep = false }

---@type engine.Object[]
local boxes = {}

---@param i integer
---@return engine.Vec3
local function start_of(i)
  local layer = math.floor(i / 100)
  local shift = 0.6 * (layer % 2)
  local x = 1.5 * (i % 10 - 4.5) + 0.2 * math.sin(1.7 * i) + shift
  local z = 1.5 * (math.floor(i / 10) % 10 - 4.5) + 0.2 * math.cos(2.3 * i) + shift
  return vec3(x, 1 + 1.5 * layer, z)
end

---@type bench.Workload
return {
  defaults = { n = 1000, warmup = 60, frames = 240, seconds = 600 },
  draws = false,
  build = function(scene, params)
    engine.physics.gravity = vec3(0, -9.8, 0)
    scene:create("Ground"):add("BoxCollider", { size = vec3(200, 2, 200), center = vec3(0, -1, 0) })
    for i = 0, params.n - 1 do
      local box = scene:create("Box")
      box.transform.position = start_of(i)
      box:add("RigidBody", BODY)
      box:add("BoxCollider")
      boxes[i + 1] = box
    end
  end,
  checks = function()
    local sum, lowest = 0, math.huge
    for _, box in ipairs(boxes) do
      local y = box.transform.position.y
      sum, lowest = sum + y, math.min(lowest, y)
    end
    return #boxes > 0 and { mean_y = sum / #boxes, lowest_y = lowest } or {}
  end,
}
