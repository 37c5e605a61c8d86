-- UISlider: a number between two ends.

local canvas = require("engine.native.canvas")
local element = require("engine.features.ui.element")
local field = require("engine.core.schema.field")
local look = require("engine.features.ui.look")

-- In ems.
local INSET, KNOB, TRACK = 1, 1.1, 0.35

--- How many presses of a key cross a slider that has no step.
local KEY_STEPS = 20
local TRACK_LIGHT = 0.15
local STEERING = { left = -1, right = 1 }

---@param values table<string, any>
---@return number share From 0 to 1.
local function share_of(values)
  local span = values.max - values.min
  return span == 0 and 0 or math.max(0, math.min((values.value - values.min) / span, 1))
end

---@param record engine.ui.Record
---@param share number
local function slide(record, share)
  local values = record.values
  local span = values.max - values.min
  local along = math.abs(span) * math.max(0, math.min(share, 1))
  if values.step > 0 and share < 1 then
    along = math.min(math.floor(along / values.step + 0.5) * values.step, math.abs(span))
  end

  -- Three steps of 0.1 should read as 0.3.
  local value = values.min + (span < 0 and -along or along)
  element.enter(record, "value", tonumber(("%.10f"):format(value)) + 0)
end

---@type engine.ui.PointerHook
local function follow(record, node, x)
  local inset = look.em(node, INSET)
  slide(record, (x - node.x - inset) / math.max(1, node.width - 2 * inset))
end

---@param record engine.ui.Record
---@param node engine.ui.Node
local function draw(record, node)
  local theme, opacity, inset = node.theme, look.opacity(node), look.em(node, INSET)
  local track, knob = math.max(1, look.em(node, TRACK)), look.em(node, KNOB)
  local x, length = node.x + inset, math.max(0, node.width - 2 * inset)
  local y, filled = node.y + math.floor((node.height - track) / 2), length * share_of(record.values)
  canvas.rect(x, y, length, track, look.pack(theme.control_color, opacity, TRACK_LIGHT), track, 0)
  canvas.rect(x, y, filled, track, look.pack(theme.accent_color, opacity, node.light), track, 0)

  knob = knob * (1 + node.light)
  x, y = x + filled - knob / 2, y + (track - knob) / 2
  canvas.shadow(x, y + knob / 16, knob, knob, look.pack(look.BLACK, opacity / 2), knob, knob / 8)
  canvas.rect(
    x,
    y,
    knob,
    knob,
    look.pack(look.WHITE, node.opacity, opacity - node.opacity),
    knob,
    0
  )
end

element.define_control({
  name = "UISlider",
  icon = "tune",
  slot = "control",
  fields = {
    value = field.number(0.5),
    min = field.number(0),
    max = field.number(1),
    step = field.number(0, { min = 0, tooltip = "0 for any value" }),
  },
  only_looks = { value = true, min = true, max = true, step = true },
  signals = { "changed" },
  natural_width = look.field_width,
  natural_height = look.control_height,
  draw = draw,
  press = follow,
  drag = follow,

  steer = function(record, _, direction)
    local values = record.values
    local span = math.abs(values.max - values.min)
    if STEERING[direction] and span > 0 then
      local step = values.step > 0 and values.step / span or 1 / KEY_STEPS
      slide(record, share_of(values) + STEERING[direction] * step)
    end
    return STEERING[direction] ~= nil
  end,
})
