local engine = require("engine")
local near = require("spec.support.near")

describe("a random generator", function()
  it("gives the numbers of SFC32 for its seed, whatever else draws some", function()
    local random, other = engine.random(42), engine.random(-1)
    assert.equal(0.29439390788555, random:number())
    assert.equal(0.7774230976147113, other:number())
    math.random()
    assert.equal(0.9125655762203799, random:number())
    assert.equal(0.37596396053116743, engine.random(2 ^ 40 + 7):number())
  end)

  it("takes a seed from math.random when given none", function()
    math.randomseed(1)
    local first, second = engine.random():number(), engine.random():number()
    math.randomseed(1)
    assert.equal(first, engine.random():number())
    assert.not_equal(first, second)
  end)

  it("spreads integers, picks, shuffles and directions evenly", function()
    local random, counts, sum, high = engine.random(1), {}, engine.vec3.zero, 0
    for _ = 1, 6000 do
      local shuffled = table.concat(random:shuffle({ "a", "b", "c" }))
      local picked = random:pick({ "u", "v", "w", "x", "y", "z" })
      for _, outcome in ipairs({ random:integer(-2, 3), shuffled, picked }) do
        counts[outcome] = (counts[outcome] or 0) + 1
      end
      local direction, number = random:direction(), random:number(-3, -2)
      near(1, direction:length())
      near(-2.5, number, 0.5)
      sum, high = sum + direction, high + (direction.y > 0.5 and 1 or 0)
    end

    local outcomes = 0
    for _, count in pairs(counts) do
      near(1000, count, 100)
      outcomes = outcomes + 1
    end
    assert.equal(18, outcomes)
    assert.is_truthy(counts[-2] and counts[3])
    near(engine.vec3.zero, sum / 6000, 0.03)
    near(1500, high, 100)
  end)

  it("refuses a range with nothing in it, and picks nil from nothing", function()
    local random = engine.random(1)
    assert.is_nil(random:pick({}))
    assert.has_error(function()
      random:integer(2, 1)
    end, "there is no whole number from 2 to 1")
    assert.has_error(function()
      random:number(5)
    end, "max must be a number, not nil")
    assert.has_error(function()
      engine.random(0.5)
    end, "the seed must be a whole number, not 0.5")
  end)
end)
