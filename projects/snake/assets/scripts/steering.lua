-- Turns the player's input into the snake's turning. From behind, left and right are the snake's
-- own. From overhead, it heads the way that is pressed.

local engine = require("engine")
local profile = require("scripts.profile")

---@class Steering: engine.Behaviour
---@field snake Snake
local Steering = engine.behaviour("Steering", {}, { order = -20 })

--- How hard it turns for each radian that it is off course.
local EAGERNESS = 4

function Steering:start()
  self.snake = self.object:get("Snake")
end

function Steering:fixed_update()
  local push = engine.input.vector("move_x", "move_y")
  self.snake.dashing = engine.input.held("dash")

  if not profile.get().overhead then
    self.snake.turn = engine.input.axis("move_x")
  elseif push:length() == 0 then
    self.snake.turn = 0
  else
    local wanted = self.object.transform:direction_from_world(engine.vec3(push.x, 0, -push.y))
    self.snake.turn = math.max(-1, math.min(EAGERNESS * math.atan2(wanted.x, -wanted.z), 1))
  end
end

return Steering
