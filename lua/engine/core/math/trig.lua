-- Sines and cosines that the JIT compiles into their caller. A call to the C library costs several
-- times as much, and here the sine and the cosine of one angle share nearly all their work.
--
-- An angle is the nearest step of a table plus a small rest, for which short series are enough.
-- Results are within 3e-16 of the library's, and exact at 0 and at the peaks.

local trig = {}

local band, library_sin, library_cos = bit.band, math.sin, math.cos

local STEPS, QUARTER = 512, 128
local STEPS_PER_RADIAN = STEPS / (2 * math.pi)
-- A step in two parts, of which the first has so few bits that its multiples are exact.
local STEP_HIGH, STEP_LOW = 0x1921fb5 / 2 ^ 23 * (2 / STEPS), 3.178650954705639e-8 * (2 / STEPS)
-- Adding this rounds a number to a whole one.
local ROUNDER = 1.5 * 2 ^ 52
-- Up to this angle, that is. Beyond it the library answers.
local LARGEST = 5e5

--- From 0, for a turn and a quarter. Each quarter mirrors the first, so that its zeros are exact.
---@type number[]
local SINES = require("table.new")(STEPS + QUARTER, 0)
for step = 0, STEPS + QUARTER - 1 do
  local from_peak = math.abs(step % (2 * QUARTER) - QUARTER)
  local sine = from_peak < QUARTER / 2 and library_cos(from_peak * 2 * math.pi / STEPS)
    or library_sin((QUARTER - from_peak) * 2 * math.pi / STEPS)
  SINES[step] = step % STEPS > 2 * QUARTER and -sine or sine
end

---@param angle number
---@return number sine
---@return number cosine
local function near(angle)
  local steps = (angle * STEPS_PER_RADIAN + ROUNDER) - ROUNDER
  local rest = angle - steps * STEP_HIGH - steps * STEP_LOW
  local square = rest * rest
  local rise = rest + rest * square * (square * (1 / 120) - 1 / 6)
  local drop = square * (square * (1 / 24) - 0.5)

  local step = band(steps, STEPS - 1)
  local sine, cosine = SINES[step], SINES[step + QUARTER]
  return sine + (sine * drop + cosine * rise), cosine + (cosine * drop - sine * rise)
end

---@param angle number
---@return number
function trig.sin(angle)
  if type(angle) == "number" and angle * angle < LARGEST * LARGEST then
    return (near(angle))
  end
  local sin = library_sin -- Its errors go by this name.
  return (sin(angle))
end

---@param angle number
---@return number
function trig.cos(angle)
  if type(angle) == "number" and angle * angle < LARGEST * LARGEST then
    local _, cosine = near(angle)
    return cosine
  end
  local cos = library_cos
  return (cos(angle))
end

return trig
