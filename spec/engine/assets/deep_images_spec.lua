-- Images of more than 8 bits, and the types of file that hold them.

local assets = require("engine.assets")
local pictures = require("spec.support.pictures")
local support = require("spec.support.assets")

local function open(name, contents)
  support.open({ ["assets/" .. name] = contents })
  return assets.get("assets/" .. name)
end

--- `wanted` gives a grey or RGB, with or without alpha, in which `one` is full.
local function assert_pixels(texture, width, height, wanted, one)
  assert.same({ nil, width, height }, { texture.error, texture.width, texture.height })
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      local given = { wanted(x, y) }
      local rgba = #given < 3 and { given[1], given[1], given[1], given[2] } or given
      for channel, found in ipairs({ texture:pixel(x, y):unpack() }) do
        assert.near(rgba[channel] or one, found * one, 1e-6 * one)
      end
    end
  end
end

local function heights(x, y)
  return 30000 + 3 * x + 1000 * y
end

local function deep_colors(x, y)
  return 1 + x, 300 + y, 65535 - x * y, 40000 + x
end

local function colors(x, y)
  return 10 * x, 20 * y, 200, 100 + x
end

describe("a texture has the exact pixels of", function()
  after_each(support.close)

  it("a 16-bit PNG, grey or not", function()
    assert_pixels(open("a.png", pictures.png16(256, 4, heights)), 256, 4, heights, 65535)
    assert_pixels(open("a.png", pictures.png16(5, 3, deep_colors)), 5, 3, deep_colors, 65535)
  end)

  for name, options in pairs({ strips = {}, tiles = { tile = 16 }, planes = { planar = true } }) do
    it("a TIFF in " .. name .. ", of 8 or 16 bits", function()
      local file = pictures.tiff("uint8_t", 20, 3, colors, options)
      assert_pixels(open("a.tif", file), 20, 3, colors, 255)
      file = pictures.tiff("uint16_t", 3, 18, deep_colors, options)
      assert_pixels(open("a.TIFF", file), 3, 18, deep_colors, 65535)
      file = pictures.tiff("uint16_t", 17, 2, heights, options)
      assert_pixels(open("a.tif", file), 17, 2, heights, 65535)
    end)
  end

  it("a TIFF of floats or of signed heights, as they are", function()
    local function metres(x, y)
      return 700 * x - 400 + y
    end
    for _, type in ipairs({ "float", "int16_t" }) do
      assert_pixels(open("a.tif", pictures.tiff(type, 3, 2, metres)), 3, 2, metres, 1)
    end
  end)

  it("a TIFF that is stored upside down, or on its side", function()
    local file = pictures.tiff("uint8_t", 3, 2, colors, { tags = { [274] = 4 } })
    assert_pixels(open("a.tif", file), 3, 2, function(x, y)
      return colors(x, 1 - y)
    end, 255)
    file = pictures.tiff("uint8_t", 3, 2, colors, { tags = { [274] = 6 } })
    assert_pixels(open("a.tif", file), 2, 3, function(x, y)
      return colors(y, 1 - x)
    end, 255)
  end)

  it("a TIFF whose colours are multiplied by alpha, or that has a palette", function()
    local file = pictures.tiff("uint8_t", 1, 1, function()
      return 10, 20, 51, 51
    end, { tags = { [338] = 1 } })
    assert.equal("\50\100\255\51", support.pixels(open("a.tif", file).handle))

    local palette = {}
    for index = 0, 767 do
      palette[index + 1] = 257 * ((index + 50 * math.floor(index / 256)) % 256)
    end
    file = pictures.tiff("uint8_t", 1, 2, function(_, y)
      return y + 1
    end, { tags = { [262] = 3, [320] = palette } })
    assert.equal("\1\51\101\255\2\52\102\255", support.pixels(open("a.tif", file).handle))
  end)

  it("an EXR, in colour, in grey or in a renderer's layers", function()
    local function light(x, y)
      return 1000.5 * x, y + 2 ^ -20, 0.25, 0.5
    end
    local function backwards(x, y)
      local red, green, blue, alpha = light(x, y)
      return alpha, blue, green, red
    end
    assert_pixels(
      open("a.exr", pictures.exr(3, 2, { "A", "B", "G", "R" }, backwards)),
      3,
      2,
      light,
      1
    )
    assert_pixels(open("a.exr", pictures.exr(3, 2, { "Y" }, heights)), 3, 2, heights, 1)

    local names = { "View.AO.R" }
    for letter in ("ABGR"):gmatch(".") do
      names[#names + 1] = "View.Combined." .. letter
    end
    local file = pictures.exr(3, 2, names, function(x, y)
      return 9, backwards(x, y)
    end)
    assert_pixels(open("a.exr", file), 3, 2, light, 1)
  end)
end)

describe("a deep image", function()
  after_each(support.close)

  for name, contents in pairs({
    ["a.png"] = pictures.png16(8, 8, heights),
    ["a.tif"] = pictures.tiff("uint16_t", 8, 8, heights),
    ["a.exr"] = pictures.exr(8, 8, { "Y" }, heights),
  }) do
    it("is refused when " .. name .. " is cut short", function()
      support.open({ ["assets/" .. name] = contents:sub(1, -30) })
      local _, logged = support.get_logged("assets/" .. name)
      assert.matches("^assets/" .. name .. ": the %a* ?image .*%(.+%)$", logged[1])
    end)
  end

  it("is refused when it is too large", function()
    local file = pictures.tiff("uint8_t", 1, 1, colors, { tags = { [256] = 70000 } })
    support.open({ ["assets/a.tif"] = file })
    local _, logged = support.get_logged("assets/a.tif")
    assert.matches("the image is 70000x1; a texture is 1 to 16384 pixels a side", logged[1])
  end)
end)
