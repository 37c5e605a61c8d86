-- An immutable sRGB colour with alpha, each part from 0 to 1.

local ffi = require("ffi")
local tuple = require("engine.core.math.tuple")

---@class engine.Color
---@field r number
---@field g number
---@field b number
---@field a number
---@field unpack fun(self: engine.Color): number, number, number, number
---@field lerp fun(self: engine.Color, other: engine.Color, t: number): engine.Color
---@operator add(engine.Color): engine.Color
---@operator sub(engine.Color): engine.Color
---@operator mul(number|engine.Color): engine.Color
---@operator div(number|engine.Color): engine.Color
local Color = {}

---@param value number
---@return number
local function decode_srgb(value)
  return value <= 0.04045 and value / 12.92 or ((value + 0.055) / 1.055) ^ 2.4
end

--- The red, green and blue as amounts of light.
---@return number r
---@return number g
---@return number b
function Color:linear()
  return decode_srgb(self.r), decode_srgb(self.g), decode_srgb(self.b)
end

---@param ctype ffi.ctype*
---@param r? number
---@param g? number
---@param b? number
---@param a? number
---@return ffi.cdata*
local function construct(ctype, r, g, b, a)
  return (ffi.new(ctype, r or 0, g or 0, b or 0, a or 1))
end

---@class engine.ColorType
---@field is fun(value: any): boolean
---@overload fun(r?: number, g?: number, b?: number, a?: number): engine.Color
local color = tuple("color", { "r", "g", "b", "a" }, Color, construct)

return color
