-- What a tool is given: the document and the view, and ways from the pointer into the world.

local shapes = require("editor.plugins.scene_view.shapes")
local vec3 = require("engine").vec3

---@class editor.ToolFrame
---@field document editor.Document
---@field widget editor.ui.Viewport
---@field view engine.View
---@field pointer? engine.Event The latest, while it is over the view.
local Frame = {}
Frame.__index = Frame

---@param document editor.Document
---@param widget editor.ui.Viewport
---@param pointer? engine.Event
---@return editor.ToolFrame
function Frame.new(document, widget, pointer)
  local frame = { document = document, widget = widget, view = widget.view, pointer = pointer }
  return setmetatable(frame, Frame)
end

--- The surface at a place in the view, or else the ground, which has no `object`.
---@param at { x: number, y: number }
---@param ignored? engine.Object With its descendants.
---@return { point: engine.Vec3, normal: engine.Vec3, object: engine.Object? }?
function Frame:surface(at, ignored)
  local origin, direction = self.view:ray(at.x, at.y)
  local ground = self:on_plane(at, vec3.zero, vec3.up)
  return self.document.scene:pick(origin, direction, ignored)
    or ground and { point = ground, normal = vec3.up }
end

---@param at { x: number, y: number }
---@param point engine.Vec3
---@param normal engine.Vec3
---@return engine.Vec3?
function Frame:on_plane(at, point, normal)
  return shapes.on_plane(self.view, at, point, normal)
end

--- How many metres along a line a place in the view is.
---@param at { x: number, y: number }
---@param point engine.Vec3
---@param axis engine.Vec3 Of length 1.
---@return number?
function Frame:along_line(at, point, axis)
  return shapes.along_line(self.view, at, point, axis)
end

return Frame
