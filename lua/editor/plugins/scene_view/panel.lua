-- The viewport of one document: it draws the scene, and selects, places and moves what is in it.

local Gizmo = require("editor.plugins.scene_view.gizmo")
local Marks = require("editor.plugins.scene_view.marks")
local Navigation = require("editor.plugins.scene_view.navigation")
local draw_grid = require("editor.plugins.scene_view.grid")
local drops = require("editor.plugins.common.drops")
local editor = require("editor")
local engine = require("engine")
local shapes = require("editor.plugins.scene_view.shapes")

local vec3 = engine.vec3

---@class editor.ScenePanel
---@field document editor.Document
---@field camera editor.SceneCamera
---@field navigation editor.Navigation
---@field widget editor.ui.Viewport
---@field private gizmo editor.Gizmo
---@field private marks editor.Marks
---@field package landing? engine.Vec3 Where what is being dragged would be placed.
local Panel = {}
Panel.__index = Panel

local BACKGROUND = engine.color(0.36, 0.39, 0.46)
--- The ground counts as a place to drop on within this many times the camera's distance.
local GROUND_REACH = 5

---@package
---@param at { x: number, y: number }
---@return engine.MeshHit?
function Panel:hit(at)
  return self.document.scene:pick(self.widget.view:ray(at.x, at.y))
end

--- What a click means: a whole instance at first, and the part itself once that is selected.
---@package
---@param at { x: number, y: number }
---@return engine.Object?
function Panel:clicked(at)
  local hit = self:hit(at)
  local object = self.marks:object_at(self.widget.view, at) or hit and hit.object
  local instance = object and self.document:instance_of(object)
  return instance ~= self.document.selection:primary() and instance or object
end

--- The surface under the pointer, or else the ground, or else thin air.
---@package
---@param at { x: number, y: number }
---@return engine.Vec3
function Panel:place_at(at)
  local view, camera, hit = self.widget.view, self.camera, self:hit(at)
  local ground = shapes.on_plane(view, at, vec3.zero, vec3.up)
  return hit and hit.point
    or ground and ground:distance(camera.pivot) < camera.distance * GROUND_REACH and ground
    or view:unproject(at.x, at.y, (select(3, view:project(camera.pivot))))
end

---@package
---@param event engine.Event
---@return boolean consumed
function Panel:handle(event)
  local view, hovered, selection = self.widget.view, self.gizmo.hovered, self.document.selection
  local consumed = not self.navigation:active() and self.gizmo:handle(event, view)
    or self.navigation:handle(event, view)
  if self.gizmo.hovered ~= hovered then
    self.widget:redraw()
  end
  if consumed or event.type ~= "mouse_down" then
    return consumed
  end

  local object = self:clicked(event)
  if not (event.ctrl or event.shift) then
    selection:set({ object })
  elseif object then
    selection:toggle(object)
  end
  return true
end

---@package
---@param payload table
---@param at { x: number, y: number }
function Panel:drop(payload, at)
  local hit = self:hit(at)
  local object = hit and hit.object
  if drops.places(payload) then
    drops.place(self.document, payload.path, nil, self:place_at(at))
  elseif object and drops.applies(payload, object) then
    local whole = payload.asset_kind == "script" and self.document:instance_of(object)
    drops.apply(self.document, payload, whole or object)
  end
  self.widget.root:focus(self.widget)
end

---@package
---@param painter editor.ui.Painter
function Panel:paint(painter)
  local view = self.widget.view
  self.marks:paint(painter, view)
  self.gizmo:paint(painter, view)
  if self.landing then
    local x, y = view:project(self.landing)
    painter:circle(x, y, 14, "accent", 2)
  end
end

---@param document editor.Document
---@param camera editor.SceneCamera
---@param settings editor.SceneViewSettings
---@return editor.ScenePanel
function Panel.new(document, camera, settings)
  local self = setmetatable({
    document = document,
    camera = camera,
    navigation = Navigation.new(camera),
    gizmo = Gizmo.new(document, settings),
    marks = Marks.new(document),
  }, Panel)

  self.widget = editor.ui.viewport({
    id = "scene",
    scene = document.scene,
    version = function()
      return { document:revision(), editor.assets.revision(), camera:version(), settings.grid }
    end,
    overlay = function()
      return { document.selection.revision, settings.tool.name, settings.local_axes }
    end,
    on_render = function(view, lines)
      local shown = document.scene:camera()
      view.clear_color = shown and shown.clear_color or BACKGROUND
      camera:apply(view)
      if settings.grid then
        draw_grid(lines, camera)
      end
    end,
    on_paint = function(painter)
      self:paint(painter)
    end,
    on_event = function(event)
      return self:handle(event)
    end,
    accepts = function(payload)
      return drops.places(payload)
        or payload.asset_kind == "material"
        or payload.asset_kind == "script"
    end,
    on_drag_over = function(payload, x, y)
      self.landing = drops.places(payload) and self:place_at({ x = x, y = y }) or nil
      self.widget:redraw()
    end,
    on_drag_leave = function()
      self.landing = nil
      self.widget:redraw()
    end,
    on_drop = function(payload, x, y)
      self:drop(payload, { x = x, y = y })
    end,
  }) --[[@as editor.ui.Viewport]]
  return self
end

return Panel
