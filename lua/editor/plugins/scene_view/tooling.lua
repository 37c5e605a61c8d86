-- Works the tool in hand, and makes each press or drag of it one undo step.

local Frame = require("editor.plugins.scene_view.frame")
local editor = require("editor")
local handles = require("editor.plugins.scene_view.handles")
local shapes = require("editor.plugins.scene_view.shapes")
local vec3 = require("engine").vec3

---@class editor.ToolGesture
---@field tool editor.Tool
---@field transaction editor.Transaction
---@field drag? fun(event: engine.Event)
---@field through? boolean It is a click on whatever lies behind, unless it moves.

---@class editor.Tooling
---@field document editor.Document
---@field private hovered? string A handle's name.
---@field private pointer? engine.Event
---@field private gesture? editor.ToolGesture
local Tooling = {}
Tooling.__index = Tooling

--- The cosine to the line of sight under which the level plane is too edge on to slide in.
local EDGE_ON = 0.05

---@param document editor.Document
---@return editor.Tooling
function Tooling.new(document)
  return setmetatable({ document = document }, Tooling)
end

---@param tool editor.Tool
---@param frame editor.ToolFrame
---@return editor.Handle[]
local function handles_of(tool, frame)
  return handles.in_sight(tool.handles and tool.handles(frame) or {}, frame.view)
end

--- Where a drag has taken a point: level with where it was, or with Shift straight up or down.
---@param frame editor.ToolFrame
---@param point engine.Vec3
---@param from engine.Event
---@param to engine.Event
---@return engine.Vec3?
local function slid(frame, point, from, to)
  if to.shift then
    local first, last = frame:along_line(from, point, vec3.up), frame:along_line(to, point, vec3.up)
    return first and last and point + vec3.up * (last - first)
  end
  local _, sight = frame.view:ray(from.x, from.y)
  local normal = math.abs(sight.y) < EDGE_ON and sight or vec3.up
  local first, last = frame:on_plane(from, point, normal), frame:on_plane(to, point, normal)
  return first and last and point + (last - first)
end

--- Calls a tool's function. If it raises, the whole gesture is taken back.
---@private
---@param action function
---@param ... any
---@return any
function Tooling:attempt(action, ...)
  local gesture, arguments, done = assert(self.gesture), { ... }, false
  local result = assert(editor.window()):guard(function()
    local returned = action(unpack(arguments))
    done = true
    return returned
  end)
  if not done then
    self.gesture = nil
    gesture.transaction:cancel()
  end
  return result
end

---@private
---@param tool editor.Tool
---@param frame editor.ToolFrame
---@param handle? editor.Handle
---@param from engine.Event
function Tooling:begin(tool, frame, handle, from)
  local step = type(tool.step) == "function" and tool.step(frame) or tool.step or tool.title
  local gesture = {
    tool = tool,
    transaction = self.document:begin(step --[[@as string]]),
  }
  self.gesture = gesture
  if not handle then
    local taken = self:attempt(tool.press, frame, from)
    gesture.drag = type(taken) == "function" and taken or nil
    if not taken then
      self.gesture = nil
      gesture.transaction:commit()
    end
    return
  end

  gesture.through = handle.hollow and not handle.press
  gesture.drag = function(to)
    local point = handle.move and slid(frame, handle.point, from, to)
    if point then
      handle.move(point)
    end
    if handle.drag then
      handle.drag(from, to)
    end
  end
  if handle.press then
    self:attempt(handle.press, from)
  end
end

---@private
---@param gesture editor.ToolGesture
---@param event engine.Event
---@return boolean? clicked_through
function Tooling:continue(gesture, event)
  local kind = event.type
  if kind == "capture_lost" or kind == "mouse_down" or gesture.tool ~= editor.active_tool() then
    self.gesture = nil
    gesture.transaction:cancel()
  elseif kind == "mouse_move" and gesture.drag then
    gesture.through = false
    self:attempt(gesture.drag, event)
  elseif kind == "mouse_up" and event.button == "left" then
    self.gesture = nil
    gesture.transaction:commit()
    return gesture.through
  end
end

---@param event engine.Event
---@param widget editor.ui.Viewport
---@return boolean consumed
---@return boolean? clicked_through
function Tooling:handle(event, widget)
  local kind, tool, hovered = event.type, assert(editor.active_tool()), self.hovered
  local points = kind == "mouse_move" or kind == "mouse_down"
  self.pointer = points and event or kind ~= "mouse_leave" and self.pointer or nil
  if tool.draw then
    widget:redraw()
  end
  if self.gesture then
    return true, self:continue(self.gesture, event)
  end

  if kind == "mouse_leave" then
    self.hovered = nil
  elseif points then
    local frame = Frame.new(self.document, widget, event)
    local handle = handles.at(handles_of(tool, frame), event)
    self.hovered = handle and handle.name
    if
      (handle or tool.press)
      and kind == "mouse_down"
      and event.button == "left"
      and not event.alt
    then
      self:begin(tool, frame, handle, event)
    end
  end
  if self.hovered ~= hovered then
    widget:redraw()
  end
  return self.gesture ~= nil
end

---@param painter editor.ui.Painter
---@param widget editor.ui.Viewport
function Tooling:paint(painter, widget)
  local tool, frame = assert(editor.active_tool()), Frame.new(self.document, widget, self.pointer)
  if tool.draw then
    tool.draw(frame, shapes.pen(painter, widget.view, "accent"), painter)
  end
  for _, handle in ipairs(handles_of(tool, frame)) do
    handles.paint(painter, handle, handle.name == self.hovered)
  end
end

return Tooling
