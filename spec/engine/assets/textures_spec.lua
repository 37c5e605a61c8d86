local assets = require("engine.assets")
local images = require("spec.support.image_files")
local library = require("engine.native.library")
local resources = require("engine.native.resources")
local support = require("spec.support.assets")

local CORNER_FILES = {
  png = images.png(2, 2, images.CORNERS),
  tga = images.tga(2, 2, images.CORNERS),
  bmp = images.bmp(2, 2, images.CORNERS),
  webp = images.WEBP,
}
local HDR = images.hdr(2, 1, "\128\64\32\131\0\0\128\128")

describe("a texture", function()
  after_each(support.close)

  for extension, contents in pairs(CORNER_FILES) do
    it("has the pixels of a " .. extension .. " file, top row first", function()
      local path = "assets/corners." .. extension:upper()
      support.open({ [path] = contents })
      local texture = assets.get(path, "texture")
      assert.same({ 2, 2 }, { texture.width, texture.height })
      assert.equal(images.CORNERS, support.pixels(texture.handle))
    end)
  end

  it("is opaque if it is a TGA that declares no alpha, unless it has some anyway", function()
    local function undeclared(pixels)
      local file = images.tga(2, 1, pixels)
      return file:sub(1, 17) .. "\0" .. file:sub(19)
    end
    support.open({
      ["assets/padded.TGA"] = undeclared("abc\0def\0"),
      ["assets/cut-out.tga"] = undeclared("abc\0defg"),
      ["assets/clear.tga"] = images.tga(2, 1, "abc\0def\0"),
    })
    assert.equal("abc\255def\255", support.pixels(assets.get("assets/padded.TGA").handle))
    assert.equal("abc\0defg", support.pixels(assets.get("assets/cut-out.tga").handle))
    assert.equal("abc\0def\0", support.pixels(assets.get("assets/clear.tga").handle))
  end)

  it("has the colour of a JPEG file, whatever its extension says", function()
    support.open({
      ["assets/a.jpg"] = images.JPEG,
      ["assets/really-jpeg.png"] = images.JPEG,
      ["assets/print.jpg"] = images.CMYK_JPEG,
    })
    for _, entry in ipairs(assets.list()) do
      local color = assets.get(entry.path):pixel(7, 7)
      assert.near(200, color.r * 255, 2)
      assert.near(100, color.g * 255, 2)
      assert.near(50, color.b * 255, 2)
    end
  end)

  it("has the shades of a grey PNG with a transparent one", function()
    support.open({ ["assets/a.png"] = images.KEYED_GREY_PNG })
    assert.equal("\40\40\40\0\200\200\200\255", support.pixels(assets.get("assets/a.png").handle))
  end)

  it("keeps an HDR file's values above one", function()
    support.open({ ["assets/sky.hdr"] = HDR })
    assert.same({ 4, 2, 1, 1 }, { assets.get("assets/sky.hdr"):pixel(0, 0):unpack() })
    assert.same({ 0, 0, 0.5, 1 }, { assets.get("assets/sky.hdr"):pixel(1, 0):unpack() })
  end)

  for name, contents in pairs({
    ["a.png"] = CORNER_FILES.png:sub(1, -22),
    ["a.tga"] = CORNER_FILES.tga:sub(1, -4),
    ["a.bmp"] = CORNER_FILES.bmp:sub(1, -4),
    ["a.webp"] = images.WEBP:sub(1, -8),
    ["a.jpg"] = images.JPEG:sub(1, -6),
    ["a.hdr"] = HDR:sub(1, -4),
  }) do
    it("is refused when " .. name .. " is cut short", function()
      support.open({ ["assets/" .. name] = contents })
      local texture, logged = support.get_logged("assets/" .. name)
      assert.same({ texture.error }, logged)
      assert.matches("^assets/" .. name .. ": .*cut short", texture.error)
    end)
  end

  it("is refused when it is too large", function()
    support.open({ ["assets/a.png"] = images.png(20000, 1, "abcd") })
    local _, logged = support.get_logged("assets/a.png")
    assert.same(
      { "assets/a.png: the image is 20000x1; a texture is 1 to 16384 pixels a side" },
      logged
    )
  end)

  it("follows its import settings, keeping its handle", function()
    support.open({ ["assets/a.png"] = CORNER_FILES.png })
    local handle, C = assets.get("assets/a.png").handle, library.C
    local function sampling()
      local stored = resources.describe("texture", handle)
      return { stored.format, stored.filter, stored.wrap_u, stored.wrap_v }
    end
    assert.same(
      { C.LL_FORMAT_SRGB, C.LL_FILTER_TRILINEAR, C.LL_WRAP_REPEAT, C.LL_WRAP_REPEAT },
      sampling()
    )

    assert(
      assets.set_settings(
        "assets/a.png",
        { color_space = "data", filter = "nearest", wrap = "clamp" }
      )
    )
    assert.same(
      { C.LL_FORMAT_DATA, C.LL_FILTER_NEAREST, C.LL_WRAP_CLAMP, C.LL_WRAP_CLAMP },
      sampling()
    )

    local ok, problem = assets.set_settings("assets/a.png", { filter = "blurry" })
    assert.is_nil(ok)
    assert.matches("^assets/a.png: TextureSettings.filter must be one of", problem)
  end)

  it("lends its alpha cutoff to materials that have none", function()
    support.open({
      ["assets/leaf.png"] = CORNER_FILES.png,
      ["assets/leaf.material"] = '{"values": {"color_map": "assets/leaf.png"}}',
    })
    local handle = assets.get("assets/leaf.material").handle
    assert.equal(0, resources.describe("material", handle).alpha_cutoff)
    assert(assets.set_settings("assets/leaf.png", { alpha_cutoff = 0.5 }))
    assert.equal(0.5, resources.describe("material", handle).alpha_cutoff)
  end)
end)
