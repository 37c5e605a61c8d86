-- The axis widget in the scene view's corner. Clicking an axis looks from that side.

local editor = require("editor")
local vec3 = require("engine").vec3

local compass = {}

local REACH, MARGIN, KNOB = 28, 48, 8
local AXES = { x = vec3(1, 0, 0), y = vec3(0, 1, 0), z = vec3(0, 0, 1) }

--- Its disc is dark in every theme.
local COLORS = { x = 0xF4707AFF, y = 0x92D05FFF, z = 0x62A5FFFF }

---@class editor.CompassKnob
---@field name string
---@field sign integer
---@field x number
---@field y number
---@field depth number

--- Furthest first.
---@param view engine.View
---@return editor.CompassKnob[]
local function knobs(view)
  local right, up, forward = view:axes()
  local list = {}
  for name, axis in pairs(AXES) do
    for sign = -1, 1, 2 do
      list[#list + 1] = {
        name = name,
        sign = sign,
        x = view.width - MARGIN + sign * REACH * axis:dot(right),
        y = MARGIN - sign * REACH * axis:dot(up),
        depth = sign * axis:dot(forward),
      }
    end
  end
  table.sort(list, function(a, b)
    return a.depth > b.depth or (a.depth == b.depth and a.name .. a.sign < b.name .. b.sign)
  end)
  return list
end

--- Which way the knob at a place has the camera look. One that faces the eye turns it round.
---@param view engine.View
---@param at { x: number, y: number }
---@return engine.Vec3?
function compass.direction_at(view, at)
  local direction
  for _, knob in ipairs(knobs(view)) do
    if (knob.x - at.x) ^ 2 + (knob.y - at.y) ^ 2 <= (KNOB + 1) ^ 2 then
      direction = AXES[knob.name] * (knob.depth < -0.999 and knob.sign or -knob.sign)
    end
  end
  return direction
end

---@param painter editor.ui.Painter
---@param view engine.View
function compass.paint(painter, view)
  painter:circle(view.width - MARGIN, MARGIN, REACH + KNOB + 4, 0x14161A90)
  for _, knob in ipairs(knobs(view)) do
    local color = COLORS[knob.name]
    if knob.sign > 0 then
      painter:line(view.width - MARGIN, MARGIN, knob.x, knob.y, color, 2)
      painter:circle(knob.x, knob.y, KNOB, color)
      local area = editor.ui.rect(knob.x - KNOB, knob.y - KNOB, 2 * KNOB, 2 * KNOB)
      local look = { color = 0x14161AFF, align = "center", font = "bold", size = 11 }
      painter:text(knob.name:upper(), area, look)
    else
      painter:circle(knob.x, knob.y, KNOB - 2, color, 1.5)
    end
  end
end

return compass
