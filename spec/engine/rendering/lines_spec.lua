local engine = require("engine")
local near = require("spec.support.near")
local studio = require("spec.support.studio")

local function line(values)
  return studio.add({}):add("LineRenderer", values)
end

describe("lines", function()
  before_each(studio.start)
  after_each(studio.stop)

  it("cover their width at any slant, with round ends and soft edges", function()
    line({ points = { { -1.2, -0.5, 0 }, { 1.2, 0.5, 0 } }, width = 0.2 })
    local picture, greys = studio.picture(), 0
    near(2.6 * 0.2 + math.pi * 0.01, picture:area(), 0.003)
    for column = 0, studio.SIZE - 1 do
      greys = greys + (picture:pixel(column, 64) % 255 ~= 0 and 1 or 0)
    end
    assert.is_true(greys >= 4)
  end)

  it("are as wide as asked in pixels, and fainter when thinner than one", function()
    local rule =
      line({ points = { { -3, 0.1, 0 }, { 3, 0.1, 0 } }, width_unit = "pixels", width = 3 })
    near(4 * 3 / 32, studio.picture():area(), 0.003)
    rule.width = 0.25
    near(4 * 0.25 / 32, studio.picture():area(), 0.003)
  end)

  it("join as a strip, a loop or separate segments, and blend once at a joint", function()
    local points = { { -1, -1, 0 }, { 1, -1, 0 }, { 1, 1, 0 }, { -1, 1, 0 } }
    local square = line({ points = points, width = 0.3, color = { 1, 1, 1, 0.5 } })
    local half = studio.byte(0.5)
    local cases = { strip = { half, 0 }, loop = { half, half }, segments = { 0, 0 } }
    for joining, sides in pairs(cases) do
      square.joining = joining
      local picture = studio.picture()
      picture:shows(1, 0, sides[1])
      picture:shows(-1, 0, sides[2])
      for _, offset in ipairs({ -0.08, 0, 0.08 }) do
        picture:shows(1 + offset, 1 + offset, half)
        picture:shows(-1 + offset, -1 - offset, half)
      end
    end
  end)

  it("shade between their points' colours, and hide behind nearer things", function()
    line({
      points = { { -2, 0, 0 }, { 2, 0, 0 } },
      width = 0.2,
      colors = { { 1, 0, 0 }, { 0, 0, 1 } },
    })
    studio.card({ unlit = true, color = { 0, 1, 0 } }, { 1, 0, 1 })
    local picture = studio.picture()
    picture:shows(0, 0, { studio.byte(0.5), 0, studio.byte(0.5) })
    picture:shows(1, 0, { 0, 255, 0 })
  end)

  it("may pass behind a perspective camera", function()
    studio.camera.projection, studio.camera.field_of_view = "perspective", math.pi / 2
    line({ points = { { 0, -1, 6 }, { 0, -1, 30 } }, width = 0.2 })
    local picture = studio.picture()
    picture:shows(0.15, -1.9, 255)
    picture:shows(0.25, -1.9, 0)
    picture:shows(0, -0.6, 255)
    picture:shows(0, 0.5, 0)
  end)

  it("make circles and arcs, whole even when they lie on a surface", function()
    studio.card({ unlit = true, color = { 0, 0, 0 } }, { 0, 0, 0 }, 4)
    local ring = studio.add({}):add("CircleRenderer", { radius = 1.5, width = 0.1 })
    ring.object.transform:rotate(engine.vec3(1, 0, 0), math.pi / 2)
    near(2 * math.pi * 1.5 * 0.1, studio.picture():area(), 0.005)
    ring.arc = math.pi / 2
    local picture = studio.picture()
    picture:shows(1.06, 1.06, 255)
    picture:shows(-1.06, 1.06, 0)
  end)

  it("draw nothing with fewer than two points, and are not picked", function()
    line({ points = { { 0, 0, 0 } } })
    line({ points = {} })
    near(0, studio.picture():area())
    assert.is_nil(studio.scene:pick(engine.vec3(0.2, 0.2, 5), engine.vec3(0, 0, -1)))
  end)
end)
