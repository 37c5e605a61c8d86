-- Selecting in the scene view: by a click, or by dragging a box.

local editor = require("editor")
local shapes = require("editor.plugins.scene_view.shapes")

---@class editor.Picking
---@field document editor.Document
---@field marks editor.Marks
---@field private from? engine.Event Where the button went down.
---@field private box? editor.ui.Rect Once it has been dragged.
local Picking = {}
Picking.__index = Picking

local DRAG_UNITS = 4

---@param document editor.Document
---@param marks editor.Marks
---@return editor.Picking
function Picking.new(document, marks)
  return setmetatable({ document = document, marks = marks }, Picking)
end

--- The objects that show in an area, the frontmost kind last: meshes, icons, the game's UI.
---@private
---@param widget editor.ui.Viewport
---@param area editor.ui.Rect Of no size for a click.
---@return engine.Object[]
function Picking:within(widget, area)
  local found = widget:objects_in(area)
  for _, object in ipairs(self.marks:objects_in(widget.view, area)) do
    found[#found + 1] = object
  end
  for _, laid in ipairs(widget.props.game_ui and widget:rects() or {}) do
    found[#found + 1] = shapes.meets(shapes.outline(laid), area) and laid.object or nil
  end
  return found
end

--- A click means a whole instance at first, and the part itself once that is selected.
---@param widget editor.ui.Viewport
---@param event engine.Event
function Picking:click(widget, event)
  local selection = self.document.selection
  local object = table.remove(self:within(widget, editor.ui.rect(event.x, event.y, 0, 0)))
  local instance = object and self.document:instance_of(object)
  if not (event.ctrl or event.shift) then
    selection:set({ instance ~= selection:primary() and instance or object })
  elseif object then
    selection:toggle(instance or object)
  end
end

---@private
---@param widget editor.ui.Viewport
---@param adding boolean
function Picking:select_box(widget, adding)
  local objects, taken = adding and self.document.selection:objects() or {}, {}
  for _, object in ipairs(objects) do
    taken[object] = true
  end
  for _, part in ipairs(self:within(widget, self.box)) do
    local object = self.document:instance_of(part) or part
    objects[#objects + 1], taken[object] = not taken[object] and object or nil, true
  end
  self.document.selection:set(objects)
end

--- Whether a click or a box is under way.
---@return boolean
function Picking:active()
  return self.from ~= nil
end

---@param event engine.Event
---@param widget editor.ui.Viewport
---@return boolean consumed
function Picking:handle(event, widget)
  local from, kind = self.from, event.type
  if not from then
    self.from = kind == "mouse_down" and event.button == "left" and not event.alt and event or nil
    return self.from ~= nil
  elseif kind == "mouse_move" then
    local width, height = math.abs(event.x - from.x), math.abs(event.y - from.y)
    if self.box or width + height > DRAG_UNITS then
      self.box = editor.ui.rect(math.min(event.x, from.x), math.min(event.y, from.y), width, height)
    end
  elseif kind == "mouse_up" or kind == "mouse_down" or kind == "capture_lost" then
    if kind == "mouse_up" and self.box then
      self:select_box(widget, from.ctrl or from.shift)
    elseif kind == "mouse_up" then
      self:click(widget, from)
    end
    self.from, self.box = nil, nil
  end
  widget:redraw()
  return kind ~= "mouse_down"
end

---@param painter editor.ui.Painter
function Picking:paint(painter)
  if self.box then
    painter:fill(self.box, 0x5C9DFF30)
    painter:border(self.box, "accent")
  end
end

return Picking
