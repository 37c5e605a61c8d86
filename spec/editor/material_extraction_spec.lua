-- Extracting the materials of models to files.

local assets = require("spec.support.assets")
local editor = require("editor")
local engine = require("engine")
local files = require("engine.core.files")
local image_files = require("spec.support.image_files")
local json = require("engine.core.json")
local model_files = require("spec.support.model_files")
local program = require("spec.support.program")
local support = require("spec.support.editor")
local thumbnail_renderer = require("editor.assets.thumbnail_renderer")

local STRIPES = image_files.png(2, 1, "\255\0\0\255\0\0\255\255")
local BUMPS = image_files.png(2, 1, "\40\128\220\255\220\128\220\255")
local GREEN = image_files.png(1, 1, "\0\255\0\255")
local NEAREST, MIRROR, CLAMP = 9728, 33648, 33071

--- A model whose material has embedded colour and normal maps, sampled in no usual way.
local function ornate(name, roughness)
  local transform = { KHR_texture_transform = { scale = { 3, 1 } } }
  return model_files.glb({
    images = { { STRIPES }, { BUMPS } },
    samplers = { { magFilter = NEAREST, wrapS = MIRROR, wrapT = CLAMP } },
    extensions = { "KHR_texture_transform" },
    materials = {
      {
        name = name,
        doubleSided = true,
        emissiveFactor = { 0, 0.1, 0 },
        normalTexture = { index = 1, scale = 0.5 },
        pbrMetallicRoughness = {
          baseColorTexture = { index = 0, extensions = transform },
          metallicFactor = 0.25,
          roughnessFactor = roughness or 0.5,
        },
      },
    },
  })
end

describe("extracting materials", function()
  local user

  local function open(contents)
    user = support.open(contents, nil, { width = 320, height = 240 })
  end
  after_each(support.close)

  local function extract(paths, folder)
    local made
    local task = editor.assets.extract_materials(paths, folder, function(materials)
      made = materials
    end)
    program.await("the extraction", function()
      user.turn()
      return task.state ~= "running"
    end)
    return made
  end

  local function names_in(folder)
    local names = {}
    for index, entry in ipairs(editor.assets.listing().contents[folder] or {}) do
      names[index] = entry.name
    end
    return names
  end

  local function drawn_with(path)
    return engine.asset(path, "mesh").materials[1].path
  end

  local function picture(path)
    return thumbnail_renderer.of_stage(require("engine.assets").entry(path), 48)
  end

  it("keeps the look, and the bytes of the images inside", function()
    open({ ["assets/ship.glb"] = ornate("Hull"), ["assets/plain.glb"] = model_files.glb() })
    local before = picture("assets/ship.glb")
    assert.same({ "assets/materials/Hull.material" }, extract({ "assets/ship.glb" }))
    assert.equal("assets/materials/Hull.material", drawn_with("assets/ship.glb"))
    assert.is_true(before == picture("assets/ship.glb"))
    assert.is_true(before ~= picture("assets/plain.glb"))
    assert.equal(STRIPES, assets.read("assets/materials/Hull_color.png"))
    assert.equal(BUMPS, assets.read("assets/materials/Hull_normal.png"))
    assert.is_nil(assets.read("assets/materials/Hull.material"):find("ship.glb", 1, true))
  end)

  it("gives the images the settings that their model had for them", function()
    open({ ["assets/ship.glb"] = ornate("Hull") })
    local sheet = editor.assets.sheet("assets/ship.glb")
    sheet:set("directx_normals", true)
    sheet:set("texture_max_size", 64)
    local before = picture("assets/ship.glb")
    extract({ "assets/ship.glb" })
    assert.is_true(before == picture("assets/ship.glb"))

    local function settings_of(name)
      return json.decode(assets.read("assets/materials/" .. name .. ".meta"), "").settings
    end
    assert.same({ max_size = 64 }, settings_of("Hull_color.png"))
    assert.same({ max_size = 64, directx_normals = true }, settings_of("Hull_normal.png"))
  end)

  it("makes one file of what is alike, now or later, and overwrites nothing", function()
    open({
      ["assets/kit/a.glb"] = ornate("Stone"),
      ["assets/kit/b.glb"] = ornate("Stone"),
      ["assets/kit/c.glb"] = ornate("Stone", 0.9),
      ["assets/later.glb"] = ornate("Stone"),
      ["assets/kit/materials/Stone.material"] = "{}",
      ["assets/kit/materials/Stone_color.png"] = GREEN,
    })
    local folder = "assets/kit/materials"
    local made = { folder .. "/Stone_2.material", folder .. "/Stone_3.material" }
    assert.same(made, extract({ "assets/kit" }))
    assert.same({}, extract({ "assets/kit" }))
    assert.same({ made[1] }, extract({ "assets/later.glb" }, folder))
    assert.same(
      { made[1], made[2] },
      { drawn_with("assets/kit/b.glb"), drawn_with("assets/kit/c.glb") }
    )
    assert.equal(6, #names_in(folder))
    assert.equal("{}", assets.read(folder .. "/Stone.material"))
    assert.equal(GREEN, assets.read(folder .. "/Stone_color.png"))
  end)

  it("leaves an image outside where it is, and any name inside the folder", function()
    local glb = model_files.glb({
      images = { "moss.png" },
      materials = {
        { name = "../M: 50%", pbrMetallicRoughness = { baseColorTexture = { index = 0 } } },
      },
    })
    open({ ["assets/rock.glb"] = glb, ["assets/moss.png"] = GREEN })
    extract({ "assets/rock.glb" })
    assert.same({ "_M_ 50%.material" }, names_in("assets/materials"))
    local stored = json.decode(assets.read(drawn_with("assets/rock.glb")), "")
    local moss = { id = editor.assets.id("assets/moss.png"), path = "assets/moss.png" }
    assert.same(moss, stored.values.color_map)
  end)

  it("is one step, which asks before it removes what something else has come to use", function()
    open({ ["assets/a.glb"] = ornate("Hull"), ["assets/b.glb"] = ornate("Sail") })
    require("engine.assets").retain(engine.asset("assets/a.glb", "mesh"))
    local history = editor.assets.history()
    extract({ "assets" })
    assert.same({ "Extract materials of 2 models" }, (history:steps()))

    assert.is_true(history:undo())
    assert.is_nil(files.kind(user.folder .. "/assets/materials"))
    assert.equal("assets/a.glb", drawn_with("assets/a.glb"))
    assert.is_true(history:redo())
    assert.equal("assets/materials/Hull.material", drawn_with("assets/a.glb"))

    assets.write("assets/mine.material", '{ "base": "assets/materials/Hull.material" }')
    assert.is_false(history:undo())
    assert.is_truthy(user.find("dialog.Keep"))
  end)

  it("changes nothing if a model is broken, and names it", function()
    open({ ["assets/a.glb"] = ornate("Hull"), ["assets/b.glb"] = "glTF?" })
    assert.is_nil(extract({ "assets" }))
    assert.same({}, names_in("assets/materials"))
    assert.matches("no materials were extracted", table.concat(user.problems))
    while user.problems[1] do
      assert.matches("assets/b.glb: ", table.remove(user.problems))
    end
  end)
end)
