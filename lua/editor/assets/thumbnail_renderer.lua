-- Draws an asset as a square of RGBA pixels, clear around it.

local Studio = require("editor.assets.studio")
local View = require("engine.core.math.view")
local assets = require("engine.assets")
local canvas = require("engine.native.canvas")
local color = require("engine.core.math.color")
local draw_scene = require("engine.features.rendering.draw")
local render = require("engine.native.render")

local thumbnail_renderer = {}

local SKETCH_SIZE = 64
local BLACK, WHITE = 0x000000ff, 0xffffffff

--- How much of white shows through a pixel is how clear it is.
---@param on_black string
---@param on_white string
---@return string
local function matte(on_black, on_white)
  local pixels = {}
  for offset = 1, #on_black, 4 do
    local red, green, blue = on_black:byte(offset, offset + 2)
    local alpha = math.max(255 - (on_white:byte(offset + 1) - green), red, green, blue)
    alpha = math.min(alpha, 255)
    local gain = 255 / math.max(alpha, 1)
    pixels[#pixels + 1] = string.char(red * gain, green * gain, blue * gain, alpha)
  end
  return table.concat(pixels)
end

---@param size integer
---@param draw fun(target: integer, backdrop: integer)
---@return string
local function capture(size, draw)
  local target = render.create_target(size, size)
  local ok, result = pcall(function()
    draw(target, BLACK)
    local on_black = render.read_target(target, size, size)
    draw(target, WHITE)
    return matte(on_black, render.read_target(target, size, size))
  end)
  render.destroy_target(target)
  return ok and result or error(result, 0)
end

--- How far anything reaches from the middle of a picture, where 1 is its edge.
---@param pixels string
---@param size integer
---@return number
local function reach(pixels, size)
  local farthest, middle = 0, (size - 1) / 2
  for index = 0, size * size - 1 do
    if pixels:byte(index * 4 + 4) > 0 then
      local x, y = index % size, math.floor(index / size)
      farthest = math.max(farthest, math.abs(x - middle), math.abs(y - middle))
    end
  end
  return math.min((farthest + 2) / middle, 1)
end

--- A box is a loose fit for most things, so a first small picture says how far to zoom in.
---@param studio editor.Studio
---@param size integer
---@return string?
local function of_studio(studio, size)
  if not studio.size then
    return nil
  end
  local view = View.new()
  studio:frame(view)

  ---@param target integer
  ---@param backdrop integer
  local function draw(target, backdrop)
    view.clear_color = backdrop == WHITE and color(1, 1, 1) or color(0, 0, 0)
    draw_scene(studio.scene, view, target)
  end
  view.field_of_view = view.field_of_view * reach(capture(SKETCH_SIZE, draw), SKETCH_SIZE)
  return capture(size, draw)
end

--- What the `stage` of an asset's type shows. Nil if it is broken or has nothing to see.
---@param entry engine.AssetEntry
---@param size integer
---@return string? pixels Top row first.
function thumbnail_renderer.of_stage(entry, size)
  if assets.get(entry.path).error then
    return nil
  end
  local studio = Studio.new(entry.path, entry.kind)
  local ok, pixels = pcall(of_studio, studio, size)
  studio:close()
  return not ok and error(pixels, 0) or pixels
end

--- Makes a type's `thumbnail` from a function that draws one of its assets on the canvas.
---@param paint fun(asset: engine.Asset, size: integer)
---@return fun(source: editor.Source, size: integer): string?
function thumbnail_renderer.painted(paint)
  return function(source, size)
    local asset = assets.get(source.path)
    if asset.error then
      return nil
    end
    return capture(size, function(target, backdrop)
      canvas.begin(target)
      canvas.rect(0, 0, size, size, backdrop, 0, 0)
      paint(asset, size)
      canvas.finish()
    end)
  end
end

return thumbnail_renderer
