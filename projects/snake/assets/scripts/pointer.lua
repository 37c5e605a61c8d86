-- An arrow that circles the snake's head and shows where to go next.

local engine = require("engine")

---@class Pointer: engine.Behaviour
---@field arrow engine.Object
---@field arena Arena
local Pointer = engine.behaviour("Pointer", { arrow = engine.field.object() })

local NEAR = 3.5 -- Metres within which the target needs no pointing out.

function Pointer:start()
  self.arena = self.object:get_in_parents("Arena")
end

---@param dt number
function Pointer:late_update(dt)
  local transform, target = self.object.transform, self.arena:target()
  local head = self.arena.player.transform.position
  transform.world_position = head

  self.arrow.enabled = self.arena.snake.moving and target ~= nil and target:distance(head) > NEAR
  if target and self.arrow.enabled then
    local wanted = engine.quat.look(engine.vec3(target.x - head.x, 0, target.z - head.z))
    transform.rotation = transform.rotation:slerp(wanted, 1 - math.exp(-12 * dt))
  end
end

return Pointer
