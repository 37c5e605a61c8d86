local engine = require("engine")
local near = require("spec.support.near")
local studio = require("spec.support.studio")

local byte = studio.byte
local CHALK = { roughness = 1 }

describe("lights", function()
  before_each(studio.start)
  after_each(studio.stop)

  it("confines a spot light to its cone, and fades it with distance", function()
    studio.card(CHALK, { 0, 0, 0 }, 4)
    studio.light("SpotLight", { angle = math.pi / 2, softness = 0.1, range = 4 }, { 0, 0, 1 })
    local picture = studio.picture()
    picture:shows(0, 0, byte(0.75), 3)
    picture:shows(0.75, 0, byte((1 - 1.25 / 4) * 0.8), 3)
    picture:shows(1.05, 0, 0)
  end)

  describe("shadows", function()
    --- Where the red channel first passes half of `lit`, going right from `x` along y = 0.
    local function edge_from(picture, x, lit)
      while studio.linear((picture:at(x, 0))) < lit / 2 do
        x = x + 1 / 32
      end
      return x
    end

    local blocker
    before_each(function()
      studio.card(CHALK, { 0, 0, 0 }, 4)
      blocker = studio.card(CHALK, { -1, 0, 1 })
    end)

    it("fall from the sun where the geometry says", function()
      studio.light("DirectionalLight", {}, { -1, 0, 1 })
      local picture = studio.picture()
      picture:shows(0, 0, 0)
      picture:shows(0, 0.7, byte(math.sqrt(0.5)), 3)
      near(0.5, edge_from(picture, 0, math.sqrt(0.5)), 0.06)
    end)

    for _, kind in ipairs({ "PointLight", "SpotLight" }) do
      it("spread from a " .. kind, function()
        studio.light(kind, { shadows = true, range = 1000 }, { -2, 0, 3 })
        local picture = studio.picture()
        picture:shows(-0.2, 0, 0)
        near(0.25, edge_from(picture, -0.2, 0.8), 0.06)
      end)
    end

    it("leave no acne on a surface at any slant", function()
      blocker.enabled = false
      local sun = studio.light("DirectionalLight", {}, { 1, 0, 1 })
      for _, height in ipairs({ 0.1, 0.3, 1, 5 }) do
        sun.object.transform.position = engine.vec3(1, 0.4, height)
        sun.object.transform:look_at(engine.vec3.zero)
        sun.shadows = true
        local shadowed = studio.picture()
        sun.shadows = false
        local plain = studio.picture()
        for column = 0, studio.SIZE - 1 do
          near(plain:pixel(column, 50), (shadowed:pixel(column, 50)), 1)
        end
      end
    end)

    it("keep still when the camera moves by whole pixels", function()
      studio.light("DirectionalLight", { shadow_resolution = 256 }, { -1, 0.3, 1 })
      local before = studio.picture()
      studio.camera.object.transform.position = engine.vec3(3 / 32, 0, 10)
      local after = studio.picture()
      for column = 50, 100 do
        near(before:pixel(column + 3, 70), (after:pixel(column, 70)), 2)
      end
    end)

    it("can be switched off by light, caster or receiver, and then draw no map", function()
      local sun = studio.light("DirectionalLight", { shadows = false }, { -1, 0, 1 })
      studio.picture():shows(0, 0, byte(math.sqrt(0.5)), 3)
      assert.equal(0, studio.stats().shadow_maps)

      sun.shadows, blocker.cast_shadows = true, false
      studio.picture():shows(0, 0, byte(math.sqrt(0.5)), 3)

      blocker.cast_shadows = true
      studio.card(CHALK, { 0, 0, 0.01 }).receive_shadows = false
      studio.picture():shows(0, 0, byte(math.sqrt(0.5)), 3)
    end)

    it("fall on glass, and half as dark from it", function()
      studio.light("DirectionalLight", {}, { -1, 0, 1 })
      local glass = studio.card({ roughness = 1, blend = "alpha" }, { 0, 0, 0.01 }, 2)
      glass.cast_shadows = false
      studio.picture():shows(0, 0, 0)
      blocker.tint = engine.color(1, 1, 1, 0.5)
      studio.picture():shows(0, 0, byte(math.sqrt(0.5) / 2), 3)
    end)
  end)

  describe("the sky", function()
    it("is the background until a clear colour is chosen", function()
      local environment = studio.environment
      environment.sky, environment.horizon_color = "gradient", engine.color(0.2, 0.4, 0.6)
      studio.picture():shows(0, 0, 0)
      studio.camera.background = "sky"
      studio.picture():shows(0, 0, { 51, 102, 153 }, 4)
    end)

    it("lights a surface from a panorama by the half that it faces", function()
      local panorama = engine.texture({ width = 64, height = 32 })
      for x = 0, 63 do
        for y = 0, 31 do
          local ahead = x >= 16 and x < 48
          panorama:set_pixel(x, y, ahead and engine.color(1, 0, 0) or engine.color(0, 0, 1))
        end
      end
      local environment = studio.environment
      environment.sky, environment.panorama, environment.sky_brightness = "panorama", panorama, 0.5
      studio.camera.background = "sky"
      studio.card(CHALK)

      local picture = studio.picture()
      picture:shows(1, 1, { byte(0.5), 0, 0 })
      local red, _, blue = picture:at(0, 0)
      near(0, studio.linear(red), 0.02)
      near(0.5, studio.linear(blue), 0.02)
    end)
  end)

  it("hides distant things in fog", function()
    studio.card({ unlit = true, color = { 1, 0, 0 } })
    local environment = studio.environment
    environment.fog_color = engine.color(0, 0, 1)
    environment.fog_density, environment.fog_start = 0.1, 4
    studio.picture():shows(0, 0, { byte(math.exp(-0.6)), 0, byte(1 - math.exp(-0.6)) })
  end)

  it("hides the horizon in fog, unless that is told to leave the sky", function()
    local environment = studio.environment
    environment.sky, environment.horizon_color = "gradient", engine.color(0.2, 0.4, 0.6)
    environment.fog_color, environment.fog_density = engine.color(0.6, 0, 0), 0.1
    studio.camera.background = "sky"
    studio.picture():shows(0, 0, { 153, 0, 0 }, 4)
    environment.fog_covers_sky = false
    studio.picture():shows(0, 0, { 51, 102, 153 }, 4)
  end)
end)
