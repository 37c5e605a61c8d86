-- What every widget has: properties and their bindings, children, a rectangle, and painting.
--
-- A class overrides `init`, `natural_size`, `arrange`, `paint`, `paint_over` and `changed`, and
-- takes events with methods named after their types, which return true to consume them.

local rect = require("editor.ui.rect")
local values = require("editor.ui.values")

---@class editor.ui.Widget
---@field props table<string, any> The current value of each property.
---@field bindings table<string, function>
---@field children editor.ui.Widget[]
---@field parent? editor.ui.Widget
---@field root editor.ui.Root Nil until the widget is shown in one.
---@field rect editor.ui.Rect In the root's units.
---@field focusable? boolean Takes the focus from a click or Tab.
---@field tab_stop? boolean Takes it from Tab alone.
---@field stretches? boolean Fills the height of a row.
---@field shrinks? boolean Gives up width when a row is too narrow.
---@field clips? boolean Its children show only inside it.
---@field stopped? boolean Its drawing never returned, so it is drawn no more.
---@field [string] any
local Widget = {}
Widget.__index = Widget

--- Properties, besides those starting with "on_", whose functions are callbacks, not bindings.
local CALLBACKS =
  { accepts = true, build = true, children = true, describe = true, moves = true, parent = true }
--- Arrays whose members are told apart by identity, however alike they are.
local BY_IDENTITY = { items = true, selection = true, highlighted = true }
--- These are on when left out, but off when a binding gives nil.
local SWITCHES = { visible = true, enabled = true }
local NOWHERE = rect.new(0, 0, 0, 0)
local DISABLED_OPACITY = 0.45

--- Makes a subclass.
---@param fields? table
---@return any
function Widget:extend(fields)
  local class = setmetatable(fields or {}, self)
  class.__index = class
  return class
end

--- Makes a widget. The array part of `props` holds its children; `false` there is skipped.
---@param props? table
---@return any
function Widget:new(props)
  local widget = setmetatable({ props = {}, bindings = {}, children = {}, rect = NOWHERE }, self)
  props = values.merge(self.defaults or {}, props)
  for name, value in pairs(props) do
    if type(name) == "string" then
      widget.props[name] = widget:bind(name, value)
    end
  end
  for index = 1, table.maxn(props) do
    if props[index] then
      widget:append(props[index])
    end
  end
  widget:init()
  return widget
end

function Widget:init() end

--- Called after a property took a new value.
---@param _name string
function Widget:changed(_name) end

--- Called on each refresh, after the bindings were read.
function Widget:refreshed() end

--- Records or drops a property's binding. Returns the value unless it is one.
---@param name string
---@param value any
---@return any
function Widget:bind(name, value)
  local bound = type(value) == "function" and not CALLBACKS[name] and name:sub(1, 3) ~= "on_"
  self.bindings[name] = bound and value or nil
  if not bound then
    return value
  end
end

--- Changes a property's value and keeps its binding, which has the last word at the next refresh.
---@param name string
---@param value any
function Widget:assign(name, value)
  local same = values.same(self.props[name], value, BY_IDENTITY[name] and 1 or nil)
  self.props[name] = value
  if same then
    return
  end
  self:invalidate()
  self:changed(name)
  if self.root and value == false and SWITCHES[name] then
    self.root:release(self)
  end
end

--- Replaces properties or their bindings.
---@param props table<string, any>
function Widget:set(props)
  for name, value in pairs(props) do
    value = self:bind(name, value)
    if not self.bindings[name] then
      self:assign(name, value)
    end
  end
  if self.root then
    self:refresh()
  end
end

--- A binding that raises keeps its last value, and is reported once until it works again.
---@param name string
function Widget:read(name)
  local ok, value = xpcall(self.bindings[name], self.root.capture)
  if ok then
    if SWITCHES[name] then
      value = value and true or false
    end
    self:assign(name, value)
    if self.failing == name then
      self.failing = nil
    end
  elseif not self.failing then
    self.failing = name
    self.root.on_error(value)
  end
  if not ok and type(value) == "table" and value.runaway then
    self.bindings[name] = nil
  end
end

--- Re-reads the bindings of this widget and of all that show inside it.
function Widget:refresh()
  if self.bindings.visible then
    self:read("visible")
  end
  if self.props.visible == false then
    return
  end
  for name in pairs(self.bindings) do
    if name ~= "visible" then
      self:read(name)
    end
  end
  self.root:guard(self.refreshed, self)
  for _, child in ipairs(self.children) do
    child:refresh()
  end
end

--- Calls one of the widget's callbacks, if it has it, and has the bindings re-read afterwards.
---@param name string
---@param ... any
---@return any
function Widget:emit(name, ...)
  if self.props[name] and self.root then
    return self.root:call(self.props[name], ...)
  end
end

--- As `emit`, for a callback that only answers a question.
---@param name string
---@param ... any
---@return any
function Widget:ask(name, ...)
  if self.props[name] and self.root then
    return self.root:guard(self.props[name], ...)
  end
end

---@param root editor.ui.Root?
function Widget:attach(root)
  self.root = root --[[@as editor.ui.Root]]
  self.measured, self.arranged = nil, false
  for _, child in ipairs(self.children) do
    child:attach(root)
  end
end

