-- Easing curves by name. Each maps 0 to 0 and 1 to 1.

local BACK_OVERSHOOT = 1.70158 -- Goes a tenth past the end.
local ELASTIC_PERIOD = 0.3

--- A dropped ball, played backwards: each arc is half as long and a quarter as high as the next.
---@param t number
---@return number
local function bounce(t)
  local first, length = 0, 1 / 11
  while t > first + length and length < 0.5 do
    first, length = first + length, length * 2
  end
  return (t - first) * (first + length - t) * (11 / 4) ^ 2
end

--- How each family starts. Its other two curves are this one mirrored.
---@type table<string, fun(t: number): number>
local FAMILIES = {
  sine = function(t)
    return 1 - math.cos(t * math.pi / 2)
  end,
  quad = function(t)
    return t * t
  end,
  cubic = function(t)
    return t * t * t
  end,
  expo = function(t)
    return (2 ^ (10 * t) - 1) / (2 ^ 10 - 1)
  end,
  back = function(t)
    return t * t * (t + BACK_OVERSHOOT * (t - 1))
  end,
  elastic = function(t)
    return (2 ^ (10 * t) - 1) / (2 ^ 10 - 1) * math.cos((1 - t) * 2 * math.pi / ELASTIC_PERIOD)
  end,
  bounce = bounce,
}

---@type table<string, fun(t: number): number>
local easing = {
  linear = function(t)
    return t
  end,
}

for name, curve in pairs(FAMILIES) do
  easing["in_" .. name] = curve
  easing["out_" .. name] = function(t)
    return 1 - curve(1 - t)
  end
  easing["in_out_" .. name] = function(t)
    return t < 0.5 and curve(2 * t) / 2 or 1 - curve(2 - 2 * t) / 2
  end
end

return easing
