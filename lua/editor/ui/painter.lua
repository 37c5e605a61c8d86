-- Drawing and measuring in the toolkit's units, with the theme's colours.

local canvas = require("engine.native.canvas")
local color = require("editor.ui.color")
local rect = require("editor.ui.rect")
local text = require("engine.native.text")
local theme = require("editor.ui.theme")

--- A theme token, 0xRRGGBBAA, `{ r, g, b, a }` or an `engine.color`.
---@alias editor.ui.Color string|integer|table|ffi.cdata*

---@class editor.ui.TextOptions
---@field color? editor.ui.Color
---@field font? engine.FontName|integer A built-in one, or a font asset's handle.
---@field size? number
---@field align? "left"|"center"|"right"
---@field wrap? boolean

---@class editor.ui.Painter
---@field scale number Pixels to a unit.
---@field colors table<string, integer>
---@field clip editor.ui.Rect What can be drawn on now, in the root's units.
---@field x number The origin of what is drawn.
---@field y number
---@field opacity number
local Painter = {}
Painter.__index = Painter

local PLAIN = {}

---@param scale number
---@param colors table<string, integer>
---@return editor.ui.Painter
function Painter.new(scale, colors)
  return setmetatable({ scale = scale, colors = colors, x = 0, y = 0, opacity = 1 }, Painter)
end

---@param value editor.ui.Color
---@return integer
function Painter:rgba(value)
  local packed
  if type(value) == "string" then
    packed = self.colors[value] or error(("the theme has no colour '%s'"):format(value), 0)
  else
    packed = type(value) == "number" and value or color.pack(value)
  end
  local alpha = packed % 256
  return packed - alpha + math.floor(alpha * self.opacity)
end

--- A rectangle in whole pixels, so that edges are crisp at any scale.
---@param area editor.ui.Rect
---@return integer x
---@return integer y
---@return integer width
---@return integer height
function Painter:pixels(area)
  local scale, x, y = self.scale, area.x + self.x, area.y + self.y
  local left, top = math.floor(x * scale + 0.5), math.floor(y * scale + 0.5)
  local right = math.floor((x + area.width) * scale + 0.5)
  return left, top, right - left, math.floor((y + area.height) * scale + 0.5) - top
end

--- Starts afresh on a part of the root.
---@param area editor.ui.Rect
function Painter:reset(area)
  self.x, self.y, self.opacity, self.clip = 0, 0, 1, area
  canvas.clip(self:pixels(area))
end

--- Calls `draw` with drawing confined to `area`.
---@param area editor.ui.Rect
---@param draw fun()
function Painter:clipped(area, draw)
  local outer, x, y = self.clip, self.x, self.y
  self.clip = rect.intersection(outer, rect.new(area.x + x, area.y + y, area.width, area.height))
  self.x, self.y = 0, 0
  canvas.clip(self:pixels(self.clip))
  self.x, self.y = x, y

  draw()

  self.clip, self.x, self.y = outer, 0, 0
  canvas.clip(self:pixels(outer))
  self.x, self.y = x, y
end

---@param area editor.ui.Rect
---@param fill editor.ui.Color
---@param radius? number
function Painter:fill(area, fill, radius)
  local x, y, width, height = self:pixels(area)
  canvas.rect(x, y, width, height, self:rgba(fill), (radius or 0) * self.scale, 0)
end

---@param area editor.ui.Rect
---@param stroke editor.ui.Color
---@param radius? number
---@param thickness? number
function Painter:border(area, stroke, radius, thickness)
  local x, y, width, height = self:pixels(area)
  local border = math.max(1, math.floor((thickness or 1) * self.scale))
  canvas.rect(x, y, width, height, self:rgba(stroke), (radius or 0) * self.scale, border)
end

---@param area editor.ui.Rect
---@param blur number
function Painter:shadow(area, blur)
  local x, y, width, height = self:pixels(area)
  blur = blur * self.scale
  canvas.shadow(x, y + blur / 3, width, height, self:rgba("shadow"), blur, blur)
