-- UITextInput: one line that the player types.

local TextBuffer = require("engine.features.ui.text_buffer")
local canvas = require("engine.native.canvas")
local element = require("engine.features.ui.element")
local field = require("engine.core.schema.field")
local look = require("engine.features.ui.look")
local text = require("engine.native.text")
local typing = require("engine.features.ui.typing")

local BLINK_SECONDS = 0.53
local SUNKEN, FAINT = -0.35, 0.45

---@param record engine.ui.InputRecord
---@param node engine.ui.Node
---@return engine.ui.Label
local function label_of(record, node)
  return look.label(record, "label", node, typing.shown(record))
end

--- Finds the caret and the selection, and shifts the text to keep the caret in view.
---@param record engine.ui.InputRecord
---@param node engine.ui.Node
---@return number x Where the text starts.
local function place_text(record, node)
  local label, buffer, padding = label_of(record, node), record.buffer, look.em(node, look.PADDING)
  local room = node.width - 2 * padding
  local start = label:fit(room, label.right_to_left and "right" or "left")
  if buffer and record.placed_version ~= node.tree.version then
    local caret, from, to = typing.marks(record)
    record.spans = text.spans(label.content, label.style, from, to)
    record.caret = text.caret(label.content, label.style, caret)
    record.start = math.max(-record.caret, math.min(record.start or start, room - record.caret))
    record.start = label.width > room and math.max(room - label.width, math.min(record.start, 0))
      or start
    record.placed_version = node.tree.version
  end
  return node.x + padding + math.floor(buffer and record.start or start)
end

---@param record engine.ui.InputRecord
---@param node engine.ui.Node
local function draw(record, node)
  look.plate(node, SUNKEN)
  local theme, opacity, padding = node.theme, look.opacity(node), look.em(node, look.PADDING)
  local x, label, rgba =
    place_text(record, node), record.label, look.pack(theme.text_color, opacity)
  local y = node.y + math.floor((node.height - label.height) / 2)
  look.clip(node, node.x + padding / 2, node.y, node.width - padding, node.height)

  if label.content == "" then
    local hint = look.label(record, "hint", node, record.values.placeholder)
    local faint, align =
      look.pack(theme.text_color, opacity * FAINT), hint.right_to_left and "right" or "left"
    hint:draw_line(node.x + padding, node.y, node.width - 2 * padding, node.height, align, faint)
  end
  if record.buffer then
    local composed = record.composed
    local ink = look.pack(theme.accent_color, opacity * (composed and 1 or FAINT))
    for _, span in ipairs(record.spans) do
      local height = composed and look.stroke(node, 2) or span.height
      canvas.rect(x + span.x, y + span.height - height, span.width, height, ink, 0, 0)
    end
    local lit = (node.tree.now - record.caret_moved_at) / BLINK_SECONDS % 2 < 1
    if lit and (composed or not record.spans[1]) then
      canvas.rect(x + math.floor(record.caret), y, look.stroke(node, 2), label.height, rgba, 0, 0)
    end
  end
  canvas.text(label.content, label.style, x, y, rgba)
end

--- In the window. A caret that is scrolled out of sight counts as at the edge of what shows.
---@param record engine.ui.InputRecord
---@param node engine.ui.Node
---@return engine.Caret
local function caret_of(record, node)
  local x, height = place_text(record, node) + math.floor(record.caret), record.label.height
  local y = node.y + math.floor((node.height - height) / 2)
  local left, top, _, bottom = node:visible_part(x, y, 0, height)
  return { x = left, y = top, height = bottom - top, composing = record.composed ~= nil }
end

---@param record engine.ui.InputRecord
---@param node engine.ui.Node
---@param x number
---@return integer
local function offset_at(record, node, x)
  x = x - place_text(record, node)
  return typing.from_shown(record, text.hit(record.label.content, record.label.style, x, 0))
end

---@param record engine.ui.InputRecord
---@param node engine.ui.Node
---@param x number
---@param _ number
---@param event engine.Event
local function press(record, node, x, _, event)
  local buffer, clicks = record.buffer, event.clicks or 1
  typing.drop_composition(record)
  if clicks == 1 then
    buffer:select(offset_at(record, node, x), event.shift and buffer.anchor or nil)
  elseif clicks == 2 and not record.values.secret then
    buffer:select_word(offset_at(record, node, x))
  else
    buffer:select(#buffer.text, 0)
  end
  record.selecting, record.spelling = clicks == 1, false
  typing.commit(record, node)
end

---@param record engine.ui.InputRecord
---@param focused boolean
local function focus_changed(record, focused)
  record.buffer = focused and TextBuffer.new(record.values.text) or nil --[[@as any]]
  record.composed = nil
  record.spelling, record.start, record.caret_moved_at = false, nil, record.scene._ui.now
  element.invalidate(record)
end

element.define_control({
  name = "UITextInput",
  icon = "keyboard",
  slot = "control",
  needs_focus = true,
  fields = {
    text = field.string(""),
    placeholder = field.string("Type here"),
    max_length = field.integer(0, { min = 0, tooltip = "In characters; 0 for no limit" }),
    secret = field.boolean(false, { tooltip = "Shows dots, and cannot be copied" }),
  },
  signals = { "changed", "submitted" },
  natural_width = look.field_width,
  natural_height = look.control_height,
  draw = draw,
  press = press,
  caret = caret_of,
  focus_changed = focus_changed,

  -- A script's text replaces what is being typed.
  ---@param record engine.ui.InputRecord
  edited = function(record)
    if record.buffer and record.buffer.text ~= record.values.text then
      record.buffer, record.composed = TextBuffer.new(record.values.text), nil
      record.buffer:select(#record.values.text)
    end
  end,

  ---@param record engine.ui.InputRecord
  ---@param node engine.ui.Node
  ---@param x number
  drag = function(record, node, x)
    if record.buffer and record.selecting and not record.composed then
      record.buffer:select(offset_at(record, node, x), record.buffer.anchor)
      typing.commit(record, node)
    end
  end,

  ---@param record engine.ui.InputRecord
  ---@param node engine.ui.Node
  ---@param event engine.Event
  ---@return boolean
  intercept = function(record, node, event)
    return typing.event(record, node, label_of(record, node).style, event)
  end,

  ---@param record engine.ui.InputRecord
  ---@param node engine.ui.Node
  ---@param direction engine.ui.Direction
  ---@param from_gamepad boolean
  ---@return any
  steer = function(record, node, direction, from_gamepad)
    local spelling = from_gamepad and record.spelling
    if spelling then
      typing.spell(record, node, label_of(record, node).style, direction)
    end
    return spelling
  end,
})
