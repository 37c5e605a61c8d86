-- Says when a game's last frame has been shown, by a clock that all processes share.

local engine = require("engine")
local uv = require("luv")

---@class Stopwatch: engine.Behaviour
local Stopwatch = engine.behaviour("Stopwatch")

--- The first of a game's code to run after that frame's buffer swap.
function Stopwatch.destroy()
  print(("shown at %.3f ms"):format(uv.hrtime() / 1e6))
end

return Stopwatch
