-- What the scene view paints over the scene: icons for what has no shape, guides, and gizmos.

local GUIDES = require("editor.plugins.scene_view.guides")
local editor = require("editor")
local shapes = require("editor.plugins.scene_view.shapes")

local ui = editor.ui

---@class editor.Marks
---@field document editor.Document
---@field private icons { object: engine.Object, icon: string, group: string }[]
---@field private structure? integer The revision that `icons` was found at.
local Marks = {}
Marks.__index = Marks

local ICON_RADIUS = 13
local SELECTED, GUIDE, COLLIDER, BADGE = 0xFF9F2EFF, 0xFFC880E0, 0x5CF08CFF, 0x1C1E24C0
--- More would only hide the scene.
local MOST_GUIDES, MOST_ICONS = 100, 300

local WITH_ICONS = {}
for name, guide in pairs(GUIDES) do
  WITH_ICONS[name] = guide.icon
end

---@param group string
---@return boolean
local function is_on(group)
  return editor.settings.get("scene.show_" .. group)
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
    for index, component in ipairs(editor.components(self.document, WITH_ICONS)) do
      local icon, group = editor.type_of(component).icon, GUIDES[tostring(component)].group
      self.icons[index] = { object = component.object, icon = icon, group = group }
    end
  end

  local count = 0
  for _, each in ipairs(self.icons) do
    if count < MOST_ICONS and is_on(each.group) and each.object.alive and each.object.active then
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
  ---@param color? integer
  ---@return fun(from: engine.Vec3, to: engine.Vec3, own?: engine.Color)
  local function pen(color)
    return function(from, to, own)
      shapes.paint_line(painter, view, from, to, color or own, 1.5)
    end
  end

  if is_on("behaviours") then
    self.document:draw_gizmos(pen())
  end

  -- A body's colliders are often on its children, so those show too.
  local selected = {}
  each_within(self.document.selection:objects(), function(object, is_inner)
    selected[object] = not is_inner or selected[object]
    for _, component in ipairs(object:components()) do
      local guide = GUIDES[tostring(component)]
      if guide and is_on(guide.group) and not (is_inner and guide.icon) then
        guide.draw(component, pen(guide.icon and GUIDE or COLLIDER))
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
