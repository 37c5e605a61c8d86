-- The funnel over the board's far end. It slides to where the next ball will fall, and drops it.

local engine = require("engine")
local events = require("scripts.events")

local field, vec3 = engine.field, engine.vec3

---@class Dropper: engine.Behaviour
---@field ball engine.Asset
---@field sound engine.Asset
---@field colors engine.Color[]
---@field balls integer
---@field together integer
---@field interval number
---@field spread number
---@field endless boolean
---@field dropped integer
local Dropper = engine.behaviour("Dropper", {
  ball = field.asset("prefab"),
  sound = field.asset("audio"),
  colors = field.array(field.color(), { { 1, 1, 1 } }, { tooltip = "Of the balls, in turn" }),
  balls = field.integer(5, { min = 1 }),
  together = field.integer(1, { min = 1, tooltip = "How many come in quick succession" }),
  interval = field.number(3, { min = 0.5, unit = "s" }),
  spread = field.number(2, { min = 0, unit = "m", tooltip = "How far it slides either way" }),
  endless = field.boolean(false, { tooltip = "Starts by itself and never stops" }),
})

local QUICK_SUCCESSION, SLIDE_SECONDS = 0.35, 0.5

function Dropper:start()
  self.dropped = 0
  if self.endless then
    self:open()
  end
end

function Dropper:drop()
  self.dropped = self.dropped + 1
  local ball = self.object.scene:instantiate(self.ball)
  ball.transform.position = self.object.transform.world_position
  ball:get("MeshRenderer").tint = self.colors[(self.dropped - 1) % #self.colors + 1]
  ball:get("Ball").board = self.object:get_in_parents("Board").object
  engine.audio.play(self.sound)
  events.dropped:emit()
end

function Dropper:slide()
  local transform = self.object.transform
  local _, y, z = transform.position:unpack()
  local goal = { position = vec3(self.spread * (2 * math.random() - 1), y, z) }
  engine.tween(self, transform, goal, SLIDE_SECONDS, { ease = "in_out_cubic", delay = 0.3 })
end

function Dropper:open()
  engine.coroutine(self, function()
    while self.endless or self.dropped < self.balls do
      self:drop()
      if self.dropped % self.together == 0 then
        self:slide()
        engine.wait(self.interval)
      else
        engine.wait(QUICK_SUCCESSION)
      end
    end
  end)
end

return Dropper
