-- Shows the chosen tool's handles on the selection, and makes each drag of one an undo step.

local engine = require("engine")
local shapes = require("editor.plugins.scene_view.shapes")

local quat, vec3 = engine.quat, engine.vec3

---@class editor.GizmoDrag
---@field handle editor.GizmoHandle
---@field from engine.Event
---@field starts editor.GizmoStart[]
---@field transaction editor.Transaction
---@field moved? boolean

---@class editor.Gizmo
---@field document editor.Document
---@field settings editor.SceneViewState
---@field hovered? string A handle's name.
---@field private drag? editor.GizmoDrag
local Gizmo = {}
Gizmo.__index = Gizmo

local ARM_UNITS = 84
local GRAB_UNITS = 8
local TIP_UNITS = 5
local ACTIVE, OUTLINE = 0xFFD84DFF, 0x00000070

---@param document editor.Document
---@param settings editor.SceneViewState
---@return editor.Gizmo
function Gizmo.new(document, settings)
  return setmetatable({ document = document, settings = settings }, Gizmo)
end

--- Those in sight, each with its `flat` points.
---@private
---@param widget editor.ui.Viewport
---@return editor.GizmoHandle[]
function Gizmo:handles(widget)
  local object, tool, view = self.document.selection:primary(), self.settings.tool, widget.view
  if not object then
    return {}
  end
  local origin = object.transform.world_position
  local x, y, depth = view:project(origin)
  if not tool.on_screen and (depth < view.near or object:get("RectTransform")) then
    return {}
  end

  local is_local = tool.always_local or self.settings.local_axes
  local turn = is_local and object.transform.world_rotation or quat.identity
  local all = tool.handles({
    object = object,
    widget = widget,
    view = view,
    origin = origin,
    axes = { turn * vec3(1, 0, 0), turn * vec3(0, 1, 0), turn * vec3(0, 0, 1) },
    size = ARM_UNITS * view:pixel_size(depth),
    sight = select(2, view:ray(x, y)),
  })

  local shown = {}
  for _, handle in ipairs(all) do
    handle.flat = handle.flat or shapes.project(view, assert(handle.line or handle.face))
    shown[#shown + 1] = handle.flat and handle
  end
  return shown
end

---@private
---@param widget editor.ui.Viewport
---@param at { x: number, y: number }
---@return editor.GizmoHandle?
function Gizmo:handle_at(widget, at)
  local nearest, least = nil, GRAB_UNITS
  for _, handle in ipairs(self:handles(widget)) do
    local flat, distance = assert(handle.flat), math.huge
    if handle.line then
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

---@private
---@param handle editor.GizmoHandle
---@param event engine.Event
function Gizmo:begin(handle, event)
  local objects, starts = self.document.selection:outermost(), {}
  for index, object in ipairs(objects) do
    local transform = object.transform
    starts[index] = {
      object = object,
      transform = transform,
      position = transform.world_position,
      rotation = transform.world_rotation,
      scale = transform.scale,
    }
  end
  local what = #objects == 1 and objects[1].name or #objects .. " objects"
  local transaction = self.document:begin(self.settings.tool.name .. " " .. what)
  self.drag = { handle = handle, from = event, starts = starts, transaction = transaction }
end

---@param event engine.Event
---@param widget editor.ui.Viewport
---@return boolean consumed
---@return boolean? clicked_through
function Gizmo:handle(event, widget)
  local kind, drag = event.type, self.drag
  if drag and kind == "mouse_move" then
    drag.moved = true
    for _, start in ipairs(drag.starts) do
      -- A running game may destroy what is being dragged.
      if start.object.alive then
        drag.handle.drag(drag.from, event, start)
      end
    end
  elseif drag and kind == "mouse_up" and event.button == "left" then
    self.drag = nil
    drag.transaction:commit()
    return true, drag.handle.hollow and not drag.moved
  elseif drag and (kind == "capture_lost" or kind == "mouse_down") then
    self.drag = nil
    drag.transaction:cancel()
  elseif not drag and kind == "mouse_leave" then
    self.hovered = nil
  elseif not drag and (kind == "mouse_move" or kind == "mouse_down") then
    local handle = self:handle_at(widget, event)
    self.hovered = handle and handle.name
    if handle and kind == "mouse_down" and event.button == "left" and not event.alt then
      self:begin(handle, event)
    end
  end
  return (drag or self.drag) ~= nil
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
---@param widget editor.ui.Viewport
function Gizmo:paint(painter, widget)
  for _, handle in ipairs(self:handles(widget)) do
    local flat = assert(handle.flat)
    local color = handle.name == self.hovered and ACTIVE or handle.color
    if handle.hollow then
      paint_line(painter, { flat[7], flat[8], unpack(flat) }, handle.color, 1.5)
    elseif not handle.line then
      painter:polygon(flat, color)
      paint_line(painter, { flat[7], flat[8], unpack(flat) }, OUTLINE, 1)
    else
      paint_line(painter, flat, OUTLINE, 4.5)
      paint_line(painter, flat, color, 2.5)
    end
    if handle.tip then
      paint_tip(painter, flat, handle.tip, color)
    end
  end
end

return Gizmo
