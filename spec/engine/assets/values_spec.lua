local assets = require("engine.assets")
local engine = require("engine.assets.public")
local field = require("engine.assets.field")
local images = require("spec.support.image_files")
local library = require("engine.native.library")
local models = require("spec.support.model_files")
local project = require("spec.support.project")
local resources = require("engine.native.resources")
local support = require("spec.support.assets")

describe("a material file", function()
  before_each(function()
    support.open({
      ["assets/cloth.png"] = images.png(2, 2, images.CORNERS),
      ["assets/sail.glb"] = models.textured_glb("cloth.png"),
      ["assets/base.material"] = [[{"format": "lluna.material", "version": 1, "values": {
        "color": [0.5, 0, 1], "metallic": 1, "roughness": 0.25,
        "color_map": "assets/cloth.png", "normal_map": "assets/cloth.png"}}]],
      ["assets/child.material"] = [[{"base": "assets/base.material",
        "values": {"metallic": 0, "color_map": false}}]],
    })
  end)
  after_each(support.close)

  local function surface(path)
    return resources.describe("material", assets.get(path).handle)
  end

  it("reaches the renderer with linear colours, and its normal map as data", function()
    local base = surface("assets/base.material")
    assert.near(0.21404, base.base_color[0], 1e-5)
    assert.equal(
      library.C.LL_FORMAT_SRGB,
      resources.describe("texture", base.base_color_map).format
    )
    assert.equal(library.C.LL_FORMAT_DATA, resources.describe("texture", base.normal_map).format)
  end)

  it("inherits what it does not override, and follows its base", function()
    local child = surface("assets/child.material")
    assert.same({ 0, 0.25, 0 }, { child.metallic, child.roughness, tonumber(child.base_color_map) })

    support.write("assets/base.material", '{"values": {"roughness": 0.5, "metallic": 1}}')
    assets.scan()
    assert.same({ 0, 0.5 }, { child.metallic, child.roughness })
  end)

  it("can inherit from a material inside a model", function()
    support.write(
      "assets/mine.material",
      '{"base": {"path": "assets/sail.glb", "part": "material/Cloth"}}'
    )
    assert.equal(assets.get("assets/cloth.png"), assets.get("assets/mine.material").color_map)
  end)

  it("refuses a circle of bases, and recovers when it is broken up", function()
    local child = assets.get("assets/child.material")
    support.write("assets/base.material", '{\n"base": "assets/child.material"}')
    assert.equal(
      "assets/base.material:2: it cannot inherit from assets/child.material, "
        .. "which leads back to it",
      project.logged(assets.scan)[1]
    )
    assert.equal(0.25, child.roughness)

    support.write("assets/child.material", '{"values": {"roughness": 1}}')
    assets.scan()
    assert.is_nil(assets.get("assets/base.material").error)
    assert.equal(1, assets.get("assets/base.material").roughness)
  end)

  for text, message in pairs({
    ['{"values": {\n"roughness": "low"}}'] = ":2: Material.roughness must be a finite number",
    ['{"values": {\n\n"colour": [1, 0, 0]}}'] = ":3: Material has no field 'colour'; did you mean",
    ['{"color": [1, 0, 0]}'] = ':1: "color" has no effect outside "values"',
    ['{"base": "assets/bad.material"}'] = ":1: it cannot inherit from assets/bad.material",
    ['{"base": "assets/cloth.png"}'] = ":1: its base is wrong: assets/cloth.png is a texture",
    ['{"version": 2}'] = ":1: saved by a newer Lluna",
    [images.LFS_POINTER] = ": this is a Git LFS pointer",
  }) do
    it("is reported as" .. message, function()
      support.write("assets/bad.material", text)
      local _, logged = support.get_logged("assets/bad.material")
      assert.equal(1, #logged)
      assert.matches("assets/bad.material" .. message, logged[1], 1, true)
    end)
  end
end)

describe("a data asset", function()
  before_each(function()
    engine.data_type("Weapon", {
      damage = field.number(1, { renamed_from = "power" }),
      tags = field.array(field.string()),
      upgrade = field.asset("data"),
    })
    support.open({
      ["assets/sword.data"] = [[{"format": "lluna.data", "version": 1, "type": "Weapon",
        "values": {"power": 5, "tags": ["sharp"], "upgrade": "assets/great.data"}}]],
      ["assets/great.data"] = '{"base": "assets/sword.data", "values": {"damage": 9}}',
      ["assets/hat.data"] = '{"type": "Armour", "values": {"weight": 2}}',
    })
  end)
  after_each(support.close)

  it("has its type's fields, and may inherit from one that refers to it", function()
    local sword = engine.asset("assets/sword.data")
    assert.same({ "Weapon", 5, 9 }, { sword.type, sword.damage, sword.upgrade.damage })
    assert.same({ "sharp" }, sword.upgrade.tags)
    assert.not_equal(sword.tags, sword.upgrade.tags)
    assert.error_matches(function()
      sword.damage = 6
    end, "'damage' of the data assets/sword.data cannot be assigned")
  end)

  it("waits for its type to be declared", function()
    local hat, logged = support.get_logged("assets/hat.data")
    assert.matches("^assets/hat.data:1: no script declares the data type 'Armour'", logged[1])
    engine.data_type("Armour", { weight = field.number(0) })
    assert.equal(2, hat.weight)
    assert.is_nil(hat.error)
  end)

  it("cannot have a field that hides a member of every asset", function()
    assert.error_matches(function()
      engine.data_type("Road", { path = field.string() })
    end, "Road cannot have a field named 'path'")
  end)
end)
