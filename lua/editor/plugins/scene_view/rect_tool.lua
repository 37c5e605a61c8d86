-- The rect tool: moves and resizes a rectangle of the game's UI, and moves its anchors.

local engine = require("engine")
local shapes = require("editor.plugins.scene_view.shapes")

local vec2, vec4 = engine.vec2, engine.vec4

local GRIP, ANCHOR_GRIP = 4, 9
local ANCHOR_STEPS = 20
local HUNDREDTHS = 100

--- Which edges each grip moves, across and down: -1 the first, 1 the last.
local GRIPS =
  { { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, 1 }, { 0, -1 }, { 1, 0 }, { 0, 1 }, { -1, 0 } }

--- A RectTransform's values as arrays, whose first numbers are across and second ones down.
---@alias editor.RectValues table<string, number[]>

local KEYS = { "anchor_min", "anchor_max", "pivot", "position", "size", "margins" }

--- A movement in the view, in the space that a matrix takes there.
---@param matrix number[]
---@param x number
---@param y number
---@return number x
---@return number y
local function within(matrix, x, y)
  local xx, xy, yx, yy = unpack(matrix)
  local area = xx * yy - xy * yx
  if area == 0 then
    return 0, 0
  end
  return (yy * x - yx * y) / area, (xx * y - xy * x) / area
end

--- Makes a drag that changes a copy of the values that the rectangle has now.
---@param frame editor.GizmoFrame
---@param matrix number[] Of the space that the movement is measured in.
---@param change fun(values: editor.RectValues, axis: integer, delta: number, event: engine.Event)
---@return fun(from: engine.Event, to: engine.Event, start: editor.GizmoStart)
local function dragging(frame, matrix, change)
  local rect, before = assert(frame.object:get("RectTransform")), {}
  for _, key in ipairs(KEYS) do
    before[key] = rect[key]
  end
  return function(from, to)
    local values = {}
    for key, value in pairs(before) do
      values[key] = { value:unpack() }
    end
    for axis, delta in ipairs({ within(matrix, to.x - from.x, to.y - from.y) }) do
      change(values, axis, delta, to)
    end
    for _, key in ipairs(KEYS) do
      rect[key] = (key == "margins" and vec4 or vec2)(unpack(values[key]))
    end
  end
end

---@param value number
---@return number
local function round(value)
  return math.floor(value + 0.5)
end

--- Resizing moves the pivot along the parent's axes. This moves it along the rectangle's own
--- instead, so that the opposite edge stays put however the rectangle is turned and scaled.
---@param laid editor.LaidOut
---@param position number[]
---@param axis integer
---@param distance number
local function turn_pivot_shift(laid, position, axis, distance)
  local own = { within(laid.parent_matrix, laid.matrix[2 * axis - 1], laid.matrix[2 * axis]) }
  own[axis] = own[axis] - 1
  for index, part in ipairs(own) do
    position[index] = position[index] + round(distance * part * HUNDREDTHS) / HUNDREDTHS
  end
end

---@param laid editor.LaidOut
---@param sides? integer[] Nil moves all of it.
---@return fun(values: editor.RectValues, axis: integer, delta: number)
local function move_edges(laid, sides)
  return function(values, axis, delta)
    local length, side = round(laid.box[axis + 2] / laid.scale), sides and sides[axis]
    delta = round(delta / laid.scale)
    if not side then
      values.position[axis] = values.position[axis] + delta
    elseif side ~= 0 then
      local growth = math.max(side * delta, 1 - length)
      local shift = values.pivot[axis] - (side < 0 and 1 or 0)
      turn_pivot_shift(laid, values.position, axis, growth * shift)
      if values.anchor_min[axis] ~= values.anchor_max[axis] then
        local margin = side < 0 and axis or axis + 2
        values.margins[margin] = values.margins[margin] - growth
      else
        values.size[axis], values.position[axis] =
          length + growth, values.position[axis] + growth * shift
      end
    end
  end
end

