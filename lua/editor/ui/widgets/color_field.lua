-- A colour swatch that opens a picker. All changes made in one picker are one gesture.

local Box = require("editor.ui.widgets.box")
local Custom = require("editor.ui.widgets.custom")
local TextField = require("editor.ui.widgets.text_field")
local color = require("editor.ui.color")
local controls = require("editor.ui.widgets.controls")
local rect = require("editor.ui.rect")
local theme = require("editor.ui.theme")
local values = require("editor.ui.values")

---@class editor.ui.ColorField: editor.ui.Button
---@field hsva number[] Kept while the picker is open, as a grey or black forgets its hue.
local ColorField = controls.Button:extend({ shrinks = true })

local WHITE, BLACK, CLEAR = 0xffffffff, 0x000000ff, 0x00000000
local PICKER_WIDTH = 232
local SWATCH_WIDTH = 44
local BAR_HEIGHT = 16
local INSET = 6
local SECTORS = 6
local KEY_STEP = 0.02

--- A colour's code is replaced whole, so the click that starts typing leaves it selected.
---@class editor.ui.HexField: editor.ui.TextField
---@field clicked boolean
local HexField = TextField:extend({})

function HexField:focus()
  self.clicked = false
  TextField.focus(self)
end

---@param event engine.Event
---@return boolean
function HexField:mouse_down(event)
  local is_first = not self.clicked
  self.clicked, self.selecting = true, false
  return is_first or TextField.mouse_down(self, event)
end

---@return number width
---@return number height
function ColorField:natural_size()
  return 120, theme.CONTROL_HEIGHT
end

---@return string
function ColorField:hex()
  local digits = ("#%08X"):format(color.pack(self.props.value or { 1, 1, 1 }))
  return self.props.alpha and digits or digits:sub(1, 7)
end

---@param value any
function ColorField:adopt(value)
  local hue, saturation, brightness = color.to_hsv(value)
  local alpha = select(4, color.channels(value))
  self.hsva = { hue or self.hsva and self.hsva[1] or 0, saturation, brightness, alpha }
end

---@param value number[]
function ColorField:change(value)
  if not self.latest then
    self:emit("on_begin")
  end
  self.latest = value
  self:assign("value", value)
  self:emit("on_change", value)
  self.picker:redraw()
end

--- An area of the picker: dragging across it sets one part of `hsva`, and up and down another.
---@param id string
---@param across integer
---@param down integer?
---@param paint fun(painter: editor.ui.Painter, area: editor.ui.Rect)
---@return editor.ui.Widget
function ColorField:slider(id, across, down, paint)
  return Custom:new({
    id = id,
    height = down and 152 or BAR_HEIGHT,
    on_paint = function(painter, width, height)
      local area = rect.inset(rect.new(0, 0, width, height), INSET, down and INSET or 3)
      paint(painter, area)
      local x = area.x + area.width * self.hsva[across]
      local y = area.y + area.height * (down and 1 - math.min(self.hsva[down], 1) or 0.5)
      painter:circle(x, y, INSET, 0x000000a0, 3.5)
      painter:circle(x, y, INSET - 0.75, WHITE, 2)
    end,
    on_event = function(event, widget)
      local dragged = event.type == "mouse_move" and widget.root.pointer.captured == widget
      if event.type == "mouse_down" or dragged then
        local area = rect.inset(widget.rect, INSET)
        self.hsva[across] = values.clamp((event.x - INSET) / area.width, 0, 1)
        if down then
          self.hsva[down] = 1 - values.clamp((event.y - INSET) / area.height, 0, 1)
        end
        self:change(color.from_hsv(unpack(self.hsva)))
        return true
      end

      local key = event.type == "key_down" and event.key
      local part = (key == "left" or key == "right") and across
        or (key == "up" or key == "down") and down
      if part then
        local step = (key == "left" or key == "down") and -KEY_STEP or KEY_STEP
        self.hsva[part] = values.clamp(self.hsva[part] + step, 0, 1)
        self:change(color.from_hsv(unpack(self.hsva)))
        return true
      end
    end,
  })
end

---@return editor.ui.Widget
function ColorField:build_picker()
  local shade = self:slider("color.shade", 2, 3, function(painter, area)
    painter:gradient(area, WHITE, color.from_hsv(self.hsva[1], 1, 1))
    painter:gradient(area, CLEAR, BLACK, true)
  end)
  local hue = self:slider("color.hue", 1, nil, function(painter, area)
    local width = area.width / SECTORS
    for sector = 0, SECTORS - 1 do
      local from, to = sector / SECTORS, (sector + 1) / SECTORS
      local part = rect.new(area.x + sector * width, area.y, width, area.height)
      painter:gradient(part, color.from_hsv(from, 1, 1), color.from_hsv(to, 1, 1))
    end
  end)
  local alpha = self:slider("color.alpha", 4, nil, function(painter, area)
    painter:gradient(area, "field", color.from_hsv(unpack(self.hsva, 1, 3)))
  end)
  local hex = HexField:new({
    id = "color.hex",
    font = "mono",
    value = function()
      return self:hex()
    end,
    on_commit = function(text)
      local value = color.from_hex(text)
      if value then
        value[4] = self.props.alpha and value[4] or self.hsva[4]
        self:adopt(value)
        self:change(value)
      end
    end,
  })
  local field = Box:new({ padding = { INSET, 4 }, hex })
  return Box:new({
    width = PICKER_WIDTH,
    padding = 4,
    gap = 2,
    shade,
    hue,
    self.props.alpha and alpha,
    field,
  })
end

function ColorField:activate()
  local original = self.props.value
  self:adopt(original or { 1, 1, 1 })
  self.picker, self.latest = self:build_picker(), nil

  local layer = self.root:popup(self.picker, {
    anchor = rect.inset(self.rect, 0, -2),
    owner = self,
    on_close = function(cancelled)
      if self.latest and cancelled then
        self:assign("value", original)
        self:emit("on_cancel")
      elseif self.latest then
        self:emit("on_commit", self.latest)
      end
    end,
  })
  self.picker.key_down = function(_, event)
    if event.key == "return" then
      layer:close()
    end
  end
end

---@param painter editor.ui.Painter
function ColorField:paint(painter)
  painter:fill(self.rect, "field", theme.RADIUS)
  painter:border(self.rect, "border", theme.RADIUS)
  self:paint_state(painter, self.rect)
  if not self.props.value then
    painter:text("—", rect.inset(self.rect, INSET, 0), { color = "text_faint" })
    return
  end

  local r, g, b, a = color.channels(self.props.value)
  local swatch, rest = rect.cut(rect.inset(self.rect, 3), SWATCH_WIDTH)
  painter:fill(swatch, { r, g, b }, 2)
  painter:border(swatch, "border", 2)
  rest = rect.inset(rest, INSET, 0)
  local digits = self:hex():sub(1, 7)
  painter:text(digits, rest)
  if self.props.alpha and a < 1 then
    local _, after = rect.cut(rest, painter:measure(digits) + INSET)
    painter:text(("%.0f%%"):format(a * 100), after, { color = "text_dim", align = "right" })
  end
end

return ColorField
