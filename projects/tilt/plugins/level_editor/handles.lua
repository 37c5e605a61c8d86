-- What can be dragged on a piece. A handle remembers how the piece stood when it was made, and goes
-- from there in whole steps.

local engine = require("engine")
local pieces = require("pieces")

local vec2 = engine.vec2

local handles = {}

---@class tilt.Handle
---@field verb "Move"|"Resize"|"Turn"
---@field place engine.Vec2 On the board.
---@field drag fun(from: engine.Vec2, to: engine.Vec2, event: engine.Event)

--- How far beyond the near edge the turning handle stands.
local TURN_REACH = 1

--- A thin piece's handles stand this far from its middle, which leaves room to take hold of it.
local LEAST_REACH = 0.55

---@param amount number
---@param step number
---@return number
local function snapped(amount, step)
  return math.floor(amount / step + 0.5) * step
end

---@param piece engine.Object
---@return tilt.Handle
function handles.body(piece)
  local place = pieces.place(piece)
  return {
    verb = "Move",
    place = place,
    drag = function(from, to, event)
      local moved, step = to - from, pieces.step(event)
      pieces.move(piece, place + vec2(snapped(moved.x, step), snapped(moved.y, step)))
    end,
  }
end

--- The opposite edge stays where it is, except that a round piece keeps its middle.
---@param piece engine.Object
---@param side engine.Vec2 One of the piece's own axes, or its opposite.
---@return tilt.Handle
local function edge(piece, side)
  local place, size, axis = pieces.place(piece), pieces.size(piece), side * side
  local outwards = pieces.to_board(piece, side) - place
  return {
    verb = "Resize",
    place = pieces.to_board(piece, side * math.max(size:dot(axis) / 2, LEAST_REACH)),
    drag = function(from, to, event)
      local pulled = snapped((to - from):dot(outwards), (pieces.step(event)))
      if pieces.is_round(piece) then
        pieces.resize(piece, size + vec2(2 * pulled, 0))
      else
        pieces.resize(piece, size + axis * pulled)
        pieces.move(piece, place + outwards * (pieces.size(piece) - size):dot(axis) / 2)
      end
    end,
  }
end

---@param piece engine.Object
---@return tilt.Handle
local function turner(piece)
  local place, angle = pieces.place(piece), pieces.angle(piece)
  return {
    verb = "Turn",
    place = pieces.to_board(piece, vec2(0, pieces.size(piece).y / 2 + TURN_REACH)),
    drag = function(from, to, event)
      local first, last = from - place, to - place
      local swept = math.atan2(first.y, first.x) - math.atan2(last.y, last.x)
      pieces.turn(piece, angle + snapped(swept, select(2, pieces.step(event))))
    end,
  }
end

--- Those that show while it is selected.
---@param piece engine.Object
---@return tilt.Handle[]
function handles.of(piece)
  local all = { edge(piece, vec2(1, 0)), edge(piece, vec2(-1, 0)) }
  if pieces.has_depth(piece) or pieces.is_round(piece) then
    all[3], all[4] = edge(piece, vec2(0, 1)), edge(piece, vec2(0, -1))
  end
  all[#all + 1] = not pieces.is_round(piece) and turner(piece) or nil
  return all
end

return handles
