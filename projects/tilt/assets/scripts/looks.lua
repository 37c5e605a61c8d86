-- What a level shows that follows from the rest of it, and so is not saved. The game assigns these
-- values and the level editor previews them, which is why the two look the same.

local engine = require("engine")

local vec2, vec3 = engine.vec2, engine.vec3

local looks = {}

---@class tilt.Look
---@field component engine.Component
---@field field string
---@field value any

local HOLE_SIDES, CORNER_SIDES = 40, 6
local CORNER_RADIUS = 0.5

--- The surface is saved as a scaled cube, so its outlines lie in a square one unit across.
---@param size engine.Vec3
---@return engine.Vec2[]
local function rounded_edge(size)
  local points, radius = {}, vec2(CORNER_RADIUS / size.x, CORNER_RADIUS / size.y)
  for quarter, side in ipairs({ vec2(1, 1), vec2(-1, 1), vec2(-1, -1), vec2(1, -1) }) do
    for step = 0, CORNER_SIDES do
      local angle = (quarter - 1 + step / CORNER_SIDES) * math.pi / 2
      local outwards = vec2(math.cos(angle), math.sin(angle))
      points[#points + 1] = side * (vec2(0.5, 0.5) - radius) + outwards * radius
    end
  end
  return points
end

--- A hole is as wide as its object's scale.
---@param hole engine.Object
---@param surface engine.Object
---@return engine.Vec2[]
local function rim(hole, surface)
  local points = {}
  for side = 1, HOLE_SIDES do
    local angle = 2 * math.pi * side / HOLE_SIDES
    local point = hole.transform:point_to_world(vec3(math.cos(angle), 0, math.sin(angle)) / 2)
    point = surface.transform:point_from_world(point)
    points[side] = vec2(point.x, point.y)
  end
  return points
end

--- The board's mesh, with its holes cut, and the number over each gate.
---@param board engine.Object
---@return tilt.Look[]
function looks.of_board(board)
  local surface, holes, all = board:find("Surface"), {}, {}
  for _, hole in ipairs(board.scene:tagged("hole")) do
    holes[#holes + 1] = hole.active and rim(hole, surface) or nil
  end
  local mesh =
    engine.extrude({ outlines = { rounded_edge(surface.transform.scale) }, holes = holes })
  all[1] = { component = surface:get("MeshRenderer"), field = "mesh", value = mesh }

  for _, gate in ipairs(board:components_in_children("Gate")) do
    local label = gate.object:get_in_children("Text3D")
    all[#all + 1] = label and { component = label, field = "text", value = tostring(gate.points) }
  end
  return all
end

---@class tilt.Standing
---@field number integer Of the level.
---@field points integer Scored in it.
---@field balls integer Still to drop.
---@field score integer In all levels.
---@field best integer

--- The HUD's texts, and its bar.
---@param level Level
---@param standing tilt.Standing
---@return tilt.Look[]
function looks.of_hud(level, standing)
  local hud, all = level.object.scene:find("HUD"), {}
  for name, text in pairs({
    Number = "LEVEL " .. standing.number,
    Name = level.title,
    Balls = ("● "):rep(standing.balls),
    Points = ("%d / %d"):format(standing.points, level.goal),
    Score = ("Score %d\nBest %d"):format(standing.score, standing.best),
  }) do
    all[#all + 1] = { component = hud:find(name):get("UIText"), field = "text", value = text }
  end

  local bar, share = hud:find("Fill"), math.min(standing.points / level.goal, 1)
  local rect = bar:get("RectTransform")
  all[#all + 1] = { component = rect, field = "anchor_max", value = vec2(math.max(share, 0.05), 1) }
  return all
end

return looks
