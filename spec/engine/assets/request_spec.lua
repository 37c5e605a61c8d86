local asset = require("engine.assets.asset")
local assets = require("engine.assets")
local audio = require("spec.support.audio")
local cooking = require("engine.assets.cooking")
local engine = require("engine")
local files = require("engine.core.files")
local held = require("spec.support.held_importer")
local images = require("spec.support.image_files")
local json = require("engine.core.json")
local models = require("spec.support.model_files")
local project = require("spec.support.project")
local resources = require("engine.native.resources")
local support = require("spec.support.assets")
local uv = require("luv")

local CLOTH = images.png(2, 2, images.CORNERS)

local function batch_of(...)
  local batch = assets.request()
  for _, path in ipairs({ ... }) do
    batch:add(assets.find("assets/" .. path))
  end
  return batch
end

local function state(path)
  return assets.state(assets.find("assets/" .. path))
end

--- Gives the batch the least time that it can take, until it is done.
local function run(batch)
  local shown = 0
  held.repeat_until(function()
    local done = batch:step(0)
    assert.is_true(batch:progress() >= shown and (done or batch:progress() < 1))
    shown = batch:progress()
    return done
  end)
  assert.equal(1, shown)
end

local function loaded()
  local names = {}
  for each in pairs(asset.loaded) do
    names[#names + 1] = each.id and each.kind .. " " .. files.name(each.path) or nil
  end
  table.sort(names)
  return names
end

describe("a batch of assets", function()
  before_each(function()
    support.open({
      ["assets/sail.obj"] = models.OBJ,
      ["assets/sail.mtl"] = models.mtl("cloth.png"),
      ["assets/cloth.png"] = CLOTH,
      ["assets/bumps.png"] = CLOTH,
      ["assets/ripples.png"] = CLOTH,
      ["assets/wave.glsl"] = "uniform sampler2D ripples;\nvoid fragment(inout Fragment f) {}\n",
      ["assets/base.material"] = json.encode({ values = { normal_map = "assets/bumps.png" } }),
      ["assets/sea.material"] = json.encode({
        base = "assets/base.material",
        values = {
          fragment_shader = "assets/wave.glsl",
          uniforms = { ripples = "assets/ripples.png" },
        },
      }),
      ["assets/bell.wav"] = audio.tone({ seconds = 0.5 }),
      ["assets/lines.txt"] = "\239\187\191" .. ("one\r\ntwo\r"):rep(20000),
    })
    held.hold()
  end)
  after_each(function()
    support.close()
    held.restore()
  end)

  it("loads them with all that they depend on, and never waits for the importer", function()
    local batch = batch_of("sail.obj", "sea.material", "bell.wav", "lines.txt")
    assert.same({ "pending", "unloaded" }, { state("sail.obj"), state("cloth.png") })
    held.repeat_until(function()
      assert.is_false(batch:step(math.huge))
      return state("bell.wav") == "ready" and held.started()[2]
    end)
    assert.same({ "pending", "pending" }, { state("sail.obj"), state("sea.material") })

    held.release()
    run(batch)
    assert.same({}, held.waits)
    assert.same({
      "audio bell.wav",
      "material base.material",
      "material sail.obj",
      "material sea.material",
      "mesh sail.obj",
      "model sail.obj",
      "shader wave.glsl",
      "text lines.txt",
      "texture bumps.png",
      "texture cloth.png",
      "texture ripples.png",
    }, loaded())

    local mesh = assets.get(assets.get("assets/sail.obj").nodes[1].mesh)
    assert.equal(images.CORNERS, support.pixels(support.surface(mesh).base_color_map))
    assert.equal(0.5, assets.get("assets/bell.wav").duration)
    assert.is_true(("one\ntwo\n"):rep(20000) == assets.get("assets/lines.txt").text)
  end)

  it("follows the assets that data refers to", function()
    engine.data_type("Boat", { flags = engine.field.array(engine.field.asset("texture")) })
    support.write("assets/a.data", '{"type": "Boat", "values": {"flags": ["assets/cloth.png"]}}')
    held.release()
    run(batch_of("a.data"))
    assert.same({ "data a.data", "texture cloth.png" }, loaded())
  end)

  it("has a pending one finished at once when a member of it is read", function()
    local batch = batch_of("cloth.png")
    assert.is_false(batch:step(math.huge))
    assert.equal(2, assets.find("assets/cloth.png").width)
    assert.is_true(batch:step(0))
    assert.same({ "cloth.png" }, held.started())
  end)

  it("does the rest at once when told to finish", function()
    local batch = batch_of("sail.obj")
    batch:step(math.huge)
    batch:finish()
    assert.equal(1, batch:progress())
    assert.equal("ready", state("cloth.png"))
  end)

  it("counts one that fails as done, and says why", function()
    support.write("assets/torn.png", "no picture")
    support.write("assets/a.material", '{"base": "assets/b.material"}')
    support.write("assets/b.material", '{"base": "assets/a.material"}')
    held.release()
    local names = { "torn.png", "none.png", "a.material", "b.material" }
    local logged = project.logged(function()
      run(batch_of(unpack(names)))
    end)
    assert.equal(4, #logged)
    for _, name in ipairs(names) do
      assert.equal("failed", state(name))
      assert.matches("^assets/" .. name, assets.get("assets/" .. name).error)
    end
    assert.matches("leads back to it", table.concat(logged))
  end)

  it("cooks a damaged cooked file again", function()
    assets.import_all():wait()
    local cooked = cooking.file(assets.entry("assets/cloth.png"))
    assert(files.write(cooked, files.read(cooked):gsub("\255", "\254"), nil))
    run(batch_of("cloth.png"))
    assert.equal(images.CORNERS, support.pixels(assets.get("assets/cloth.png").handle))
  end)

  it("takes up a file that changes while it is pending", function()
    local batch = batch_of("cloth.png")
    batch:step(math.huge)
    support.write("assets/cloth.png", images.png(1, 1, "\1\2\3\255"))
    assets.scan()
    held.release()
    run(batch)
    assert.equal("\1\2\3\255", support.pixels(assets.get("assets/cloth.png").handle))
  end)

  it("starts only a few importers at a time", function()
    local names = {}
    for index = 1, #uv.cpu_info() + 10 do
      names[index] = index .. ".png"
      support.write("assets/" .. names[index], CLOTH)
    end
    assets.scan()
    local batch, spawned = batch_of(unpack(names)), spy.on(uv, "spawn")
    batch:step(math.huge)
    spawned:revert()
    assert.spy(spawned).called(math.max(#uv.cpu_info(), 2))
    held.release()
    run(batch)
    assert.equal(#names, #held.started())
  end)

  it("keeps its assets from being collected until it is cancelled", function()
    held.release()
    local batch = batch_of("sea.material")
    held.repeat_until(function()
      assets.collect()
      return batch:step(0)
    end)
    assets.collect()
    assert.equal(5, #loaded())
    batch:cancel()
    assets.collect()
    assert.same({}, loaded())
  end)

  it("leaks nothing, at whichever step it is cancelled", function()
    assets.import_all():wait()
    assets.collect()
    collectgarbage()
    collectgarbage("stop")
    finally(function()
      collectgarbage("restart")
    end)
    local handles, steps = resources.handle_count(), 0
    repeat
      local batch, done = batch_of("sail.obj", "sea.material", "bell.wav"), false
      steps = steps + 1
      for _ = 1, steps do
        done = batch:step(0)
        uv.sleep(steps > 100 and 1 or 0)
      end
      batch:cancel()
      assets.collect()
      assert.same({ handles, "unloaded" }, { resources.handle_count(), state("sail.obj") })
    until done
    assert.is_true(steps > 10)
  end)

  it("goes on with an asset that another batch has given up", function()
    local first, second = batch_of("sail.obj"), batch_of("sail.obj")
    first:step(math.huge)
    first:cancel()
    assert.equal("pending", state("sail.obj"))
    held.release()
    run(second)
    assert.same({ "sail.obj", "cloth.png" }, held.started())
  end)
end)
