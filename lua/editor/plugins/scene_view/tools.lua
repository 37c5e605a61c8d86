-- The move, rotate and scale tools: which handles each has, and what dragging one does.

local editor = require("editor")
local engine = require("engine")
local rect_handles = require("editor.plugins.scene_view.rect_tool")
local selection_drags = require("editor.plugins.scene_view.selection_drags")
local shapes = require("editor.plugins.scene_view.shapes")

local quat, vec3 = engine.quat, engine.vec3

local NAMES = { "x", "y", "z" }
local MOVE_STEP, TURN_STEP, SCALE_STEP = "scene.move_step", "scene.turn_step", "scene.scale_step"
local SMALLEST_FACTOR = 0.01
local ARM_START, PLANE_NEAR, PLANE_FAR, CENTER_RADIUS = 0.14, 0.24, 0.44, 0.07
--- Cosines to the line of sight, past which a handle is too foreshortened to use.
local END_ON, EDGE_ON = 0.985, 0.15
local UNITS_TO_DOUBLE = 100

--- Ctrl turns snapping the other way.
---@param value number
---@param setting string Holds the step.
---@param event engine.Event
---@return number
local function snapped(value, setting, event)
  local step = editor.settings.get(setting)
  return event.ctrl ~= editor.settings.get("scene.snap") and math.floor(value / step + 0.5) * step
    or value
end

---@param frame editor.GizmoFrame
---@param index integer
---@return engine.Vec3
---@return engine.Vec3
local function other_axes(frame, index)
  return frame.axes[index % 3 + 1], frame.axes[(index + 1) % 3 + 1]
end

