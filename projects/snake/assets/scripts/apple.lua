-- An apple: what it is worth, and how it arrives, bobs and goes.

local engine = require("engine")
local field, vec3 = engine.field, engine.vec3

---@class Apple: engine.Behaviour
---@field points integer
---@field growth integer
---@field lifetime number
---@field model engine.Object
---@field splash engine.Asset
---@field sound engine.Asset
---@field age number
local Apple = engine.behaviour("Apple", {
  points = field.integer(10, { min = 0 }),
  growth = field.integer(3, { min = 0, tooltip = "Segments that it adds" }),
  lifetime = field.number(0, { min = 0, unit = "s", tooltip = "At 0 it stays until it is eaten" }),
  model = field.object(),
  splash = field.asset("prefab"),
  sound = field.asset("audio"),
})

local WARNING = 2.5 -- Seconds for which it blinks before it goes.

function Apple:start()
  self.age = 0
  local transform = self.model.transform
  local grown = { scale = transform.scale }
  transform.scale = vec3.one * 0.05
  engine.tween(self, transform, grown, 0.7, { ease = "out_elastic" })
end

---@param dt number
function Apple:update(dt)
  self.age = self.age + dt
  self.model.transform.position = vec3(0, 0.25 * math.abs(math.sin(3 * self.age)), 0)
  self.model.transform:rotate(vec3.up, 1.5 * dt)

  if self.lifetime > 0 then
    local left = self.lifetime - self.age
    self.model.enabled = left > WARNING or left % 0.25 > 0.08
    if left <= 0 then
      self.object:destroy()
    end
  end
end

function Apple:burst()
  local position = self.object.transform.world_position
  self.object.scene:instantiate(self.splash).transform.position = position
  engine.audio.play(self.sound, { position = position, pitch = 0.9 + 0.2 * math.random() })
  self.object:destroy()
end

return Apple
