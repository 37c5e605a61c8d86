local color = require("engine.core.math.color")
local quat = require("engine.core.math.quat")
local vec2 = require("engine.core.math.vec2")
local vec3 = require("engine.core.math.vec3")

local function assert_near(expected, actual)
  assert(expected:distance(actual) < 1e-6, tostring(actual) .. " is not " .. tostring(expected))
end

describe("vectors and colours", function()
  it("are values with operators", function()
    assert.equal(vec3(3, 5, 7), vec3(1, 1, 1) + 2 * vec3(1, 2, 3))
    assert.equal(vec3(0, 0, 1), vec3.right:cross(vec3.up))
    assert.equal(vec2(0.6, 0.8), vec2(3, 4):normalized())
    assert.equal(color(0.5, 0.5, 0.5, 1), color(0, 0, 0):lerp(color(1, 1, 1), 0.5))
    assert.equal("vec2(1, 2.5)", tostring(vec2(1, 2.5)))
  end)

  it("compare with nil and with other types", function()
    assert.is_false(vec3(0, 0, 0) == nil)
    assert.is_false(vec3(0, 0, 0) == vec2(0, 0))
    assert.is_false(color(1, 0, 0) == "red")
  end)

  it("cannot be changed", function()
    assert.has_error(function()
      vec3(1, 2, 3).x = 5
    end)
  end)

  it("decode sRGB", function()
    assert.near(0.2140, (color(0.5, 0, 0):linear()), 1e-4)
  end)
end)

describe("rotations", function()
  it("turn counter-clockwise about their axis", function()
    assert_near(vec3(0, 0, -1), quat.axis_angle(vec3(0, 2, 0), math.pi / 2) * vec3.right)
  end)

  it("give back their Euler angles", function()
    for _, angles in ipairs({ vec3(0.3, -2, 1), vec3(-1.2, 3, 0), vec3(math.pi / 2, 0.7, 0) }) do
      assert_near(angles, vec3(quat.euler(angles:unpack()):to_euler()))
    end
  end)

  it("look along any direction, straight down included", function()
    for _, direction in ipairs({ vec3(1, 2, 3), vec3(0, -1, 0), vec3(0, 0, 1) }) do
      assert_near(direction:normalized(), quat.look(direction) * vec3.forward)
    end
    assert_near(vec3.right, quat.look(vec3.forward, vec3.right) * vec3.up)
  end)

  it("interpolate the short way round", function()
    local halfway = quat.identity:slerp(quat.axis_angle(vec3.up, 1.5 * math.pi), 0.5)
    assert_near(quat.axis_angle(vec3.up, -math.pi / 4) * vec3.right, halfway * vec3.right)
  end)
end)
