local engine = require("engine")
local folders = require("spec.support.project")
local near = require("spec.support.near")
local studio = require("spec.support.studio")

local byte = studio.byte
local WHITE = { unlit = true }

describe("mesh renderers", function()
  before_each(function()
    studio.start({ ["project.json"] = '{"layers": ["ghosts"]}' })
  end)
  after_each(studio.stop)

  it("blend from far to near, whatever order they were made in", function()
    studio.card({ unlit = true, blend = "alpha", color = { 1, 0, 0, 0.5 } }, { 0, 0, 2 })
    studio.card({ unlit = true, blend = "alpha", color = { 0, 1, 0, 0.5 } }, { 0, 0, 1 })
    studio.card({ unlit = true, color = { 0, 0, 1 } })
    studio.card({ unlit = true, blend = "alpha" }, { 0, 0, -1 })
    studio.picture():shows(0, 0, { byte(0.5), byte(0.25), byte(0.25) })
  end)

  it("add light above 1 before it is tone mapped", function()
    local glow = { color = { 0, 0, 0 }, emissive = { 1, 1, 1 }, emissive_intensity = 4 }
    studio.card(glow)
    studio.card({ color = { 0, 0, 0, 0.875 }, blend = "alpha" }, { 0, 0, 1 })
    studio.picture():shows(0, 0, byte(0.5))
  end)

  it("add up when additive", function()
    for z = 1, 2 do
      studio.card({ unlit = true, blend = "additive", color = { 1, 0, 0, 0.25 } }, { 0, 0, z })
    end
    studio.picture():shows(0, 0, { byte(0.5), 0, 0 })
  end)

  it("take a tint each, and are still one draw", function()
    local first = studio.card(WHITE, { -1, 0, 0 })
    first.tint = engine.color(1, 0.5, 0)
    studio.picture()
    local draws = studio.stats().draw_calls

    local second = studio.card(WHITE, { 1, 0, 0 })
    second.material, second.tint = first.material, engine.color(0, 0, 1)
    local picture = studio.picture()
    picture:shows(-1, 0, { 255, 128, 0 })
    picture:shows(1, 0, { 0, 0, 255 })
    assert.equal(draws, studio.stats().draw_calls)
  end)

  it("leave out the faces that their cull mode names, mirrored or not", function()
    local front, back = studio.card(WHITE, { -1, 0, 0 }), studio.card(WHITE, { 1, 0, 0 })
    back.object.transform:rotate(engine.vec3.up, math.pi)
    front.object.transform.scale = engine.vec3(-1, 1, 1)
    local modes = { back = { 255, 0 }, front = { 0, 255 }, none = { 255, 255 }, both = { 0, 0 } }
    for mode, shown in pairs(modes) do
      front.cull, back.cull = mode, mode
      local picture = studio.picture()
      assert.same(shown, { picture:at(-1, 0), (picture:at(1, 0)) }, mode)
    end
  end)

  it("draw only edges in wireframe, and only corners as points", function()
    local card = studio.card(WHITE, { 0.01, 0.01, 0 }, 2)
    card.wireframe = true
    near(5 * 2 / 32, studio.picture():area(), 0.02)
    card.wireframe, card.primitive = false, "points"
    near(4 * (4 / 32) ^ 2, studio.picture():area(), 1e-3)
  end)

  it("are culled and placed rightly when a few among many move, go and come", function()
    local material, cards = engine.material(WHITE), {}
    local function add(x)
      local renderer = { mesh = "builtin:quad", material = material }
      cards[#cards + 1] = studio.add({ MeshRenderer = renderer }, { x, 0, 0 }, { 0.5, 0.5, 0.5 })
    end
    local function shows(objects, area)
      near(area, studio.picture():area(), 0.01)
      assert.equal(objects, studio.stats().objects)
    end
    -- The first 300 lie on one another in view, and the rest far to its right.
    for index = 1, 1020 do
      add(index <= 300 and 0 or 50)
    end
    shows(300, 0.25)
    cards[900].transform.position = engine.vec3(1, 1, 0)
    shows(301, 0.5)
    cards[10].transform.position = engine.vec3(-50, 0, 0)
    cards[1020].transform.position = engine.vec3(-1, 1, 0)
    shows(301, 0.75)
    cards[600].enabled, cards[900].enabled = false, false
    shows(300, 0.5)
    for _ = 1, 10 do
      add(1)
    end
    shows(310, 0.75)
    studio.camera.object.transform.position = engine.vec3(50, 0, 10)
    shows(717, 0.25)
  end)

  it("are drawn whole however many triangles they have, alone or together", function()
    -- Rows of a hundred squares, each one pixel of the picture.
    local function sheet(rows)
      local positions, indices, side = {}, {}, 1 / studio.PIXELS_A_METRE
      for cell = 0, 100 * rows - 1 do
        local x, y = cell % 100 * side, math.floor(cell / 100) * side
        for corner = 0, 3 do
          table.insert(
            positions,
            engine.vec3(x + corner % 2 * side, y + math.floor(corner / 2) * side, 0)
          )
        end
        for _, corner in ipairs({ 1, 2, 3, 3, 2, 4 }) do
          table.insert(indices, 4 * cell + corner)
        end
      end
      return {
        mesh = engine.mesh({ positions = positions, indices = indices }),
        material = engine.material(WHITE),
      }
    end
    local large, small = sheet(25), sheet(8)
    for place, y in ipairs({ -2, -1, 0, 0.25, 0.5, 0.75, 1 }) do
      studio.add({ MeshRenderer = place <= 2 and large or small }, { -2, y, 0 })
    end
    near(100 * (2 * 25 + 5 * 8) / studio.PIXELS_A_METRE ^ 2, studio.picture():area(), 1e-6)
  end)

  it("show only on the layers that the camera lists", function()
    studio.card(WHITE, { -1, 0, 0 })
    studio.card(WHITE, { 1, 0, 0 }).object.layer = "ghosts"
    studio.camera.layers = { "ghosts" }
    local picture = studio.picture()
    picture:shows(-1, 0, 0)
    picture:shows(1, 0, 255)
  end)

  it("are lit as if they had no map of bumps, gloss or creases when its file is missing", function()
    studio.light("DirectionalLight", { shadows = false, intensity = 0.6 }, { 1, 1, 2 })
    studio.environment.ambient_color = engine.color(0.3, 0.3, 0.3)
    local card = studio.card({}, { 0, 0, 0 }, 2)
    local plain = studio.picture().bytes
    for _, map in ipairs({ "normal_map", "metal_rough_map", "occlusion_map", "color_map" }) do
      local logged = folders.logged(function()
        card.material = engine.material({ [map] = "assets/" .. map .. ".png" })
      end)
      assert.matches(map .. ".png", logged[1])
      assert.equal(map ~= "color_map", plain == studio.picture().bytes, map)
    end
  end)

  it("are anti-aliased against a colour that is as bright", function()
    studio.camera.clear_color, studio.camera.antialiasing = engine.color(0, 0.55, 0), true
    local card = studio.card({ unlit = true, color = { 1, 0, 0 } }, { 0, 0, 0 }, 2)
    card.object.transform:rotate(engine.vec3(0, 0, 1), 0.1)
    local picture, mixed = studio.picture(), 0
    for column = 44, 84 do
      for row = 20, 44 do
        mixed = mixed + (picture:pixel(column, row) % 255 ~= 0 and 1 or 0)
      end
    end
    assert.is_true(mixed > 30)
  end)

  it("have their slanted edges smoothed by anti-aliasing", function()
    studio.card(WHITE, { 0, 0, 0 }, 2).object.transform:rotate(engine.vec3(0, 0, 1), 0.1)
    local function greys()
      local picture, count = studio.picture(), 0
      for column = 44, 84 do
        for row = 20, 44 do
          count = count + (picture:pixel(column, row) % 255 ~= 0 and 1 or 0)
        end
      end
      return count
    end
    assert.equal(0, greys())
    studio.camera.antialiasing = true
    assert.is_true(greys() > 30)
  end)
end)
