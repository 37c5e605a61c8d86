local engine = require("engine")
local near = require("spec.support.near")
local resources = require("engine.native.resources")
local studio = require("spec.support.studio")

local vec3 = engine.vec3

local function square(half)
  return { { -half, -half }, { half, -half }, { half, half }, { -half, half } }
end

--- What a closed mesh holds. It also checks that each normal is on its triangle's front.
local function volume(mesh)
  local data, sum = mesh:data(), 0
  local function vector(numbers, corner)
    return vec3(unpack(numbers, 3 * data.indices[corner] - 2, 3 * data.indices[corner]))
  end
  for first = 1, #data.indices, 3 do
    local a, b, c =
      vector(data.positions, first),
      vector(data.positions, first + 1),
      vector(data.positions, first + 2)
    assert.is_true((b - a):cross(c - a):normalized():dot(vector(data.normals, first)) > 0.9)
    sum = sum + a:dot(b:cross(c)) / 6
  end
  return sum
end

describe("solids from outlines", function()
  before_each(studio.start)
  after_each(studio.stop)

  it("have holes and islands, whichever way each outline runs", function()
    local backwards = { { -0.5, -0.5 }, { -0.5, 0.5 }, { 0.5, 0.5 }, { 0.5, -0.5 } }
    near(
      (16 - 4 + 1) * 0.5,
      volume(engine.extrude({ outlines = { square(2), square(1), backwards }, depth = 0.5 }))
    )
  end)

  it("have holes cut out that overlap each other, or the edge, or miss", function()
    local over_both = { { 0, 0 }, { 0, 1 }, { 3, 1 }, { 3, 0 } }
    local outside = { { 5, 5 }, { 6, 5 }, { 6, 6 } }
    local holes = { square(1), over_both, outside }
    near(16 - 4 - 1, volume(engine.extrude({ outlines = { square(2) }, holes = holes })))
  end)

  it("may cross themselves", function()
    near(
      2,
      volume(engine.extrude({ outlines = { { { -1, -1 }, { 1, 1 }, { 1, -1 }, { -1, 1 } } } }))
    )
  end)

  it("are smooth around gentle corners", function()
    local circle = {}
    for index = 1, 16 do
      circle[index] = engine.vec2(math.cos(index * math.pi / 8), math.sin(index * math.pi / 8))
    end
    local data = engine.extrude({ outlines = { circle } }):data()
    local last = #data.normals - 2
    near(vec3(data.positions[last], data.positions[last + 1], 0), vec3(unpack(data.normals, last)))
  end)

  it("serve as colliders", function()
    local frame = engine.extrude({ outlines = { square(2), square(1) } })
    studio.add({ MeshCollider = { mesh = frame } })
    studio.step()
    near(0.5, engine.physics.raycast(vec3(1.5, 0, 5), vec3(0, 0, -1)).point.z, 0.01)
    assert.is_nil(engine.physics.raycast(vec3(0, 0, 5), vec3(0, 0, -1)))
  end)

  it("refuse an outline that is no shape", function()
    assert.error_matches(function()
      engine.extrude({ outlines = { square(1), { { 0, 0 }, { 1, 1 } } } })
    end, "outline 2 has 2 points")
  end)
end)

describe("3D text", function()
  before_each(studio.start)
  after_each(studio.stop)

  local function text(values)
    values.text, values.size = values.text or "O", 4
    return studio.add({}):add("Text3D", values)
  end

  it("is flat, with holes, in its colour", function()
    text({ style = "flat", color = { 1, 0.5, 0 } })
    local picture = studio.picture()
    picture:shows(1.1, 0, { 255, 128, 0 })
    picture:shows(-1.1, 0, { 255, 128, 0 })
    picture:shows(0, 0, 0)
  end)

  it("is extruded and lit", function()
    local low, high = text({ depth = 0.5 }).object:bounds()
    near(0.5, high.z - low.z)
    studio.picture():shows(1.1, 0, 0)
    studio.light("DirectionalLight", {}, { 1, 0, 1 })
    studio.picture():shows(1.1, 0, studio.byte(math.sqrt(0.5)), 4)
  end)

  it("casts a shadow unless told not to", function()
    local letter = text({ depth = 0.1 })
    studio.card({ roughness = 1 }, { 0, 0, -2.2 }, 8)
    studio.light("DirectionalLight", {}, { 1, 0, 2 })
    studio.picture():shows(0, 0, 0)
    letter.cast_shadows = false
    studio.picture():shows(0, 0, studio.byte(math.sqrt(0.8)), 6)
  end)

  it("is an outline alone, with nothing between its contours", function()
    text({ style = "outline", line_width = 0.06 })
    local picture, crossings = studio.picture(), 0
    for row = 1, studio.SIZE - 1 do
      crossings = crossings
        + (picture:pixel(64, row) > 128 and picture:pixel(64, row - 1) <= 128 and 1 or 0)
    end
    assert.equal(4, crossings)
    picture:shows(1.1, 0, 0)
  end)

  it("is aligned, follows its text, and frees its meshes", function()
    local label = text({ align = "right", text = "" })
    label.text = "héllo"
    local low, high = label.object:bounds()
    assert.is_true(low.x < -8 and high.x < 0 and high.x > -0.5)

    local handles = resources.handle_count()
    label.text = "other"
    assert.equal(handles, resources.handle_count())
  end)

  it("grows, rises and fades when timed, and then goes", function()
    local label = text({ style = "flat" })
    label.object:add("TimedText", { duration = 2, end_scale = 3 })
    studio.step(90)
    near(vec3(2.5, 2.5, 2.5), label.object.transform.scale)
    near(1.5, label.object.transform.position.y)
    near(0.5, label.color.a)
    studio.step(31)
    assert.is_false(label.alive)
  end)
end)
