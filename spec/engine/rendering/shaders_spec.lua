local assets = require("engine.assets")
local engine = require("engine")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local near = require("spec.support.near")
local studio = require("spec.support.studio")

local byte = studio.byte

local PAINT = [[
uniform vec3 color = vec3(1, 0.5, 0); // @color The paint
uniform float amount = 1.0;           // @range(0, 2)
void fragment(inout Fragment fragment) {
  fragment.color = color * amount;
}
]]

local function write(path, text)
  assert(files.write(assets.root() .. "/" .. path, text, { disposable = true }))
  assets.invalidate(path)
end

--- An unlit card whose material has this shader.
local function card_with(stage, text, uniforms)
  write("assets/test.glsl", text)
  return studio.card({
    unlit = true,
    [stage .. "_shader"] = "assets/test.glsl",
    uniforms = uniforms,
  })
end

describe("a material's shaders", function()
  before_each(studio.start)
  after_each(studio.stop)

  it("take their uniforms from the defaults, the material and scripts", function()
    local material = card_with("fragment", PAINT, { amount = 0.5 }).material
    studio.picture():shows(0, 0, { byte(0.5), byte(studio.linear(127.5) / 2), 0 })
    material:set_uniform("color", engine.color(0, 0, 1))
    studio.picture():shows(0, 0, { 0, 0, byte(0.5) })

    assert.error_matches(function()
      material:set_uniform("amont", 1)
    end, "no uniform 'amont'.*amount")
    assert.error_matches(function()
      material:set_uniform("amount", 3)
    end, "at most 2")
  end)

  it("take every type of uniform", function()
    local texture = engine.texture({ color = { 0, 0, 1 } })
    card_with(
      "fragment",
      [[
      uniform int count;
      uniform bool lit;
      uniform vec2 pair;
      uniform sampler2D unset;
      uniform sampler2D image;
      void fragment(inout Fragment f) {
        f.color = vec3(lit ? float(count) / 4.0 : 0.0, pair.y * texture(unset, f.uv).r, 0);
        f.color += texture(image, f.uv).rgb;
      }]],
      { count = 2, lit = true, pair = engine.vec2(0, 0.25), image = texture }
    )
    studio.picture():shows(0, 0, { byte(0.5), byte(0.25), 255 })
  end)

  it("are named by material files, whose uniforms add to their base's", function()
    write("assets/paint.glsl", PAINT)
    write(
      "assets/a.material",
      [[{"values": {"unlit": true, "fragment_shader": "assets/paint.glsl",
      "uniforms": {"color": [0, 1, 0]}}}]]
    )
    write(
      "assets/b.material",
      '{"base": "assets/a.material", "values": {"uniforms": {"amount": 0.5}}}'
    )
    studio.card({}).material = "assets/b.material"
    studio.picture():shows(0, 0, { 0, byte(0.5), 0 })
  end)

  it("move vertices with time, along with their shadows, and pass values on", function()
    write(
      "assets/slide.glsl",
      [[
      void vertex(inout Vertex vertex) {
        vertex.position.x += time();
        vertex.custom.g = object_to_world()[3].z;
      }]]
    )
    write("assets/show.glsl", "void fragment(inout Fragment f) { f.color = f.custom.rgb; }")
    local values =
      { unlit = true, vertex_shader = "assets/slide.glsl", fragment_shader = "assets/show.glsl" }
    studio.card(values, { -1, 0, 1 })
    studio.card({ roughness = 1 }, { 0, 0, 0 }, 4)
    studio.light("DirectionalLight", {}, { -1, 0, 1 })
    studio.step(60)

    local picture = studio.picture()
    picture:shows(0, 0, { 0, 255, 0 })
    picture:shows(1, 0, 0)
    picture:shows(-1, 0, byte(math.sqrt(0.5)), 3)
  end)

  it("are not culled within the renderer's margin", function()
    local card = card_with("vertex", "void vertex(inout Vertex v) { v.position.x -= 9.0; }")
    card.object.transform.position, card.margin = engine.vec3(9, 0, 0), 9
    studio.picture():shows(0, 0, 255)
  end)

  it("may discard, be lit and be blended", function()
    local card = card_with(
      "fragment",
      [[
      void fragment(inout Fragment f) {
        if (f.position.x > 0.0) discard;
        f.alpha = 0.5;
      }]]
    )
    card.material:set({ unlit = false, roughness = 1, blend = "alpha" })
    studio.light("DirectionalLight", { intensity = 0.5, shadows = false }, { 0, 0, 1 })
    local picture = studio.picture()
    picture:shows(-0.25, 0, byte(0.25))
    picture:shows(0.25, 0, 0)
  end)

  it("may use any names, includes, and a file as Windows saves it", function()
    write("assets/library.glsl", "float shade(float x) { return x / 2.0; }")
    card_with("fragment", ("\239\187\191" .. [[
      #version 450
      #include "assets/library.glsl"
      #include "lluna/noise.glsl" // héllo
      /* uniform float not_one;
      */
      uniform float roughness = 0.5f;
      const float material = 1.0, frame = 0.0;
      struct Surface { float roughness; };
      void fragment(inout Fragment f) {
        Surface surface = Surface(roughness);
        f.color = vec3(shade(surface.roughness) * material + frame, value_noise(f.position), 0);
      }]]):gsub("\n", "\r\n") .. "")
    local red, green = studio.picture():at(0.2, 0.2)
    near(byte(0.25), red, 1)
    assert.is_true(green > 0 and green < 255)
  end)

  it("report the user's file and line, and keep the last good version", function()
    card_with("fragment", PAINT)
    local logged = folders.logged(function()
      write("assets/test.glsl", (PAINT:gsub("%* amount", "* amuont")))
    end)
    assert.equal(1, #logged)
    assert.matches("^assets/test.glsl:4:.*amuont", logged[1])
    studio.picture():shows(0, 0, { 255, 128, 0 })

    write(
      "assets/test.glsl",
      "uniform float green = 1;\n" .. PAINT:gsub("color %* amount", "vec3(0, green, 0)")
    )
    studio.picture():shows(0, 0, { 0, 255, 0 })
  end)

  for name, case in pairs({
    ["an error in an include"] = {
      '\n#include "assets/bad.glsl"\n' .. PAINT,
      "^assets/bad.glsl:2:",
    },
    ["a missing include"] = {
      '\n#include "assets/no.glsl"',
      "^assets/test.glsl:2: assets/no.glsl: ",
    },
    ["an unknown type"] = { "uniform mat4 m;", "^assets/test.glsl:1: .* not mat4" },
    ["two uniforms on a line"] = { "uniform float a, b;", "^assets/test.glsl:1: give each" },
    ["a default that is a sum"] = {
      "uniform float a = 1 + 2;",
      "^assets/test.glsl:1: '1 %+ 2' is not",
    },
    ["the wrong function"] = { "void vertex(inout Vertex v) {}", "must define fragment%(%)" },
  }) do
    it("show as missing after " .. name, function()
      write("assets/bad.glsl", "\nfloat broken() { return nothing; }")
      local logged = folders.logged(function()
        card_with("fragment", case[1])
      end)
      assert.equal(1, #logged)
      assert.matches(case[2], logged[1])
      studio.picture():shows(-0.4, 0.4, { 255, 0, 255 })
    end)
  end
end)
