-- Busted's helper under `lluna test`: specs get the `require`, `pairs` and `next` of scripts.

local order = require("engine.replay.order")
local scripts = require("engine.scripts")

---@param busted any
---@return boolean ok
return function(busted)
  busted.export("require", scripts.require)
  busted.export("pairs", order.pairs)
  busted.export("next", order.next)
  return true
end
