-- Tools' handles: where they lie in the view, which one the pointer is on, and how they look.

local engine = require("engine")
local shapes = require("editor.plugins.scene_view.shapes")

local handles = {}

local GRAB_UNITS = 8
local TIP_UNITS, POINT_UNITS = 5, 5
local ACTIVE, OUTLINE = 0xFFD84DFF, 0x00000070

--- Those in sight, each with its `flat` points.
---@param all editor.Handle[]
---@param view engine.View
---@return editor.Handle[]
function handles.in_sight(all, view)
  local shown = {}
  for _, handle in ipairs(all) do
    handle.flat = handle.flat
      or shapes.project(view, handle.line or handle.face or { handle.point })
    shown[#shown + 1] = handle.flat and handle
  end
  return shown
end

---@param shown editor.Handle[]
---@param at { x: number, y: number }
---@return editor.Handle?
function handles.at(shown, at)
  local nearest, least = nil, GRAB_UNITS
  for _, handle in ipairs(shown) do
    local flat, distance = assert(handle.flat), math.huge
    if #flat == 2 then
      distance = math.sqrt((flat[1] - at.x) ^ 2 + (flat[2] - at.y) ^ 2)
    elseif handle.line then
      distance = shapes.distance_to_line(flat, at.x, at.y)
    elseif shapes.contains(flat, at.x, at.y) then
      distance = GRAB_UNITS / 4
    end
    if distance < least then
      nearest, least = handle, distance
    end
  end
  return nearest
end

---@param painter editor.ui.Painter
---@param flat number[]
---@param color any
---@param thickness number
local function paint_line(painter, flat, color, thickness)
  for index = 1, #flat - 3, 2 do
    painter:line(flat[index], flat[index + 1], flat[index + 2], flat[index + 3], color, thickness)
  end
end

---@param painter editor.ui.Painter
---@param flat number[] An arm.
---@param tip "arrow"|"box"
---@param color any
local function paint_tip(painter, flat, tip, color)
  local x, y = flat[3], flat[4]
  local along = engine.vec2(x - flat[1], y - flat[2]):normalized() * TIP_UNITS
  local u, v = along:unpack()
  local points = tip == "arrow"
      and { x + u, y + v, x - 2 * u - v, y - 2 * v + u, x - 2 * u + v, y - 2 * v - u }
    or { x + u + v, y + v - u, x + u - v, y + v + u, x - u - v, y - v + u, x - u + v, y - v - u }
  painter:polygon(points, color)
  paint_line(painter, { points[#points - 1], points[#points], unpack(points) }, color, 1.5)
end

---@param painter editor.ui.Painter
---@param handle editor.Handle
---@param hovered boolean
function handles.paint(painter, handle, hovered)
  local flat, own = assert(handle.flat), handle.color or "accent"
  local color = hovered and ACTIVE or own
  if #flat == 2 then
    painter:circle(flat[1], flat[2], POINT_UNITS + 1.5, OUTLINE)
    painter:circle(flat[1], flat[2], POINT_UNITS, color, handle.hollow and 1.5 or nil)
  elseif handle.line then
    paint_line(painter, flat, OUTLINE, 4.5)
    paint_line(painter, flat, color, 2.5)
  elseif handle.hollow then
    paint_line(painter, { flat[#flat - 1], flat[#flat], unpack(flat) }, own, 1.5)
  else
    painter:polygon(flat, color)
    paint_line(painter, { flat[#flat - 1], flat[#flat], unpack(flat) }, OUTLINE, 1)
  end
  if handle.tip and #flat >= 4 then
    paint_tip(painter, { unpack(flat, #flat - 3) }, handle.tip, color)
  end
end

return handles
