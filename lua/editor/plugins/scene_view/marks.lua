-- What the scene view paints over the scene: icons for what has no shape, and the selection.

local editor = require("editor")
local engine = require("engine")
local shapes = require("editor.plugins.scene_view.shapes")

local ui, vec3 = editor.ui, engine.vec3

---@class editor.Marks
---@field document editor.Document
---@field private icons { object: engine.Object, icon: string }[]
---@field private structure? integer The revision that `icons` was found at.
local Marks = {}
Marks.__index = Marks

local ICON_RADIUS = 13
local SELECTED, GUIDE, BADGE = 0xFF9F2EFF, 0xFFC880C0, 0x1C1E24C0
--- Outlining more would only hide the scene.
local MOST_OUTLINED = 200
local FRUSTUM_METRES = 2

---@alias editor.DrawLine fun(from: engine.Vec3, to: engine.Vec3)

---@param points engine.Vec3[]
---@param line editor.DrawLine
local function join(points, line)
  for index = 2, #points do
    line(points[index - 1], points[index])
  end
end

---@param ranged engine.Component
---@param line editor.DrawLine
local function outline_range(ranged, line)
  local center, range = ranged.object.transform.world_position, ranged.range
  local x, y, z = vec3(range, 0, 0), vec3(0, range, 0), vec3(0, 0, range)
  join(shapes.circle(center, x, y), line)
  join(shapes.circle(center, y, z), line)
  join(shapes.circle(center, z, x), line)
end

---@param light engine.Component
---@param line editor.DrawLine
local function outline_direction(light, line)
  local transform = light.object.transform
  line(transform.world_position, transform.world_position + transform.forward * FRUSTUM_METRES)
end

---@param camera engine.Component
---@param line editor.DrawLine
local function outline_frustum(camera, line)
  local transform, corners = camera.object.transform, {}
  local reach = camera.projection == "perspective" and FRUSTUM_METRES or 1
  local half = camera.projection_matrix * engine.vec4(1, 1, 0, 0)
  for index, sign in ipairs({ { 1, 1 }, { 1, -1 }, { -1, -1 }, { -1, 1 }, { 1, 1 } }) do
    local corner = vec3(sign[1] * reach / half.x, sign[2] * reach / half.y, -FRUSTUM_METRES)
    corners[index] = transform.world_position + transform:direction_to_world(corner)
    line(transform.world_position, corners[index])
  end
  join(corners, line)
end

--- The components that get an icon, and what shows their reach while they are selected.
---@type table<string, fun(component: engine.Component, line: editor.DrawLine)>
local GUIDES = {
  Camera = outline_frustum,
  DirectionalLight = outline_direction,
  SpotLight = outline_direction,
  PointLight = outline_range,
  AudioSource = outline_range,
}

---@param object engine.Object
---@param line editor.DrawLine
local function outline_bounds(object, line)
  local min, max = object:bounds()
  local size = max - min
  local edges = { vec3(size.x, 0, 0), vec3(0, size.y, 0), vec3(0, 0, size.z) }
  for index, edge in ipairs(min ~= max and edges or {}) do
    local u, v = edges[index % 3 + 1], edges[(index + 1) % 3 + 1]
    for _, start in ipairs({ min, min + u, min + v, min + u + v }) do
      line(start, start + edge)
    end
  end
end

---@param document editor.Document
---@return editor.Marks
function Marks.new(document)
  return setmetatable({ document = document, icons = {} }, Marks)
end

--- Calls `visit` for each icon in sight.
---@private
---@param view engine.View
---@param visit fun(object: engine.Object, icon: string, x: number, y: number)
function Marks:each_icon(view, visit)
  local _, structure = self.document:revision()
  if structure ~= self.structure then
    self.structure, self.icons = structure, {}
    for _, object in ipairs(self.document.scene:objects()) do
      for _, component in ipairs(object:components()) do
        if GUIDES[tostring(component)] then
          self.icons[#self.icons + 1] = { object = object, icon = editor.type_of(component).icon }
          break
        end
      end
    end
  end

  for _, each in ipairs(self.icons) do
    local x, y, depth = view:project(each.object.transform.world_position)
    local in_sight = depth > view.near and x > 0 and y > 0 and x < view.width and y < view.height
    if in_sight and each.object.active then
      visit(each.object, each.icon, x, y)
    end
  end
end

--- The object whose icon is at a place in the view.
---@param view engine.View
---@param at { x: number, y: number }
---@return engine.Object?
function Marks:object_at(view, at)
  local found
  self:each_icon(view, function(object, _, x, y)
    found = (x - at.x) ^ 2 + (y - at.y) ^ 2 <= ICON_RADIUS ^ 2 and object or found
  end)
  return found
end

---@param painter editor.ui.Painter
---@param view engine.View
function Marks:paint(painter, view)
  ---@param color integer
  ---@return editor.DrawLine
  local function pen(color)
    return function(from, to)
      shapes.paint_line(painter, view, from, to, color, 1.5)
    end
  end

  self.document:draw_gizmos(function(from, to, color)
    shapes.paint_line(painter, view, from, to, color, 1.5)
  end)

  local selected = {}
  for index, object in ipairs(self.document.selection:objects()) do
    selected[object] = true
    if index <= MOST_OUTLINED then
      outline_bounds(object, pen(SELECTED))
      for _, component in ipairs(object:components()) do
        local guide = GUIDES[tostring(component)]
        if guide then
          guide(component, pen(GUIDE))
        end
      end
    end
  end

  self:each_icon(view, function(object, icon, x, y)
    local area = ui.rect(x - ICON_RADIUS, y - ICON_RADIUS, 2 * ICON_RADIUS, 2 * ICON_RADIUS)
    painter:circle(x, y, ICON_RADIUS, BADGE)
    painter:icon(icon, area, selected[object] and SELECTED or 0xFFFFFFFF, 16)
  end)
end

return Marks