--- The rectangle stays where it is. Anchors that are together move together, unless Shift is held.
---@param laid editor.LaidOut
---@param key "anchor_min"|"anchor_max"
---@return fun(values: editor.RectValues, axis: integer, delta: number, event: engine.Event)
local function move_anchor(laid, key)
  return function(values, axis, delta, event)
    local low, high, room = values.anchor_min[axis], values.anchor_max[axis], laid.parent[axis + 2]
    local moved = round((values[key][axis] + delta / math.max(room, 1)) * ANCHOR_STEPS)
    moved = math.max(0, math.min(moved / ANCHOR_STEPS, 1))
    if moved == values[key][axis] then
      return
    elseif low == high and not event.shift then
      low, high = moved, moved
    elseif key == "anchor_min" then
      low = math.min(moved, high)
    else
      high = math.max(moved, low)
    end
    values.anchor_min[axis], values.anchor_max[axis] = low, high

    local start, length = laid.box[axis] - laid.parent[axis], laid.box[axis + 2]
    local before = round((start - room * low) / laid.scale)
    local after = round((room * high - start - length) / laid.scale)
    values.size[axis] = round(length / laid.scale)
    values.position[axis] = low == high and before + values.size[axis] * values.pivot[axis] or 0
    values.margins[axis] = low == high and 0 or before
    values.margins[axis + 2] = low == high and 0 or after
  end
end

---@param left number
---@param top number
---@param right number
---@param bottom number
---@return number[]
local function corners(left, top, right, bottom)
  return { left, top, right, top, right, bottom, left, bottom }
end

---@param frame editor.GizmoFrame
---@param laid editor.LaidOut
---@return editor.GizmoHandle[]
local function handles_of(frame, laid)
  local handles, rect = {}, assert(frame.object:get("RectTransform"))
  local x, y, width, height = unpack(laid.box)
  for index, sides in ipairs(GRIPS) do
    local at_x, at_y = x + width * (sides[1] + 1) / 2, y + height * (sides[2] + 1) / 2
    at_x, at_y = shapes.transform(laid.matrix, at_x, at_y)
    handles[index] = {
      name = "grip " .. index,
      color = "accent",
      flat = corners(at_x - GRIP, at_y - GRIP, at_x + GRIP, at_y + GRIP),
      drag = dragging(frame, laid.matrix, move_edges(laid, sides)),
    }
  end

  -- Each is an arrowhead that points at its anchor, from inside if outside is off the screen.
  for _, key in ipairs({ "anchor_min", "anchor_max" }) do
    local at_x = laid.parent[1] + laid.parent[3] * rect[key].x
    local at_y = laid.parent[2] + laid.parent[4] * rect[key].y
    at_x, at_y = shapes.transform(laid.parent_matrix, at_x, at_y)
    local u = (key == "anchor_min" and rect[key].x > 0 or rect[key].x == 1) and -1 or 1
    local v = (key == "anchor_min" and rect[key].y > 0 or rect[key].y == 1) and -1 or 1
    u, v = u * ANCHOR_GRIP, v * ANCHOR_GRIP
    handles[#handles + 1] = {
      name = key,
      color = "warning",
      flat = {
        at_x,
        at_y,
        at_x + 2 * u,
        at_y + v,
        at_x + 1.3 * u,
        at_y + 1.3 * v,
        at_x + u,
        at_y + 2 * v,
      },
      drag = dragging(frame, laid.parent_matrix, move_anchor(laid, key)),
    }
  end

  handles[#handles + 1] = {
    name = "body",
    color = "accent",
    hollow = true,
    flat = shapes.outline(laid),
    drag = dragging(frame, laid.parent_matrix, move_edges(laid)),
  }
  return handles
end

---@param frame editor.GizmoFrame
---@return editor.GizmoHandle[]
return function(frame)
  for _, laid in ipairs(frame.widget:rects()) do
    if laid.object == frame.object then
      return handles_of(frame, laid)
    end
  end
  return {}
end
