-- `engine.draw`: lines in the world, for debugging a game and for gizmos in the editor.

local Game = require("engine.runtime.game")
local arguments = require("engine.features.gameplay.arguments")
local color = require("engine.core.math.color")
local expect = require("engine.core.expect")
local time = require("engine.runtime.time")
local vec3 = require("engine.core.math.vec3")

---@class engine.Game
---@field lasting_lines { [1]: engine.Vec3, [2]: engine.Vec3, [3]: engine.Color, [4]: number }[]

local lines = {}

--- Each takes a colour, by default white, and how many game seconds to stay, by default this frame.
---@class engine.Draw
local draw = {}
lines.draw = draw

local WHITE = color(1, 1, 1)
local CIRCLE_SEGMENTS = 32

--- Where lines go in place of the running game's.
---@type fun(from: engine.Vec3, to: engine.Vec3, color: engine.Color)?
lines.redirected = nil

---@param from engine.Vec3
---@param to engine.Vec3
---@param tint? engine.Color
---@param seconds? number
function draw.line(from, to, tint, seconds)
  expect("the line's start", "vec3", from)
  expect("the line's end", "vec3", to)
  tint = expect("the colour", "color", tint or WHITE)
  if lines.redirected then
    lines.redirected(from, to, tint)
    return
  end

  local game = Game.running("engine.draw, outside draw_gizmos,")
  game.lines:add(from, to, tint)
  if arguments.seconds("the duration", seconds or 0) > 0 then
    table.insert(game.lasting_lines, { from, to, tint, time.now + seconds })
  end
end

--- The edges of a box that lies along the world's axes.
---@param min engine.Vec3
---@param max engine.Vec3
---@param tint? engine.Color
---@param seconds? number
function draw.box(min, max, tint, seconds)
  local size = expect("the box's max", "vec3", max) - expect("the box's min", "vec3", min)
  local edges = { vec3(size.x, 0, 0), vec3(0, size.y, 0), vec3(0, 0, size.z) }
  for index, edge in ipairs(edges) do
    local second, third = edges[index % 3 + 1], edges[(index + 1) % 3 + 1]
    for _, from in ipairs({ min, min + second, min + third, min + second + third }) do
      draw.line(from, from + edge, tint, seconds)
    end
  end
end

--- Three circles.
---@param center engine.Vec3
---@param radius number
---@param tint? engine.Color
---@param seconds? number
function draw.sphere(center, radius, tint, seconds)
  expect("the centre", "vec3", center)
  expect("the radius", "number", radius)
  local axes = { vec3.right * radius, vec3.up * radius, vec3.forward * radius }
  for index, first in ipairs(axes) do
    local second, from = axes[index % 3 + 1], center + first
    for segment = 1, CIRCLE_SEGMENTS do
      local angle = 2 * math.pi * segment / CIRCLE_SEGMENTS
      local to = center + first * math.cos(angle) + second * math.sin(angle)
      draw.line(from, to, tint, seconds)
      from = to
    end
  end
end

---@type engine.System
lines.system = {
  name = "lines",
  start = function(game)
    game.lasting_lines = {}
  end,
  begin_frame = function(game)
    local lasting, count = game.lasting_lines, 0
    for index = 1, #lasting do
      local line = lasting[index]
      lasting[index] = nil
      if line[4] > time.now then
        count = count + 1
        lasting[count] = line
        game.lines:add(line[1], line[2], line[3])
      end
    end
  end,
}

return lines
