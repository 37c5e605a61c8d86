-- Shows waypoint paths in the scene view, and edits them there.

local curve = require("runtime.curve")
local editor = require("editor")
local engine = require("engine")

local ui, vec3 = editor.ui, engine.vec3

local TYPE, COLOR = "WaypointPath", 0xFFB347FF

local HELP = "Drag a point, with Shift to raise it. Drag a ring to add one, or Ctrl-click a "
  .. "surface to add one at the end. Ctrl-click a point to remove it."

---@param frame editor.ToolFrame
---@return engine.Component?
local function selected_path(frame)
  local object = frame.document.selection:primary()
  return object and object:get(TYPE)
end

--- A document's arrays are read-only, so this changes a copy and assigns that.
---@param path engine.Component
---@param change fun(points: engine.Vec3[])
local function edit_points(path, change)
  local points = { unpack(path.points) }
  change(points)
  path.points = points
end

---@param path engine.Component
---@param index integer
---@param point engine.Vec3 In the world.
local function put(path, index, point)
  edit_points(path, function(points)
    points[index] = path.object.transform:point_from_world(point)
  end)
end

---@param path engine.Component
---@param index integer
---@return editor.Handle
local function point_handle(path, index)
  local removed = false
  return {
    name = "point " .. index,
    point = path.object.transform:point_to_world(path.points[index]),
    color = index == 1 and "success" or COLOR,
    press = function(event)
      removed = event.ctrl == true
      if removed then
        edit_points(path, function(points)
          table.remove(points, index)
        end)
      end
    end,
    move = function(point)
      if not removed then
        put(path, index, point)
      end
    end,
  }
end

--- A ring on the way from a point to the next, which becomes a point when it is pressed.
---@param path engine.Component
---@param index integer
---@param middle engine.Vec3 In the path's space.
---@return editor.Handle
local function gap_handle(path, index, middle)
  return {
    name = "after " .. index,
    point = path.object.transform:point_to_world(middle),
    color = COLOR,
    hollow = true,
    press = function()
      edit_points(path, function(points)
        table.insert(points, index + 1, middle)
      end)
    end,
    move = function(point)
      put(path, index + 1, point)
    end,
  }
end

---@param frame editor.ToolFrame
---@return editor.Handle[]?
local function handles(frame)
  local path, made = selected_path(frame), {}
  if not path then
    return nil
  end
  local count, corners, distances = #path.points, curve.of(path)
  for index = 1, count do
    made[index] = point_handle(path, index)
  end
  local gaps = count > 1 and (path.closed and count or count - 1) or 0
  for index = 1, gaps do
    local steps = (#corners - 1) / gaps
    local half_way = (distances[(index - 1) * steps + 1] + distances[index * steps + 1]) / 2
    made[count + index] = gap_handle(path, index, (curve.sample(corners, distances, half_way)))
  end
  return made
end

---@param frame editor.ToolFrame
---@param event engine.Event
---@return boolean taken
local function append(frame, event)
  local path = event.ctrl and selected_path(frame)
  local surface = path and frame:surface(event)
  if path and surface then
    put(path, #path.points + 1, surface.point)
    return true
  end
  return false
end

---@param path engine.Component
---@param line editor.DrawLine
local function draw(path, line)
  local corners, transform = curve.of(path), path.object.transform
  for index = 2, #corners do
    line(transform:point_to_world(corners[index - 1]), transform:point_to_world(corners[index]))
  end
end

---@param subject editor.Subject
---@return editor.ui.Widget
local function inspector(subject)
  return ui.column({
    gap = 4,
    subject.default(),
    ui.button({
      id = "waypoints.edit_points",
      icon = "timeline",
      tooltip = HELP,
      text = function()
        local path = subject.components[1]
        local _, distances = curve.of(path)
        return ("Edit %d Points (%.1f m)"):format(#path.points, distances[#distances])
      end,
      on_click = function()
        editor.run("waypoints.edit")
      end,
    }),
    ui.label({ text = HELP, color = "text_dim", size = 12, wrap = true }),
  })
end

local function create()
  local document = assert(editor.shown())
  local object = document:edit("Create Path", function(scene)
    local made = scene:create("Path")
    made:add(TYPE, { points = { vec3(-2, 0, 0), vec3(0, 0, -2), vec3(2, 0, 0) } })
    return made
  end)
  document.selection:set({ object })
  editor.run("waypoints.edit")
end

return {
  ---@param ctx editor.Context
  activate = function(ctx)
    ctx:command({
      id = "waypoints.create",
      title = "Waypoint Path",
      icon = "timeline",
      enabled = editor.shown,
      run = create,
    })
    ctx:menu({ menu = "Create", items = { "waypoints.create" } })
    ctx:tool({
      id = "waypoints.edit",
      title = "Waypoint Tool",
      icon = "timeline",
      step = "Edit path",
      handles = handles,
      press = append,
    })
    ctx:gizmo({ component = TYPE, icon = "timeline", color = COLOR, when = "always", draw = draw })
    ctx:inspector({
      kind = "component",
      matches = function(subject)
        return subject.type == TYPE
      end,
      create = inspector,
    })
  end,
}
