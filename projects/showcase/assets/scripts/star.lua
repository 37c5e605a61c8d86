-- Makes its mesh from outlines, a star with a round hole, which may spin or be collided with.

local engine = require("engine")

---@class Star: engine.Behaviour
---@field points integer
---@field spin number
---@field solid boolean
local Star = engine.behaviour("Star", {
  points = engine.field.integer(5, { min = 2, max = 64 }),
  spin = engine.field.number(0.6, { tooltip = "Radians a second" }),
  solid = engine.field.boolean(false),
})

local HOLE_SEGMENTS = 24

---@param count integer
---@param even number The radius of every other point.
---@param odd number
---@return engine.Vec2[]
local function ring(count, even, odd)
  local outline = {}
  for index = 1, count do
    local angle = 2 * math.pi * index / count
    outline[index] = engine.vec2(math.sin(angle), math.cos(angle))
      * (index % 2 == 0 and even or odd)
  end
  return outline
end

function Star:start()
  local outlines = { ring(2 * self.points, 0.7, 0.36), ring(HOLE_SEGMENTS, 0.16, 0.16) }
  self.object:get("MeshRenderer").mesh = engine.extrude({ outlines = outlines, depth = 0.2 })
  if self.solid then
    self.object:add("MeshCollider")
  end
end

---@param dt number
function Star:update(dt)
  self.object.transform:rotate(engine.vec3.up, self.spin * dt)
end

return Star
