-- Seeded random numbers. The generator is SFC32, and a seed gives the same numbers in every release
-- and on every machine.

local base = require("engine.core.schema.base")
local expect = require("engine.core.expect")
local vec3 = require("engine.core.math.vec3")

local bxor, lshift, rshift, rol, tobit = bit.bxor, bit.lshift, bit.rshift, bit.rol, bit.tobit

--- Its state is its four array items.
---@class engine.Random
---@field [integer] integer
local Random = {}
Random.__index = Random

-- So that seeds which differ by one bit give unrelated numbers.
local WARM_UP_ROUNDS = 12

---@param state engine.Random
---@return integer bits 32 of them, signed.
local function next_bits(state)
  local a, b, c, counter = state[1], state[2], state[3], state[4]
  local result = tobit(a + b + counter)
  state[1], state[2] = bxor(b, rshift(b, 9)), tobit(c + lshift(c, 3))
  state[3], state[4] = tobit(rol(c, 21) + result), tobit(counter + 1)
  return result
end

---@param what string
---@param value any
---@return integer
local function expect_whole(what, value)
  if type(value) ~= "number" or value % 1 ~= 0 then
    error(what .. " " .. select(2, base.refuse("a whole number", value)), 0)
  end
  return value
end

--- A generator of its own, which nothing else disturbs.
---@param seed? integer By default, one from `math.random`.
---@return engine.Random
function Random.new(seed)
  seed = expect_whole("the seed", seed or math.floor(math.random() * 2 ^ 52))
  local low, high = seed % 2 ^ 32, math.floor(seed / 2 ^ 32) % 2 ^ 32
  local self = setmetatable({ 0, tobit(low), tobit(high), 1 }, Random)
  for _ = 1, WARM_UP_ROUNDS do
    next_bits(self)
  end
  return self
end

--- From `min` up to but not including `max`; with neither, from 0 to 1.
---@param min? number
---@param max? number
---@return number
function Random:number(min, max)
  if getmetatable(self) ~= Random then
    error("call a generator's method with a colon, as in random:number()", 0)
  end
  local fraction = (rshift(next_bits(self), 5) * 2 ^ 26 + rshift(next_bits(self), 6)) / 2 ^ 53
  if min == nil and max == nil then
    return fraction
  end
  return expect("min", "number", min) + fraction * (expect("max", "number", max) - min)
end

--- From `min` to `max`, both included.
---@param min integer
---@param max integer
---@return integer
function Random:integer(min, max)
  local fraction = Random.number(self)
  if expect_whole("min", min) > expect_whole("max", max) then
    error(("there is no whole number from %d to %d"):format(min, max), 0)
  end
  return min + math.floor(fraction * (max - min + 1))
end

--- One of the items; nil if there are none.
---@generic T
---@param list T[]
---@return T?
function Random:pick(list)
  return list[math.floor(Random.number(self) * #list) + 1]
end

--- Puts the items in a random order.
---@generic T
---@param list T[]
---@return T[] list
function Random:shuffle(list)
  for index = #list, 2, -1 do
    local other = self:integer(1, index)
    list[index], list[other] = list[other], list[index]
  end
  return list
end

--- A vector of length 1, with every direction as likely as any other.
---@return engine.Vec3
function Random:direction()
  local y, angle = Random.number(self, -1, 1), Random.number(self, 0, 2 * math.pi)
  local radius = math.sqrt(1 - y * y)
  return (vec3(radius * math.cos(angle), y, radius * math.sin(angle)))
end

return Random
