-- Camera: looks along its object's -Z. A game shows the active one of the highest priority.

local color = require("engine.math.color")
local field = require("engine.schema.field")
local types = require("engine.components.types")

local NEAREST = 0.001
local FARTHEST = 1e7

types.define({
  name = "Camera",
  icon = "videocam",
  listed = true,
  fields = {
    projection = field.enum("perspective", { "perspective", "orthographic" }),
    field_of_view = field.number(math.rad(60), {
      min = math.rad(1),
      max = math.rad(179),
      angle = true,
      tooltip = "From the bottom of the picture to the top",
    }),
    size = field.number(10, {
      min = NEAREST,
      max = FARTHEST,
      unit = "m",
      tooltip = "How high an orthographic view is",
    }),
    near = field.number(0.1, { min = NEAREST, max = FARTHEST, unit = "m" }),
    far = field.number(1000, { min = NEAREST, max = FARTHEST, unit = "m" }),
    clear_color = field.color(color(0.62, 0.72, 0.92)),
    priority = field.integer(0, { tooltip = "The active camera with the highest is shown" }),
  },
})

local camera = {}

--- The camera that a game would show. Among equals, the one that became active last.
---@param scene engine.Scene
---@return engine.ComponentRecord?
function camera.main(scene)
  local best
  for _, record in ipairs(scene:_active("Camera")) do
    if not best or record.values.priority >= best.values.priority then
      best = record
    end
  end
  return best
end

--- Makes `view` look through a camera. Its size in pixels stays.
---@param record engine.ComponentRecord
---@param view engine.View
function camera.aim(record, view)
  local values, transform = record.values, record.object.transform
  view.position, view.rotation = transform.world_position, transform.world_rotation
  view.orthographic = values.projection == "orthographic"
  view.field_of_view, view.size = values.field_of_view, values.size
  view.near, view.far = values.near, math.max(values.far, values.near * (1 + NEAREST))
  view.clear_color = values.clear_color
end

return camera
