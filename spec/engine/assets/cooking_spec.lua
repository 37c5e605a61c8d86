local assets = require("engine.assets")
local images = require("spec.support.image_files")
local importer = require("engine.assets.importer")
local models = require("spec.support.model_files")
local project = require("spec.support.project")
local support = require("spec.support.assets")
local uv = require("luv")

local CLOTH = images.png(2, 2, images.CORNERS)
local PROGRAM, TIME_LIMIT = importer.program, importer.time_limit_seconds

--- Puts a shell script in the importer's place.
local function replace_importer(script)
  importer.program = project.folder({ importer = "#!/bin/sh\n" .. script .. "\n" }) .. "/importer"
  assert(uv.fs_chmod(importer.program, tonumber("755", 8)))
end

local function import_count()
  local batch = assets.import_all()
  batch:wait()
  return batch.total
end

describe("cooking", function()
  before_each(function()
    support.open({
      ["assets/sail.obj"] = models.OBJ,
      ["assets/sail.mtl"] = models.mtl("cloth.png"),
      ["assets/cloth.png"] = CLOTH,
      ["assets/$(touch x) 'q'.png"] = CLOTH,
    })
  end)
  after_each(function()
    support.close()
    importer.program, importer.time_limit_seconds = PROGRAM, TIME_LIMIT
  end)

  it("reports progress while it is polled", function()
    local seen = {}
    local batch = assets.import_all({
      on_progress = function(done, total)
        seen[#seen + 1] = done .. "/" .. total
      end,
    })
    assert.is_false(batch:poll())
    while not batch:poll() do
      uv.sleep(1)
    end
    assert.same({ "1/3", "2/3", "3/3" }, seen)
    assert.same({}, batch.problems)
  end)

  it("is done again only when contents or settings that matter change", function()
    assert.equal(3, import_count())
    support.write("assets/cloth.png", CLOTH)
    assert(assets.set_settings("assets/cloth.png", { filter = "nearest" }))
    assert(assets.move("assets/cloth.png", "assets/art/cloth.png"))
    assert.equal(0, import_count())

    support.write("assets/sail.mtl", models.mtl())
    assert.equal(1, import_count())
    assert(assets.set_settings("assets/sail.obj", { scale = 2 }))
    assert.equal(1, import_count())
    support.write("assets/art/cloth.png", images.png(1, 1, "abcd"))
    assert.equal(1, import_count())
  end)

  it("runs importers side by side", function()
    -- Neither gets past the pipe until the other has opened it.
    local pipe = assets.root() .. "/pipe"
    replace_importer(([[
      mkfifo '%s' 2>/dev/null && cat '%s' || echo >'%s'
      echo '{"inputs": []}']]):format(pipe, pipe, pipe))
    importer.time_limit_seconds = 20
    support.remove("assets/sail.obj")
    assets.scan()
    assert.same({}, assets.import_all({ workers = 2 }):wait())
  end)

  it("serves an asset that is asked for in the middle of a batch", function()
    local batch = assets.import_all({ workers = 3 })
    batch:poll()
    assert.equal(images.CORNERS, support.pixels(assets.get("assets/cloth.png").handle))
    assert.same({}, batch:wait())
    assert.equal(3, batch.done)
  end)

  it("can be cancelled", function()
    replace_importer("exec sleep 600")
    local batch = assets.import_all()
    batch:poll()
    assert.same(
      {},
      project.logged(function()
        batch:cancel()
      end)
    )
    assert.is_true(batch:poll())

    importer.program = PROGRAM
    assert.equal(3, import_count())
  end)

  it("makes a damaged or deleted cache again without a word", function()
    local cooked = (".lluna/cache/%s.cooked"):format(assets.get("assets/cloth.png").id)
    for _, damage in ipairs({
      function()
        support.write(cooked, (support.read(cooked):gsub("\255\128", "\255\127")))
      end,
      function()
        support.remove(".lluna")
      end,
    }) do
      assets.collect()
      damage()
      local texture, logged = support.get_logged("assets/cloth.png")
      assert.same({ images.CORNERS, {} }, { support.pixels(texture.handle), logged })
    end
  end)

  for _, path in ipairs({ "assets/bad.glb", "assets/bad.png" }) do
    for contents, cause in pairs({
      [""] = "the file is empty",
      [images.LFS_POINTER] = "this is a Git LFS pointer",
      ["<html>Not found</html>"] = "is damaged, cut short or of an unknown type",
    }) do
      it(("says once of %s: %s"):format(path, cause), function()
        support.write(path, contents)
        local logged = project.logged(function()
          assets.scan()
          assert.equal(1, #assets.import_all():wait())
          assert.is_string(assets.get(path, path:find("glb") and "mesh" or "texture").error)
        end)
        assert.equal(1, #logged)
        assert.matches("^" .. path .. ": [^\n]*" .. cause .. "[^\n]*$", logged[1])
      end)
    end
  end

  for script, cause in pairs({
    ["ulimit -c 0; kill -SEGV $$"] = "the importer crashed on this file (segmentation fault)",
    ["exit 3"] = "the importer crashed on this file (exit status 3)",
    ["exec sleep 600"] = "the import was stopped after 0.5 seconds",
  }) do
    it("survives, and says that " .. cause, function()
      replace_importer(script)
      importer.time_limit_seconds = script:find("sleep") and 0.5 or TIME_LIMIT
      local mesh, logged = support.get_logged("assets/sail.obj", "mesh")
      assert.same({ "assets/sail.obj: " .. cause }, logged)
      assert.equal(36, #mesh:data().indices)
    end)
  end

  it("says so when the importer is not there", function()
    importer.program = assets.root() .. "/nothing"
    local _, logged = support.get_logged("assets/cloth.png")
    assert.matches("^assets/cloth.png: the importer .* cannot start", logged[1])
  end)
end)
