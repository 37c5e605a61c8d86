-- LineRenderer and CircleRenderer: smooth, unlit lines that have a width.

local curves = require("engine.features.rendering.curves")
local drawing = require("engine.features.rendering.drawing")
local field = require("engine.core.schema.field")
local types = require("engine.scene.component_types")
local vec3 = require("engine.core.math.vec3")

local FULL_TURN = 2 * math.pi

--- Lower quality leaves a circle at least this many, so a polygon with fewer keeps its shape.
local FEWEST_SEGMENTS = 16

---@param description engine.ComponentDescription
---@param polyline_of fun(values: table<string, any>, scene: engine.Scene): engine.Polyline
---@return fun(record: engine.DrawingRecord) refresh
local function define(description, polyline_of)
  local function refresh(record)
    drawing.polyline(record, record.active and polyline_of(record.values, record.scene) or nil)
  end
  description.fields.color = field.color()
  description.fields.width = field.number(0.05, { min = 0, max = 1e4, step = 0.01 })
  description.fields.width_unit = field.enum("metres", { "metres", "pixels" })
  description.activate, description.changed, description.layer_changed = refresh, refresh, refresh
  description.sample = function(_, samples)
    drawing.sample(samples, { stream = "polyline" })
  end
  types.define(description)
  return refresh
end

define({
  name = "LineRenderer",
  icon = "timeline",
  fields = {
    points = field.array(field.vec3(), { { 0, 0, 0 }, { 0, 1, 0 } }),
    joining = field.enum(
      "strip",
      { "strip", "loop", "segments" },
      { tooltip = "segments: each two points are a line of their own" }
    ),
    colors = field.array(field.color(), nil, { advanced = true, tooltip = "One for each point" }),
  },
}, function(values)
  return values
end)

curves.makers.CircleRenderer = define({
  name = "CircleRenderer",
  icon = "radio_button_unchecked",
  listed = true,
  fields = {
    radius = field.number(0.5, { min = 0, max = 1e7, unit = "m" }),
    arc = field.number(FULL_TURN, { min = 0, max = FULL_TURN, angle = true }),
    segments = field.integer(
      64,
      { min = 3, max = 4096, advanced = true, tooltip = "In a full turn" }
    ),
  },
}, function(values, scene)
  local fewest = math.min(values.segments, FEWEST_SEGMENTS)
  local segments = math.max(values.segments / curves.stride(scene), fewest)
  local closed, points = values.arc == FULL_TURN, {}
  local count = math.ceil(segments * values.arc / FULL_TURN)
  for index = 0, closed and count - 1 or count do
    local angle = values.arc * index / math.max(count, 1)
    points[index + 1] = vec3(math.sin(angle), 0, -math.cos(angle)) * values.radius
  end
  return setmetatable(
    { points = points, joining = closed and "loop" or "strip" },
    { __index = values }
  )
end)
