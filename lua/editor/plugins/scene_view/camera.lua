-- Where the scene view looks from: a distance back from the point that it orbits.

local engine = require("engine")

local quat, vec3 = engine.quat, engine.vec3

---@class editor.SceneCamera
---@field pivot engine.Vec3
---@field distance number
---@field yaw number
---@field pitch number
---@field orthographic boolean
---@field private glide? table Where it is going, and the seconds `left`.
local Camera = {}
Camera.__index = Camera

local FIELD_OF_VIEW = math.rad(50)
local RADIANS_PER_UNIT = 0.005
local ZOOM_PER_NOTCH = 0.85
local NEAREST, FARTHEST = 0.02, 1e5
local GLIDE_SECONDS = 0.2
local FRAMING_MARGIN = 1.6
local SMALLEST_FRAMED = 0.5

---@return editor.SceneCamera
function Camera.new()
  return setmetatable({
    pivot = vec3(0, 0.5, 0),
    distance = 14,
    yaw = math.rad(35),
    pitch = math.rad(-25),
    orthographic = false,
  }, Camera)
end

---@return engine.Quat
function Camera:rotation()
  return quat.euler(self.pitch, self.yaw, 0)
end

--- From the pivot to the eye.
---@return engine.Vec3
function Camera:back()
  return self:rotation() * vec3(0, 0, self.distance)
end

--- Text that changes whenever the picture would.
---@return string
function Camera:version()
  local lens = self.orthographic and "flat" or "deep"
  return table.concat({ lens, self.distance, self.yaw, self.pitch, self.pivot:unpack() }, " ")
end

---@param view engine.View
function Camera:apply(view)
  view.rotation, view.field_of_view = self:rotation(), FIELD_OF_VIEW
  view.orthographic, view.size = self.orthographic, 2 * self.distance * math.tan(FIELD_OF_VIEW / 2)
  view.near, view.far = self.distance / 100, math.max(self.distance * 100, 1000)
  -- An orthographic picture is the same from anywhere, so it backs away from what it would cut.
  view.position = self.pivot + self:back() * (self.orthographic and 20 or 1)
end

--- Turns about the pivot, by a movement of the pointer.
---@param dx number
---@param dy number
function Camera:orbit(dx, dy)
  self.glide = nil
  self.yaw = self.yaw - dx * RADIANS_PER_UNIT
  self.pitch = math.max(-math.pi / 2, math.min(self.pitch - dy * RADIANS_PER_UNIT, math.pi / 2))
end

--- Turns about the eye.
---@param dx number
---@param dy number
function Camera:look(dx, dy)
  local eye = self.pivot + self:back()
  self:orbit(dx, dy)
  self.pivot, self.glide = eye - self:back(), nil
end

--- Moves by metres in its own axes.
---@param offset engine.Vec3
function Camera:shift(offset)
  self.pivot, self.glide = self.pivot + self:rotation() * offset, nil
end

---@param notches number Positive goes nearer.
function Camera:zoom(notches)
  self.distance = math.max(NEAREST, math.min(self.distance * ZOOM_PER_NOTCH ^ notches, FARTHEST))
  self.glide = nil
end

---@private
---@param goal { pivot?: engine.Vec3, distance?: number, yaw?: number, pitch?: number }
function Camera:glide_to(goal)
  local turn = ((goal.yaw or self.yaw) - self.yaw + math.pi) % (2 * math.pi) - math.pi
  self.glide = {
    pivot = goal.pivot or self.pivot,
    distance = goal.distance or self.distance,
    yaw = self.yaw + turn,
    pitch = goal.pitch or self.pitch,
    left = GLIDE_SECONDS,
  }
end

--- Starts gliding to where a box fills the view.
---@param min engine.Vec3
---@param max engine.Vec3
function Camera:frame(min, max)
  local radius = math.max(min:distance(max) / 2, SMALLEST_FRAMED)
  local distance = math.min(FRAMING_MARGIN * radius / math.sin(FIELD_OF_VIEW / 2), FARTHEST)
  self:glide_to({ pivot = (min + max) / 2, distance = distance })
end

--- Starts turning to look along a direction, and moving its eye to `from` if that is given.
---@param direction engine.Vec3 Of length 1.
---@param from? engine.Vec3
function Camera:face(direction, from)
  local upright = math.abs(direction.x) + math.abs(direction.z) < 1e-6
  self:glide_to({
    yaw = upright and 0 or math.atan2(-direction.x, -direction.z),
    pitch = math.asin(math.max(-1, math.min(direction.y, 1))),
    pivot = from and from + direction * self.distance,
  })
end

---@param elapsed number
---@return boolean moved
function Camera:advance(elapsed)
  local glide = self.glide
  if not glide then
    return false
  end
  local left = math.max(glide.left - elapsed, 0)
  local covered = 1 - (left / glide.left) ^ 3
  self.pivot = self.pivot:lerp(glide.pivot, covered)
  for _, key in ipairs({ "distance", "yaw", "pitch" }) do
    self[key] = self[key] + (glide[key] - self[key]) * covered
  end
  glide.left = left
  self.glide = left > 0 and glide or nil
  return true
end

return Camera
