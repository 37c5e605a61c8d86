-- Reads a height map as a function from a place, 0 to 1 across and down, to a height from 0 to 1.

---@alias terrain.Heights fun(u: number, v: number): number

---@param width integer
---@param height integer
---@param at fun(x: integer, y: integer): number Counted from 0.
---@return terrain.Heights
local function blended(width, height, at)
  return function(u, v)
    local x, y = u * (width - 1), v * (height - 1)
    local left, top = math.floor(x), math.floor(y)
    local right, bottom = math.min(left + 1, width - 1), math.min(top + 1, height - 1)
    local upper = at(left, top) + (at(right, top) - at(left, top)) * (x - left)
    local lower = at(left, bottom) + (at(right, bottom) - at(left, bottom)) * (x - left)
    return upper + (lower - upper) * (y - top)
  end
end

--- An .r16 is a square of 16-bit little-endian numbers, and a .terrain holds the path of an image.
---@param source editor.Source
---@return terrain.Heights
return function(source)
  local contents = source:read()
  if source.path:lower():find("%.terrain$") then
    local path = contents:gsub("^\239\187\191", ""):match("%S[^\r\n]*")
      or error("it names no image", 0)
    local image = source:asset(path:match("^(.-)%s*$"), "texture")
    return blended(image.width, image.height, function(x, y)
      return image:pixel(x, y).r
    end)
  end

  local side = math.sqrt(#contents / 2)
  if side < 2 or side % 1 ~= 0 then
    error(("its %d bytes are not a square of 16-bit heights"):format(#contents), 0)
  end
  return blended(side, side, function(x, y)
    local low, high = contents:byte(2 * (y * side + x) + 1, 2 * (y * side + x) + 2)
    return (high * 256 + low) / 65535
  end)
end
