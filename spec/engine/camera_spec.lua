local engine = require("engine")
local near = require("spec.support.near")
local render = require("engine.native.render")
local support = require("spec.support.game")

require("spec.support.graphics")

local vec2, vec3, vec4, mat4 = engine.vec2, engine.vec3, engine.vec4, engine.mat4

describe("a camera", function()
  local game, camera

  -- It stands at (10, 0, 0) and looks along -X, so -Z is on its right.
  before_each(function()
    game = support.start({}, 200, 100)
    camera = game.scene:create():add("Camera", { field_of_view = math.pi / 2, near = 1, far = 50 })
    camera.object.transform.position = vec3(10, 0, 0)
    camera.object.transform:look_at(vec3.zero)
  end)
  after_each(support.stop)

  it("converts between world points and pixels from the top left", function()
    local pixel, depth = camera:world_to_screen(vec3(0, 5, -10))
    near(vec2(150, 25), pixel)
    near(10, depth)
    near(vec3(0, 5, -10), camera:screen_to_world(vec2(150, 25), 10))
    near(-2, select(2, camera:world_to_screen(vec3(12, 0, 0))))
  end)

  it("casts rays that fan out from it, or are parallel when it is orthographic", function()
    local origin, direction = camera:screen_ray(vec2(100, 0))
    near(vec3(10, 0, 0), origin)
    near(vec3(-1, 1, 0):normalized(), direction)

    camera.projection, camera.size = "orthographic", 4
    origin, direction = camera:screen_ray(vec2(200, 0))
    near(vec3(10, 2, -4), origin)
    near(vec3(-1, 0, 0), direction)
    near(vec3(3, 2, -4), camera:screen_to_world(vec2(200, 0), 7))
  end)

  it("follows the size of the game", function()
    game:resize(400, 400)
    near(vec2(400, 100), (camera:world_to_screen(vec3(0, 5, -10))))
  end)

  it("keeps its sides in a picture narrower than min_aspect", function()
    camera.min_aspect, camera.size = 1.5, 20
    for _, projection in ipairs({ "perspective", "orthographic" }) do
      camera.projection = projection
      game:resize(200, 100)
      near(vec2(175, 0), (camera:world_to_screen(vec3(0, 10, -15))))
      game:resize(150, 400)
      near(vec2(150, 150), (camera:world_to_screen(vec3(0, 10, -15))))
    end
  end)

  it("has matrices that take the corners of its view to those of clip space", function()
    near(vec3(3, 2, -9), camera.view_matrix * vec3(1, 2, -3))
    near(vec3(1, 2, -3), camera.object.transform.world_matrix * vec3(3, 2, -9))
    for _, projection in ipairs({ "perspective", "orthographic" }) do
      camera.projection = projection
      local to_clip = camera.projection_matrix * camera.view_matrix
      near(vec3(-1, 1, -1), to_clip * camera:screen_to_world(vec2(0, 0), 1))
      near(camera:screen_to_world(vec2(200, 100), 50), to_clip:inverse() * vec3(1, -1, 1))
    end
  end)

  it("draws a point where it says, over its clear colour, between near and far", function()
    local target = render.create_target(200, 100)
    finally(function()
      render.destroy_target(target)
    end)
    local cube = game.scene:create()
    cube:add("MeshRenderer", { material = engine.material({ unlit = true }) })
    camera.clear_color, camera.size = engine.color(0, 0, 1), 20
    local function covered(x, y)
      game:draw(target)
      local offset = (y * 200 + x) * 4
      return render.read_target(target, 200, 100):sub(offset + 1, offset + 3) ~= "\0\0\255"
    end

    for _, projection in ipairs({ "perspective", "orthographic" }) do
      camera.projection, camera.near, camera.far = projection, 1, 50
      cube.transform.position = camera:screen_to_world(vec2(150, 25), 10)
      assert.is_true(covered(150, 25))
      assert.is_false(covered(150, 35))
      camera.far = 9
      assert.is_false(covered(150, 25))
      camera.near, camera.far = 11, 50
      assert.is_false(covered(150, 25))
    end
  end)

  it("is the scene's while it is the active one of the highest priority", function()
    local other = game.scene:create():add("Camera", { priority = -1 })
    assert.equal(camera, game.scene:camera())
    camera.enabled = false
    assert.equal(other, game.scene:camera())
    other.object.enabled = false
    assert.is_nil(game.scene:camera())
  end)

  it("stays the scene's under a smaller one", function()
    game.scene:create():add("Camera", { priority = 1, viewport = { 0, 0, 0.2, 0.2 } })
    assert.equal(camera, game.scene:camera())
  end)

  it("says what it wanted in place of a wrong argument", function()
    assert.has_error(function()
      camera:screen_ray(3, 4)
    end, "the pixel must be a vec2, not 3")
  end)
end)

describe("a matrix", function()
  it("is undone by its inverse, if it has one", function()
    local matrix = mat4(vec4(2, 1, 0, 3), vec4(0, 1, 4, 1), vec4(5, 0, 1, 2), vec4(1, 7, 2, 1))
    near(vec4(21, 31, 19, 15), matrix * vec4(1, 2, 3, 4))
    for index, column in ipairs({ (matrix:inverse() * matrix):columns() }) do
      near(select(index, mat4.identity:columns()), column, 1e-12)
    end
    assert.is_true(matrix * mat4.identity == matrix and matrix ~= mat4.identity)
    assert.has_error(function()
      mat4(vec4(), vec4(), vec4(), vec4()):inverse()
    end, "the matrix has no inverse")
  end)
end)
