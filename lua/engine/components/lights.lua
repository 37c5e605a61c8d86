-- DirectionalLight, which shines along its object's -Z, and PointLight.

local define_attachment = require("engine.components.attachment")
local field = require("engine.schema.field")
local native = require("engine.native.scene")

local BRIGHTEST = 1e6
local FARTHEST = 1e6

local color = field.color()
local intensity = field.number(1, {
  min = 0,
  max = BRIGHTEST,
  step = 0.05,
  tooltip = "At 1, a white surface that faces the light looks white",
})

define_attachment({
  name = "DirectionalLight",
  icon = "wb_sunny",
  fields = { color = color, intensity = intensity },
}, native.put_light)

define_attachment({
  name = "PointLight",
  icon = "lightbulb",
  fields = {
    color = color,
    intensity = intensity,
    range = field.number(10, {
      min = 0,
      max = FARTHEST,
      unit = "m",
      tooltip = "The light fades evenly to nothing at this distance",
    }),
  },
}, native.put_light)
