local assets = require("engine.assets")
local images = require("spec.support.image_files")
local library = require("engine.native.library")
local models = require("spec.support.model_files")
local project = require("spec.support.project")
local resources = require("engine.native.resources")
local support = require("spec.support.assets")

local SAIL = { 0, 0, 0, 1, 0, 0, 0, 2, 0 }
local FACING_Z = { 0, 0, 1, 0, 0, 1, 0, 0, 1 }
local CLOTH = images.png(2, 2, images.CORNERS)

local function color_pixels(path)
  return support.pixels(support.surface(assets.get(path, "mesh")).base_color_map)
end

local function ids_by_name(path)
  local ids = {}
  for _, node in ipairs(assets.get(path, "model").nodes) do
    ids[node.name] = node.id
  end
  return ids
end

describe("a model", function()
  after_each(support.close)

  local gltf, buffer = models.gltf("sail.bin")
  for name, case in pairs({
    ["sail.glb"] = { models.textured_glb("cloth.png"), textured = true },
    ["embedded.glb"] = { models.textured_glb({ CLOTH }), textured = true },
    ["sail.gltf"] = { gltf, text = true },
    ["sail.fbx"] = { models.fbx("cloth.png"), textured = true, text = true },
    ["binary.fbx"] = { require("spec.support.fbx_files").sail("cloth.png"), textured = true },
    ["sail.dae"] = { models.collada("cloth.png"), textured = true, text = true },
    ["sail.obj"] = { models.OBJ, textured = true, text = true },
    ["sail.stl"] = { models.STL, text = true },
    ["binary.stl"] = { models.BINARY_STL },
    ["sail.ply"] = { models.PLY, text = true },
    ["binary.ply"] = { models.BINARY_PLY },
  }) do
    local function check(path, contents, mtl)
      support.open({
        [path] = contents,
        ["assets/sail.bin"] = buffer,
        ["assets/sail.mtl"] = mtl,
        ["assets/cloth.png"] = CLOTH,
      })
      local mesh, logged = support.get_logged(path, "mesh")
      assert.same({}, logged)
      assert.same(SAIL, support.corners(mesh, "positions"))
      assert.same(FACING_Z, support.corners(mesh, "normals"))
      if case.textured then
        assert.same({ 0, 1, 1, 1, 0, 0 }, support.corners(mesh, "uvs"))
        assert.equal(images.CORNERS, color_pixels(path))
        assert.equal(1, support.surface(mesh).base_color[1])
      end
    end

    it("comes out of " .. name .. " in metres, upright, with normals", function()
      check("assets/" .. name, case[1], models.mtl("cloth.png"))
    end)

    it("comes out of " .. name .. " the same as Windows saves it", function()
      local function windows(text)
        return "\239\187\191" .. text:gsub("\n", "\r\n")
      end
      local path = "assets/Été -" .. name:upper()
      check(path, case.text and windows(case[1]) or case[1], windows(models.mtl("cloth.png")))
    end)

    if name ~= "sail.obj" then
      it("is refused when " .. name .. " is cut short", function()
        support.open({ ["assets/" .. name] = case[1]:sub(1, -math.ceil(#case[1] / 25) - 20) })
        local _, logged = support.get_logged("assets/" .. name, "mesh")
        assert.equal(1, #logged)
        assert.matches("^assets/" .. name .. ": .*cut short", logged[1])
      end)
    end
  end

  it("keeps vertex colours and plain material colours", function()
    support.open({
      ["assets/sail.ply"] = models.PLY,
      ["assets/sail.obj"] = models.OBJ,
      ["assets/sail.mtl"] = models.mtl(),
    })
    assert.same(
      { 1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1 },
      support.corners(assets.get("assets/sail.ply", "mesh"), "colors")
    )
    local cloth = assets.get({ path = "assets/sail.obj", part = "material/Cloth" })
    assert.same({ 1, 0.5, 0, 1 }, { cloth.color:unpack() })
    assert.equal(0.8, support.rounded({ cloth.roughness })[1])
  end)

  it("gets normals that are smooth over a gentle bend and sharp over a right angle", function()
    local floor = "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n"
    support.open({
      ["assets/gentle.obj"] = floor .. "v -1 0.2 0\nf 1 4 2\n",
      ["assets/sharp.obj"] = floor .. "v 0 1 0\nf 1 4 2\n",
    })
    assert.equal(4 * 3, #assets.get("assets/gentle.obj", "mesh"):data().normals)
    assert.same(
      { 0, 1, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0 },
      support.corners(assets.get("assets/sharp.obj", "mesh"), "normals")
    )
  end)

  it("follows its scale and up axis settings", function()
    support.open({ ["assets/sail.stl"] = models.STL })
    local mesh = assets.get("assets/sail.stl", "mesh")
    assert(assets.set_settings("assets/sail.stl", { scale = 2, up_axis = "z" }))
    assert.same({ 0, 0, 0, 2, 0, 0, 0, 0, -4 }, support.corners(mesh, "positions"))
  end)

  describe("with several nodes", function()
    local HALF = math.sqrt(0.5)
    before_each(function()
      support.open({
        ["assets/ship.glb"] = models.glb({
          nodes = {
            { name = "Hull", children = { 1, 2 }, translation = { 10, 0, 0 }, mesh = 0 },
            { name = "Port", scale = { -1, 1, 1 }, mesh = 1 },
            { name = "Aft", rotation = { 0, HALF, 0, HALF }, mesh = 0 },
          },
          meshes = { { material = 0 }, { material = 1, height = 3 } },
          materials = { { name = "Wood" }, { name = "Cloth", doubleSided = true } },
        }),
      })
    end)

    it("lists them parents first, with one mesh for nodes that share it", function()
      local hull, port, aft = unpack(assets.get("assets/ship.glb", "model").nodes)
      assert.same({ "Hull", "Port", "Aft" }, { hull.name, port.name, aft.name })
      assert.same({ nil, hull.id, hull.id }, { hull.parent, port.parent, aft.parent })
      assert.same({ 10, 0, 0 }, hull.position)
      assert.same({ -1, 1, 1 }, port.scale)
      assert.same({ 0, 0.707, 0, 0.707 }, support.rounded(aft.rotation))

      assert.equal(assets.get(hull.mesh, "mesh"), assets.get(aft.mesh, "mesh"))
      assert.same(SAIL, support.corners(assets.get(hull.mesh, "mesh"), "positions"))
      assert.is_true(support.surface(assets.get(port.mesh, "mesh")).double_sided)
      assert.same(port.mesh, assets.reference(assets.get(port.mesh, "mesh")))
    end)

    it("is one mesh with a part for each material, and mirrored nodes still face out", function()
      local mesh = assets.get("assets/ship.glb", "mesh")
      local corners = support.corners(mesh, "positions")
      assert.same({ 10, 0, 0, 10, 3, 0, 9, 0, 0 }, { unpack(corners, 1, 9) })
      assert.same({ 10, 0, 0, 11, 0, 0, 10, 2, 0 }, { unpack(corners, 10, 18) })
      assert.same({ 10, 0, 0, 10, 0, -1, 10, 2, 0 }, { unpack(corners, 19) })
      assert.same({ 1, 0, 0 }, { unpack(support.corners(mesh, "normals"), 19, 21) })
      assert.same(FACING_Z, { unpack(support.corners(mesh, "normals"), 1, 9) })
      assert.equal(2, resources.describe("mesh", mesh.handle).part_count)
      assert.is_false(support.surface(mesh, 2).double_sided)
      assert.is_true(support.surface(mesh, 1).double_sided)
    end)

    it("keeps their ids when they are reordered, reparented and renamed", function()
      local before = ids_by_name("assets/ship.glb")
      support.write(
        "assets/ship.glb",
        models.glb({
          nodes = {
            { name = "Flag", mesh = 0 },
            { name = "Jib", mesh = 1 },
            { name = "Aft", mesh = 0 },
            { name = "Hull", mesh = 2 },
          },
          meshes = { {}, { height = 3 }, { height = 9 } },
        })
      )
      assets.open(assets.root())

      local after = ids_by_name("assets/ship.glb")
      assert.same({ before.Hull, before.Aft, before.Port }, { after.Hull, after.Aft, after.Jib })
      assert.truthy(support.read("assets/ship.glb.meta"):find(after.Flag, 1, true))
      assert.is_nil(({ [before.Hull] = 1, [before.Aft] = 1, [before.Port] = 1 })[after.Flag])
    end)

    it("reloads in place, and is silent about lost parts that nothing uses", function()
      local whole = assets.get("assets/ship.glb", "mesh")
      local handle = whole.handle
      assets.get(assets.get("assets/ship.glb", "model").nodes[2].mesh)

      support.write("assets/ship.glb", models.glb())
      assert.same({}, project.logged(assets.scan))
      assert.equal(handle, whole.handle)
      assert.same(SAIL, support.corners(whole, "positions"))
    end)
  end)

  it("tells unnamed nodes apart by their geometry", function()
    local meshes = { { height = 1 }, { height = 2 }, { height = 3 } }
    local function glb(...)
      return models.glb({ nodes = { ... }, meshes = meshes })
    end
    support.open({ ["assets/a.glb"] = glb({ mesh = 0 }, { mesh = 1 }) })
    local before = assets.get("assets/a.glb").nodes

    support.write("assets/a.glb", glb({ mesh = 2 }, { mesh = 1 }, { mesh = 0 }))
    assets.scan()
    local after = assets.get("assets/a.glb").nodes
    assert.same({ before[2].id, before[1].id }, { after[2].id, after[3].id })
  end)

  it("has glTF's material values, and reads its normal map as data", function()
    local transform = { offset = { 0.25, 0.5 }, scale = { 2, 3 }, rotation = 0.5 }
    local material = {
      pbrMetallicRoughness = {
        baseColorFactor = { 0.5, 0.25, 1, 0.75 },
        baseColorTexture = { index = 0, extensions = { KHR_texture_transform = transform } },
        metallicRoughnessTexture = { index = 0 },
        metallicFactor = 0.25,
        roughnessFactor = 0,
      },
      normalTexture = { index = 0 },
      occlusionTexture = { index = 0 },
      emissiveFactor = { 0, 0.5, 0 },
      alphaMode = "MASK",
      alphaCutoff = 0.3,
    }
    support.open({
      ["assets/cloth.png"] = CLOTH,
      ["assets/a.glb"] = models.glb({
        materials = { material },
        images = { "cloth.png" },
        samplers = { { magFilter = 9728, wrapS = 33071, wrapT = 33648 } },
        extensions = { "KHR_texture_transform" },
      }),
    })

    local made = support.surface(assets.get("assets/a.glb", "mesh"))
    local color, scale, offset = made.base_color, made.uv_scale, made.uv_offset
    assert.same({ 0.5, 0.25, 1, 0.75 }, support.rounded({ color[0], color[1], color[2], color[3] }))
    assert.same(
      { 0.25, 0, 0.5, 0.3 },
      support.rounded({ made.metallic, made.roughness, made.emissive[1], made.alpha_cutoff })
    )
    assert.same(
      { 2, 3, 0.25, 0.5, 0.5 },
      support.rounded({ scale[0], scale[1], offset[0], offset[1], made.uv_rotation })
    )

    local C, map = library.C, resources.describe("texture", made.base_color_map)
    assert.same(
      { C.LL_FORMAT_SRGB, C.LL_FILTER_NEAREST, C.LL_WRAP_CLAMP, C.LL_WRAP_MIRROR },
      { map.format, map.filter, map.wrap_u, map.wrap_v }
    )
    assert.equal(C.LL_FORMAT_DATA, resources.describe("texture", made.normal_map).format)
    assert.equal(C.LL_USE_NORMAL, resources.describe("texture", made.normal_map).use)
    assert.equal(made.occlusion_map, made.metal_rough_map)
  end)

  it("shares an outside image with other models, and sees it change", function()
    support.open({
      ["assets/a.glb"] = models.textured_glb("art/cloth.png"),
      ["assets/art/b.fbx"] = models.fbx("cloth.png"),
      ["assets/art/cloth.png"] = CLOTH,
    })
    local handle = assets.get("assets/art/cloth.png").handle
    for _, path in ipairs({ "assets/a.glb", "assets/art/b.fbx" }) do
      assert.equal(handle, tonumber(support.surface(assets.get(path, "mesh")).base_color_map))
    end

    support.write("assets/art/cloth.png", images.png(1, 1, "abcd"))
    assets.scan()
    assert.equal("abcd", color_pixels("assets/a.glb"))
  end)

  for _, written in ipairs({
    [[..\Art Files\Sail Cloth.png]],
    [[C:\Users\artist\Desktop\Art Files\Sail Cloth.png]],
    "/mnt/studio/boats/Art Files/Sail Cloth.png",
    "../art files/SAIL CLOTH.PNG",
    "../Art%20Files/Sail%20Cloth.png",
    "../Art Files/Sail Cloth.psd",
  }) do
    it("finds the texture " .. written, function()
      support.open({
        ["assets/boats/sail.obj"] = models.OBJ,
        ["assets/boats/sail.mtl"] = models.mtl(written),
        ["assets/boats/sail.fbx"] = models.fbx(written),
        ["assets/Art Files/Sail Cloth.png"] = CLOTH,
        ["assets/Another/Sail Cloth.png"] = images.png(1, 1, "nope"),
      })
      assert.equal(images.CORNERS, color_pixels("assets/boats/sail.obj"))
      assert.equal(images.CORNERS, color_pixels("assets/boats/sail.fbx"))
    end)
  end

  it("finds a texture whose name has accents stored otherwise, or capitals beyond ASCII", function()
    for _, written in ipairs({ "/Users/ann/ÖL дерево.png", "O\204\136l Дерево.png" }) do
      support.open({
        ["assets/sail.fbx"] = models.fbx(written),
        ["assets/art/Öl Дерево.png"] = CLOTH,
        ["assets/Ol Дерево.png"] = images.png(1, 1, "nope"),
      })
      assert.equal(images.CORNERS, color_pixels("assets/sail.fbx"))
    end
  end)

  it("finds a buffer whose name is escaped, as a URI is", function()
    local escaped = models.gltf("my%20sail%20%C3%B6.bin")
    support.open({ ["assets/a.gltf"] = escaped, ["assets/my sail ö.bin"] = buffer })
    assert.same(SAIL, support.corners(assets.get("assets/a.gltf", "mesh"), "positions"))
  end)

  it("keeps the texture of a Collada file that numbers its only UV set 1", function()
    local dae = models.collada("cloth.png"):gsub('"UV"', '"CHANNEL1"'):gsub(' set="0"', ' set="1"')
    support.open({ ["assets/sail.dae"] = dae, ["assets/cloth.png"] = CLOTH })
    assert.equal(images.CORNERS, color_pixels("assets/sail.dae"))
  end)

  it("takes its UVs from the set that the colour map uses", function()
    local surface = { baseColorTexture = { index = 0, texCoord = 1 } }
    local material =
      { name = "Cloth", pbrMetallicRoughness = surface, normalTexture = { index = 0 } }
    local meshes = { { material = 0, second_uvs = { 0, 0, 0.5, 0, 0, 0.25 } } }
    local glb = models.glb({ images = { { CLOTH } }, materials = { material }, meshes = meshes })
    support.open({ ["assets/a.glb"] = glb })
    local mesh, logged = support.get_logged("assets/a.glb", "mesh")
    assert.same(meshes[1].second_uvs, support.corners(mesh, "uvs"))
    assert.equal(images.CORNERS, color_pixels("assets/a.glb"))
    assert.same({ 0, 1, 1, 1, 0, 0 }, support.corners(mesh, "uvs2"))
    assert.same({}, logged)
  end)

  it("says that it cannot use a point cloud", function()
    support.open({ ["assets/cloud.obj"] = "v 0 0 0\nv 1 0 0\nv 0 1 0\n" })
    assert.matches("point clouds are not imported", support.get_logged("assets/cloud.obj").error)
  end)

  it("keeps a texture that is renamed, and takes up one that arrives late", function()
    support.open({ ["assets/a.glb"] = models.textured_glb("cloth.png") })
    local mesh, logged = support.get_logged("assets/a.glb", "mesh")
    assert.same({ "assets/a.glb: its texture 'cloth.png' is not in the project" }, logged)
    assert.same(SAIL, support.corners(mesh, "positions"))

    support.write("assets/cloth.png", CLOTH)
    assets.scan()
    assert.equal(images.CORNERS, color_pixels("assets/a.glb"))

    assert(assets.move("assets/cloth.png", "assets/art/linen.png"))
    assets.open(assets.root())
    assert.equal(images.CORNERS, color_pixels("assets/a.glb"))
  end)

  it("finds its material library in another letter case, and sees it change", function()
    support.open({ ["assets/sail.obj"] = models.OBJ, ["assets/SAIL.MTL"] = models.mtl() })
    local mesh = assets.get("assets/sail.obj", "mesh")
    assert.equal(0, support.surface(mesh).base_color[2])

    support.write("assets/SAIL.MTL", "newmtl Cloth\nKd 0 0 1\n")
    assets.scan()
    assert.equal(1, support.surface(mesh).base_color[2])
  end)

  it("says what it had to leave out", function()
    support.open({ ["assets/sail.obj"] = models.OBJ .. "l 1 2\n" })
    local model, logged = support.get_logged("assets/sail.obj")
    assert.same({
      "assets/sail.obj: its materials are missing, because it needs sail.mtl: "
        .. "there is no such file",
      "assets/sail.obj: points and lines are not imported",
    }, logged)
    assert.equal(2, #model.warnings)
    assert.is_nil(model.error)
  end)

  it("names a buffer that is missing or an LFS pointer, and recovers when it comes", function()
    support.open({ ["assets/a.gltf"] = gltf })
    local mesh, logged = support.get_logged("assets/a.gltf", "mesh")
    assert.same({ "assets/a.gltf: it needs sail.bin: there is no such file" }, logged)

    support.write("assets/sail.bin", images.LFS_POINTER)
    assert.matches("it needs sail.bin: this is a Git LFS pointer", project.logged(assets.scan)[1])

    support.write("assets/sail.bin", buffer)
    assets.scan()
    assert.is_nil(mesh.error)
    assert.same(SAIL, support.corners(mesh, "positions"))
  end)

  it("keeps its shape when an image inside it is broken", function()
    support.open({ ["assets/a.glb"] = models.textured_glb({ CLOTH:sub(1, 40) }) })
    local mesh, logged = support.get_logged("assets/a.glb", "mesh")
    assert.equal(1, #logged)
    assert.matches("^assets/a.glb: its image 1 cannot be used: the image is damaged", logged[1])
    assert.same(SAIL, support.corners(mesh, "positions"))
  end)
end)
