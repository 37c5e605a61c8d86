-- Rocks a heading from side to side, as the board does.

local engine = require("engine")

---@class Rock: engine.Behaviour
---@field angle number
---@field rest engine.Quat
local Rock = engine.behaviour("Rock", { angle = engine.field.number(0.12, { angle = true }) })

function Rock:start()
  self.rest = self.object.transform.rotation
end

function Rock:update()
  local angle = self.angle * math.cos(engine.time.now * 2)
  self.object.transform.rotation = self.rest * engine.quat.euler(0, angle, -angle)
end

return Rock
