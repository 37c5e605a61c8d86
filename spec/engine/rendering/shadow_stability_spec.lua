local engine = require("engine")
local studio = require("spec.support.studio")

local vec3 = engine.vec3

-- Far from the origin, the least change of a cascade's size moves all its pixels.
local SPOT = vec3(500, 0, 500)

describe("the edge of a sun's shadow", function()
  local camera

  before_each(function()
    studio.start()
    camera = studio.camera
    camera.far = 1000
    studio.add({ MeshRenderer = {} }, { 500, -0.5, 500 }, { 400, 1, 400 })
    studio.add({ MeshRenderer = {} }, { 506, 6, 499.3 }, { 2, 0.02, 2 })
    studio.add({ DirectionalLight = {} }).transform:look_along(vec3(-5, -6, 0.7))
    camera.object.transform.position = SPOT + vec3(0, 2, 4)
    camera.object.transform:look_at(SPOT)
  end)
  after_each(studio.stop)

  --- The range of the middle pixel's brightness. The picture's sides are odd, so that it has one.
  local function flicker(change)
    local least, most = 255, 0
    for step = 0, 11 do
      local width = change(step) or 63
      camera.viewport = engine.vec4(0, 0, width / studio.SIZE, 63 / studio.SIZE)
      local red = studio.picture():pixel((width - 1) / 2, 31)
      least, most = math.min(least, red), math.max(most, red)
    end
    assert(least > 20 and most < 190, "the middle is not on the edge")
    return most - least
  end

  local function resize(step)
    return 63 + 4 * step
  end

  it("keeps still while a perspective view zooms or is resized", function()
    assert.near(
      0,
      flicker(function(step)
        camera.field_of_view = math.rad(20 + 8 * step)
      end),
      2
    )
    camera.field_of_view = math.rad(60)
    assert.near(0, flicker(resize), 2)
  end)

  it("keeps still while an orthographic view zooms or is resized", function()
    assert.near(
      0,
      flicker(function(step)
        camera.size = 4 + 2 * step
      end),
      2
    )
    assert.near(0, flicker(resize), 2)
  end)

  it("keeps still while a distant orthographic view zooms far out", function()
    camera.object.transform.position = SPOT + vec3(0, 16, 32)
    assert.near(
      0,
      flicker(function(step)
        camera.size = 10 + 12 * step
      end),
      2
    )
  end)

  it("is drawn in the corners of the widest views", function()
    local transform = camera.object.transform
    local function shows_shadow()
      local pixel = camera:world_to_screen(SPOT + vec3(1, 0, 0))
      assert.is_true(pixel.x < 24 and pixel.x > 0)
      return studio.picture():pixel(math.floor(pixel.x), math.floor(pixel.y)) < 100
    end
    camera.size, transform.position = 100, SPOT + vec3(45, 30, 0)
    transform:look_along(vec3(0, -1, -0.001))
    assert.is_true(shows_shadow())

    camera.projection, camera.field_of_view = "perspective", math.rad(110)
    transform.position = SPOT + vec3(32, 25, 0)
    assert.is_true(shows_shadow())
  end)
end)
