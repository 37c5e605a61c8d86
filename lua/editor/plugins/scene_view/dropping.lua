-- Dropping assets into the scene view, with the result shown while they hover.

local drops = require("editor.plugins.common.drops")
local engine = require("engine")
local looks = require("editor.plugins.common.looks")
local shapes = require("editor.plugins.scene_view.shapes")

local vec3 = engine.vec3

---@class editor.Dropping
---@field document editor.Document
---@field camera editor.SceneCamera
---@field landing? engine.Vec3 Where what is being dragged would be placed.
---@field private subject? engine.Object The instance that follows the pointer, or what is painted.
---@field private restore? fun()
local Dropping = {}
Dropping.__index = Dropping

--- The ground counts as a place to drop on within this many times the camera's distance.
local GROUND_REACH = 5

---@param document editor.Document
---@param camera editor.SceneCamera
---@return editor.Dropping
function Dropping.new(document, camera)
  return setmetatable({ document = document, camera = camera }, Dropping)
end

--- The surface under the pointer, or else the ground, or else thin air.
---@private
---@param view engine.View
---@param at { x: number, y: number }
---@return engine.Vec3
function Dropping:place_at(view, at)
  local origin, direction = view:ray(at.x, at.y)
  local hit, camera = self.document.scene:pick(origin, direction, self.subject), self.camera
  local ground = shapes.on_plane(view, at, vec3.zero, vec3.up)
  return hit and hit.point
    or ground and ground:distance(camera.pivot) < camera.distance * GROUND_REACH and ground
    or view:unproject(at.x, at.y, (select(3, view:project(camera.pivot))))
end

--- What a material, a texture or a script would be put on.
---@param payload table
---@param view engine.View
---@param at { x: number, y: number }
---@return engine.Object?
function Dropping:receiver(payload, view, at)
  local hit = self.document.scene:pick(view:ray(at.x, at.y))
  local object = hit and hit.object
  object = object and (drops.of(payload) or {}).on_instance and self.document:instance_of(object)
    or object
  return drops.applies(payload, object) and object or nil
end

function Dropping:leave()
  local restore = self.restore
  self.landing, self.subject, self.restore = nil, nil, nil
  if restore then
    restore()
  end
end

---@private
---@param payload table
function Dropping:start_ghost(payload)
  local path = drops.sources(payload)[1]
  local transaction = self.document:begin("Place " .. looks.file_name(path))
  self.restore = function()
    transaction:cancel()
  end
  -- What cannot be placed says why when it is dropped.
  local ok, ghost = pcall(self.document.scene.instantiate, self.document.scene, path)
  self.subject = ok and ghost or nil
end

--- A running game cannot take a preview back, so it shows only where things would land.
---@param payload table
---@param view engine.View
---@param at { x: number, y: number }
function Dropping:hover(payload, view, at)
  local preview = (drops.of(payload) or {}).preview
  if drops.places(payload) then
    if not (self.restore or self.document.live) then
      self:start_ghost(payload)
    end
    self.landing = self:place_at(view, at)
    if self.subject then
      self.subject.transform.world_position = self.landing
    end
  elseif preview and not self.document.live then
    local object = self:receiver(payload, view, at)
    if object ~= self.subject then
      self:leave()
      self.subject, self.restore = object, object and preview(payload.path, object, self.document)
    end
  end
end

---@param payload table
---@param view engine.View
---@param at { x: number, y: number }
function Dropping:drop(payload, view, at)
  self:leave()
  local object = self:receiver(payload, view, at)
  if drops.places(payload) then
    drops.place(self.document, drops.sources(payload), nil, self:place_at(view, at))
  elseif object then
    drops.apply(self.document, payload, { object })
  end
end

return Dropping
