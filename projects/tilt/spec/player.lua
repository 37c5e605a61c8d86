-- Plays with the one key, much as a person does: it watches one ball at a time, aims it at a gate
-- ahead, and decides ten times a second. It only looks at the game, and never changes it.

local player = {}

local FRAMES_A_DECISION = 6

--- How far ahead it judges a ball's drift and the board's lean.
local DRIFT_SECONDS, LEAN_METRES = 0.7, 2.2

--- A gate a metre to the side is worth as much as one that is this many metres further on.
local ASIDE = 1.2

local function best_gate(board, place)
  local best, least = nil, math.huge
  for _, gate in ipairs(board:components_in_children("Gate")) do
    local way = gate.object.transform.position - place
    local aside = math.max(math.abs(way.x) - gate.object:get("BoxCollider").size.x / 2, 0)
    local cost = way.z + ASIDE * aside - gate.points / 25
    if way.z > 0 and aside < way.z and cost < least then
      best, least = gate.object, cost
    end
  end
  return best
end

--- Whether to hold the key, for the foremost ball that can still score.
local function leans_right(scene)
  local board, foremost, miss = scene:find("Board"), -math.huge, 0
  for _, object in ipairs(scene:children()) do
    local ball = object:get("Ball")
    local place = ball and board.transform:point_from_world(object.transform.position)
    local gate = ball and not ball.lost and place.z > foremost and best_gate(board, place)
    if gate then
      local drift = object:get("RigidBody").velocity.x * DRIFT_SECONDS
      foremost, miss = place.z, gate.transform.position.x - place.x - drift
    end
  end
  return miss > board:get("Board").angle * LEAN_METRES
end

--- Steps until the scene changes. `wants_key(scene)` is by default the player's own judgement.
function player.play_level(game, wants_key)
  local path, held = game.scene.path, false
  while game.scene.path == path do
    if (wants_key or leans_right)(game.scene) ~= held then
      held = not held
      game[held and "hold" or "release"](game, "tilt")
    end
    game:step(FRAMES_A_DECISION)
  end
  if held then
    game:release("tilt")
  end
end

return player
