-- 2D drawing over the window or a target, in pixels. Colours are numbers: 0xRRGGBBAA.

local library = require("engine.native.library")
local text = require("engine.native.text")

local C = library.C

local canvas = {}

local WHITE = 0xffffffff

--- Starts drawing over a target, or over the window.
---@param target? integer
function canvas.begin(target)
  library.check(C.ll_canvas_begin(target or 0))
end

function canvas.finish()
  library.check(C.ll_canvas_end())
end

---@type fun(x: integer, y: integer, width: integer, height: integer)
canvas.clip = C.ll_canvas_clip

--- Moves later drawing: x goes to xx * x + yx * y + dx. It replaces the last, and leaves the clip.
---@type fun(xx: number, xy: number, yx: number, yy: number, dx: number, dy: number)
canvas.transform = C.ll_canvas_transform

--- A rounded rectangle: filled when `border` is 0.
---@type fun(x: number, y: number, w: number, h: number, rgba: integer, r: number, border: number)
canvas.rect = C.ll_canvas_rect

---@type fun(x: number, y: number, w: number, h: number, rgba: integer, r: number, blur: number)
canvas.shadow = C.ll_canvas_shadow

---@type fun(x: number, y: number, w: number, h: number, from: integer, to: integer, down: boolean)
canvas.gradient = C.ll_canvas_gradient

---@type fun(x1: number, y1: number, x2: number, y2: number, color: integer, width: number)
canvas.line = C.ll_canvas_line

--- A filled convex polygon.
---@param points number[] x, y, x, y...
---@param color integer
function canvas.polygon(points, color)
  C.ll_canvas_polygon(library.new("float[?]", #points, points), math.floor(#points / 2), color)
end

---@param texture integer
---@param x number
---@param y number
---@param width number
---@param height number
---@param tint? integer
function canvas.texture(texture, x, y, width, height, tint)
  library.check(C.ll_canvas_texture(texture, x, y, width, height, tint or WHITE))
end

--- Stretches a rectangle of a texture's pixels, given last, over the first.
---@param texture integer
---@param x number
---@param y number
---@param width number
---@param height number
---@param tint integer
---@param u number
---@param v number
---@param across number
---@param down number
function canvas.texture_part(texture, x, y, width, height, tint, u, v, across, down)
  library.check(C.ll_canvas_texture_part(texture, x, y, width, height, tint, u, v, across, down))
end

---@param target integer
---@param x number
---@param y number
---@param width number
---@param height number
function canvas.target(target, x, y, width, height)
  library.check(C.ll_canvas_target(target, x, y, width, height))
end

--- Draws text from its top left corner.
---@param content string
---@param style engine.TextStyle
---@param x number
---@param y number
---@param color integer
---@param outline? number Fattens the glyphs: draw so first, then again without.
function canvas.text(content, style, x, y, color, outline)
  local raw_style = text.native_style(style)
  library.check(C.ll_canvas_text(content, #content, raw_style, x, y, color, outline or 0))
end

return canvas
