local assets = require("engine.assets")
local engine = require("engine.assets.public")
local resources = require("engine.native.resources")
local support = require("spec.support.assets")
local vec3 = require("engine.core.math.vec3")

local TRIANGLE = { 0, 0, 0, 1, 0, 0, 0, 1, 0 }

local function collect_garbage()
  for _ = 1, 6 do
    collectgarbage()
  end
end

describe("the built-in meshes", function()
  local function vector(numbers, index)
    return vec3(unpack(numbers, index * 3 - 2, index * 3))
  end

  for name, expected in pairs({
    cube = { size = { 1, 1, 1 }, area = 6 },
    sphere = { size = { 1, 1, 1 }, area = math.pi },
    cylinder = { size = { 1, 1, 1 }, area = 1.5 * math.pi },
    capsule = { size = { 1, 2, 1 }, area = 2 * math.pi },
    cone = { size = { 1, 1, 1 }, area = math.pi * (0.25 + 0.5 * math.sqrt(1.25)) },
    plane = { size = { 1, 0, 1 }, area = 1 },
    quad = { size = { 1, 1, 0 }, area = 1 },
  }) do
    it("have a " .. name .. " of the right size and area that faces as its normals do", function()
      local data = assets.get("builtin:" .. name, "mesh"):data()
      local size, area = { 0, 0, 0 }, 0
      for index, value in ipairs(data.positions) do
        size[(index - 1) % 3 + 1] = math.max(size[(index - 1) % 3 + 1], 2 * math.abs(value))
      end
      for first = 1, #data.indices, 3 do
        local a, b, c = unpack(data.indices, first, first + 2)
        local corner = vector(data.positions, a)
        local facing = (vector(data.positions, b) - corner):cross(
          vector(data.positions, c) - corner
        )
        area = area + facing:length() / 2
        assert.near(1, facing:dot(vector(data.normals, a)) / facing:length(), 0.02)
        assert.is_true(facing:dot(corner) >= 0)
      end

      assert.same(expected.size, support.rounded(size))
      assert.near(expected.area, area, expected.area * 0.015)
      assert.same({ 0, 1 }, { math.min(unpack(data.uvs)), math.max(unpack(data.uvs)) })
    end)
  end

  it("show a texture upright on the quad", function()
    local data = assets.get("builtin:quad"):data()
    assert.same(
      { -0.5, 0.5, 0, 0 },
      { data.positions[1], data.positions[2], unpack(data.uvs, 1, 2) }
    )
  end)
end)

describe("what is made from Lua", function()
  it("is a mesh that gives its second UVs back, if it has any", function()
    local make, data = require("engine").mesh, assets.get("builtin:quad"):data()
    assert.is_nil(data.uvs2)
    data.uvs2 = { 0, 0, 0, 0, 0, 0, 0.5, 2 }
    assert.same(data, make(data):data())
  end)

  it("is a mesh from flat numbers or vectors, with normals and indices filled in", function()
    local flat = engine.mesh({ positions = TRIANGLE }):data()
    assert.same({ 0, 0, 1, 0, 0, 1, 0, 0, 1 }, flat.normals)
    assert.same({ 1, 2, 3 }, flat.indices)
    assert.same(
      flat,
      engine.mesh({ positions = { vec3(0, 0, 0), { 1, 0, 0 }, vec3(0, 1, 0) } }):data()
    )
    assert.same(flat, engine.mesh(flat):data())
  end)

  it("is a mesh that changes in place, and stays whole after a wrong change", function()
    local mesh = engine.mesh({ positions = TRIANGLE })
    local handle, grey = mesh.handle, { 0.5, 0.5, 0.5 }
    mesh:set({ positions = TRIANGLE, indices = { 3, 2, 1 }, colors = { grey, grey, grey } })
    assert.equal(55, resources.describe("mesh", handle).vertices[0].color[0])

    for message, description in pairs({
      ["indices[1] is 0, but its vertices are numbered 1 to 3"] = { indices = { 0, 1, 2 } },
      ["three indices each, not 2"] = { indices = { 1, 2 } },
      ["positions[2] must be finite"] = { positions = { 0, 0 / 0, 0 } },
      ["positions[1] must be 3 finite numbers"] = { positions = { { 1, 2 } } },
      ["uvs cover 1 vertices, not its 3"] = { uvs = { 0, 0 } },
      ["did you mean 'normals'"] = { normal = {} },
    }) do
      description.positions = description.positions or TRIANGLE
      assert.error_matches(function()
        mesh:set(description)
      end, message, 1, true)
    end
    assert.same({ 3, 2, 1 }, mesh:data().indices)
  end)

  it("is a texture whose pixels change", function()
    local texture = engine.texture({ width = 2, height = 2, color = { 0, 0, 1 } })
    texture:set_pixel(1, 0, { 1, 0, 0, 0 })
    texture:write(0, 1, 2, 1, "abcdefgh")
    assert.equal("\0\0\255\255\255\0\0\0abcdefgh", support.pixels(texture.handle))
    assert.same({ 1, 0, 0, 0 }, { texture:pixel(1, 0):unpack() })

    assert.error_matches(function()
      texture:pixel(2, 0)
    end, "a 2x2 texture has no pixel at 2, 0")
    assert.error_matches(function()
      texture:write(0, 0, 2, 2, "short")
    end, "2x2 pixels are a string of 16 bytes, not 5")
    assert.error_matches(function()
      texture:write(1, 1, -1, -1, "abcd")
    end, "has no pixel at")
  end)

  it("is a material that changes in place, or a changed copy of one", function()
    local material = engine.material({ color = { 1, 0, 0 }, roughness = 0.5 })
    local copy = engine.material({ metallic = 1 }, material)
    material.roughness = 0.25
    assert.equal(0.25, resources.describe("material", material.handle).roughness)
    assert.same({ 0.5, 1, 0 }, { copy.roughness, copy.metallic, copy.color.g })

    assert.error_matches(function()
      material.rughness = 1
    end, "did you mean 'roughness'")
    assert.error_matches(function()
      material.metallic = 0 / 0
    end, "Material.metallic must be a finite number")
  end)

  it("lasts while it is retained or used, and is freed as garbage", function()
    collect_garbage()
    local before = resources.handle_count()
    local held = setmetatable({}, { __mode = "v" })
    local function make()
      local material = engine.material({ color_map = engine.texture({}) })
      assets.retain(material)
      held[1] = material
      engine.mesh({ positions = TRIANGLE })
    end
    make()
    collect_garbage()
    assert.equal(before + 2, resources.handle_count())

    assets.release(held[1])
    collect_garbage()
    assert.equal(before, resources.handle_count())
  end)

  it("has no stored reference, while files' assets cannot be reshaped", function()
    assert.is_nil(assets.reference(engine.material()))
    assert.error_matches(function()
      assets.get("builtin:cube"):set({ positions = TRIANGLE })
    end, "builtin:cube cannot be changed")
  end)
end)
