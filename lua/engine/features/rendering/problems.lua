-- Logs what went wrong in the last drawing without ending it, such as a broken shader.

local log = require("engine.core.log")
local shaders = require("engine.native.shaders")

return function()
  local problem = shaders.take_problem()
  if problem then
    log.error(problem)
  end
end
