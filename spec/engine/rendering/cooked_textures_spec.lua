-- How cooked images are drawn: their mipmaps, their compression and their depth.

local assets = require("engine.assets")
local canvas = require("engine.native.canvas")
local engine = require("engine")
local files = require("engine.core.files")
local held = require("spec.support.held_importer")
local json = require("engine.core.json")
local loading = require("engine.assets.loading")
local models = require("spec.support.model_files")
local pictures = require("spec.support.pictures")
local project = require("spec.support.project")
local render = require("engine.native.render")
local resources = require("engine.native.resources")
local studio = require("spec.support.studio")

local SIDE, VIEW = 512, studio.SIZE
local PHOTO = pictures.tga(SIDE, SIDE, pictures.photo)

--- Anisotropic filtering may blur a texture even where it is drawn pixel for pixel.
local function sharp(settings)
  settings = settings or {}
  settings.filter = settings.filter or "linear"
  return settings
end

local function start(image, settings, more)
  local contents = more or {}
  contents["assets/a.tga"] = image
  contents["assets/a.tga.meta"] = json.encode({ id = "a", settings = sharp(settings) })
  studio.start(contents)
end

--- A card that fills the view with the top left corner of a large texture, pixel for pixel.
local function close_up(values)
  values.uv_scale = { VIEW / SIDE, VIEW / SIDE }
  return studio.card(values, nil, 4)
end

local function picture_of(card)
  local picture = studio.picture()
  card.object:destroy()
  studio.step(1)
  return picture
end

--- The greatest and the mean difference from the bytes that `wanted` gives.
local function errors(picture, wanted)
  local worst, total, count = 0, 0, 0
  for y = 0, VIEW - 1 do
    for x = 0, VIEW - 1 do
      local found = { picture:pixel(x, y) }
      for channel, value in ipairs({ wanted(x, y) }) do
        local miss = math.abs(found[channel] - value)
        worst, total, count = math.max(worst, miss), total + miss, count + 1
      end
    end
  end
  return worst, total / count
end

local function assert_exact(picture, wanted)
  local worst, mean = errors(picture, wanted)
  assert.is_true(worst <= 1 and mean < 0.3, worst .. " " .. mean)
end

local function assert_compressed(picture, wanted)
  local worst, mean = errors(picture, wanted)
  assert.is_true(worst > 2 and worst < 16 and mean < 3, worst .. " " .. mean)
end

local function unlit(path)
  return picture_of(close_up({ color_map = path or "assets/a.tga", unlit = true }))
end

--- A shader that shows what an expression makes of its texture's `texel`, as stored bytes.
local function shader(hint, expression)
  return ([[
uniform sampler2D map; // %s
void fragment(inout Fragment f) {
  vec4 texel = texture(map, f.uv);
  vec3 shown = %s;
  f.color = pow((shown + 0.055) / 1.055, vec3(2.4));
}]]):format(hint, expression)
end

--- What the interface shows of a texture that it draws at this size, on black.
local function in_interface(path, side)
  local target = render.create_target(VIEW, VIEW)
  canvas.begin(target)
  canvas.rect(0, 0, VIEW, VIEW, 0x000000ff, 0, 0)
  canvas.texture(engine.asset(path).handle, 0, 0, side, side)
  canvas.finish()
  local picture = studio.picture()
  picture.bytes = render.read_target(target, VIEW, VIEW)
  render.destroy_target(target)
  return picture
end

local function through_shader(map)
  return { fragment_shader = "assets/a.glsl", uniforms = { map = map }, unlit = true }
end