end

---@param area editor.ui.Rect
---@param from editor.ui.Color
---@param to editor.ui.Color
---@param vertical? boolean
function Painter:gradient(area, from, to, vertical)
  local x, y, width, height = self:pixels(area)
  canvas.gradient(x, y, width, height, self:rgba(from), self:rgba(to), vertical or false)
end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param stroke editor.ui.Color
---@param thickness? number
function Painter:line(x1, y1, x2, y2, stroke, thickness)
  local scale = self.scale
  x1, y1 = (x1 + self.x) * scale, (y1 + self.y) * scale
  x2, y2 = (x2 + self.x) * scale, (y2 + self.y) * scale
  canvas.line(x1, y1, x2, y2, self:rgba(stroke), (thickness or 1) * scale)
end

--- A disc, or with a `thickness` a ring.
---@param x number
---@param y number
---@param radius number
---@param fill editor.ui.Color
---@param thickness? number
function Painter:circle(x, y, radius, fill, thickness)
  local scale = self.scale
  x, y, radius = (x + self.x - radius) * scale, (y + self.y - radius) * scale, radius * scale
  canvas.rect(x, y, 2 * radius, 2 * radius, self:rgba(fill), radius, (thickness or 0) * scale)
end

--- A filled triangle, or any convex polygon.
---@param points number[] x, y, x, y...
---@param fill editor.ui.Color
function Painter:polygon(points, fill)
  local scaled = {}
  for index, value in ipairs(points) do
    scaled[index] = (value + (index % 2 == 1 and self.x or self.y)) * self.scale
  end
  canvas.polygon(scaled, self:rgba(fill))
end

---@param texture integer
---@param area editor.ui.Rect
function Painter:texture(texture, area)
  canvas.texture(texture, self:pixels(area))
end

---@param target integer
---@param area editor.ui.Rect
function Painter:target(target, area)
  canvas.target(target, self:pixels(area))
end

--- The native style, in pixels, for text that must fit `width` units.
---@param options? editor.ui.TextOptions
---@param width? number
---@return engine.TextStyle
function Painter:style(options, width)
  options = options or PLAIN
  return {
    font = tonumber(options.font) or text.font(options.font --[[@as any]] or "regular"),
    size = (options.size or theme.FONT_SIZE) * self.scale,
    line_spacing = options.wrap and 1.15 or nil,
    width = width and width < math.huge and math.max(1, width * self.scale) or nil,
    align = options.align,
    elide = width and not options.wrap,
  }
end

---@param content string
---@param options? editor.ui.TextOptions
---@param width? number
---@return number width
---@return number height
function Painter:measure(content, options, width)
  local across, down = text.measure(content, self:style(options, width or math.huge))
  return math.ceil(across / self.scale), math.ceil(down / self.scale)
end

--- Draws text centred from top to bottom in `area`, elided or wrapped to its width.
---@param content string
---@param area editor.ui.Rect
---@param options? editor.ui.TextOptions
function Painter:text(content, area, options)
  local style = self:style(options, area.width)
  local x, y, width, height = self:pixels(area)
  local across, down = text.measure(content, style)
  if across <= width + 1 then
    local ink = self:rgba(options and options.color or "text")
    canvas.text(content, style, x, y + math.floor((height - down) / 2), ink)
  end
end

--- Draws a Material icon, by name, in the middle of `area`.
---@param name string
---@param area editor.ui.Rect
---@param ink? editor.ui.Color
---@param size? number
function Painter:icon(name, area, ink, size)
  local style = self:style({ font = "icons", size = size or theme.ICON_SIZE })
  local x, y, width, height = self:pixels(area)
  local across, down = text.measure(name, style)
  if across > style.size + 1 then
    name = "help_outline" -- The font has no such ligature and would spell the name out.
  end
  x, y = x + math.floor((width - style.size) / 2), y + math.floor((height - down) / 2)
  canvas.text(name, style, x, y, self:rgba(ink or "text"))
end

return Painter
