-- Keeps an arena stocked with apples, which it grows as its children wherever there is room.

local engine = require("engine")
local field, vec3 = engine.field, engine.vec3

---@class Crop: engine.Behaviour
---@field snake engine.Object
---@field apple engine.Asset
---@field golden_apple engine.Asset
---@field count integer
---@field golden_every integer
---@field size engine.Vec2
---@field round boolean
---@field grown integer
---@field random engine.Random
local Crop = engine.behaviour("Crop", {
  snake = field.object(),
  apple = field.asset("prefab"),
  golden_apple = field.asset("prefab"),
  count = field.integer(4, { min = 1, tooltip = "How many are out at once" }),
  golden_every = field.integer(7, { min = 1 }),
  size = field.vec2({ 20, 20 }, { tooltip = "Of the ground where they grow" }),
  round = field.boolean(false),
})

local CLEARANCE = 1.4
local HEAD_CLEARANCE = 3.5

function Crop:start()
  self.grown, self.random = 0, engine.random()
end

---@param point engine.Vec3
---@return boolean
function Crop:has_room(point)
  return point:distance(self.snake.transform.world_position) > HEAD_CLEARANCE
    and not self.snake:get("Body"):segment_near(point, CLEARANCE, 1)
    and #engine.physics.overlap({ radius = CLEARANCE }, point, { triggers = true }) == 0
end

--- Tries one place a frame, so that a crowded arena never stalls the game.
function Crop:update()
  if #self.object:children() >= self.count then
    return
  end

  local x, z = self.random:number(-1, 1), self.random:number(-1, 1)
  local point = self.object.transform:point_to_world(vec3(x * self.size.x, 0, z * self.size.y) / 2)
  if (not self.round or x * x + z * z <= 1) and self:has_room(point) then
    self.grown = self.grown + 1
    local kind = self.grown % self.golden_every == 0 and self.golden_apple or self.apple
    self.object.scene:instantiate(kind, self.object).transform.world_position = point
  end
end

function Crop:draw_gizmos()
  local center, half = self.object.transform.world_position, vec3(self.size.x, 0, self.size.y) / 2
  engine.draw.box(center - half, center + half, engine.color(1, 0.3, 0.3))
end

return Crop
