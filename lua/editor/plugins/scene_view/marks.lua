-- What the scene view paints over the scene: icons for what has no shape, guides, and gizmos.

local editor = require("editor")
local shapes = require("editor.plugins.scene_view.shapes")

local ui = editor.ui

---@class editor.Mark
---@field component engine.Component
---@field object engine.Object
---@field icon string
---@field gizmo editor.GizmoDescription

---@class editor.Marks
---@field document editor.Document
---@field private icons editor.Mark[]
---@field private always editor.Mark[] Those drawn whatever is selected.
---@field private by_type table<string, editor.GizmoDescription[]>
---@field private gizmos? editor.GizmoDescription[] The registered ones, as of `icons`.
---@field private structure? integer The revision that `icons` was found at.
local Marks = {}
Marks.__index = Marks

local ICON_RADIUS = 13
local SELECTED, GUIDE, BADGE = 0xFF9F2EFF, 0xFFC880E0, 0x1C1E24C0
--- More would only hide the scene.
local MOST_GUIDES, MOST_ICONS = 100, 300

---@param gizmo editor.GizmoDescription
---@return boolean
local function is_on(gizmo)
  return not gizmo.enabled or gizmo.enabled()
end

---@param document editor.Document
---@return editor.Marks
function Marks.new(document)
  return setmetatable({ document = document, icons = {}, always = {}, by_type = {} }, Marks)
end

--- Finds what shows whatever is selected, if the document or the gizmos have changed.
---@private
function Marks:update()
  local _, structure = self.document:revision()
  if structure == self.structure and editor.gizmos() == self.gizmos then
    return
  end
  self.structure, self.gizmos = structure, editor.gizmos()
  self.icons, self.always, self.by_type = {}, {}, {}

  local wanted = {}
  for _, gizmo in ipairs(self.gizmos) do
    local name = gizmo.component
    self.by_type[name] = self.by_type[name] or {}
    table.insert(self.by_type[name], gizmo)
    wanted[name] = (gizmo.icon or gizmo.when == "always") and true or wanted[name]
  end
  for _, component in ipairs(editor.components(self.document, wanted)) do
    for _, gizmo in ipairs(self.by_type[tostring(component)]) do
      local icon = gizmo.icon == true and editor.type_of(component).icon or gizmo.icon
      local mark = { component = component, object = component.object, icon = icon, gizmo = gizmo }
      self.icons[#self.icons + 1] = icon and mark or nil
      self.always[#self.always + 1] = gizmo.draw and gizmo.when == "always" and mark or nil
    end
  end
end

--- Calls `visit` for each icon in sight.
---@private
---@param view engine.View
---@param visit fun(object: engine.Object, icon: string, x: number, y: number)
function Marks:each_icon(view, visit)
  self:update()
  local count = 0
  for _, each in ipairs(self.icons) do
    if count < MOST_ICONS and is_on(each.gizmo) and each.object.alive and each.object.active then
      local x, y, depth = view:project(each.object.transform.world_position)
      if depth > view.near and x > 0 and y > 0 and x < view.width and y < view.height then
        count = count + 1
        visit(each.object, each.icon, x, y)
      end
    end
  end
end

--- The objects whose icons touch an area of the view.
---@param view engine.View
---@param area editor.ui.Rect
---@return engine.Object[]
function Marks:objects_in(view, area)
  local found = {}
  self:each_icon(view, function(object, _, x, y)
    local dx = math.max(area.x - x, 0, x - area.x - area.width)
    local dy = math.max(area.y - y, 0, y - area.y - area.height)
    found[#found + 1] = dx * dx + dy * dy <= ICON_RADIUS ^ 2 and object or nil
  end)
  return found
end

--- Calls `visit` for the first few objects of some lists and of their descendants.
---@param objects engine.Object[]
---@param visit fun(object: engine.Object, is_inner: boolean)
local function each_within(objects, visit)
  local queue, given = { unpack(objects, 1, math.min(#objects, MOST_GUIDES)) }, #objects
  for index, object in ipairs(queue) do
    visit(object, index > given)
    for _, child in ipairs(#queue < MOST_GUIDES and object:children() or {}) do
      queue[#queue + 1] = #queue < MOST_GUIDES and child or nil
    end
  end
end

---@param painter editor.ui.Painter
---@param view engine.View
function Marks:paint(painter, view)
  if editor.settings.get("scene.show_behaviours") then
    self.document:draw_gizmos(shapes.pen(painter, view, GUIDE))
  end

  ---@param gizmo editor.GizmoDescription
  ---@param component engine.Component
  local function draw(gizmo, component)
    if gizmo.draw and is_on(gizmo) then
      gizmo.draw(component, shapes.pen(painter, view, gizmo.color or GUIDE))
    end
  end

  self:update()
  for index = 1, math.min(#self.always, MOST_GUIDES) do
    local mark = self.always[index]
    if mark.component.alive and mark.object.active then
      draw(mark.gizmo, mark.component)
    end
  end

  local selected = {}
  each_within(self.document.selection:objects(), function(object, is_inner)
    selected[object] = not is_inner or selected[object]
    for _, component in ipairs(object:components()) do
      for _, gizmo in ipairs(self.by_type[tostring(component)] or {}) do
        if gizmo.when == "inside" or gizmo.when ~= "always" and not is_inner then
          draw(gizmo, component)
        end
      end
    end
  end)

  self:each_icon(view, function(object, icon, x, y)
    local area = ui.rect(x - ICON_RADIUS, y - ICON_RADIUS, 2 * ICON_RADIUS, 2 * ICON_RADIUS)
    painter:circle(x, y, ICON_RADIUS, BADGE)
    painter:icon(icon, area, selected[object] and SELECTED or 0xFFFFFFFF, 16)
  end)
end

return Marks
