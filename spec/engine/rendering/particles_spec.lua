local engine = require("engine")
local near = require("spec.support.near")
local studio = require("spec.support.studio")

--- An emitter of solid white squares, half a metre across, that stand still for a second.
local function emitter(values)
  local usual = {
    rate = 0,
    material = "builtin:unlit",
    color_over_life = {},
    lifetime = { 1, 1 },
    speed = { 0, 0 },
    size = { 0.5, 0.5 },
    spread = 0,
  }
  for key, value in pairs(values) do
    usual[key] = value
  end
  return studio.add({}):add("ParticleEmitter", usual)
end

describe("particles", function()
  before_each(studio.start)
  after_each(studio.stop)

  it("come at their rate, go after their lifetime, and are one draw", function()
    local flow = emitter({ rate = 600 })
    studio.step(30)
    near(300, flow.count, 1)
    studio.step(90)
    near(600, flow.count, 1)
    studio.picture()
    assert.same({ 2, 2 * flow.count }, { studio.stats().draw_calls, studio.stats().triangles })

    flow:stop()
    studio.step(61)
    assert.equal(0, flow.count)
    studio.picture():shows(0, 0, 0)
  end)

  it("burst at their times in each cycle, up to the limit", function()
    local bursts = { { time = 0, count = 5 }, { time = 0.5, count = 2 } }
    local puffs = emitter({ bursts = bursts, lifetime = { 9, 9 }, max_particles = 16 })
    for _, expected in ipairs({ 5, 7, 12, 14, 16 }) do
      studio.step(expected == 5 and 15 or 30)
      assert.equal(expected, puffs.count)
    end
  end)

  it("fly in a parabola along the object's Y", function()
    local gun = emitter({ speed = { 2, 2 }, gravity = { 0, -8, 0 } })
    gun.object.transform:rotate(engine.vec3(0, 0, 1), -math.pi / 2)
    gun:emit(1)
    studio.step(30)
    local picture = studio.picture()
    picture:shows(0.77, -0.77, 255)
    picture:shows(1.23, -1.23, 255)
    near(0.25, picture:area(), 1e-3)
  end)

  it("change size and colour over their life", function()
    emitter({ size_over_life = { 1, 3, 1 }, color_over_life = { { 1, 0, 0 }, { 0, 0, 1 } } }):emit(
      1
    )
    studio.step(15)
    local picture = studio.picture()
    picture:shows(0.48, 0.48, { studio.byte(0.75), 0, studio.byte(0.25) })
    picture:shows(0.52, 0, 0)
  end)

  local AREAS = { box = 3.04 * 2.04, sphere = 1.52 * 1.02 * math.pi, disc = 3.04 * 0.04 }
  for shape, area in pairs(AREAS) do
    it("fill a " .. shape, function()
      local dust = emitter({ shape = shape, extent = { 3, 2, 1 }, size = { 0.04, 0.04 } })
      dust.max_particles = 1e5
      dust:emit(1e5)
      near(area, studio.picture():area(), 0.15)
    end)
  end

  it("stay behind in the world, or follow in their object's space", function()
    for space, x in pairs({ world = 0, ["local"] = 1 }) do
      local puff = emitter({ space = space })
      puff:emit(1)
      puff.object.transform.position = engine.vec3(1, 0, 0)
      studio.picture():shows(x, 0, 255)
      puff:clear()
      near(0, studio.picture():area())
    end
  end)

  it("face the camera, and fade where they near a surface", function()
    local material = engine.material({ unlit = true, blend = "alpha" })
    emitter({ material = material, size = { 1, 1 } }):emit(1)
    local wall = studio.card({ unlit = true, color = { 0, 0, 0 } }, { 0, 0, -0.15 }, 4)
    studio.picture():shows(0, 0, studio.byte(0.5))

    wall.enabled = false
    studio.camera.object.transform.position = engine.vec3(5, 5, 0)
    studio.camera.object.transform:look_at(engine.vec3.zero)
    near(1, studio.picture():area(), 0.01)
  end)

  it("can start warm, and take their object with them when done", function()
    local warm = emitter({ rate = 60, prewarm = true })
    local once = emitter({ rate = 60, loop = false, duration = 0.5, destroy_when_done = true })
    studio.step()
    near(60, warm.count, 1)
    studio.step(80)
    assert.is_true(once.alive)
    studio.step(15)
    assert.is_false(once.alive)
  end)
end)
