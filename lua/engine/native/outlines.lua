-- Outlines in the native layer. Here a contour is a flat array of x and y.

local library = require("engine.native.library")
local resources = require("engine.native.resources")
local text = require("engine.native.text")

local C, found = library.C, library.found

local outlines = {}

---@param outline any
---@return number[][]
local function contours_of(outline)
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

---@param contours number[][]
---@param cut? boolean Clockwise contours are cut out. Otherwise overlapping ones make holes.
---@return any outline Good until the next call.
local function clean(contours, cut)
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

  local outline = library.new("ll_outline", points, ends, #contours)
  local cleaned = cut and C.ll_outline_cut(outline) or C.ll_outline_clean(outline, false)
  library.keep(points, ends)
  return found(cleaned)
end

---@param contour number[]
---@return number[]
local function reversed(contour)
  local result = {}
  for index = 1, #contour, 2 do
    result[index], result[index + 1] = contour[#contour - index], contour[#contour - index + 1]
  end
  return result
end

--- Fills a mesh (or makes one) with a solid. Overlapping contours make holes.
---@param handle integer?
---@param contours number[][]
---@param depth number
---@param holes? number[][] Cut out of it, however they overlap.
---@return integer handle
function outlines.extrude(handle, contours, depth, holes)
  local outline = clean(contours)
  if holes and holes[1] then
    local all = contours_of(outline)
    for _, hole in ipairs(holes) do
      for _, contour in ipairs(contours_of(clean({ hole }))) do
        all[#all + 1] = reversed(contour)
      end
    end
    outline = clean(all, true)
  end
  return resources.store_native_mesh(handle, found(C.ll_outline_extrude(outline, depth)))
end

--- The contours of some text, in pixels from its top left corner, with y up.
---@param content string
---@param style engine.TextStyle
---@return number[][]
function outlines.of_text(content, style)
  return contours_of(found(C.ll_text_outline(content, #content, text.native_style(style))))
end

return outlines
