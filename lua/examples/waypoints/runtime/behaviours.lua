-- A path, and what follows one. They ship with the game.

local curve = require("plugins.waypoints.runtime.curve")
local engine = require("engine")

local field = engine.field

engine.behaviour("WaypointPath", {
  points = field.array(field.vec3(), {}, { advanced = true }),
  closed = field.boolean(false),
  smooth = field.boolean(true),
})

local PathFollower = engine.behaviour("PathFollower", {
  path = field.object({ tooltip = "An object with a WaypointPath" }),
  speed = field.number(2, { unit = "m/s" }),
  at_end = field.enum("repeat", { "repeat", "turn back", "stop" }),
  face_ahead = field.boolean(true),
  distance = field.number(0, { unit = "m", tooltip = "How far along the path it is" }),
})

--- Reads the path's points again. Call it after changing them; moving the path needs no call.
function PathFollower:refresh()
  local path = self.path and self.path:get("WaypointPath")
  self.followed, self.corners, self.distances = self.path, {}, { 0 }
  if path then
    self.corners, self.distances = curve.of(path)
  end
end

---@param dt number
function PathFollower:update(dt)
  if self.followed ~= self.path or not self.corners then
    self:refresh()
  end
  local length = self.distances[#self.distances]
  if length == 0 then
    return
  end

  local along, sense = self.distance + self.speed * dt, self.speed < 0 and -1 or 1
  if self.at_end == "stop" then
    along = math.max(0, math.min(along, length))
  else
    along = along % (self.at_end == "turn back" and 2 * length or length)
  end
  self.distance = along
  if along > length then
    along, sense = 2 * length - along, -sense
  end

  local point, direction = curve.sample(self.corners, self.distances, along)
  local space, transform = self.path.transform, self.object.transform
  transform.world_position = space:point_to_world(point)
  if self.face_ahead and direction:length() > 0 then
    transform:look_along(space:vector_to_world(direction) * sense)
  end
end

return PathFollower
