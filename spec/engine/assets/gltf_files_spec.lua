local assets = require("engine.assets")
local cooked = require("engine.native.cooked")
local gltf = require("spec.support.gltf_files")
local json = require("engine.core.json")
local support = require("spec.support.assets")

local function import(contents, others)
  others = others or {}
  others["assets/a.gltf"] = type(contents) == "string" and contents or contents:text()
  support.open(others)
  return (support.get_logged("assets/a.gltf", "model"))
end

local function square()
  local file = gltf.new()
  file:mesh()
  return file
end

local function ids_of(model)
  local ids = {}
  for index, node in ipairs(model.nodes) do
    ids[index] = node.id
  end
  return ids
end

describe("a glTF", function()
  after_each(support.close)

  it("is refused by the name of an extension that it requires", function()
    local file = square()
    file.extensionsUsed = { "ACME_voxels", "KHR_texture_transform" }
    file.extensionsRequired = file.extensionsUsed
    assert.equal(
      "assets/a.gltf: it requires ACME_voxels, which Lluna does not support",
      import(file).error
    )
  end)

  it("warns of one that it only uses", function()
    local file = square()
    file.extensionsUsed = { "ACME_voxels", "KHR_texture_transform" }
    assert.same(
      { "the extension ACME_voxels is not supported, so what it adds is left out" },
      import(file).warnings
    )
  end)

  it("of version 1 gives its nodes, meshes and colours, and says what it loses", function()
    local points = gltf.pack("float", { 0, 0, 0, 1, 0, 0, 0, 2, 0 })
    local primitive = { attributes = { POSITION = "points" }, material = "paint", mode = 4 }
    local model = import(json.encode({
      asset = { version = "1.0" },
      scene = "all",
      scenes = { all = { nodes = { "Sail" } } },
      nodes = { Sail = { meshes = { "sail" } } },
      meshes = { sail = { primitives = { primitive } } },
      materials = { paint = { name = "Paint", values = { diffuse = { 0.25, 0, 0, 1 } } } },
      accessors = {
        points = {
          bufferView = "all_of_it",
          byteOffset = 0,
          componentType = 5126,
          count = 3,
          type = "VEC3",
        },
      },
      bufferViews = { all_of_it = { buffer = "data", byteOffset = 0, byteLength = #points } },
      buffers = {
        data = { byteLength = #points, uri = gltf.data_uri("application/octet-stream", points) },
      },
    }))
    assert.same({ cooked.hash("Sail\0" .. 0) }, ids_of(model))
    assert.near(0.25, support.surface(assets.get(model.path, "mesh")).base_color[0], 1e-4)
    assert.matches("the shaders, skins and clips of glTF 1.0 are not imported", model.warnings[1])
  end)

  it("of a later version is too new, not damaged", function()
    assert.equal(
      "assets/a.gltf: glTF 3.0 is too new; export it as glTF 2.0",
      import('{"asset": {"version": "3.0"}}').error
    )
  end)

  it("leaves out a triangle on a vertex that it lacks, and says so", function()
    local file = gltf.new()
    file:mesh(
      { indices = file:accessor("SCALAR", { 0, 1, 4, 0, 2, 3 }, "uint8_t") },
      { name = "Flag" }
    )
    local model = import(file)
    assert.matches("triangles of 'Flag' are left out", model.warnings[1])
    local corners = support.corners(assets.get(model.path, "mesh"), "positions")
    assert.same({ -0.5, -0.5, 0, 0.5, 0.5, 0, -0.5, 0.5, 0 }, corners)
  end)

  it("says which of its scenes it gives", function()
    local file = square()
    file.nodes = { { name = "A", mesh = 0 }, { name = "B", mesh = 0 } }
    file.scenes, file.scene = { { nodes = { 0 } }, { name = "Two", nodes = { 1 } } }, 1
    local model = import(file)
    assert.same({ 1, "B" }, { #model.nodes, model.nodes[1].name })
    assert.same({ "only the scene 'Two' is imported (it has 2)" }, model.warnings)
  end)

  it(
    "finds a buffer whose name has a plus and a space, and which is longer than it says",
    function()
      local file = square()
      local model =
        import(file:text("a+b%20c.bin"), { ["assets/a+b c.bin"] = file.buffer .. "\0\0" })
      assert.is_nil(model.error)
    end
  )

  it("opens with a byte order mark, CRLF and a name that is not UTF-8", function()
    local text = square():text():gsub("\n", "\r\n"):gsub("Square", "Carr\233")
    assert.matches("^Carr", import("\239\187\191" .. text).nodes[1].name)
  end)

  it("may write whole numbers with a fraction, and leave out all that is optional", function()
    local file = gltf.new()
    file.materials = { { name = "Flat", extensions = { KHR_materials_unlit = "EMPTY" } } }
    local attributes = {
      JOINTS_0 = file:accessor("VEC4", nil, "uint8_t"),
      WEIGHTS_0 = file:accessor("VEC4", { 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0 }),
    }
    file.nodes = {
      { mesh = file:mesh({ attributes = attributes, material = 0 }), skin = 0 },
      { name = "Bone" },
    }
    file.skins = { { joints = { 1 } } }
    local text = file:text():gsub('"EMPTY"', "{}"):gsub('(": %d+)([,\n])', "%1.0%2")
    assert.matches('"material": 0.0', text, 1, true)

    local model = import(text)
    assert.same({ nil, {} }, { model.error, model.warnings })
    assert.equal(1, #model.nodes[1].deformer.bones)
    assert.is_true(assets.get({ path = model.path, part = "material/Flat" }, "material").unlit)
  end)

  it("plays pointers to its nodes, and names those to anything else", function()
    local file = square()
    local sampler = {
      input = file:accessor("SCALAR", { 0, 2 }),
      output = file:accessor("VEC3", { 0, 0, 0, 1, 1, 1 }),
    }
    local channels = {}
    for index, pointer in ipairs({ "/materials/0/emissiveFactor", "/nodes/0/translation" }) do
      local extensions = { KHR_animation_pointer = { pointer = pointer } }
      channels[index] = { sampler = 0, target = { path = "pointer", extensions = extensions } }
    end
    file.animations = { { name = "Rise", samplers = { sampler }, channels = channels } }
    local model = import(file)
    assert.same({ 2, 1 }, { model.clips[1].duration, #model.warnings })
    assert.matches("'Rise' does not animate /materials/0/emissiveFactor", model.warnings[1])
  end)

  for fault, change in pairs({
    ["an accessor reaches past its buffer view"] = function(file)
      file.accessors[1].count = 5
    end,
    ["a buffer view reaches past its buffer"] = function(file)
      file.bufferViews[1].byteOffset = 2 ^ 40
    end,
    ["the TEXCOORD_0 of a mesh does not match its vertices"] = function(file)
      file.accessors[2].count = 3
    end,
    ["it has no material 7"] = function(file)
      file.meshes[1].primitives[1].material = 7
    end,
    ["it has no mesh 1"] = function(file)
      file.nodes = { { mesh = 1 } }
    end,
  }) do
    it("is refused when " .. fault, function()
      local file = square()
      change(file)
      assert.matches(fault, import(file).error, 1, true)
    end)
  end
end)

-- Scenes and materials of every release hold these, with or without a .meta.
describe("the names of a glTF's parts", function()
  after_each(support.close)

  it("are hashes of its nodes' paths and of their order on one path", function()
    local file = square()
    file.nodes = {
      { name = "Ship", children = { 1, 2, 3 } },
      { mesh = 0 },
      { name = "nodes_2", mesh = 0 },
      { name = "Mast/Top" },
    }
    local hash = cooked.hash
    assert.same({
      hash("Ship\0" .. 0),
      hash("Ship/\0" .. 0),
      hash("Ship/\0" .. 1),
      hash("Ship/Mast|Top\0" .. 0),
    }, ids_of(import(file)))
  end)

  it("leave out a top node called ROOT that does nothing", function()
    local file = square()
    file.nodes = { { name = "ROOT", children = { 1 } }, { name = "Hull", mesh = 0 } }
    assert.same({ cooked.hash("Hull\0" .. 0) }, ids_of(import(file)))
  end)

  it("count materials of one name as they are first used, children first", function()
    local file = gltf.new()
    for index, roughness in ipairs({ 0.125, 0.25, 0.5 }) do
      file:add("materials", { pbrMetallicRoughness = { roughnessFactor = roughness } })
      file:mesh({ material = index - 1 })
    end
    file.nodes = { { mesh = 1, children = { 1 } }, { mesh = 2 } }
    import(file)
    for part, roughness in pairs({ ["material/Material"] = 0.5, ["material/Material 2"] = 0.25 }) do
      assert.equal(
        roughness,
        assets.get({ path = "assets/a.gltf", part = part }, "material").roughness
      )
    end
  end)
end)
