local editor = require("editor")
local engine = require("engine")
local files = require("engine.core.files")
local held = require("spec.support.held_importer")
local images = require("spec.support.image_files")
local json = require("engine.core.json")
local models = require("spec.support.model_files")
local resources = require("engine.native.resources")
local stored = require("spec.support.assets")
local support = require("spec.support.editor")
local thumbnails = require("editor.assets.thumbnails")

local GREEN, BLUE = "\0\255\0\255", "\0\0\255\255"

local function ship(...)
  local nodes = {}
  for index, name in ipairs({ ... }) do
    nodes[index] = { name = name, mesh = 0 }
  end
  return models.glb({
    nodes = nodes,
    materials = { { name = "Wood" } },
    meshes = { { material = 0 } },
  })
end

local function having(name, components)
  local object = { name = name, components = {} }
  for type, fields in pairs(components) do
    object.components[type] = { type = type, fields = fields }
  end
  return object
end

describe("while the importer is busy, the editor", function()
  local user, document

  local function open(objects, extra)
    local contents = {
      ["assets/ship.glb"] = ship("Hull", "Mast"),
      ["assets/green.png"] = images.png(1, 1, GREEN),
      ["assets/leaf.material"] = '{"values": {"color_map": "assets/green.png"}}',
      ["assets/deck.material"] = '{"base": {"path": "assets/ship.glb", "part": "material/Wood"}}',
    }
    for path, text in pairs(extra or {}) do
      contents[path] = text
    end
    held.hold()
    user = support.open(contents, function(folder)
      local path = folder .. "/assets/main.scene"
      local scene = json.decode(files.read(path), path)
      for id, object in pairs(objects or {}) do
        scene.objects[id] = object
      end
      assert(files.write(path, json.encode(scene), { disposable = true }))
    end, { width = 1280, height = 1200, defers_imports = true })
    document = user.document
  end

  local function turn_until(check)
    held.repeat_until(function()
      user.turn()
      return check()
    end)
  end

  local function let_imports_end()
    held.release()
    turn_until(function()
      return not user.app:is_importing()
    end)
    user.turn()
  end

  local function overwrite(name, contents)
    held.hold()
    assert(files.write(user.folder .. "/assets/" .. name, contents, { disposable = true }))
    editor.assets.refresh()
    user.turn()
  end

  local function index_count(mesh)
    return resources.describe("mesh", mesh.handle).index_count
  end

  local function leaf_color()
    local material = document.scene:find("Box"):get("MeshRenderer").material
    return stored.pixels(resources.describe("material", material.handle).base_color_map)
  end

  local BOX = having("Box", { MeshRenderer = { material = "assets/leaf.material" } })

  after_each(function()
    local waits = held.waits
    held.release()
    local closed, problem = pcall(support.close)
    held.restore()
    assert.is_nil(waits[1])
    assert(closed, problem)
  end)

  it("opens a scene with stand-ins, which it shows and inspects, and then replaces", function()
    open({
      box = BOX,
      wreck = having("Wreck", {
        MeshRenderer = { mesh = "assets/ship.glb", material = "assets/deck.material" },
        MeshCollider = {},
        Animator = { model = "assets/ship.glb" },
      }),
      canvas = having("Sign", { UIImage = { texture = "assets/green.png" } }),
    })
    for _, name in ipairs({ "Box", "Wreck", "Sign" }) do
      user:click("hierarchy", name)
    end
    local mesh = document.scene:find("Wreck"):get("MeshRenderer").mesh
    assert.same({ 0, "pending" }, { index_count(mesh), engine.asset_state(mesh) })
    assert.not_equal(GREEN, leaf_color())
    assert.matches("^Importing", user.find("status.task").props.text)

    let_imports_end()
    assert.same({ true, GREEN }, { index_count(mesh) > 0, leaf_color() })
    assert.is_false(document:modified())
  end)

  it("goes on importing what the scene uses after the rest is cancelled", function()
    open({ box = BOX })
    user:click("status.cancel")
    let_imports_end()
    assert.equal(GREEN, leaf_color())
  end)

  it("reports a file that turns out to be broken, once", function()
    open({ box = BOX }, { ["assets/green.png"] = "no picture" })
    assert.same({}, user.problems)
    let_imports_end()
    assert.matches("^assets/green.png: ", table.remove(user.problems))
    assert.equal("failed", engine.asset_state("assets/green.png"))
  end)

  it("selects assets in the explorer, and makes no thumbnail of a stand-in", function()
    open({ box = BOX })
    for _, name in ipairs({ "ship.glb", "green.png", "deck.material", "leaf.material" }) do
      user:click("assets", name)
      user.turn()
      assert.is_nil(thumbnails.get("assets/" .. name))
    end

    held.release()
    turn_until(function()
      return thumbnails.get("assets/leaf.material")
    end)
    local picture = thumbnails.get("assets/leaf.material")
    local red, green = resources.read_pixel(picture, 64, 64)
    assert.is_true(green > red + 0.2)
  end)

  it("keeps the last version of a file that is overwritten, even twice", function()
    open({ box = BOX })
    let_imports_end()
    overwrite("green.png", images.png(1, 1, "\255\0\0\255"))
    overwrite("green.png", images.png(1, 1, BLUE))
    assert.equal(GREEN, leaf_color())
    let_imports_end()
    assert.equal(BLUE, leaf_color())
  end)

  it("takes changes to an import setting", function()
    open({ wreck = having("Wreck", { MeshRenderer = { mesh = "assets/ship.glb" } }) })
    let_imports_end()
    local mesh = document.scene:find("Wreck"):get("MeshRenderer").mesh
    local function height()
      return math.max(unpack(resources.read_mesh(mesh.handle).positions))
    end
    local before = height()

    held.hold()
    user:click("assets", "ship.glb")
    user.enter("asset.scale", "2")
    user.enter("asset.scale", "3")
    assert.equal(before, height())
    let_imports_end()
    assert.near(3 * before, height(), 1e-4)
  end)

  it("takes a base material that is still waiting for its model", function()
    open({}, { ["assets/hull.material"] = "{}" })
    local sheet = editor.assets.sheet("assets/hull.material")
    sheet:set(sheet.base, "assets/deck.material")
    user.turn()
    assert.matches("deck.material", files.read(user.folder .. "/assets/hull.material"))
    assert.same({}, held.waits)
    let_imports_end()
    assert.is_nil(engine.asset("assets/hull.material").error)
  end)

  it("gives a plugin the real asset, which that waits for", function()
    open({ box = BOX })
    assert.equal(1, engine.asset("assets/green.png"):pixel(0, 0).g)
    overwrite("green.png", images.png(1, 1, BLUE))
    assert.equal(1, engine.asset("assets/green.png"):pixel(0, 0).b)
    held.waits = {}
  end)

  it("has a plugin's importer wait its turn for an asset that it reads", function()
    open(nil, {
      ["assets/a.swatch"] = "assets/green.png",
      ["plugins/swatch/plugin.json"] = '{"id": "swatch", "api": 1}',
      ["plugins/swatch/init.lua"] = [[
return { activate = function(ctx)
  ctx:asset_type({ id = "swatch", extensions = { "swatch" }, import = function(source)
    source:write("txt", tostring(source:asset(source:read()):pixel(0, 0).b))
  end })
end }]],
    })
    let_imports_end()
    held.waits = {} -- The first time was before the editor had a window.

    overwrite("green.png", images.png(1, 1, BLUE))
    user.turn()
    require("engine.assets").collect() -- As making a thumbnail does, at any time.
    user.turn()
    assert.equal("0", stored.read("assets/a.swatch.txt"))
    held.release()
    turn_until(function()
      return stored.read("assets/a.swatch.txt") == "1"
    end)
  end)

  describe("with instances of a model", function()
    local function saved()
      assert(document:save())
      return json.decode(files.read(user.folder .. "/assets/main.scene"), "").objects
    end

    it("places one at once, and fills it in later", function()
      open()
      user.drag("assets", "ship.glb", user.pixel(engine.vec3(2, 0, 1)))
      local placed = document.selection:objects()[1]
      assert.same({ "ship", 0 }, { placed.name, #placed:children() })

      let_imports_end()
      assert.near(2, document.scene:find("Mast").transform.world_position.x, 0.1)
      assert.equal("ship", document.selection:objects()[1].name)
      document:undo()
      assert.is_nil(document.scene:find("Mast"))
    end)

    it("loses and reports nothing if it is edited and saved meanwhile", function()
      open()
      let_imports_end()
      document:edit("Rig", function(scene)
        local mast = scene:instantiate("assets/ship.glb"):find("Mast")
        mast.name = "Mainmast"
        scene:create("Flag", mast)
        scene:create("Eye"):add("HingeJoint").connected = mast
      end)
      local before = saved()
      local contents = {}
      for _, name in ipairs({ "ship.glb.meta", "main.scene" }) do
        contents["assets/" .. name] = files.read(user.folder .. "/assets/" .. name)
      end
      support.close()
      held.restore()

      open(before, { ["assets/ship.glb.meta"] = contents["assets/ship.glb.meta"] })
      assert.is_nil(document.scene:find("Mainmast"))
      for _, name in ipairs({ "ship", "Eye" }) do
        user:click("hierarchy", name)
      end
      document:edit("Move", function(scene)
        scene:find("ship").transform.position = engine.vec3(0, 5, 0)
      end)
      local after = saved()
      for id, object in pairs(before) do
        after[id].position = object.position
        assert.same(object, after[id])
      end

      let_imports_end()
      local mast = document.scene:find("Mainmast")
      assert.same({ "Flag", 5 }, { mast:children()[1].name, mast.transform.world_position.y })
      assert.equal(mast, document.scene:find("Eye"):get("HingeJoint").connected)
    end)

    it("is silent about the changes to one inside a prefab", function()
      open({ boat = { prefab = "assets/boat.prefab" }, ["boat/hull/0123"] = { name = "Bow" } }, {
        ["assets/boat.prefab"] = json.encode({
          objects = {
            top = { name = "Boat" },
            hull = { parent = "top", prefab = "assets/ship.glb" },
          },
        }),
      })
      assert.same({}, user.problems)
      let_imports_end()
      assert.truthy(document.scene:find("Mast"))
      assert.matches("its source no longer has it", table.remove(user.problems))
    end)

    it("gives a user's plugin the whole instance, which that waits for", function()
      open(nil, {
        ["plugins/rigger/plugin.json"] = '{"id": "rigger", "api": 1}',
        ["plugins/rigger/init.lua"] = [[
return { activate = function(ctx)
  ctx:command({ id = "rigger.rig", title = "Rig", run = function()
    require("editor").shown():edit("Rig", function(scene)
      scene:instantiate("assets/ship.glb"):find("Mast").name = "Rigged"
    end)
  end })
end }]],
      })
      editor.run("rigger.rig")
      held.waits = {}
      let_imports_end()
      assert.truthy(document.scene:find("Rigged"))
    end)

    it("shows the old nodes until a new export has been imported", function()
      open({ boat = { prefab = "assets/ship.glb" } })
      let_imports_end()
      overwrite("ship.glb", ship("Hull", "Mast", "Keel"))
      assert.same(
        { true, false },
        { not document.scene:find("Keel"), not document.scene:find("Mast") }
      )
      let_imports_end()
      assert.truthy(document.scene:find("Keel"))
    end)
  end)

  describe("in Play", function()
    local WATCHER = [[
local engine = require("engine")
local Watcher = engine.behaviour("Watcher", { width = engine.field.number(0) })
function Watcher:update() self.width = engine.asset("assets/green.png").width end
]]

    local function open_game()
      open(
        { box = BOX, watcher = having("Watcher", { Watcher = {} }) },
        { ["assets/w.lua"] = WATCHER }
      )
    end

    local function width_in_game()
      local world = editor.shown()
      return world.live and world.scene:find("Watcher"):get("Watcher").width
    end

    it("starts the game once its files are imported", function()
      open_game()
      user:key("f5")
      for _ = 1, 10 do
        user.turn()
      end
      assert.same({ "playing", nil }, { editor.play.state(), editor.shown().live })
      held.release()
      turn_until(function()
        return width_in_game() == 1
      end)
    end)

    it("gives a live object a model that is not imported yet", function()
      open_game()
      let_imports_end()
      user:key("f5")
      overwrite("raft.glb", ship("Log"))
      local world = editor.shown()
      world:edit("Place", function(scene)
        scene:instantiate("assets/raft.glb")
      end)
      assert.is_nil(world.scene:find("Log"))
      held.release()
      turn_until(function()
        return world.scene:find("Log")
      end)
    end)

    it("lets the game preload", function()
      open({ watcher = having("Watcher", { Watcher = {} }) }, {
        ["assets/w.lua"] = WATCHER:gsub(
          "self.width = [^\n]*",
          [[
          self.task = self.task or engine.preload({ "assets/ship.glb" })
          self.width = self.task.progress
        end]]
        ),
      })
      let_imports_end()
      user:key("f5")
      turn_until(function()
        return width_in_game() == 1
      end)
    end)

    it("stops a game that is still waiting", function()
      open_game()
      local handles = resources.handle_count()
      editor.play.start()
      assert.equal("playing", editor.play.state())
      editor.play.stop()
      assert.equal("stopped", editor.play.state())
      assert.is_true(resources.handle_count() <= handles)
    end)

    it("plays on with the old version of a file until the new one is imported", function()
      open_game()
      let_imports_end()
      user:key("f5")
      held.hold()
      assert(files.write(user.folder .. "/assets/green.png", images.png(2, 1, GREEN .. BLUE)))
      turn_until(function()
        return user.app:is_importing()
      end)
      local frames = editor.shown().frames
      turn_until(function()
        return editor.shown().frames > frames + 3
      end)
      assert.equal(1, width_in_game())

      held.release()
      turn_until(function()
        return width_in_game() == 2
      end)
    end)
  end)
end)
