-- Camera: looks along its object's -Z. A game shows the active one of the highest priority.

local View = require("engine.math.view")
local color = require("engine.math.color")
local expect = require("engine.expect")
local field = require("engine.schema.field")
local labels = require("engine.scene.labels")
local types = require("engine.components.types")
local vec2 = require("engine.math.vec2")

local NEAREST = 0.001
local FARTHEST = 1e7
local USUAL_CLEAR_COLOR = color(0.62, 0.72, 0.92)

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

---@param values table<string, any>
---@param layer string
---@return boolean
local function is_hidden(values, layer)
  local shown = not values.layers[1]
  for _, name in ipairs(values.layers) do
    shown = shown or name == layer
  end
  return not shown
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
  view.clear_color, view.antialiasing = values.clear_color, values.antialiasing
  view.background = values.background
  if values.background == "auto" then
    view.background = values.clear_color == USUAL_CLEAR_COLOR and "sky" or "color"
  end

  view.hidden_layers = 0
  for number, name in ipairs(labels.layers) do
    if is_hidden(values, name) then
      view.hidden_layers = view.hidden_layers + 2 ^ (number - 1)
    end
  end
end

local scratch = View.new()

--- A camera's view, to be used at once. It has the game's size, or while editing the project's.
---@param record engine.ComponentRecord
---@return engine.View
local function view_of(record)
  -- Required late, because the project requires the components.
  local game = record.scene._game
  local size = game and game.view or require("engine.project").settings
  scratch.width, scratch.height = size.width, size.height
  camera.aim(record, scratch)
  return scratch
end

local methods = {}

--- Where a world point shows, in pixels from the top left, and how many metres ahead it is. The
--- pixel means nothing unless the depth is positive.
---@param record engine.ComponentRecord
---@param point engine.Vec3
---@return engine.Vec2 pixel
---@return number depth
function methods.world_to_screen(record, point)
  local x, y, depth = view_of(record):project(expect("the point", "vec3", point))
  return vec2(x, y), depth
end

---@param record engine.ComponentRecord
---@param pixel engine.Vec2
---@param depth number Metres ahead.
---@return engine.Vec3
function methods.screen_to_world(record, pixel, depth)
  expect("the pixel", "vec2", pixel)
  return view_of(record):unproject(pixel.x, pixel.y, expect("the depth", "number", depth))
end

---@param record engine.ComponentRecord
---@param pixel engine.Vec2
---@return engine.Vec3 origin
---@return engine.Vec3 direction Of length 1.
function methods.screen_ray(record, pixel)
  return view_of(record):ray(expect("the pixel", "vec2", pixel):unpack())
end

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
    background = field.enum("auto", { "auto", "sky", "color" }, {
      tooltip = "auto: the sky, until you choose a clear colour",
    }),
    clear_color = field.color(USUAL_CLEAR_COLOR),
    antialiasing = field.boolean(true),
    layers = field.array(field.string(), nil, { tooltip = "The layers it sees; all, if empty" }),
    priority = field.integer(0, { tooltip = "The active camera with the highest is shown" }),
  },
  methods = methods,
  properties = {
    view_matrix = {
      get = function(record)
        return view_of(record):view_matrix()
      end,
    },
    projection_matrix = {
      get = function(record)
        return view_of(record):projection_matrix()
      end,
    },
  },
})

return camera
