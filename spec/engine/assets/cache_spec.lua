local assets = require("engine.assets")
local images = require("spec.support.image_files")
local models = require("spec.support.model_files")
local project = require("spec.support.project")
local resources = require("engine.native.resources")
local support = require("spec.support.assets")

local CLOTH = images.png(2, 2, images.CORNERS)

local function settled_handle_count()
  for _ = 1, 3 do
    collectgarbage()
    assets.collect()
  end
  return resources.handle_count()
end

describe("the asset cache", function()
  before_each(function()
    support.open({
      ["assets/sail.glb"] = models.textured_glb("cloth.png"),
      ["assets/cloth.png"] = CLOTH,
      ["assets/story.txt"] = "\239\187\191Once\r\nupon",
    })
  end)
  after_each(support.close)

  it("suggests the file or built-in that a wrong name was meant for", function()
    support.open({ ["assets/notes/intro.txt"] = "" })
    for written, meant in pairs({
      ["assets/notes/Intro.txt"] = "assets/notes/intro.txt",
      ["intro.txt"] = "assets/notes/intro.txt",
      ["builtin:cub"] = "cube",
    }) do
      assert.matches(
        ("did you mean '%s'?"):format(meant),
        support.get_logged(written).error,
        1,
        true
      )
    end
  end)

  it("gives one value however an asset is named", function()
    local mesh = assets.get("assets/sail.glb", "mesh")
    assert.is_true(assets.is_asset(mesh))
    for _, reference in ipairs({
      mesh,
      assets.get("assets/sail.glb"),
      "assets/./sail.glb",
      { id = mesh.id, path = "assets/cloth.png" },
      { id = "feed", path = "assets/sail.glb" },
    }) do
      assert.equal(mesh, assets.get(reference, "mesh"))
    end
    assert.same({ id = mesh.id, path = "assets/sail.glb" }, assets.reference(mesh))
    assert.equal("builtin:cube", assets.reference(assets.get("builtin:cube")))
  end)

  it("reads text the same however it was saved", function()
    assert.equal("Once\nupon", assets.get("assets/story.txt", "text").text)
  end)

  it("raises on a reference of the wrong type or kind", function()
    for message, arguments in pairs({
      ["named by its path, not by 7"] = { 7, "mesh" },
      ["named by its path, not by a table"] = { {}, "mesh" },
      ["assets/cloth.png is a texture, not a mesh"] = { "assets/cloth.png", "mesh" },
      ["assets/sail.glb is a model, not a texture"] = { "assets/sail.glb", "texture" },
      ["builtin:cube is a mesh, not a material"] = { "builtin:cube", "material" },
      ["assets/story.txt is a text, not a mesh"] = { assets.get("assets/story.txt"), "mesh" },
      ["did you mean 'mesh'"] = { "assets/sail.glb", "mseh" },
    }) do
      assert.error_matches(function()
        assets.get(unpack(arguments))
      end, message, 1, true)
    end
  end)

  it("stands in for a missing asset, says so once, and keeps its reference", function()
    local reference = { id = "feed", path = "assets/gone.glb" }
    local mesh
    local logged = project.logged(function()
      mesh = assets.get(reference, "mesh")
      assets.get(reference, "model")
      assets.scan()
    end)
    assert.same({ "assets/gone.glb: there is no such file" }, logged)
    assert.equal(logged[1], mesh.error)
    assert.same(reference, assets.reference(mesh))
    assert.equal(36, #mesh:data().indices)
    assert.equal("\255\0\255\255", support.pixels(support.surface(mesh).base_color_map):sub(1, 4))

    local handle = mesh.handle
    support.write("assets/gone.glb", models.glb())
    assets.scan()
    assert.equal(mesh, assets.get("assets/gone.glb", "mesh"))
    assert.same({ handle, 3 }, { mesh.handle, #mesh:data().indices })
    assert.is_nil(mesh.error)
  end)

  it("suggests the built-in that was meant", function()
    local _, logged = support.get_logged("builtin:spere", "mesh")
    assert.same({ "builtin:spere: there is no such built-in mesh; did you mean 'sphere'?" }, logged)
  end)

  it("keeps the last good version of a broken file, but not of a deleted one", function()
    local texture = assets.get("assets/cloth.png")
    support.write("assets/cloth.png", "")
    assert.same({ "assets/cloth.png: the file is empty" }, project.logged(assets.scan))
    assert.equal(images.CORNERS, support.pixels(texture.handle))

    support.remove("assets/cloth.png")
    assert.same({ "assets/cloth.png: there is no such file" }, project.logged(assets.scan))
    assert.not_equal(images.CORNERS, support.pixels(texture.handle))
    assert.equal(texture, assets.get("assets/cloth.png"))
  end)

  it("reloads what is invalidated, and counts that as a revision", function()
    local texture = assets.get("assets/cloth.png")
    local handle, revision = texture.handle, assets.revision()
    resources.store_texture(
      handle,
      { width = 1, height = 1, pixels = "junk" },
      { color_space = "srgb" }
    )
    assets.invalidate("assets/cloth.png")
    assert.equal(images.CORNERS, support.pixels(handle))
    assert.is_true(assets.revision() > revision)
  end)

  it("unloads only what nothing retains, and loads it again when it is used", function()
    local before = settled_handle_count()
    local mesh = assets.get("assets/sail.glb", "mesh")
    assets.retain(mesh)
    assets.retain(mesh)
    assets.release(mesh)
    assets.get("builtin:cone")
    assert.equal(before + 3, settled_handle_count())

    assets.release(mesh)
    assert.equal(before, settled_handle_count())
    assert.equal(images.CORNERS, support.pixels(support.surface(mesh).base_color_map))
    assert.equal(mesh, assets.get("assets/sail.glb", "mesh"))
  end)

  it("leaves handles and memory flat over many loads", function()
    local function churn(count)
      for _ = 1, count do
        assets.get("assets/sail.glb", "mesh")
        assets.collect()
      end
      require("jit").flush()
      return settled_handle_count(), collectgarbage("count")
    end
    local handles, kilobytes = churn(50)
    local handles_after, kilobytes_after = churn(1000)
    assert.equal(handles, handles_after)
    assert.is_true(kilobytes_after - kilobytes < 200)
  end)

  it("drops a closed project's assets, but not a retained built-in", function()
    local cube = assets.get("builtin:cube")
    assets.retain(cube)
    local handle, before = cube.handle, settled_handle_count()
    assets.retain(assets.get("assets/sail.glb", "mesh"))

    assets.close()
    assert.same({ before, handle }, { resources.handle_count(), cube.handle })
    assert.same({}, assets.list())
    assets.release(cube)
  end)
end)