--- Adds a last child, taking it from its present parent.
---@generic T: editor.ui.Widget
---@param child T
---@return T
function Widget:append(child)
  ---@cast child editor.ui.Widget
  if type(child) ~= "table" or not child.bindings then
    error("a widget's children must be widgets, not " .. type(child), 2)
  end
  child:detach()
  self.children[#self.children + 1] = child
  child.parent = self
  if self.root then
    child:attach(self.root)
    child:refresh()
  end
  self:invalidate()
  return child
end

--- Takes the widget out of its parent. It can be used again.
function Widget:detach()
  if self.parent and self.root then
    self.root:release(self)
  end
  if self.parent then
    self.parent:invalidate()
    values.remove(self.parent.children, self)
    self.parent = nil
    self:attach(nil)
  end
end

---@param children (editor.ui.Widget|false)[]
function Widget:set_children(children)
  while #self.children > 0 do
    self.children[#self.children]:detach()
  end
  for index = 1, table.maxn(children) do
    if children[index] then
      self:append(children[index])
    end
  end
end

--- Has the widget painted again.
function Widget:redraw()
  if self.root and self:is("visible") then
    self.root:damage(self.rect)
  end
end

--- Has the widget measured, arranged and painted again.
function Widget:invalidate()
  if self.root and (not self.parent or self.parent:is("visible")) then
    self.root:damage(self.rect)
  end
  ---@type editor.ui.Widget?
  local widget = self
  while widget do
    widget.measured, widget.arranged = nil, false
    widget = widget.parent
  end
end

--- Whether neither the widget nor an ancestor has the property set to false.
---@param name "visible"|"enabled"
---@return boolean
function Widget:is(name)
  return self.props[name] ~= false and (not self.parent or self.parent:is(name))
end

---@param other editor.ui.Widget?
---@return boolean
function Widget:contains(other)
  return other ~= nil and (other == self or self:contains(other.parent))
end

--- This widget, or its nearest ancestor, that has a property.
---@param name string
---@return editor.ui.Widget?
function Widget:nearest(name)
  return self.props[name] and self or self.parent and self.parent:nearest(name)
end

--- What a drag that began with this press carries; nil for no drag.
---@param _press engine.Event
---@return table?
function Widget:drag_payload(_press)
  return self:ask("on_drag")
end

--- The first widget with this id, here or inside, that is not hidden.
---@param id string
---@return any
function Widget:find(id)
  if self.props.visible == false then
    return nil
  elseif self.props.id == id then
    return self
  end
  for _, child in ipairs(self.children) do
    local found = child:find(id)
    if found then
      return found
    end
  end
end

--- The rectangle of one of the widget's rows, tabs or titles.
---@param _part any
---@return editor.ui.Rect?
function Widget:locate(_part)
  return nil
end

--- The size that the content asks for, given the width on offer.
---@param _width number
---@return number width
---@return number height
function Widget:natural_size(_width)
  return 0, 0
end

---@param available number
---@return number width
---@return number height
function Widget:measure(available)
  if self.measured ~= available then
    local props = self.props
    local offered = props.width or math.min(available, props.max_width or math.huge)
    local width, height = self:natural_size(offered)
    self.wanted_width = props.width
      or values.clamp(width, props.min_width or 0, props.max_width or math.huge)
    self.wanted_height = props.height
      or values.clamp(height, props.min_height or 0, props.max_height or math.huge)
    self.measured = available
  end
  return self.wanted_width, self.wanted_height
end

--- Places the children inside `self.rect`.
function Widget:arrange() end

---@param area editor.ui.Rect
function Widget:place(area)
  if not values.same(area, self.rect) then
    self.root:damage(self.rect)
    self.root:damage(area)
    self.rect, self.arranged = area, false
  end
  if not self.arranged then
    self.arranged = true
    self.root:guard(self.arrange, self)
  end
end

--- The innermost widget under a point.
---@param point { x: number, y: number }
---@return editor.ui.Widget?
function Widget:hit(point)
  if self.props.visible == false or not rect.contains(self.rect, point) then
    return nil
  end
  for index = #self.children, 1, -1 do
    local found = self.children[index]:hit(point)
    if found then
      return found
    end
  end
  return self
end

---@param _painter editor.ui.Painter
function Widget:paint(_painter) end

--- Paints above the children.
---@param _painter editor.ui.Painter
function Widget:paint_over(_painter) end

---@param painter editor.ui.Painter
function Widget:paint_content(painter)
  self:paint(painter)
  for _, child in ipairs(self.children) do
    child:draw(painter)
  end
  self:paint_over(painter)
end

---@param painter editor.ui.Painter
function Widget:draw(painter)
  local props = self.props
  if props.visible == false or self.stopped or not rect.overlaps(self.rect, painter.clip) then
    return
  end
  local opacity, clip = painter.opacity, painter.clip
  painter.opacity = props.enabled == false and DISABLED_OPACITY or opacity

  local ok, problem = xpcall(self.draw_unguarded, debug.traceback, self, painter)
  if not ok then
    painter:reset(clip)
    if not self.paint_failed then
      self.root.on_error(tostring(problem))
    end
    self.stopped = type(problem) == "table" and problem.runaway
  end
  self.paint_failed, painter.opacity = not ok, opacity
end

---@param painter editor.ui.Painter
function Widget:draw_unguarded(painter)
  if self.props.background then
    painter:fill(self.rect, self.props.background, self.props.radius)
  end
  if self.clips then
    painter:clipped(self.rect, function()
      self:paint_content(painter)
    end)
  else
    self:paint_content(painter)
  end
  self.root:paint_marks(self, painter)
end

return Widget
