local engine = require("engine")
local folders = require("spec.support.project")
local near = require("spec.support.near")
local studio = require("spec.support.studio")

local byte = studio.byte
local WHITE = { unlit = true }

local SHADERS = {
  ["assets/invert.glsl"] = "vec3 effect(vec2 uv) { return 1.0 - scene_color(uv); }",
  ["assets/probe.glsl"] = [[vec3 effect(vec2 uv) {
    tone_mapped = true;
    return vec3(scene_depth(uv) / 20.0, scene_normal(uv).z, scene_spare(uv));
  }]],
  ["assets/broken.glsl"] = "\nvec3 effect(vec2 uv) { return uv; }",
}

--- Adds a stack whose effects are each a built-in's name or a path, and then its uniforms.
local function stack(...)
  local effects = {}
  for index, each in ipairs({ ... }) do
    local shader = each[1]:find("/") and each[1] or "builtin:" .. each[1]
    effects[index] = { shader = shader, uniforms = each[2], after_ui = each.after_ui }
  end
  return studio.add({}):add("PostEffects", { effects = effects })
end

local function glowing(light)
  return { color = { 0, 0, 0 }, emissive = { 1, 1, 1 }, emissive_intensity = light }
end

describe("post effects", function()
  before_each(function()
    studio.start(SHADERS)
  end)
  after_each(studio.stop)

  it("run in their order, and cost nothing when disabled", function()
    studio.card(WHITE)
    studio.picture()
    local draws = studio.stats().draw_calls
    local effects = stack({ "exposure", { stops = -2 } }, { "assets/invert.glsl" })
    studio.picture():shows(0, 0, byte(0.75))

    effects:set_uniform("builtin:exposure", "stops", -1)
    studio.picture():shows(0, 0, byte(0.5))
    effects:set_enabled(1, false)
    effects:set_enabled("assets/invert.glsl", false)
    studio.picture():shows(0, 0, 255)
    assert.equal(draws, studio.stats().draw_calls)
  end)

  for _, after_ui in ipairs({ false, true }) do
    it(
      "read depth, normals and the spare channel "
        .. (after_ui and "after" or "before")
        .. " the UI",
      function()
        studio.card({ spare = 0.25 }, { 0, 1, 0 })
        stack({ "assets/probe.glsl", after_ui = after_ui })
        local picture = studio.picture()
        picture:shows(0, 1, { byte(0.5), 255, byte(0.25) })
        picture:shows(0, -1, { 255, 0, 0 })
      end
    )

    it((after_ui and "cover" or "spare") .. " the UI", function()
      local canvas = studio.add({ Canvas = { scaling = "none" } })
      studio.scene:create("red", canvas):add("UIImage", { color = { 1, 0, 0 } })
      stack({ "grey", after_ui = after_ui })
      studio.picture():shows(0, 0, after_ui and byte(0.2126) or { 255, 0, 0 })
    end)
  end

  it("leave out a shader that does not compile, and say where", function()
    studio.card(WHITE)
    local logged = folders.logged(function()
      stack({ "exposure", { stops = -1 } }, { "assets/broken.glsl" })
      studio.picture():shows(0, 0, byte(0.5))
      studio.picture()
    end)
    assert.equal(1, #logged)
    assert.matches("^assets/broken.glsl:2:", logged[1])
  end)

  it("expose light from beyond white", function()
    studio.card(glowing(4))
    stack({ "exposure", { stops = -3 } })
    studio.picture():shows(0, 0, byte(0.5), 3)
  end)

  it("tone map through middle grey and the chosen white", function()
    studio.card(glowing(0.18), { -1, 0, 0 })
    studio.card(glowing(2), { 1, 0, 0 })
    studio.card(glowing(1), { 0, 1, 0 })
    stack({ "tone_map", { white = 2, contrast = 1 } })
    local picture = studio.picture()
    picture:shows(-1, 0, byte(0.18))
    picture:shows(1, 0, 255)
    picture:shows(0, 1, byte(0.3276 / (0.3276 + 0.1476)))
  end)

  it("blur further with a wider radius, keeping the amount of light", function()
    studio.card(WHITE)
    local effects = stack({ "blur", { radius = 0.03 } })
    local picture = studio.picture()
    near(1, picture:area(), 0.02)
    near(0.5, studio.linear((picture:at(0.5, 0))), 0.1)
    picture:shows(0.9, 0, 0)

    effects:set_uniform(1, "radius", 0.1)
    picture = studio.picture()
    near(1, picture:area(), 0.02)
    assert.is_true(picture:at(0.9, 0) > 40)
  end)

  it("bloom only the light above the threshold", function()
    local card = studio.card(glowing(0.9))
    stack({ "bloom" })
    studio.picture():shows(0.6, 0, 0)
    card.material.emissive_intensity = 4
    local picture = studio.picture()
    assert.is_true(picture:at(0.6, 0) > picture:at(0.8, 0) and picture:at(0.8, 0) > 20)
  end)

  it("darken the corners with a vignette", function()
    studio.card(WHITE, { 0, 0, 0 }, 4)
    stack({ "vignette", { amount = 0.75 } })
    local picture = studio.picture()
    picture:shows(0, 0, 255)
    picture:shows(-2, 2, byte(0.25))
  end)

  it("outline silhouettes, or only marked materials", function()
    studio.card(WHITE, { 0, 0, -5 }, 4)
    studio.card(WHITE, { -1, 0, 0 })
    studio.card({ unlit = true, spare = 1 }, { 1, 0, 0 })
    local effects = stack({ "outline", { color = { 0, 0, 0 }, width = 2 } })
    near(16 - 2 * (1 - (28 / 32) ^ 2), studio.picture():area(), 1e-3)
    effects:set_uniform(1, "only_spare", true)
    near(16 - (1 - (28 / 32) ^ 2), studio.picture():area(), 1e-3)
  end)

  it("outline a block whose side is seen almost edge-on with one line, and no dashes", function()
    studio.card(WHITE, { 0, 0, 0 }, 6)
    local block = studio.card(WHITE, { 0, 0, 0.5 })
    block.mesh = "builtin:cube"
    block.object.transform.scale = engine.vec3(1.5, 6, 1)
    block.object.transform:rotate(engine.vec3.up, 0.06)
    studio.camera.object.transform:rotate(engine.vec3(0, 0, 1), 0.1)
    stack({ "outline", { color = { 0, 0, 0 }, width = 3 } })

    local picture, middle = studio.picture(), studio.SIZE / 2
    for row = 8, studio.SIZE - 8 do
      local pixels = {}
      for column = 8, middle do
        pixels[#pixels + 1] = picture:pixel(column, row) < 128 and "#" or "."
      end
      assert.matches("^%.+####?#?%.+$", table.concat(pixels))
    end
  end)

  it("cut light into bands for a cartoon", function()
    studio.card({ roughness = 1 }, { 0, 0, 0 }, 4)
    studio.light("PointLight", { range = 3 }, { 0, 0, 1 })
    stack({ "cartoon", { bands = 4 } })
    local picture = studio.picture()
    picture:shows(0, 0, byte(9 / 16))
    picture:shows(0.5, 0, byte(9 / 16))
    picture:shows(1.2, 0, byte(4 / 16))
  end)

  it("darken a floor beside a step, and nowhere else, with SSAO", function()
    studio.card(WHITE, { 0, 0, 0 }, 4)
    studio.card(WHITE, { -1, 0, 0.2 }, 2)
    stack({ "ssao", { radius = 0.4 } })
    local picture = studio.picture()
    assert.is_true(picture:at(0.05, 0) < 220)
    picture:shows(-0.1, 0, 255)
    picture:shows(1, 0, 255)
  end)

  it("leave the top of a step clean up to its edge, with SSAO", function()
    studio.card(WHITE, { 0, 0, 0 }, 4)
    local block = studio.add(
      { MeshRenderer = { material = engine.material(WHITE) } },
      nil,
      { 2, 2, 0.2 }
    )
    studio.camera.object.transform.position = engine.vec3(0, -8, 6)
    studio.camera.object.transform:look_at(block.transform.position)
    stack({ "ssao" })

    -- The top's near edge is at y = -1 × 0.6 + 0.1 × 0.8 in the picture.
    local picture = studio.picture()
    picture:shows(0, -0.49, 255, 3)
    assert.is_true(picture:at(0, -0.65) < 240)
  end)

  it("draw outlines and SSAO under transparent things, unless told otherwise", function()
    studio.card(WHITE, { 0, 0, 0 }, 4)
    studio.card(WHITE, { -1, 0, 0.3 }, 2)
    studio.card({ unlit = true, blend = "alpha", color = { 1, 0, 0, 0.5 } }, { 0, 0, 1 })
    studio.card({ unlit = true, blend = "alpha", color = { 0, 1, 0 } }, { 1.5, 0, -1 })
    local effects = stack(
      { "ssao", { intensity = 4 } },
      { "outline", { color = { 0, 0, 0 }, width = 1 } }
    )
    for _, with_ssao in ipairs({ true, false }) do
      effects:set_enabled(1, with_ssao)
      local picture = studio.picture()
      picture:shows(-0.01, 0, { byte(0.5), 0, 0 })
      picture:shows(1.5, 0, 255)
      assert.is_true(picture:at(0.05, 0) > byte(0.5))
    end

    effects:set_uniform(2, "under_transparent", false)
    studio.picture():shows(-0.01, 0, 0)
  end)

  it("smooth edges with FXAA", function()
    studio.card(WHITE, { 0, 0, 0 }, 2).object.transform:rotate(engine.vec3(0, 0, 1), 0.1)
    stack({ "fxaa" })
    local picture, greys = studio.picture(), 0
    for column = 44, 84 do
      for row = 20, 44 do
        greys = greys + (picture:pixel(column, row) % 255 ~= 0 and 1 or 0)
      end
    end
    assert.is_true(greys > 30)
    near(4, picture:area(), 0.03)
  end)
end)
