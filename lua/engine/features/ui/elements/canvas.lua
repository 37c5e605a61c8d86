-- Canvas: the top of a UI. It covers the window, scales with it, and styles the controls below it.

local Tree = require("engine.features.ui.tree")
local color = require("engine.core.math.color")
local element = require("engine.features.ui.element")
local field = require("engine.assets.field")
local paint = require("engine.features.ui.paint")

local SMALLEST_SCALE = 0.001

element.define({
  name = "Canvas",
  icon = "web_asset",
  slot = "canvas",
  listed = true,
  fields = {
    scaling = field.enum("fit", { "fit", "width", "height", "none" }, {
      tooltip = "fit: the whole reference size always shows. none: a unit is a pixel",
    }),
    reference_size = field.vec2(
      { 1280, 720 },
      { tooltip = "The window in which a unit is a pixel" }
    ),
    order = field.integer(0, { tooltip = "Higher is drawn on top" }),
    navigable = field.boolean(true, {
      tooltip = "Arrow keys, Tab and gamepads move among its controls. Turn it off for a HUD",
    }),
    modal = field.boolean(false, { tooltip = "It takes every click, and lower canvases get none" }),
    font = field.asset("font"),
    font_size = field.number(20, { min = 1, max = 1000, tooltip = "Controls are sized to suit" }),
    text_color = field.color(color(0.96, 0.97, 0.98)),
    control_color = field.color(color(0.17, 0.19, 0.25)),
    accent_color = field.color(color(0.33, 0.6, 1)),
    corner_radius = field.number(8, { min = 0, max = 1000 }),
  },
  only_looks = { text_color = true, control_color = true, accent_color = true },
  sample = function(_, samples)
    samples.has_canvas = true
  end,

  -- Afterwards, each RectTransform's `rect` is for this size.
  preview_overlay = function(scene, target, width, height)
    local tree = Tree.of(scene)
    tree:update(width, height)
    paint(tree, target)
  end,

  edited = function(record, name)
    if name == "order" and record.scene._ui then
      record.scene._ui.needs_nodes = true
    end
  end,

  ---@param values table<string, any>
  ---@param width number
  ---@param height number
  ---@return number pixels In a unit.
  scale_for = function(values, width, height)
    local across = width / math.max(values.reference_size.x, 1)
    local down = height / math.max(values.reference_size.y, 1)
    local scale = values.scaling == "fit" and math.min(across, down)
      or values.scaling == "width" and across
      or values.scaling == "height" and down
      or 1
    return math.max(scale, SMALLEST_SCALE)
  end,
})
