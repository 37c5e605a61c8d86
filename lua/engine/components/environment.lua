-- Environment: the light that is everywhere in a scene, and how bright the picture is.

local color = require("engine.math.color")
local field = require("engine.schema.field")
local types = require("engine.components.types")

local Environment = types.define({
  name = "Environment",
  icon = "landscape",
  listed = true,
  fields = {
    ambient_color = field.color(color(0.52, 0.54, 0.62)),
    exposure = field.number(1, { min = 0, max = 1000, step = 0.05 }),
  },
})

local DEFAULTS = Environment.schema:check()

local environment = {}

--- The values of the Environment that became active last, or the defaults.
---@param scene engine.Scene
---@return { ambient_color: engine.Color, exposure: number }
function environment.of(scene)
  local active = scene:_active("Environment")
  return active[1] and active[#active].values or DEFAULTS
end

return environment
