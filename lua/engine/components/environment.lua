-- Environment: a scene's sky and fog, and how bright its picture is.

local color = require("engine.math.color")
local field = require("engine.schema.field")
local types = require("engine.components.types")

local Environment = types.define({
  name = "Environment",
  icon = "landscape",
  listed = true,
  fields = {
    sky = field.enum("gradient", { "gradient", "panorama", "none" }),
    sky_color = field.color(color(0.5, 0.65, 0.95), { tooltip = "Straight up" }),
    horizon_color = field.color(color(0.84, 0.88, 0.96)),
    ground_color = field.color(color(0.64, 0.69, 0.9), { tooltip = "Straight down" }),
    panorama = field.asset("texture", { tooltip = "An equirectangular image, best an .hdr" }),
    panorama_rotation = field.number(0, { angle = true }),
    sky_brightness = field.number(1, { min = 0, max = 1000, step = 0.05 }),
    sky_lighting = field.number(1, {
      min = 0,
      max = 1000,
      step = 0.05,
      tooltip = "How much of the sky's light falls on surfaces",
    }),
    ambient_color = field.color(
      color(0.52, 0.54, 0.62),
      { tooltip = "Lights a scene with no sky" }
    ),
    fog_density = field.number(0, { min = 0, max = 1000, step = 0.005, unit = "/m" }),
    fog_color = field.color(color(0.84, 0.88, 0.96)),
    fog_start = field.number(0, { min = 0, max = 1e7, unit = "m" }),
    exposure = field.number(1, { min = 0, max = 1000, step = 0.05 }),
  },
})

local DEFAULTS = Environment.schema:check() --[[@as table]]

local environment = {}

--- The values of the Environment that became active last, or the defaults.
---@param scene engine.Scene
---@return table<string, any>
function environment.of(scene)
  local active = scene:_active("Environment")
  return active[1] and active[#active].values or DEFAULTS
end

return environment
