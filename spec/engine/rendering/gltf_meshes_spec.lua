local engine = require("engine")
local gltf = require("spec.support.gltf_files")
local images = require("spec.support.image_files")
local importing = require("spec.support.gltf_import")
local near = require("spec.support.near")
local studio = require("spec.support.studio")

local SQUARE = engine.vec4(-0.5, -0.5, 0.5, 0.5)
local PNG = images.png(2, 2, images.CORNERS)

describe("a glTF's mesh", function()
  after_each(studio.stop)

  for stored, most in pairs({ int8_t = 127, uint8_t = 255, int16_t = 32767, uint16_t = 65535 }) do
    for _, normalized in ipairs({ true, false }) do
      it(("may be of %s, normalized: %s"):format(stored, normalized), function()
        local file, scale = gltf.new(), normalized and 1 or 1 / most
        local corners = { 0, 0, 0, most, 0, 0, most, most, 0, 0, most, 0 }
        local attributes = {
          POSITION = file:accessor("VEC3", corners, stored, normalized),
          TEXCOORD_0 = file:accessor("VEC2", { 0, most, most, most, most, 0, 0, 0 }, stored, true),
        }
        local material = importing.unlit(file, { baseColorTexture = { index = file:texture(PNG) } })
        local mesh = file:mesh({ attributes = attributes, material = material })
        file.nodes =
          { { mesh = mesh, translation = { -0.5, -0.5, 0 }, scale = { scale, scale, 1 } } }
        file.extensionsRequired = { "KHR_mesh_quantization" }

        local top, model = importing.place(file)
        near(SQUARE, importing.extent(top))
        assert.same({}, model.warnings)
        studio.picture():shows(-0.26, 0.24, { 255, 0, 0 })
        studio.picture():shows(-0.26, -0.26, { 0, 0, 255 })
      end)
    end
  end

  for _, stored in ipairs({ "uint8_t", "uint16_t", "uint32_t" }) do
    it("may have indices of " .. stored, function()
      local file = gltf.new()
      local indices = file:accessor("SCALAR", gltf.INDICES, stored)
      file:mesh({ indices = indices, material = importing.unlit(file) })
      importing.place(file)
      near(1, studio.picture():area(), 0.01)
    end)
  end

  for name, form in pairs({ strip = { 5, { 0, 1, 3, 2 } }, fan = { 6, { 0, 1, 2, 3 } } }) do
    it("may be a " .. name .. ", all of which faces the front", function()
      local file = gltf.new()
      local indices = file:accessor("SCALAR", form[2], "uint8_t")
      file:mesh({ mode = form[1], indices = indices, material = importing.unlit(file) })
      importing.place(file)
      near(1, studio.picture():area(), 0.01)
    end)
  end

  it("may be interleaved, and sparse over a view or over nothing", function()
    local file = gltf.new()
    local rows = { 9, 0, 0, 0, 9, 1, 0, 0, 9, 1, 1, 0, 9, 0, 1, 0 }
    local positions, target = file:accessor("VEC3"), file:accessor("VEC3")
    local function sparse(vertex, value)
      return {
        count = 1,
        indices = { bufferView = file:view(string.char(vertex)), componentType = 5121 },
        values = { bufferView = file:view(gltf.pack("float", value)) },
      }
    end
    local described = file.accessors[positions + 1]
    described.bufferView, described.byteOffset = file:view(gltf.pack("float", rows), 16), 4
    described.sparse = sparse(0, { -1, 0, 0 })
    file.accessors[target + 1].sparse = sparse(3, { -1, 0, 0 })
    file:mesh({
      attributes = { POSITION = positions },
      targets = { { POSITION = target } },
      material = importing.unlit(file),
    }, { weights = { 1 } })

    near(engine.vec4(-1, 0, 1, 1), importing.extent(importing.place(file)))
    near(2, studio.picture():area(), 0.02)
  end)

  for _, mode in ipairs({ "MASK", "BLEND" }) do
    it("is solid with RGB vertex colours and " .. mode, function()
      local file = gltf.new()
      local green = file:accessor("VEC3", { 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0 })
      local material = importing.unlit(file, nil, { alphaMode = mode })
      file:mesh({ attributes = { COLOR_0 = green }, material = material })
      importing.place(file)
      studio.picture():shows(0, 0, { 0, 255, 0 })
    end)
  end

  it("takes its node's morph weights before its own", function()
    local file = gltf.new()
    local target = { POSITION = file:accessor("VEC3", { 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0 }) }
    local mesh = file:mesh(
      { targets = { target }, material = importing.unlit(file) },
      { weights = { 0.25 }, extras = { targetNames = { "Fold" } } }
    )
    file.nodes = {
      { name = "A", mesh = mesh, weights = { 1 } },
      { name = "B", mesh = mesh, translation = { 9, 0, 0 } },
    }
    local deformers = importing.place(file):components_in_children("MeshDeformer")
    assert.same({ 1, 0.25 }, { deformers[1].weights[1], deformers[2].weights[1] })
    assert.equal("Fold", deformers[1].morph_names[1])
    near(0.5, studio.picture():area(), 0.03)
  end)

  it("is drawn once for each GPU instance, below its node", function()
    local file = gltf.new()
    local attributes = {
      TRANSLATION = file:accessor("VEC3", { -1, 0, 0, 1, 0, 0 }),
      ROTATION = file:accessor("VEC4", { 0, 0, 0, 127, 0, 0, 90, 90 }, "int8_t", true),
      SCALE = file:accessor("VEC3", { 1, 1, 1, 2, 0.5, 1 }),
    }
    file.nodes = {
      {
        name = "Tile",
        mesh = file:mesh({ material = importing.unlit(file) }),
        translation = { 0, 0.5, 0 },
        extensions = { EXT_mesh_gpu_instancing = { attributes = attributes } },
      },
    }
    file.extensionsRequired = { "EXT_mesh_gpu_instancing" }

    local top = importing.place(file)
    local renderers = top:components_in_children("MeshRenderer")
    near(engine.vec4(-1.5, -0.5, 1.25, 1.5), importing.extent(top))
    assert.equal(renderers[1].mesh, renderers[2].mesh)
    assert.same({ 2, "Tile 2" }, { #renderers, renderers[2].object.name })
    near(2, studio.picture():area(), 0.02)
  end)

  local function skinned(file, attributes, matrices)
    local joints = {}
    file.nodes = {}
    for index = 1, #matrices / 16 do
      joints[index], file.nodes[index] = index - 1, { name = "Bone " .. index }
    end
    file.skins = { { joints = joints, inverseBindMatrices = file:accessor("MAT4", matrices) } }
    local mesh = file:mesh({ attributes = attributes, material = importing.unlit(file) })
    table.insert(file.nodes, { name = "Skin", mesh = mesh, skin = 0 })
  end

  local function four_times(item)
    local all = {}
    for _ = 1, 4 do
      table.move(item, 1, #item, #all + 1, all)
    end
    return all
  end

  it(
    "has its true size, undeformed too, when it is quantized and its skin holds its scale",
    function()
      local file, unit = gltf.new(), 1 / 100
      skinned(file, {
        POSITION = file:accessor("VEC3", { 0, 0, 0, 100, 0, 0, 100, 100, 0, 0, 100, 0 }, "uint8_t"),
        JOINTS_0 = file:accessor("VEC4", four_times({ 0, 0, 0, 0 }), "uint8_t"),
        WEIGHTS_0 = file:accessor("VEC4", four_times({ 255, 0, 0, 0 }), "uint8_t", true),
      }, { unit, 0, 0, 0, 0, unit, 0, 0, 0, 0, unit, 0, -0.5, -0.5, 0, 1 })
      local top = importing.place(file)
      near(SQUARE, importing.extent(top))
      top:find("Bone 1").transform.position = engine.vec3(1, 0, 0)
      studio.step()
      studio.picture():shows(1.4, 0.4, 255)
      near(1, studio.picture():area(), 0.01)
      near(SQUARE, importing.extent(studio.add({ MeshRenderer = { mesh = "assets/a.glb" } })))
    end
  )

  it("says when its vertices lose bones that matter", function()
    local file, identities = gltf.new(), {}
    for index = 1, 5 * 16 do
      identities[index] = (index - 1) % 16 % 5 == 0 and 1 or 0
    end
    skinned(file, {
      JOINTS_0 = file:accessor("VEC4", four_times({ 0, 1, 2, 3 }), "uint16_t"),
      WEIGHTS_0 = file:accessor("VEC4", four_times({ 0.1, 0.1, 0.1, 0.1 })),
      JOINTS_1 = file:accessor("VEC4", four_times({ 4, 0, 0, 0 }), "uint16_t"),
      WEIGHTS_1 = file:accessor("VEC4", four_times({ 0.6, 0, 0, 0 })),
    }, identities)
    local top, model = importing.place(file)
    assert.matches("'Skin' has vertices on more than 4 bones", model.warnings[1])

    top:find("Bone 5").transform.position = engine.vec3(1.5, 0, 0)
    studio.step()
    studio.picture():shows(1.4, 0, 255)
    studio.picture():shows(0.4, 0, 0)
  end)

  it("is not drawn where its node is hidden", function()
    local file = gltf.new()
    local mesh = file:mesh({ material = importing.unlit(file) })
    file.nodes = {
      {
        name = "Top",
        children = { 1 },
        extensions = { KHR_node_visibility = { visible = false } },
      },
      { mesh = mesh },
    }
    local top = importing.place(file)
    assert.equal(0, studio.picture():area())
    top:children()[1].enabled = true
    studio.step()
    near(1, studio.picture():area(), 0.01)
  end)
end)
