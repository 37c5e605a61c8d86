-- Outlines in the native layer. Here a contour is a flat array of x and y.

local library = require("engine.native.library")
local resources = require("engine.native.resources")
local text = require("engine.native.text")

local C, found = library.C, library.found

local outlines = {}

--- Fills a mesh (or makes one) with a solid. Overlapping contours make holes.
---@param handle integer?
---@param contours number[][]
---@param depth number
---@return integer handle
function outlines.extrude(handle, contours, depth)
  local count, ends = 0, library.new("uint32_t[?]", #contours)
  for index, contour in ipairs(contours) do
    count = count + #contour
    ends[index - 1] = count / 2
  end
  local points, filled = library.new("float[?]", count), 0
  for _, contour in ipairs(contours) do
    for _, number in ipairs(contour) do
      points[filled], filled = number, filled + 1
    end
  end

  local clean = C.ll_outline_clean(library.new("ll_outline", points, ends, #contours), false)
  library.keep(points, ends)
  return resources.store_native_mesh(handle, found(C.ll_outline_extrude(found(clean), depth)))
end

--- The contours of some text, in pixels from its top left corner, with y up.
---@param content string
---@param style engine.TextStyle
---@return number[][]
function outlines.of_text(content, style)
  local outline = found(C.ll_text_outline(content, #content, text.native_style(style)))
  local contours, start = {}, 0
  for index = 1, outline.contour_count do
    local contour, finish = {}, 2 * outline.ends[index - 1]
    for number = start, finish - 1 do
      contour[#contour + 1] = outline.points[number]
    end
    contours[index], start = contour, finish
  end
  return contours
end

return outlines
