-- The cooked images that files and models share.

local assets = require("engine.assets")
local files = require("engine.core.files")
local images = require("spec.support.image_files")
local models = require("spec.support.model_files")
local pictures = require("spec.support.pictures")
local project = require("spec.support.project")
local resources = require("engine.native.resources")
local support = require("spec.support.assets")
local texture_kind = require("engine.assets.kinds.texture")
local uv = require("luv")

local CLOTH = images.png(2, 2, images.CORNERS)

local function dot(shade)
  return images.png(1, 1, string.char(shade, 0, 0, 255))
end

local function count(extension)
  return (pictures.cooked(assets.root(), extension))
end

local function import()
  assets.scan()
  assets.import_all():wait()
end

local function each_cooked(extension, action)
  for name in pairs((select(2, pictures.cooked(assets.root(), extension)))) do
    action(".lluna/cache/" .. name)
  end
end

local function embedded(path)
  return assets.get(assets.get(path).materials[1]).color_map
end

describe("a cooked image", function()
  after_each(support.close)

  it("is stored once for all the files and models that have it, and made once", function()
    support.open({ ["assets/a.png"] = CLOTH })
    import()
    local made = {}
    each_cooked("image", function(path)
      made[path] = uv.fs_stat(assets.root() .. "/" .. path).ino
    end)
    local mipmaps = count("mips")

    support.write("assets/b.png", CLOTH)
    support.write("assets/a.glb", models.textured_glb({ CLOTH }))
    support.write("assets/b.glb", models.textured_glb({ CLOTH }, { { wrapS = 33071 } }))
    import()
    assert.equal(images.CORNERS, support.pixels(embedded("assets/b.glb").handle))
    assert.same({ 1, mipmaps }, { count("image"), count("mips") })
    each_cooked("image", function(path)
      assert.equal(made[path], uv.fs_stat(assets.root() .. "/" .. path).ino)
    end)
  end)

  it("is made by one of the importers that meet it at the same time", function()
    local contents, photo = {}, pictures.tga(512, 512, pictures.photo)
    for index = 1, 4 do
      contents["assets/" .. index .. ".tga"] = photo
    end
    support.open(contents)
    local watcher, written = assert(uv.new_fs_event()), {}
    watcher:start(assets.root() .. "/.lluna/cache", {}, function(_, name)
      written[name] = name:match("%.mips%.%d+%.tmp$")
    end)
    assets.import_all({ workers = 4 }):wait()
    uv.run("nowait")
    watcher:close()
    assert.is_string(next(written))
    assert.is_nil(next(written, (next(written))))
  end)

  it("goes from the cache when the last that has it changes or is deleted", function()
    support.open({ ["assets/a.png"] = dot(0), ["assets/a.glb"] = models.textured_glb({ dot(0) }) })
    import()
    for shade = 1, 3 do
      support.write("assets/a.png", dot(shade))
      import()
      assert.same({ 2, 2, 1 }, { count("image"), count("mips"), count("source") })
    end

    support.remove("assets/a.glb")
    import()
    assert.same({ 1, 1, 0 }, { count("image"), count("mips"), count("source") })

    local root = assets.root()
    assets.close()
    files.remove(root .. "/assets/a.png")
    assets.open(root)
    import()
    assert.same({ 0, 0 }, { count("image"), count("mips") })
  end)

  it("stays while its file is broken, for the last good version", function()
    support.open({ ["assets/a.png"] = dot(51) })
    local texture = assets.get("assets/a.png")
    support.write("assets/a.png", "torn")
    project.logged(import)
    assert.matches("damaged", texture.error)
    assert.equal("\51\0\0\255", support.pixels(texture.handle))
  end)

  it("is made again if it is removed or damaged after it was loaded", function()
    for _, damage in ipairs({
      support.remove,
      function(path)
        support.write(path, (support.read(path):gsub("\40\181\47\253", "zstd")))
      end,
    }) do
      support.open({ ["assets/a.glb"] = models.textured_glb({ dot(51) }) })
      local texture = embedded("assets/a.glb")
      assert.equal(1, texture.width)
      each_cooked("image", damage)
      assert.is_nil(resources.read_pixels(texture.handle))
      assert.near(0.2, texture:pixel(0, 0).r, 1e-6)
    end
  end)

  it("keeps the bytes of one that was inside a model, to be extracted", function()
    support.open({ ["assets/a.glb"] = models.textured_glb({ CLOTH }) })
    assert.same({ CLOTH, "png" }, { texture_kind.source(embedded("assets/a.glb")) })
  end)

  it("outside a model is left alone by its directx_normals, with a warning", function()
    support.open({
      ["assets/a.png"] = CLOTH,
      ["assets/a.obj"] = models.OBJ,
      ["assets/sail.mtl"] = "newmtl Cloth\nnorm a.png\n",
      ["assets/a.obj.meta"] = '{"id": "a", "settings": {"directx_normals": true}}',
    })
    project.logged(function()
      assert.same(
        { "directx_normals is for the images inside a model; set it on assets/a.png itself" },
        assets.get("assets/a.obj").warnings
      )
    end)
    assert(assets.set_settings("assets/a.png", { directx_normals = true }))
    assert.same({}, assets.get("assets/a.obj").warnings)
  end)

  it("stays a progressive JPEG, as those are smaller", function()
    local PROGRESSIVE_FRAME = "\255\194\0\11\8"
    support.open({ ["assets/a.jpg"] = images.PROGRESSIVE_JPEG })
    assert.near(90 / 255, assets.get("assets/a.jpg"):pixel(3, 3).r, 1e-6)
    local name = next((select(2, pictures.cooked(assets.root(), "image"))))
    assert.truthy(support.read(".lluna/cache/" .. name):find(PROGRESSIVE_FRAME, 1, true))
  end)

  it("has mipmaps that take less room than their blocks", function()
    support.open({ ["assets/a.tga"] = pictures.tga(512, 512, pictures.photo) })
    import()
    local found, sizes = pictures.cooked(assets.root(), "mips")
    local blocks = 512 * 512 / 2 * 4 / 3
    assert.equal(1, found)
    assert.near(0.55 * blocks, select(2, next(sizes)), 0.15 * blocks)
  end)
end)

