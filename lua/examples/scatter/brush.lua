-- One stroke of the brush: it fills the disc under the pointer, or empties it.

local editor = require("editor")
local engine = require("engine")

local quat, vec3 = engine.quat, engine.vec3

local brush = {}

--- What is painted goes under the top-level object of this name.
local GROUP = "Scatter"
local TRIES_A_DAB = 12

---@param name string
---@return any
local function setting(name)
  return editor.settings.get("scatter." .. name)
end

---@param scene engine.Scene
---@return engine.Object?
function brush.group(scene)
  for _, object in ipairs(scene:children()) do
    if object.name == GROUP then
      return object
    end
  end
end

--- The shortest turn that takes up to `normal`.
---@param normal engine.Vec3
---@return engine.Quat
function brush.tilt(normal)
  local axis = vec3.up:cross(normal)
  axis = axis:length() > 1e-4 and axis:normalized() or vec3.right
  return quat.axis_angle(axis, math.acos(math.max(-1, math.min(normal.y, 1))))
end

--- A random place on the surface within the brush; nil where there is none, or it is too steep.
---@param scene engine.Scene
---@param center { point: engine.Vec3, normal: engine.Vec3, object: engine.Object? }
---@param group? engine.Object
---@return { point: engine.Vec3, normal: engine.Vec3 }?
local function sample(scene, center, group)
  local radius, angle = setting("radius"), math.random() * 2 * math.pi
  local offset = vec3(math.cos(angle), 0, math.sin(angle)) * (radius * math.sqrt(math.random()))
  local point = center.point + brush.tilt(center.normal) * offset
  local hit = scene:pick(point + center.normal * radius, -center.normal, group)
  local place = hit and hit.distance <= 2 * radius and hit
    or not center.object and { point = point, normal = center.normal }
  return place and place.normal.y >= math.cos(setting("steepest")) - 1e-4 and place or nil
end

---@param taken engine.Vec3[]
---@param point engine.Vec3
---@return boolean
local function has_room(taken, point)
  local spacing = setting("spacing")
  for _, other in ipairs(taken) do
    if other:distance(point) < spacing then
      return false
    end
  end
  return true
end

--- Returns what to call with each place that the pointer passes.
---@param frame editor.ToolFrame
---@param sources string[] Prefabs and models.
---@return fun(at: engine.Event)
function brush.paint(frame, sources)
  local scene, taken = frame.document.scene, {}
  local group = brush.group(scene)
  for index, object in ipairs(group and group:children() or {}) do
    taken[index] = object.transform.world_position
  end

  return function(at)
    local center = frame:surface(at, group)
    for _ = 1, center and TRIES_A_DAB or 0 do
      local hit = sample(scene, assert(center), group)
      if hit and has_room(taken, hit.point) then
        group = group or scene:create(GROUP)
        local transform = scene:instantiate(sources[math.random(#sources)], group).transform
        local spin = quat.axis_angle(vec3.up, math.random() * 2 * math.pi)
        transform.world_position = hit.point
        transform.world_rotation = setting("lean") and brush.tilt(hit.normal) * spin or spin
        transform.scale = transform.scale * (1 + setting("variety") * (2 * math.random() - 1))
        taken[#taken + 1] = hit.point
      end
    end
  end
end

---@param frame editor.ToolFrame
---@return fun(at: engine.Event)
function brush.erase(frame)
  local group = brush.group(frame.document.scene)
  return function(at)
    local center = frame:surface(at, group)
    for _, object in ipairs(center and group and group:children() or {}) do
      if object.transform.world_position:distance(assert(center).point) <= setting("radius") then
        object:destroy()
      end
    end
  end
end

return brush