--- Adds a handle along each axis that can be seen.
---@param handles editor.GizmoHandle[]
---@param frame editor.GizmoFrame
---@param tip "arrow"|"box"
---@param apply fun(index: integer, from: number, to: number, event: engine.Event, start: table)
---@return editor.GizmoHandle[] handles
local function add_arms(handles, frame, tip, apply)
  for index, axis in ipairs(frame.axes) do
    handles[#handles + 1] = math.abs(axis:dot(frame.sight)) < END_ON
        and {
          name = NAMES[index],
          color = "axis_" .. NAMES[index],
          line = {
            frame.origin + axis * (frame.size * ARM_START),
            frame.origin + axis * frame.size,
          },
          tip = tip,
          drag = function(from, to, start)
            local first = shapes.along_line(frame.view, from, frame.origin, axis)
            local last = shapes.along_line(frame.view, to, frame.origin, axis)
            if first and last then
              apply(index, first, last, to, start)
            end
          end,
        }
      or nil
  end
  return handles
end

--- A square whose sides run along `u` and `v`, from `near` to `far` arm lengths out.
---@param frame editor.GizmoFrame
---@param u engine.Vec3
---@param v engine.Vec3
---@param near number
---@param far number
---@return engine.Vec3[]
local function square(frame, u, v, near, far)
  local corners = {}
  for index, corner in ipairs({ { near, near }, { far, near }, { far, far }, { near, far } }) do
    corners[index] = frame.origin + (u * corner[1] + v * corner[2]) * frame.size
  end
  return corners
end

---@param frame editor.GizmoFrame
---@param u engine.Vec3
---@param v engine.Vec3
---@return fun(from: engine.Event, to: engine.Event, start: editor.GizmoStart)
local function slide_in_plane(frame, u, v)
  return function(from, to, start)
    local first = shapes.on_plane(frame.view, from, frame.origin, u:cross(v))
    local last = shapes.on_plane(frame.view, to, frame.origin, u:cross(v))
    if first and last then
      start.transform.world_position = start.position
        + u * snapped((last - first):dot(u), MOVE_STEP, to)
        + v * snapped((last - first):dot(v), MOVE_STEP, to)
    end
  end
end

---@param frame editor.GizmoFrame
---@return editor.GizmoHandle[]
local function move_handles(frame)
  local handles = {}
  for index, normal in ipairs(frame.axes) do
    local u, v = other_axes(frame, index)
    u, v = u:dot(frame.sight) > 0 and -u or u, v:dot(frame.sight) > 0 and -v or v
    handles[#handles + 1] = math.abs(normal:dot(frame.sight)) > EDGE_ON
        and {
          name = "across " .. NAMES[index],
          color = "axis_" .. NAMES[index],
          face = square(frame, u, v, PLANE_NEAR, PLANE_FAR),
          drag = slide_in_plane(frame, u, v),
        }
      or nil
  end
  return add_arms(handles, frame, "arrow", function(index, from, to, event, start)
    local distance = snapped(to - from, MOVE_STEP, event)
    start.transform.world_position = start.position + frame.axes[index] * distance
  end)
end

--- The angle about an axis that a drag has made. A ring seen edge on is rolled like a wheel.
---@param frame editor.GizmoFrame
---@param axis engine.Vec3
---@param from engine.Event
---@param to engine.Event
---@return number
local function angle_dragged(frame, axis, from, to)
  local edge_on = math.abs(axis:dot(frame.sight)) < EDGE_ON
  local normal = edge_on and frame.sight or axis
  local first = shapes.on_plane(frame.view, from, frame.origin, normal)
  local last = shapes.on_plane(frame.view, to, frame.origin, normal)
  if not (first and last) then
    return 0
  elseif edge_on then
    return (last - first):dot(frame.sight:cross(axis)) / frame.size
  end
  first, last = first - frame.origin, last - frame.origin
  return math.atan2(first:cross(last):dot(axis), first:dot(last))
end

---@param frame editor.GizmoFrame
---@return editor.GizmoHandle[]
local function rotate_handles(frame)
  local handles = {}
  for index, axis in ipairs(frame.axes) do
    local u, v = other_axes(frame, index)
    handles[index] = {
      name = NAMES[index],
      color = "axis_" .. NAMES[index],
      line = shapes.circle(frame.origin, u * frame.size, v * frame.size),
      drag = function(from, to, start)
        local angle = snapped(angle_dragged(frame, axis, from, to), TURN_STEP, to)
        local turn = quat.axis_angle(axis, angle)
        start.transform.world_rotation = turn * start.rotation
        if start.position ~= frame.origin then
          start.transform.world_position = frame.origin + turn * (start.position - frame.origin)
        end
      end,
    }
  end
  return handles
end

---@param frame editor.GizmoFrame
---@return editor.GizmoHandle[]
local function scale_handles(frame)
  local right, up = frame.view:axes()
  local uniform = {
    name = "all",
    color = "on_accent",
    face = square(frame, right, up, -CENTER_RADIUS, CENTER_RADIUS),
    drag = function(from, to, start)
      local factor = 2 ^ ((to.x - from.x + from.y - to.y) / UNITS_TO_DOUBLE)
      start.transform.scale = start.scale
        * math.max(snapped(factor, SCALE_STEP, to), SMALLEST_FACTOR)
    end,
  }
  return add_arms({ uniform }, frame, "box", function(index, from, to, event, start)
    local factors = { 1, 1, 1 }
    factors[index] = snapped(1 + (to - from) / frame.size, SCALE_STEP, event)
    start.transform.scale = start.scale * vec3(unpack(factors))
  end)
end

--- A tool whose handles stand on the selection, and drag all of it.
---@param name string
---@param tool table
---@param handles fun(frame: editor.GizmoFrame): editor.GizmoHandle[]
---@param is_local fun(): boolean Whether it takes the object's axes.
---@return editor.Tool
local function on_selection(name, tool, handles, is_local)
  tool.id, tool.title = "scene." .. name:lower(), name .. " Tool"
  tool.step = function(frame)
    local objects = frame.document.selection:outermost()
    return name .. " " .. (#objects == 1 and objects[1].name or #objects .. " objects")
  end
  tool.handles = function(frame)
    return selection_drags(frame, handles, is_local(), tool.game_ui)
  end
  return tool
end

---@param state editor.SceneViewState
---@return editor.Tool[]
return function(state)
  ---@return boolean
  local function chosen()
    return state.local_axes
  end
  ---@return boolean
  local function always()
    return true
  end
  return {
    on_selection("Move", { icon = "open_with", shortcut = "w" }, move_handles, chosen),
    on_selection("Rotate", { icon = "rotate_right", shortcut = "e" }, rotate_handles, chosen),
    on_selection("Scale", { icon = "aspect_ratio", shortcut = "r" }, scale_handles, always),
    on_selection(
      "Rect",
      { icon = "picture_in_picture", shortcut = "t", game_ui = true },
      rect_handles,
      chosen
    ),
  }
end
