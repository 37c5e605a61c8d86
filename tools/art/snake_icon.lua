-- Draws the snake game's icon, an apple. From the checkout: luajit tools/art/snake_icon.lua

local ffi = require("ffi")

ffi.cdef("int stbi_write_png(const char *path, int w, int h, int n, const void *data, int stride);")

local PATH = "projects/snake/assets/icon.png"
local SIZE = 256
local INK, RED = { 36, 26, 69 }, { 245, 60, 66 }
local OUTLINE = 9

--- Ellipses, back to front: a colour, the centre, the radii and a clockwise turn.
local ELLIPSES = {
  { { 150, 94, 58 }, 124, 52, 9, 36, -0.2 },
  { { 92, 200, 88 }, 170, 42, 40, 19, -0.45 },
  { RED, 96, 154, 68, 86, -0.25 },
  { RED, 160, 154, 68, 86, 0.25 },
  { { 255, 205, 200 }, 72, 126, 12, 27, 0.35 },
}

--- How much of a pixel an ellipse covers, once it has grown by `margin`.
---@param ellipse table
---@param x number
---@param y number
---@param margin number
---@return number
local function cover(ellipse, x, y, margin)
  local _, center_x, center_y, width, height, turn = unpack(ellipse)
  local across = (x - center_x) * math.cos(turn) + (y - center_y) * math.sin(turn)
  local along = (y - center_y) * math.cos(turn) - (x - center_x) * math.sin(turn)
  local reach = math.sqrt((across / (width + margin)) ^ 2 + (along / (height + margin)) ^ 2)
  return math.max(0, math.min((1 - reach) * (math.min(width, height) + margin) + 0.5, 1))
end

local pixels = ffi.new("uint8_t[?][4]", SIZE * SIZE)
for index = 0, SIZE * SIZE - 1 do
  local x, y, color, alpha = index % SIZE, math.floor(index / SIZE), { unpack(INK) }, 0
  for _, ellipse in ipairs(ELLIPSES) do
    alpha = math.max(alpha, cover(ellipse, x, y, OUTLINE))
    for channel, value in ipairs(ellipse[1]) do
      color[channel] = color[channel] + (value - color[channel]) * cover(ellipse, x, y, 0)
    end
  end
  pixels[index] = { color[1], color[2], color[3], 255 * alpha }
end
assert(ffi.load("stb").stbi_write_png(PATH, SIZE, SIZE, 4, pixels, 0) ~= 0, "cannot write " .. PATH)
