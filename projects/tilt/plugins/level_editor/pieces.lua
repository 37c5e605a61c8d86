-- The blocks, holes and gates of a level, as flat shapes on its board: X is to the right and Y is
-- towards the player. Everything that the level editor changes, it changes through here.

local engine = require("engine")

local quat, vec2, vec3 = engine.quat, engine.vec2, engine.vec3

local pieces = {}

local SMALLEST = 0.2
local STEP, TURN = 0.1, math.rad(5)

--- How far one key press or one notch of a drag goes. Shift makes it a tenth.
---@param event engine.Event
---@return number metres
---@return number radians
function pieces.step(event)
  local share = event.shift and 0.1 or 1
  return STEP * share, TURN * share
end

---@param object engine.Object
---@return boolean
function pieces.is(object)
  return object:has_tag("block") or object:has_tag("hole") or object:has_tag("gate")
end

--- In the hierarchy's order.
---@param board engine.Object
---@return engine.Object[]
function pieces.of(board)
  local all = {}
  for _, child in ipairs(board:children()) do
    all[#all + 1] = pieces.is(child) and child or nil
  end
  return all
end

---@param piece engine.Object
---@return boolean
function pieces.is_round(piece)
  return piece:has_tag("round")
end

--- Gates and round pieces have only a width.
---@param piece engine.Object
---@return boolean
function pieces.has_depth(piece)
  return not (piece:has_tag("gate") or pieces.is_round(piece))
end

--- To a millimetre, so that steps leave tidy numbers in the file.
---@param number number
---@return number
local function tidy(number)
  return math.floor(number * 1000 + 0.5) / 1000
end

---@param piece engine.Object
---@return engine.Vec2
function pieces.place(piece)
  return vec2(piece.transform.position.x, piece.transform.position.z)
end

--- Keeps its middle on the board, where it can be found again.
---@param piece engine.Object
---@param place engine.Vec2
function pieces.move(piece, place)
  local half = piece.parent:find("Surface").transform.scale / 2
  local x = math.max(-half.x, math.min(place.x, half.x))
  local z = math.max(-half.y, math.min(place.y, half.y))
  piece.transform.position = vec3(tidy(x), piece.transform.position.y, tidy(z))
end

--- Stands it in the middle of the board. A block's origin is half way up it.
---@param piece engine.Object
function pieces.seat(piece)
  piece.transform.position = vec3(0, piece:has_tag("block") and piece.transform.scale.y / 2 or 0, 0)
end

--- Along its own axes.
---@param piece engine.Object
---@return engine.Vec2
function pieces.size(piece)
  local size = piece:has_tag("gate") and piece:get("BoxCollider").size or piece.transform.scale
  return vec2(size.x, size.z)
end

--- A gate's posts move apart and keep their shape.
---@param gate engine.Object
---@param width number
local function widen(gate, width)
  local trigger = gate:get("BoxCollider")
  trigger.size = vec3(width, trigger.size.y, trigger.size.z)
  for name, side in pairs({ Left = -1, Right = 1 }) do
    local post = gate:find(name).transform
    post.position = vec3(side * width / 2, post.position.y, 0)
  end
  for _, name in ipairs({ "Bar", "Line" }) do
    local across = gate:find(name).transform
    across.scale = vec3(width, across.scale.y, across.scale.z)
  end
end

---@param piece engine.Object
---@param size engine.Vec2
function pieces.resize(piece, size)
  local width, depth = tidy(math.max(size.x, SMALLEST)), tidy(math.max(size.y, SMALLEST))
  if piece:has_tag("gate") then
    widen(piece, width)
  else
    local height = piece.transform.scale.y
    piece.transform.scale = vec3(width, height, pieces.is_round(piece) and width or depth)
  end
end

--- Radians, counter-clockwise from above.
---@param piece engine.Object
---@return number
function pieces.angle(piece)
  local right = piece.transform.rotation * vec3.right
  return math.atan2(-right.z, right.x)
end

---@param piece engine.Object
---@param angle number
function pieces.turn(piece, angle)
  piece.transform.rotation = quat.axis_angle(vec3.up, angle)
end

--- Where an offset along a piece's own axes is on the board.
---@param piece engine.Object
---@param offset engine.Vec2
---@return engine.Vec2
function pieces.to_board(piece, offset)
  local turned = piece.transform.rotation * vec3(offset.x, 0, offset.y)
  return pieces.place(piece) + vec2(turned.x, turned.z)
end

---@param piece engine.Object
---@param place engine.Vec2
---@return engine.Vec2 offset
function pieces.from_board(piece, place)
  local away = place - pieces.place(piece)
  local offset = piece.transform.rotation:inverse() * vec3(away.x, 0, away.y)
  return vec2(offset.x, offset.z)
end

--- Whether a place on the board is within its outline. A thin piece is taken to be thicker.
---@param piece engine.Object
---@param place engine.Vec2
---@return boolean
function pieces.covers(piece, place)
  local offset, half = pieces.from_board(piece, place), pieces.size(piece) / 2
  if pieces.is_round(piece) then
    return offset:length() <= half.x
  end
  return math.abs(offset.x) <= half.x and math.abs(offset.y) <= math.max(half.y, SMALLEST)
end

return pieces