describe("a large image", function()
  after_each(function()
    loading.defers_imports = false
    studio.stop()
  end)

  it("is compressed as a material's map, and still has its exact pixels", function()
    start(PHOTO)
    assert_compressed(unlit(), pictures.photo)
    local found = engine.asset("assets/a.tga"):pixel(300, 200)
    assert.same({ pictures.photo(300, 200) }, {
      math.floor(found.r * 255 + 0.5),
      math.floor(found.g * 255 + 0.5),
      math.floor(found.b * 255 + 0.5),
    })
  end)

  it("is exact in the interface, while a material draws it compressed", function()
    start(PHOTO)
    assert_compressed(unlit(), pictures.photo)
    assert.equal(0, (errors(in_interface("assets/a.tga", SIDE), pictures.photo)))
  end)

  for name, settings in pairs({
    ["as pixel art"] = { filter = "nearest" },
    ["with no compression"] = { compression = "none" },
  }) do
    it("is exact " .. name, function()
      start(PHOTO, settings)
      assert_exact(unlit(), pictures.photo)
    end)
  end

  it("is exact if it is a palette, unless it is always to be compressed", function()
    local function ramps(x, y)
      local swatch = math.floor(x / 10)
      return 60 + y % 190, 30 + swatch * 67 % 20, 40 + swatch * 31 % 17
    end
    start(pictures.tga(SIDE, SIDE, ramps))
    assert_exact(unlit(), ramps)
    assert(assets.set_settings("assets/a.tga", sharp({ compression = "always" })))
    assert_compressed(unlit(), ramps)
  end)

  --- Each pixel is any of so many colours, or greys.
  local function dithered(count, is_grey)
    return function(x, y)
      local index = pictures.noise(x, y, count)
      local red = 20 + index * 37 % 216
      return red, is_grey and red or index % 256, is_grey and red or 20 + index * 91 % 211
    end
  end

  it("is exact if it has few colours, however they are mixed", function()
    for _, art in ipairs({ dithered(256), dithered(16, true) }) do
      start(pictures.tga(SIDE, SIDE, art))
      assert_exact(unlit(), art)
      studio.stop()
    end
    start(pictures.tga(SIDE, SIDE, dithered(257)))
    assert.is_true(errors(unlit(), dithered(257)) > 16)
  end)

  it("is compressed as a grey mask or a flat normal map, though those have few colours", function()
    start(pictures.tga(SIDE, SIDE, dithered(200, true)), nil, {
      ["assets/b.tga"] = pictures.tga(SIDE, SIDE, dithered(4, true)),
      ["assets/c.tga"] = pictures.tga(SIDE, SIDE, function(x, y)
        return 126 + pictures.noise(x, y, 5), 126 + pictures.noise(y, x, 5), 255
      end),
    })
    local function format(name, use)
      return resources.texture_storage(engine.asset("assets/" .. name).handle, use).format
    end
    assert.same({ "BC1", "BC4", "BC4", "BC5" }, {
      format("a.tga", "srgb"),
      format("a.tga", "mask"),
      format("b.tga", "mask"),
      format("c.tga", "normal"),
    })
  end)

  it("is exact for an effect, as a table of colours has to be", function()
    start(PHOTO, nil, {
      ["assets/a.glsl"] = ([[
uniform sampler2D lut;
vec3 effect(vec2 uv) {
  return texelFetch(lut, ivec2(uv.x * %d.0, 0), 0).rgb;
}]]):format(VIEW),
    })
    local effect = { shader = "assets/a.glsl", uniforms = { lut = "assets/a.tga" } }
    studio.camera.object:add("PostEffects", { effects = { effect } })
    assert_exact(studio.picture(), function(x)
      return pictures.photo(x, 0)
    end)
  end)

  it("is cooked again if the cache goes before it is first drawn", function()
    local tiff = pictures.tiff("uint8_t", SIDE, SIDE, pictures.photo)
    start(
      PHOTO,
      nil,
      { ["assets/a.glb"] = models.textured_glb({ tiff }, { { minFilter = 9729 } }) }
    )
    local inside = assets.get(assets.get("assets/a.glb").materials[1]).color_map
    for _, texture in ipairs({ engine.asset("assets/a.tga"), inside }) do
      local card = close_up({ color_map = texture, unlit = true })
      files.remove(assets.root() .. "/.lluna/cache")
      studio.picture()
      assert_compressed(picture_of(card), pictures.photo)
      assert.is_nil(texture.error)
    end

    files.remove(assets.root() .. "/.lluna/cache")
    in_interface("assets/a.tga", SIDE)
    assert.equal(0, (errors(in_interface("assets/a.tga", SIDE), pictures.photo)))
    files.remove(assets.root() .. "/.lluna/cache")
    assert.near(pictures.photo(3, 4) / 255, inside:pixel(3, 4).r, 1e-6)
  end)

  it("is reported, and shows as missing, if it cannot be cooked again", function()
    start(PHOTO)
    studio.card({ color_map = "assets/a.tga", unlit = true }, nil, 4)
    files.remove(assets.root() .. "/.lluna/cache")
    assert(files.write(assets.root() .. "/assets/a.tga", "torn"))
    assert.equal(1, #project.logged(studio.picture))
    assert.matches("assets/a.tga: .*damaged", engine.asset("assets/a.tga").error)
    studio.picture():shows(-1.5, 1.5, { 255, 0, 255 })
  end)

  it("is compressed when its sides are no multiple of a block's", function()
    start(pictures.tga(SIDE - 3, SIDE - 1, pictures.photo))
    local card = close_up({ color_map = "assets/a.tga", unlit = true })
    card.material.uv_scale = engine.vec2(VIEW / (SIDE - 3), VIEW / (SIDE - 1))
    assert_compressed(studio.picture(), pictures.photo)
  end)

  it("is exact for a shader, unless it is always to be compressed", function()
    local function with_alpha(x, y)
      local red, green, blue = pictures.photo(x, y)
      return red, 128, blue, green
    end
    start(pictures.tga(SIDE, SIDE, with_alpha), nil, {
      ["assets/a.glsl"] = shader("@data", "texel.rab"),
      ["assets/b.glsl"] = shader(
        "",
        "vec3(1.055 * pow(texel.rb, vec2(1.0 / 2.4)) - 0.055, texel.a).xzy"
      ),
    })
    local values = through_shader("assets/a.tga")
    values.normal_map = "assets/a.tga"
    assert_exact(picture_of(close_up(values)), pictures.photo)
    values.fragment_shader = "assets/b.glsl"
    assert_exact(picture_of(close_up(values)), pictures.photo)
    assert(assets.set_settings("assets/a.tga", sharp({ compression = "always" })))
    assert_compressed(picture_of(close_up(values)), pictures.photo)
  end)

  it("is drawn within its greatest size, and keeps its own for scripts", function()
    start(
      pictures.tga(SIDE, SIDE / 2, function(x)
        return x % 4 < 2 and 255 or 0, 0, 0
      end),
      { max_size = SIDE / 4 }
    )
    local texture = engine.asset("assets/a.tga")
    assert.same(
      { SIDE, SIDE / 2, 1, 0 },
      { texture.width, texture.height, texture:pixel(1, 0).r, texture:pixel(2, 0).r }
    )
    assert_exact(unlit(), function()
      return 188, 0, 0
    end)
  end)

  it("follows the settings of the model that it is inside", function()
    local tiff = pictures.tiff("uint8_t", SIDE, SIDE, pictures.photo)
    studio.start({ ["assets/a.glb"] = models.textured_glb({ tiff }, { { minFilter = 9729 } }) })
    local map = assets.get(assets.get("assets/a.glb").materials[1]).color_map
    assert_compressed(unlit(map), pictures.photo)
    assert(assets.set_settings("assets/a.glb", { texture_compression = "none" }))
    assert_exact(unlit(map), pictures.photo)
    assert(assets.set_settings("assets/a.glb", { texture_max_size = 1 }))
    local picture = unlit(map)
    assert.same({ picture:pixel(0, 0) }, { picture:pixel(60, 50) })
  end)

  it("is drawn the same if its cooked mipmaps are lost", function()
    start(PHOTO)
    local cooked = unlit().bytes
    assets.collect()
    local lost, names = pictures.cooked(assets.root(), "mips")
    assert(files.write(assets.root() .. "/.lluna/cache/" .. next(names), "torn"))
    assets.invalidate("assets/a.tga")
    assert.is_true(cooked == unlit().bytes)
    assert.same({ lost, names }, { pictures.cooked(assets.root(), "mips") })
  end)

  it("is cooked for a new use without holding up the editor", function()
    start(PHOTO, nil, { ["assets/a.material"] = '{"values": {"roughness_map": "assets/a.tga"}}' })
    assets.import_all():wait()
    loading.defers_imports = true
    assets.get("assets/a.material")
    assert.is_true(loading.has_deferred("a"))
    held.repeat_until(function()
      loading.step(math.huge)
      return not loading.has_deferred()
    end)
    assert.equal(2, (pictures.cooked(assets.root(), "mips")))
  end)
end)

describe("identical images", function()
  after_each(studio.stop)

  local function uploaded_by(action)
    studio.picture()
    local before = render.effort().uploaded
    action()
    studio.picture()
    return (render.effort().uploaded - before) / (SIDE * SIDE * 4)
  end

  it("go to the GPU once, whatever their files and samplers", function()
    local tiff = pictures.tiff("uint8_t", SIDE, SIDE, pictures.photo)
    studio.start({
      ["assets/a.tif"] = tiff,
      ["assets/b.tif"] = tiff,
      ["assets/b.tif.meta"] = '{"id": "b", "settings": {"wrap": "mirror", "filter": "linear"}}',
      ["assets/a.glb"] = models.textured_glb({ tiff }),
      ["assets/b.glb"] = models.textured_glb({ tiff }, { { wrapS = 33071 } }),
    })
    assert.is_true(1 < uploaded_by(function()
      studio.card({ color_map = "assets/a.tif" })
    end))
    assert.is_true(0.1 > uploaded_by(function()
      studio.card({ color_map = "assets/b.tif" })
      studio.scene:instantiate("assets/a.glb")
      studio.scene:instantiate("assets/b.glb")
    end))
  end)

  it("part when a camera draws into one of them", function()
    start(PHOTO, nil, { ["assets/b.tga"] = PHOTO })
    local before = unlit()
    local lens = { target = "assets/b.tga", clear_color = { 1, 0, 0 }, background = "color" }
    studio.add({ Camera = lens }, { 0, 0, -10 })
    unlit("assets/b.tga"):shows(0, 0, { 255, 0, 0 })
    assert.is_true(before.bytes == unlit().bytes)
  end)
end)

describe("a mipmap", function()
  local TRILINEAR = { filter = "trilinear" }

  after_each(studio.stop)

  it("mixes colours as light, and data as numbers", function()
    start(
      pictures.tga(64, 64, function(x, y)
        local shade = (x + y) % 2 * 255
        return shade, shade, shade
      end),
      TRILINEAR,
      { ["assets/a.glsl"] = shader("@data", "texel.rgb") }
    )
    studio.card({ color_map = "assets/a.tga", unlit = true }, { -1, 0, 0 }, 0.25)
    studio.card(through_shader("assets/a.tga"), { 1, 0, 0 }, 0.25)
    studio.picture():shows(-1, 0, 188)
    studio.picture():shows(1, 0, 128)
  end)

  it("has no dark fringe, however small", function()
    start(
      pictures.tga(SIDE, SIDE, function(x)
        local shade = (x + 90) % 128 < 50 and 255 or 0
        return shade, shade, shade, shade
      end),
      TRILINEAR
    )
    studio.camera.clear_color = engine.color(1, 1, 1)
    studio.card({ color_map = "assets/a.tga", unlit = true, blend = "alpha" }, nil, 0.4)
    assert.near(16, studio.picture():area(), 1e-3)
  end)

  for _, map in ipairs({ "color_map", "opacity_map" }) do
    it("of a cut-out " .. map .. " covers as much as the image, at any cutoff", function()
      start(
        pictures.tga(SIDE, SIDE, function(x, y)
          return 255, 255, 255, pictures.noise(x, y, 2 * SIDE) < x and 255 or 0
        end),
        TRILINEAR
      )
      for _, cutoff in ipairs({ 0.25, 0.5, 0.75 }) do
        local card =
          studio.card({ [map] = "assets/a.tga", unlit = true, alpha_cutoff = cutoff }, nil, 2)
        assert.near(1, picture_of(card):area(), 0.4)
      end
    end)
  end
end)

describe("an image of floats", function()
  after_each(studio.stop)

  it("is as bright in the interface as on a material", function()
    studio.start({
      ["assets/a.exr"] = pictures.exr(2, 2, { "B", "G", "R" }, function()
        return 7, studio.linear(100), studio.linear(200)
      end),
    })
    in_interface("assets/a.exr", VIEW):shows(0, 0, { 200, 100, 255 }, 1)
  end)

  it("has the colour that an EXR has multiplied by alpha, with no dark fringe", function()
    studio.start({
      ["assets/a.exr"] = pictures.exr(4, 1, { "A", "B", "G", "R" }, function(x)
        local alpha = x < 2 and 0.5 or 0
        return alpha, alpha, alpha, alpha
      end),
    })
    in_interface("assets/a.exr", VIEW):shows(-1, 0, 128)
    assert.equal(0.5, engine.asset("assets/a.exr"):pixel(0, 0).r)

    studio.camera.clear_color = engine.color(1, 1, 1)
    studio.card({ color_map = "assets/a.exr", unlit = true, blend = "alpha" }, nil, 4)
    assert.near(16, studio.picture():area(), 0.05)
  end)
end)

describe("a map of data", function()
  after_each(studio.stop)

  for _, side in ipairs({ 8, SIDE }) do
    it(("of %d pixels gives opacity by its alpha, or else by its red"):format(side), function()
      local function halves(left, right)
        return pictures.tga(side, side, function(x, y)
          local red, alpha = unpack(x < side / 2 and left or right)
          return red, pictures.noise(x, y, 9), 0, alpha
        end)
      end
      start(halves({ 0, 255 }, { 255, 0 }), nil, { ["assets/b.tga"] = halves({ 255 }, { 0 }) })
      for _, path in ipairs({ "assets/a.tga", "assets/b.tga" }) do
        local picture =
          picture_of(studio.card({ opacity_map = path, unlit = true, blend = "alpha" }, nil, 4))
        picture:shows(-1, 0, 255)
        picture:shows(1, 0, 0)
      end
    end)

    it(("of %d pixels slopes a surface up, or down as DirectX has it"):format(side), function()
      start(pictures.tga(side, side, function(x, y)
        return 127 + pictures.noise(x, y, 2), 203 + pictures.noise(y, x, 3), 230
      end))
      studio.light("DirectionalLight", { intensity = 1 }, { 0, 3, 4 })
      local function lit()
        local values = { normal_map = "assets/a.tga", roughness = 1 }
        return studio.linear((picture_of(studio.card(values, nil, 4)):at(0, 0)))
      end
      assert.near(0.95, lit(), 0.06)
      assert(assets.set_settings("assets/a.tga", { directx_normals = true }))
      assert.near(0.28, lit(), 0.03)
      assert.is_true(engine.asset("assets/a.tga"):pixel(0, 0).g > 0.75)
    end)
  end

  it("is turned over by a model's setting only if it is a normal map", function()
    local function flat(red, green, blue)
      return { pictures.tiff("uint8_t", 1, 1, function()
        return red, green, blue
      end) }
    end
    local surface = {
      normalTexture = { index = 0 },
      pbrMetallicRoughness = { metallicRoughnessTexture = { index = 1 } },
    }
    studio.start({
      ["assets/a.glb"] = models.glb({
        images = { flat(128, 204, 230), flat(90, 204, 90) },
        materials = { surface },
      }),
      ["assets/a.glb.meta"] = '{"id": "a", "settings": {"directx_normals": true}}',
      ["assets/a.glsl"] = shader("@data", "texel.rgb"),
    })
    local material = assets.get(assets.get("assets/a.glb").materials[1])
    picture_of(studio.card(through_shader(material.normal_map))):shows(0, 0, { 128, 51, 230 })
    picture_of(studio.card(through_shader(material.metal_rough_map))):shows(0, 0, { 90, 204, 90 })
  end)

  local function level(x)
    return 30064 + x
  end
  for name, image in pairs({
    ["a grey PNG"] = pictures.png16(VIEW, 1, level),
    ["a coloured PNG"] = pictures.png16(VIEW, 1, function(x)
      return level(x), 0, 0, 65535
    end),
    ["an EXR"] = pictures.exr(VIEW, 1, { "G", "R" }, function(x)
      return 0, level(x) / 65535
    end),
  }) do
    it("reaches a shader at the full depth of " .. name, function()
      studio.start({
        ["assets/a.png"] = image,
        ["assets/a.png.meta"] = json.encode({ id = "a", settings = sharp() }),
        ["assets/a.glsl"] = shader("@data", "vec3(texel.r * 65535.0 - 30000.0) / 255.0"),
      })
      studio.card(through_shader("assets/a.png"), nil, 4)
      assert_exact(studio.picture(), function(x)
        return level(x) - 30000
      end)
    end)
  end

  it("of 16 bits is still a colour in sRGB, where it is used as one", function()
    local image = pictures.png16(2, 2, function()
      return 200 * 257, 100 * 257, 50 * 257, 65535
    end)
    studio.start({ ["assets/a.png"] = image })
    unlit("assets/a.png"):shows(0, 0, { 200, 100, 50 }, 1)
  end)
end)
