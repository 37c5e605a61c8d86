-- Rolls round its parent. It stops a snake that meets it head on, and cuts the tail off one that
-- lies across its path.

local engine = require("engine")
local field, vec3 = engine.field, engine.vec3

---@class Boulder: engine.Behaviour
---@field speed number
---@field model engine.Object
---@field arena Arena
local Boulder = engine.behaviour("Boulder", {
  speed = field.number(3.5, { unit = "m/s", tooltip = "Anticlockwise, from above" }),
  model = field.object(),
})

function Boulder:start()
  self.arena = self.object:get_in_parents("Arena")
end

---@param dt number
function Boulder:fixed_update(dt)
  local transform, radius = self.object.transform, self.object:get("SphereCollider").radius
  local outward = vec3(transform.position.x, 0, transform.position.z)
  local turn = engine.quat.axis_angle(vec3.up, self.speed * dt / outward:length())
  transform.position = turn * transform.position

  local roll = engine.quat.axis_angle(outward:normalized(), -self.speed * dt / radius)
  self.model.transform.rotation = roll * self.model.transform.rotation
  self.arena:crush(transform.world_position, radius)
end

return Boulder
