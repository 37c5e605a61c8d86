-- The image that a root keeps between frames, of which only damaged parts are painted again.

local canvas = require("engine.native.canvas")
local rect = require("editor.ui.rect")
local render = require("engine.native.render")

---@class editor.ui.Surface
---@field regions editor.ui.Rect[] Damaged, and not overlapping.
---@field target? integer
---@field width? integer
---@field height? integer
local Surface = {}
Surface.__index = Surface

--- Each region walks the widget tree, so past this many they are painted as one.
local MAX_REGIONS = 8

---@return editor.ui.Surface
function Surface.new()
  return setmetatable({ regions = {} }, Surface)
end

---@param area editor.ui.Rect
function Surface:damage(area)
  if area.width == 0 or area.height == 0 then
    return
  end
  for index, region in ipairs(self.regions) do
    if rect.overlaps(region, area) or #self.regions >= MAX_REGIONS then
      table.remove(self.regions, index)
      self:damage(rect.union(region, area))
      return
    end
  end
  self.regions[#self.regions + 1] = area
end

--- Paints each damaged region, then copies the whole image to `destination` (nil: the window).
---@param width integer
---@param height integer
---@param paint fun(region: editor.ui.Rect)
---@param destination? integer
function Surface:present(width, height, paint, destination)
  if width ~= self.width or height ~= self.height then
    self:destroy()
    self.target, self.width, self.height = render.create_target(width, height), width, height
  end

  local regions = self.regions
  self.regions = {}
  canvas.begin(self.target)
  for _, region in ipairs(regions) do
    paint(region)
  end
  canvas.finish()

  canvas.begin(destination)
  canvas.target(self.target, 0, 0, width, height)
  canvas.finish()
end

function Surface:destroy()
  if self.target then
    render.destroy_target(self.target)
  end
  self.target, self.width, self.height = nil, nil, nil
end

return Surface
