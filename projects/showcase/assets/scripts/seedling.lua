-- Blends two clips, leaning now to one and now to the other.

local engine = require("engine")

---@class Seedling: engine.Behaviour
local Seedling = engine.behaviour("Seedling", {})

function Seedling:update()
  local share = 0.5 + 0.4 * math.sin(engine.time.now / 2)
  self.object:get("Animator"):blend({ sway = 1 - share, gulp = share })
end

return Seedling
