-- Conversions between the ways of writing a colour.

local values = require("editor.ui.values")

local color = {}

--- The channels, 0 to 1, of `{ r, g, b, a }` or of anything with those fields.
---@param value any
---@return number r
---@return number g
---@return number b
---@return number a
function color.channels(value)
  if type(value) == "table" and rawget(value, 1) then
    return value[1], value[2], value[3], value[4] or 1
  end
  return value.r, value.g, value.b, value.a or 1
end

---@param value any
---@return integer rgba 0xRRGGBBAA
function color.pack(value)
  local packed = 0
  for _, channel in ipairs({ color.channels(value) }) do
    packed = packed * 256 + math.floor(values.clamp(channel, 0, 1) * 255 + 0.5)
  end
  return packed
end

--- Reads RGB, RRGGBB or RRGGBBAA, with or without a "#".
---@param text string
---@return number[]?
function color.from_hex(text)
  local digits = text:match("^%s*#?(%x+)%s*$") or ""
  digits = #digits == 3 and digits:gsub(".", "%0%0") or digits
  if #digits ~= 6 and #digits ~= 8 then
    return nil
  end
  local channels = {}
  for pair in digits:gmatch("..") do
    channels[#channels + 1] = tonumber(pair, 16) / 255
  end
  return channels
end

--- Hue, saturation and brightness are all 0 to 1.
---@param hue number
---@param saturation number
---@param brightness number
---@param alpha? number
---@return number[]
function color.from_hsv(hue, saturation, brightness, alpha)
  local channels = {}
  for index, sector in ipairs({ 5, 3, 1 }) do
    local turn = (sector + hue * 6) % 6
    channels[index] = brightness * (1 - saturation * values.clamp(math.min(turn, 4 - turn), 0, 1))
  end
  channels[4] = alpha or 1
  return channels
end

---@param value any
---@return number? hue None for a grey.
---@return number saturation
---@return number brightness
function color.to_hsv(value)
  local r, g, b = color.channels(value)
  local highest = math.max(r, g, b)
  local range = highest - math.min(r, g, b)
  if range == 0 then
    return nil, 0, highest
  end
  local sector = highest == r and (g - b) / range
    or highest == g and (b - r) / range + 2
    or (r - g) / range + 4
  return sector / 6 % 1, range / highest, highest
end

return color
