-- Makes the button beside it swell while it has the focus, so that it shows from across a room.

local engine = require("engine")

local SWOLLEN, RATE = 1.1, 18

---@class FocusSwell: engine.Behaviour
local FocusSwell = engine.behaviour("FocusSwell", {})

function FocusSwell:update()
  local rect = self.object:get("RectTransform")
  local wanted = self.object:get("UIButton").focused and SWOLLEN or 1
  local share = 1 - math.exp(-RATE * engine.time.unscaled_delta)
  rect.scale = rect.scale:lerp(engine.vec2(wanted, wanted), share)
end

return FocusSwell
