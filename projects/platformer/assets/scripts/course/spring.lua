-- Throws the player high when it enters the trigger.

local engine = require("engine")
local field, vec3 = engine.field, engine.vec3

---@class Spring: engine.Behaviour
---@field speed number
---@field look engine.Object
local Spring = engine.behaviour("Spring", {
  speed = field.number(19, { min = 0, unit = "m/s" }),
  look = field.object({ tooltip = "The child that wobbles" }),
})

---@param other engine.Object
function Spring:on_trigger_enter(other)
  local player = other:get("Player")
  if player then
    player:launch(self.speed)
    self.object:get("AudioSource"):play()
    self.look.transform.scale = vec3(1.35, 0.45, 1.35)
    engine.tween(self, self.look.transform, { scale = vec3.one }, 0.7, { ease = "out_elastic" })
  end
end

return Spring
