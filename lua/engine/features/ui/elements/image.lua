-- UIImage: a tinted picture, whole or nine-sliced, or with no texture a panel of plain colour.

local assets = require("engine.assets")
local canvas = require("engine.native.canvas")
local element = require("engine.features.ui.element")
local field = require("engine.assets.field")
local look = require("engine.features.ui.look")

local PLAIN_SIZE = 100

--- The pixels of the texture that show.
---@param values table<string, any>
---@return number x
---@return number y
---@return number width
---@return number height
local function region_of(values)
  local region = values.region
  if not values.texture or assets.is_standing_in(values.texture) then
    return 0, 0, PLAIN_SIZE, PLAIN_SIZE
  elseif region.z > 0 and region.w > 0 and not values.texture.error then
    return region.x, region.y, region.z, region.w
  end
  return 0, 0, values.texture.width, values.texture.height
end

--- One of the three slices along an axis. Borders that do not fit shrink together.
---@param slice 1|2|3
---@param length number
---@param first number
---@param last number
---@param whole? boolean Rounds to pixels.
---@return number start
---@return number length
local function slice_of(slice, length, first, last, whole)
  first, last = math.max(first, 0), math.max(last, 0)
  local shrink = first + last > length and length / (first + last) or 1
  local from, to = first * shrink, length - last * shrink
  if whole then
    from, to = math.floor(from + 0.5), math.floor(to + 0.5)
  end
  if slice == 2 then
    return from, math.max(0, to - from)
  end
  return slice == 1 and 0 or to, slice == 1 and from or length - to
end

---@param values table<string, any>
---@param node engine.ui.Node
---@param tint integer
local function draw_texture(values, node, tint)
  local u, v, across, down = region_of(values)
  local x, y, width, height = node.x, node.y, node.width, node.height
  if values.keep_aspect then
    local fit = math.min(width / across, height / down)
    width, height = math.floor(across * fit + 0.5), math.floor(down * fit + 0.5)
    x, y = x + math.floor((node.width - width) / 2), y + math.floor((node.height - height) / 2)
  end

  local borders, scale, handle =
    values.borders, values.pixel_size * node.scale, values.texture.handle
  for row = 1, 3 do
    local top, tall = slice_of(row, height, borders.y * scale, borders.w * scale, true)
    local part_top, part_tall = slice_of(row, down, borders.y, borders.w)
    for column = 1, tall > 0 and 3 or 0 do
      local left, wide = slice_of(column, width, borders.x * scale, borders.z * scale, true)
      local part_left, part_wide = slice_of(column, across, borders.x, borders.z)
      if wide > 0 then
        local part_x, part_y = u + part_left, v + part_top
        canvas.texture_part(
          handle,
          x + left,
          y + top,
          wide,
          tall,
          tint,
          part_x,
          part_y,
          part_wide,
          part_tall
        )
      end
    end
  end
end

element.define({
  name = "UIImage",
  icon = "image",
  slot = "image",
  sample = function(values, samples)
    samples.pictures[#samples.pictures + 1] = values.texture
  end,
  fields = {
    texture = field.asset("texture"),
    color = field.color(),
    borders = field.vec4(nil, {
      parts = { "L", "T", "R", "B" },
      tooltip = "Nine-slice: the pixels at its left, top, right and bottom that do not stretch",
    }),
    region = field.vec4(nil, {
      parts = { "X", "Y", "W", "H" },
      tooltip = "The x, y, width and height of a sprite in a sheet",
    }),
    pixel_size = field.number(1, {
      min = 0.001,
      max = 1000,
      tooltip = "Units for a pixel of the texture, in its borders and its own size",
    }),
    keep_aspect = field.boolean(false),
    corner_radius = field.number(0, { min = 0, tooltip = "Of a panel with no texture" }),
    blocks_mouse = field.boolean(true, { tooltip = "Clicks on it do not reach what is behind" }),
  },
  only_looks = { color = true, borders = true, keep_aspect = true, corner_radius = true },

  natural_width = function(record, node)
    local _, _, width = region_of(record.values)
    return math.floor(width * record.values.pixel_size * node.scale + 0.5)
  end,

  natural_height = function(record, node, width)
    local _, _, across, down = region_of(record.values)
    local scale = record.values.keep_aspect and width / across
      or record.values.pixel_size * node.scale
    return math.floor(down * scale + 0.5)
  end,

  draw = function(record, node)
    local values = record.values
    local tint = look.pack(values.color, look.opacity(node), node.light)
    if values.texture then
      draw_texture(values, node, tint)
    else
      canvas.rect(
        node.x,
        node.y,
        node.width,
        node.height,
        tint,
        values.corner_radius * node.scale,
        0
      )
    end
  end,
})
