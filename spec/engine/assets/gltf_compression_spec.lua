local engine = require("engine")
local files = require("engine.core.files")
local gltf = require("spec.support.gltf_files")
local images = require("spec.support.image_files")
local importing = require("spec.support.gltf_import")
local models = require("spec.support.model_files")
local near = require("spec.support.near")
local program = require("spec.support.program")
local project = require("spec.support.project")
local studio = require("spec.support.studio")

local SQUARE = engine.vec4(-0.5, -0.5, 0.5, 0.5)
local PNG = images.png(2, 2, images.CORNERS)

local OBJ = [[
v -0.5 -0.5 0
v 0.5 -0.5 0
v 0.5 0.5 0
v -0.5 0.5 0
vt 0 1
vt 1 1
vt 1 0
vt 0 0
f 1/1 2/2 3/3
f 1/1 3/3 4/4
]]

local function textured(file)
  return importing.unlit(file, { baseColorTexture = { index = file:texture(PNG) } })
end

--- What a program makes of one file.
local function converted(name, contents, output, command)
  local folder = project.folder({ [name] = contents })
  for _, word in ipairs({ "-i", folder .. "/" .. name, "-o", folder .. "/" .. output }) do
    table.insert(command, word)
  end
  local run = program.run(command)
  assert(run.status == 0, run.err)
  return assert(files.read(folder .. "/" .. output)), folder
end

local function assert_square(top, model)
  assert.same({ nil, {} }, { model.error, model.warnings })
  near(SQUARE, importing.extent(top), 1e-3)
  studio.picture():shows(-0.26, 0.24, { 255, 0, 0 })
  studio.picture():shows(0.24, 0.24, { 0, 255, 0 })
  studio.picture():shows(-0.26, -0.26, { 0, 0, 255 })
end

describe("a compressed glTF", function()
  after_each(studio.stop)

  local function turning_square()
    local file = gltf.new()
    local normals = file:accessor("VEC3", { 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1 })
    file:mesh({ attributes = { NORMAL = normals }, material = textured(file) })
    local sampler = {
      input = file:accessor("SCALAR", { 0, 1 }),
      output = file:accessor("VEC4", { 0, 0, 0, 1, 0, 0, 0.5 ^ 0.5, 0.5 ^ 0.5 }),
    }
    local channel = { sampler = 0, target = { node = 0, path = "rotation" } }
    file.animations = { { name = "Turn", samplers = { sampler }, channels = { channel } } }
    file.accessors[sampler.input + 1].min, file.accessors[sampler.input + 1].max = { 0 }, { 1 }
    return file:glb()
  end

  for _, options in ipairs({ {}, { "-c" }, { "-cc" }, { "-cc", "-noq" } }) do
    it("is right from gltfpack " .. table.concat(options, " "), function()
      local packed = converted("in.glb", turning_square(), "a.glb", { "gltfpack", unpack(options) })
      local top, model = importing.place(packed)
      local animator = top:get("Animator")
      animator.speed = 0
      animator:play("Turn", { from = 0, fade = 0, loop = false })
      studio.step()
      assert_square(top, model)

      animator:play("Turn", { from = 1, fade = 0, loop = false })
      studio.step()
      studio.picture():shows(-0.26, -0.26, { 255, 0, 0 })
    end)
  end

  it("needs no fallback buffer beside it", function()
    local text, folder = converted("in.glb", turning_square(), "a.gltf", { "gltfpack", "-cf" })
    assert.matches("a.fallback.bin", text, 1, true)
    local top, model =
      importing.place(text, { ["assets/a.bin"] = files.read(folder .. "/a.bin") }, "gltf")
    assert.is_nil(model.error)
    near(SQUARE, importing.extent(top), 0.02)
  end)

  it("keeps vertex colours that Draco holds as bytes", function()
    local file = gltf.new()
    local packed = converted("in.ply", models.PLY, "a.drc", { "draco_encoder" })
    local described = { bufferView = file:view(packed), attributes = { POSITION = 0, COLOR_0 = 1 } }
    local colors = file:accessor("VEC3", nil, "uint8_t", true)
    file:mesh({
      attributes = { POSITION = file:accessor("VEC3"), COLOR_0 = colors },
      material = importing.unlit(file),
      extensions = { KHR_draco_mesh_compression = described },
    })
    importing.place(file)
    studio
      .picture()
      :shows(0.24, 0.99, { studio.byte(0.27), studio.byte(0.23), studio.byte(0.5) }, 5)
  end)

  local function draco(change)
    local file = gltf.new()
    local packed = converted("in.obj", OBJ, "a.drc", { "draco_encoder" })
    local indices = file:accessor("SCALAR", nil, "uint16_t")
    file.accessors[indices + 1].count = 6
    local described = {
      bufferView = file:view(change and change(packed) or packed),
      attributes = { POSITION = 0, TEXCOORD_0 = 1 },
    }
    file:mesh({
      attributes = { POSITION = file:accessor("VEC3"), TEXCOORD_0 = file:accessor("VEC2") },
      indices = indices,
      material = textured(file),
      extensions = { KHR_draco_mesh_compression = described },
    })
    file.extensionsRequired = { "KHR_draco_mesh_compression" }
    return file
  end

  it("is right from Draco", function()
    assert_square(importing.place(draco()))
  end)

  it("names Draco when that is what is damaged", function()
    local _, model = importing.place(draco(function(packed)
      return packed:sub(1, 20)
    end))
    assert.matches("^assets/a.glb: .*a Draco mesh cannot be decoded", model.error)
  end)
end)
