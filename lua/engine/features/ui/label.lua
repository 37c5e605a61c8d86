-- A piece of text that remembers its size, so that drawing it again asks nothing of the shaper.

local canvas = require("engine.native.canvas")
local text = require("engine.native.text")

---@class engine.ui.Label
---@field content string
---@field style engine.TextStyle
---@field width number With no wrapping.
---@field height number
---@field right_to_left boolean
---@field private wrapped_width number
---@field private wrapped_height number
local Label = {}
Label.__index = Label

--- Sizes are rounded to this many a pixel, so that a window being resized reuses glyphs.
local SIZE_STEPS = 4

--- The label that `holder` keeps under `key`, brought up to date.
---@param holder table
---@param key any
---@param content string
---@param font integer
---@param size number
---@param letter_spacing? number
---@param line_spacing? number
---@param kerning? boolean
---@return engine.ui.Label
function Label.of(holder, key, content, font, size, letter_spacing, line_spacing, kerning)
  local self = holder[key] or setmetatable({ style = {} }, Label)
  local style = self.style
  size = math.max(1, math.min(math.floor(size * SIZE_STEPS + 0.5) / SIZE_STEPS, text.MAX_SIZE))
  if
    self.content ~= content
    or style.font ~= font
    or style.size ~= size
    or style.letter_spacing ~= letter_spacing
    or style.line_spacing ~= line_spacing
    or style.kerning ~= kerning
  then
    style.font, style.size, style.kerning = font, size, kerning
    style.letter_spacing, style.line_spacing = letter_spacing, line_spacing
    style.width, style.elide, style.align = nil, nil, nil

    local width, height, _, right_to_left = text.measure(content, style)
    self.width, self.height, self.right_to_left = math.ceil(width), height, right_to_left
    self.content, self.wrapped_width, holder[key] = content, 0, self
  end
  return self
end

--- Its height when wrapped to a width.
---@param width number
---@return number
function Label:height_in(width)
  width = math.max(width, 1)
  if width >= self.width then
    return self.height
  elseif width ~= self.wrapped_width then
    self.style.width, self.style.elide = width, nil
    self.wrapped_width, self.wrapped_height =
      width, select(2, text.measure(self.content, self.style))
  end
  return self.wrapped_height
end

local SHARES = { left = 0, center = 0.5, right = 1 }

--- Aligns it in a width, and returns how far along that it is to be drawn.
---@param width number
---@param align "left"|"center"|"right"
---@param overflow? "wrap"|"elide" For text that is wider. By default it sticks out.
---@return number
function Label:fit(width, align, overflow)
  local style, confined = self.style, overflow and width < self.width
  style.align, style.width = align, confined and math.max(width, 1) or nil
  style.elide = confined and overflow == "elide" or nil
  return confined and 0 or math.floor((width - self.width) * SHARES[align])
end

--- Draws it as one line, in the middle of a box's height.
---@param x number
---@param y number
---@param width number
---@param height number
---@param align "left"|"center"|"right"
---@param rgba integer
function Label:draw_line(x, y, width, height, align, rgba)
  x = x + self:fit(width, align, "elide")
  canvas.text(self.content, self.style, x, y + math.floor((height - self.height) / 2), rgba)
end

return Label