describe("a texture's pixels", function()
  local SIDE, COUNT = 2048, 28
  local MEGABYTES_EACH = SIDE * SIDE * 4 / 2 ^ 20

  local function resident()
    collectgarbage()
    return uv.resident_set_memory() / 2 ^ 20
  end

  after_each(support.close)

  it("stay out of memory until they are read, and then only the latest stay", function()
    -- Runs of 128 pixels, of one colour.
    local header = "\0\0\10" .. ("\0"):rep(9) .. images.little_endian(SIDE, 2):rep(2) .. "\32\8"
    local contents, textures = {}, {}
    for index = 1, COUNT do
      contents["assets/" .. index .. ".tga"] = header
        .. string.char(255, 0, 0, index, 255):rep(SIDE ^ 2 / 128)
      local meta = '{"id": "%x", "settings": {"max_size": 4}}'
      contents["assets/" .. index .. ".tga.meta"] = meta:format(index)
    end
    support.open(contents)
    import()

    local before = resident()
    for index = 1, COUNT do
      textures[index] = assets.get("assets/" .. index .. ".tga")
    end
    assert.is_true(resident() - before < MEGABYTES_EACH)

    local function read_all(row)
      for index, texture in ipairs(textures) do
        assert.near(index, 255 * texture:pixel(SIDE - 1, row).r, 1e-4)
      end
    end
    read_all(5)
    read_all(5)
    assert.is_true(resident() - before < 0.75 * COUNT * MEGABYTES_EACH)

    -- Nothing is decoded a third time, so no file is needed.
    read_all(6)
    local root = assets.root()
    files.remove(root .. "/.lluna/cache")
    read_all(7)
    assert.equal(0, (pictures.cooked(root, "image")))
  end)
end)
