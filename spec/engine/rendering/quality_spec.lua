local animated_files = require("spec.support.animated_files")
local engine = require("engine")
local fake = require("spec.support.fake_display")
local folders = require("spec.support.project")
local near = require("spec.support.near")
local studio = require("spec.support.studio")

describe("quality", function()
  before_each(function()
    studio.start({ ["assets/bend.glsl"] = "void vertex(inout Vertex v) { v.position.x *= 2.0; }" })
  end)
  after_each(studio.stop)

  it(
    "is automatic only when asked in a headless game, says when it acts, and can be pinned",
    function()
      local machine = fake.start({})
      finally(fake.stop)
      local function draw()
        return folders.logged(function()
          for _ = 1, 14 do
            studio.step()
            studio.picture()
            machine.now = machine.now + 0.125
          end
        end)
      end

      assert.same({}, draw())
      engine.graphics.auto_quality = true
      assert.matches("'high', after 8.0 frames a second", draw()[1])
      assert.equal("high", engine.graphics.quality)
      engine.graphics.quality = "full"
      assert.same({}, draw())
      assert.error_matches(function()
        engine.graphics.quality = "best"
      end, "one of 'ultra'")
    end
  )

  it("gives up triangles, effects, shadows and pixels, but keeps the picture", function()
    local ball = { mesh = "builtin:sphere", material = engine.material({ unlit = true }) }
    studio.add({ MeshRenderer = ball }, { 1, 0, 0 })
    studio.add({ PostEffects = { effects = { { shader = "builtin:ssao" } } } })
    studio.light("DirectionalLight", {}, { 1, 1, 1 })
    studio.picture()
    local full = engine.graphics.stats()

    engine.graphics.quality = "lowest"
    local picture, lowest = studio.picture(), engine.graphics.stats()
    assert.is_true(lowest.triangles < full.triangles / 2)
    -- The ball, its lighting, and the stretching of the picture.
    assert.same({ 0, 3 }, { lowest.shadow_maps, lowest.draw_calls })
    picture:shows(1, 0, 255)
    near(math.pi / 4, picture:area(), 0.1)
  end)

  it("starts where the project says", function()
    assert.equal("full", engine.graphics.quality)
    studio.stop()
    studio.start({ ["project.json"] = '{ "quality": "ultra" }' })
    assert.equal("ultra", engine.graphics.quality)
  end)

  it("at its best shows a rod that slips between pixels, unless anti-aliasing is off", function()
    local rod = studio.card({ unlit = true }, { 0, 0, 0 }).object
    -- It covers the inner halves of the two middle rows, short of their centres.
    rod.transform.scale = engine.vec3(2, 0.9 / studio.PIXELS_A_METRE, 1)
    studio.camera.antialiasing = true
    assert.equal(0, studio.picture():area())

    engine.graphics.quality = "ultra"
    local picture = studio.picture()
    for row, wanted in pairs({ [62] = 0, [63] = 128, [64] = 128, [65] = 0 }) do
      near(wanted, picture:pixel(64, row), 2)
    end
    studio.camera.antialiasing = false
    assert.equal(0, studio.picture():area())
  end)

  it("at its best keeps the widths that are given in pixels", function()
    local function coverage(level)
      engine.graphics.quality = level
      local picture, sum = studio.picture(), 0
      for column = 0, studio.SIZE - 1 do
        sum = sum + picture:pixel(column, 80) / 255
      end
      return sum
    end
    studio.camera.antialiasing = true
    local card = studio.card({ unlit = true }, { 0, 0, 0 }, 2)
    local outline = { shader = "builtin:outline", uniforms = { color = { 0, 0, 0 }, width = 3 } }
    local stack = studio.add({ PostEffects = { effects = { outline } } })
    near(64 - 2 * 3, coverage("ultra"), 0.2)
    stack.enabled, card.wireframe = false, true
    near(3, coverage("ultra"), 0.5)
  end)

  local function triangles_at(level)
    engine.graphics.quality = level
    studio.picture()
    return engine.graphics.stats().triangles
  end

  it("steps a circle's segments down and up again, but leaves a hexagon alone", function()
    local circle = studio.add({ CircleRenderer = { segments = 96 } }):get("CircleRenderer")
    for _, step in ipairs({ { "medium", 48 }, { "low", 32 }, { "lowest", 24 }, { "full", 96 } }) do
      assert.equal(2 * step[2], triangles_at(step[1]))
    end
    circle.segments = 6
    assert.equal(2 * 6, triangles_at("lowest"))
    circle.segments = 128
    assert.equal(2 * 32, triangles_at("lowest"))
  end)

  it("leaves whole a mesh that a shader bends", function()
    local material = engine.material({ vertex_shader = "assets/bend.glsl" })
    studio.add({ MeshRenderer = { mesh = "builtin:sphere", material = material } })
    assert.equal(triangles_at("full"), triangles_at("lowest"))
  end)

  it("simplifies a faceted mesh, whose faces are still lit as they lie", function()
    local ball, positions, indices = engine.asset("builtin:sphere"):data(), {}, {}
    for corner, vertex in ipairs(ball.indices) do
      table.move(ball.positions, 3 * vertex - 2, 3 * vertex, 3 * corner - 2, positions)
      indices[corner] = corner
    end
    local mesh = engine.mesh({ positions = positions, indices = indices })
    studio.add({ MeshRenderer = { mesh = mesh } }, { 0, 0, 0 }, { 1.5, 1.5, 1.5 })
    studio.light("DirectionalLight", { shadows = false }, { 1, 1, 1 })
    local whole, before = triangles_at("full"), studio.picture()
    assert.is_true(triangles_at("medium") < whole / 2)
    for _, place in ipairs({ { 0.4, 0.4 }, { 0, 0 }, { -0.2, 0.4 } }) do
      studio.picture():shows(place[1], place[2], { before:at(unpack(place)) }, 14)
    end
  end)

  for name, tracks in pairs({
    skinned = { { "Elbow", "rotation", "STEP", { 0 }, { 0, 0, math.sqrt(0.5), math.sqrt(0.5) } } },
    morphed = { { "Skin", "weights", "STEP", { 0 }, { 1 } } },
  }) do
    it("simplifies a " .. name .. " strip, which still bends as it did", function()
      studio.stop()
      studio.start(animated_files.arm({ pose = tracks }, 192))
      local arm = studio.scene:instantiate("assets/arm.gltf")
      arm.transform.position, arm:get("Animator").clip = engine.vec3(-1, -0.5, 0), "pose"
      studio.step(1)
      local whole, before = triangles_at("full"), studio.picture().bytes
      assert.is_true(triangles_at("medium") < whole / 2)

      local after, changed = studio.picture().bytes, 0
      for index = 1, #after, 4 do
        changed = changed + (after:byte(index) ~= before:byte(index) and 1 or 0)
      end
      assert.is_true(changed < 40, changed) -- Its outline is 160 pixels long.
    end)
  end

  for name, components in pairs({
    cylinder = { MeshRenderer = { mesh = "builtin:cylinder" } },
    cone = { MeshRenderer = { mesh = "builtin:cone" } },
    capsule = { MeshRenderer = { mesh = "builtin:capsule" } },
    ["solid letter"] = { Text3D = { text = "S", size = 2 } },
    ["outlined letter"] = { Text3D = { text = "S", size = 2, style = "outline" } },
  }) do
    it("gives fewer segments to the " .. name, function()
      studio.add(components)
      assert.is_true(triangles_at("lowest") <= 0.6 * triangles_at("full"))
    end)
  end
end)
