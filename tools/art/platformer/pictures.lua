-- Paints the skies, as panoramas with a sea of cloud below the horizon, and the icon.

local engine = require("engine")
local ffi = require("ffi")
local color, vec3 = engine.color, engine.vec3

ffi.cdef([[
int art_write_jpg(const char *path, int width, int height, int channels, const void *pixels,
                  int quality) asm("stbi_write_jpg");
int art_write_png(const char *path, int width, int height, int channels, const void *pixels,
                  int stride) asm("stbi_write_png");
]])
local stb = ffi.load("libstb.so.0")

local SKY_WIDTH, SKY_HEIGHT, ICON_SIZE = 1536, 768, 256

--- From the top down: the `zenith`, the `horizon`, clouds in `light` and `shade`, and the `depths`.
local SKIES = {
  spring = {
    zenith = color(0.25, 0.55, 0.96),
    horizon = color(0.8, 0.91, 0.98),
    light = color(1, 1, 1),
    shade = color(0.7, 0.82, 0.97),
    depths = color(0.25, 0.56, 0.9),
  },
  autumn = {
    zenith = color(0.5, 0.45, 0.78),
    horizon = color(1, 0.78, 0.58),
    light = color(1, 0.8, 0.68),
    shade = color(0.78, 0.52, 0.66),
    depths = color(0.36, 0.28, 0.58),
  },
  winter = {
    zenith = color(0.06, 0.07, 0.24),
    horizon = color(0.25, 0.33, 0.58),
    light = color(0.4, 0.48, 0.74),
    shade = color(0.19, 0.24, 0.48),
    depths = color(0.06, 0.08, 0.24),
    aurora = color(0.15, 0.75, 0.55),
  },
}

local LATTICE = 128
local lattice, random = {}, engine.random(1)
for index = 0, LATTICE * LATTICE - 1 do
  lattice[index] = random:number()
end

--- Rises smoothly from 0 at `from` to 1 at `to`.
---@param from number
---@param to number
---@param value number
---@return number
local function ramp(from, to, value)
  local share = math.max(0, math.min(1, (value - from) / (to - from)))
  return share * share * (3 - 2 * share)
end

--- Smooth noise from 0 to 1, in four octaves.
---@param x number
---@param y number
---@return number
local function noise(x, y)
  local sum, weight = 0, 8 / 15
  for _ = 1, 4 do
    local left, top = math.floor(x), math.floor(y)
    local across, down = ramp(0, 1, x - left), ramp(0, 1, y - top)
    local west, east = left % LATTICE, (left + 1) % LATTICE
    local north, south = top % LATTICE * LATTICE, (top + 1) % LATTICE * LATTICE
    local above = lattice[north + west] * (1 - across) + lattice[north + east] * across
    local below = lattice[south + west] * (1 - across) + lattice[south + east] * across
    sum, weight = sum + weight * (above * (1 - down) + below * down), weight / 2
    x, y = 1.6 * x + 1.2 * y + 7, 1.6 * y - 1.2 * x + 3
  end
  return sum
end

---@param sky table<string, engine.Color>
---@param way engine.Vec3
---@return engine.Color
local function sky_at(sky, way)
  local height = math.abs(way.y)
  local x, z = way.x * 2.6 / (height + 0.16), way.z * 2.6 / (height + 0.16)
  local thickness = noise(x, z)
  if way.y < 0 then
    local lit = ramp(-0.12, 0.1, thickness - noise(x + 0.18, z + 0.18))
    local sea = sky.depths:lerp(sky.shade:lerp(sky.light, lit), ramp(0.42, 0.66, thickness))
    return sky.horizon:lerp(sea, 0.9 * ramp(-0.03, 0.42, height))
  end

  local air = sky.horizon:lerp(sky.zenith, ramp(-0.1, 0.5, height) * ramp(0, 0.05, height))
  if not sky.aurora then
    return air:lerp(sky.light, 0.7 * ramp(0.52, 0.78, thickness) * ramp(0.02, 0.2, height))
  end
  local above_hem = height - 0.26 * noise(way.x * 2.5, way.z * 2.5)
  local glow = ramp(-0.02, 0.02, above_hem) * ramp(0.3, 0, above_hem)
  local star = random:number() < 0.004 * ramp(0, 0.2, height) and random:number(0.2, 0.6) or 0
  return (air + sky.aurora * (glow * 0.7 * noise(way.x * 14, way.z * 14))):lerp(
    color(1, 1, 1),
    star
  )
end

--- A fox's face on a blue disc, which is 2 across.
---@param x number
---@param y number Downwards.
---@return engine.Color
local function icon_at(x, y)
  x = math.abs(x)
  local fur, cream, dark = color(0.98, 0.48, 0.14), color(1, 0.95, 0.86), color(0.2, 0.12, 0.14)
  local ear = y + 0.72 - 1.9 * math.max(0.5 - x, (x - 0.5) * 2.2)
  if (x - 0.27) ^ 2 + (y - 0.06) ^ 2 / 1.7 < 0.005 or x ^ 2 / 1.6 + (y - 0.42) ^ 2 < 0.007 then
    return dark
  elseif x ^ 2 / 0.46 + (y - 0.14) ^ 2 / 0.27 < 1 then
    return y > 0.14 + 0.3 * ramp(0.4, 0, x) and cream or fur
  elseif ear > 0 and y < 0 then
    return y < -0.54 and dark or ear > 0.24 and cream or fur
  end
  return color(0.1, 0.55, 0.8, x ^ 2 + y ^ 2 < 0.96 and 1 or 0)
end

---@param width integer
---@param height integer
---@param shade fun(u: number, v: number): engine.Color
---@return ffi.cdata* rgba
local function paint(width, height, shade)
  local pixels = ffi.new("uint8_t[?]", width * height * 4)
  for index = 0, width * height - 1 do
    local tint = shade((index % width + 0.5) / width, (math.floor(index / width) + 0.5) / height)
    for channel, value in ipairs({ tint:unpack() }) do
      pixels[index * 4 + channel - 1] = math.min(value, 1) * 255 + 0.5
    end
  end
  return pixels
end

---@param folder string
return function(folder)
  for season, sky in pairs(SKIES) do
    local pixels = paint(SKY_WIDTH, SKY_HEIGHT, function(u, v)
      local turn, ring = 2 * math.pi * u, math.sin(math.pi * v)
      return sky_at(sky, vec3(ring * math.sin(turn), math.cos(math.pi * v), ring * math.cos(turn)))
    end)
    local path = ("%s%s_sky.jpg"):format(folder, season)
    assert(stb.art_write_jpg(path, SKY_WIDTH, SKY_HEIGHT, 4, pixels, 80) ~= 0, path)
  end

  local pixels = paint(ICON_SIZE, ICON_SIZE, function(u, v)
    local x, y, step = 2 * u - 1, 2 * v - 1, 1 / ICON_SIZE
    local upper = icon_at(x, y) + icon_at(x + step, y)
    return (upper + icon_at(x, y + step) + icon_at(x + step, y + step)) / 4
  end)
  local path = folder .. "icon.png"
  assert(stb.art_write_png(path, ICON_SIZE, ICON_SIZE, 4, pixels, ICON_SIZE * 4) ~= 0, path)
end
