-- Flies the camera between two views, behind the snake and over the arena, and keeps enough in
-- sight whatever the window's shape.

local engine = require("engine")
local profile = require("scripts.profile")
local field, quat, vec3 = engine.field, engine.quat, engine.vec3

---@class CameraRig: engine.Behaviour
---@field chase_offset engine.Vec3
---@field chase_pitch number
---@field chase_view number
---@field overhead_pitch number
---@field overhead_view number
---@field overhead_area engine.Vec2
---@field ears engine.Object
---@field arena Arena
---@field focus engine.Vec3
---@field heading engine.Quat
---@field blend number From 0, behind, to 1, overhead
---@field shake number
local CameraRig = engine.behaviour("CameraRig", {
  chase_offset = field.vec3({ 0, 7, 7 }, { tooltip = "From the snake's head" }),
  chase_pitch = field.number(math.rad(33), { angle = true }),
  chase_view = field.number(math.rad(58), { angle = true }),
  overhead_pitch = field.number(math.rad(68), { angle = true }),
  overhead_view = field.number(math.rad(36), { angle = true }),
  overhead_area = field.vec2({ 36, 28 }, { tooltip = "Metres of ground that always show" }),
  ears = field.object({ tooltip = "Has the AudioListener" }),
}, { order = 10 })

local SWITCH_SECONDS = 0.6

function CameraRig:start()
  self.arena = self.object:get_in_parents("Arena")
  self.focus = self.arena.player.transform.position
  self.heading = self.arena.player.transform.rotation
  self.blend, self.shake = 1, 0 -- It opens on the whole arena.
  self.arena.shaken:connect(self, function()
    self.shake = 0.5
    engine.tween(self, self, { shake = 0 }, 0.5)
  end)
end

function CameraRig:update()
  if engine.input.pressed("camera") then
    profile.get().overhead = not profile.get().overhead
    profile.save()
  end
end

---@class snake.View
---@field position engine.Vec3
---@field rotation engine.Quat
---@field field_of_view number
---@field min_aspect number

---@return snake.View
function CameraRig:chase()
  return {
    position = self.focus + self.heading * self.chase_offset,
    rotation = self.heading * quat.axis_angle(vec3.right, -self.chase_pitch),
    field_of_view = self.chase_view,
    min_aspect = 1,
  }
end

--- The arena's near edge looks the largest, so that is the one to fit.
---@return snake.View
function CameraRig:overhead()
  local half, pitch = self.overhead_area / 2, self.overhead_pitch
  local rotation, height = quat.axis_angle(vec3.right, -pitch), half.y * math.sin(pitch)
  local distance = height / math.tan(self.overhead_view / 2) + half.y * math.cos(pitch)
  return {
    position = rotation * vec3(0, 0, distance),
    rotation = rotation,
    field_of_view = self.overhead_view,
    min_aspect = half.x / height,
  }
end

---@param dt number
function CameraRig:late_update(dt)
  local head = self.arena.player.transform
  self.focus = self.focus:lerp(vec3(head.position.x, 0, head.position.z), 1 - math.exp(-9 * dt))
  self.heading = self.heading:slerp(head.rotation, 1 - math.exp(-4.5 * dt))

  local step = engine.time.unscaled_delta / SWITCH_SECONDS
  self.blend = math.max(0, math.min(self.blend + (profile.get().overhead and step or -step), 1))
  local blend = self.blend * self.blend * (3 - 2 * self.blend)

  local near, far, camera = self:chase(), self:overhead(), self.object:get("Camera")
  local jolt = vec3(math.sin(53 * engine.time.now), math.sin(41 * engine.time.now), 0) * self.shake
  self.object.transform.position = near.position:lerp(far.position, blend) + jolt
  self.object.transform.rotation = near.rotation:slerp(far.rotation, blend)
  camera.field_of_view = near.field_of_view + (far.field_of_view - near.field_of_view) * blend
  camera.min_aspect = near.min_aspect + (far.min_aspect - near.min_aspect) * blend

  -- The ears turn with the picture but stay by the snake: near sounds are loud in either view.
  self.ears.transform.world_position = self.focus + vec3.up * 2
end

return CameraRig
