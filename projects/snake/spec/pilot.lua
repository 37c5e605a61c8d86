-- Plays with the keyboard alone, in the chase view: it heads for the target and feels ahead for
-- what it would hit.

local engine = require("engine")
local quat, vec3 = engine.quat, engine.vec3

local STEP = 0.7
local STEPS = 6

--- How many steps of a turn the snake could take safely.
local function room(arena, turn, dashing)
  local snake, head = arena.snake, arena.player.transform
  local at, forward = head.position, head.forward
  local radius = snake.turn_radius * (dashing and snake.dash or 1)
  local bend = quat.axis_angle(vec3.up, -turn * STEP / radius / 2)
  for step = 1, STEPS do
    forward = bend * forward
    at = at + forward * STEP
    forward = bend * forward
    if snake.body:segment_near(at, 0.9, 6) then
      return step - 1
    end
    for _, hit in ipairs(engine.physics.overlap({ radius = 1.4 }, at)) do
      if hit.object:get("Boulder") or #engine.physics.overlap({ radius = 0.6 }, at) > 0 then
        return step - 1
      end
    end
  end
  return STEPS
end

--- The way to turn, from -1 to 1, and whether to dash.
local function decide(arena)
  local head = arena.player.transform
  local target = head:point_from_world(arena:target() or vec3.zero)
  local angle = math.atan2(target.x, -target.z)
  local wanted = math.abs(angle) < 0.08 and 0 or angle > 0 and 1 or -1

  -- A target inside the turning circle can only be circled, so run on first.
  local radius = arena.snake.turn_radius
  if target:distance(vec3(wanted * radius, target.y, 0)) < radius - 0.8 then
    wanted = 0
  end

  local best, most = wanted, room(arena, wanted)
  if most == STEPS then
    return wanted, math.abs(angle) < 0.3 and target:length() > 2 and room(arena, 0) == STEPS
  end
  for _, turn in ipairs({ 0, 1, -1 }) do
    local steps = room(arena, turn)
    if steps > most then
      best, most = turn, steps
    end
  end
  return best, false
end

--- Gives a function that plays one frame of `game`.
return function(game)
  local held = {}
  local function set(key, down)
    if down ~= (held[key] or false) then
      held[key] = down
      game[down and "hold" or "release"](game, key)
    end
  end

  return function()
    local arena, turn, dashing = game:find("Arena"):get("Arena"), 0, false
    if arena.snake and arena.snake.moving then
      turn, dashing = decide(arena)
    end
    set("a", turn < 0)
    set("d", turn > 0)
    set("left_shift", dashing)
    game:step()
  end
end
