local assets = require("engine.assets")
local engine = require("engine")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local held = require("spec.support.held_importer")
local images = require("spec.support.image_files")
local json = require("engine.core.json")
local loading = require("engine.assets.loading")
local models = require("spec.support.model_files")
local program = require("spec.support.program")
local project = require("engine.runtime.project")
local reload = require("engine.dev.reload")
local support = require("spec.support.game")
local uv = require("luv")

local BACKGROUND, PIECES = { background = true }, 1200

local COUNTER = [[
local engine = require("engine")
local spec = spec or {}
local Counter = engine.behaviour("Counter", {
  loot = engine.field.asset("prefab"),
  targets = engine.field.array(engine.field.object()),
})
function Counter:start() spec.started = self.object.name end
function Counter:destroy() return spec.on_destroy and spec.on_destroy() end
function Counter:update() spec.updated = self.object.name end
]]

local DOOR = [[
local engine = require("engine")
local Door = engine.behaviour("Door")
function Door:start()
  engine.keep(self.object)
  self.task = engine.load_scene("assets/dungeon.scene", { background = true })
end
function Door:update()
  local scene = self.object.scene
  local ball = scene:create("Ball", self.object)
  ball.transform.position = engine.vec3(engine.time.frame % 7, 2, 0)
  ball:add("SphereCollider")
  ball:add("RigidBody")
  print(engine.time.frame, self.task.progress, #scene:objects())
  self.after = (self.after or 0) + (self.task:is_running() and 0 or 1)
  if self.after == 40 then
    print(self.object:children()[1].transform.position)
    engine.quit()
  end
end
]]

local function objects(map)
  return json.encode({ objects = map })
end

local function having(name, type, fields)
  return { name = name, components = { c = { type = type, fields = fields } } }
end

local function project_files()
  local dungeon = { boss = having("Boss", "Counter", { loot = "assets/coin.prefab" }) }
  for index = 1, PIECES do
    dungeon["p" .. index] = { prefab = "assets/piece.prefab", position = { index, 0, 0 } }
  end
  dungeon["p1/floor"] = { components = { r = { fields = { material = "assets/wet.material" } } } }
  return {
    ["project.json"] = '{"name": "Loader", "start_scene": "assets/door.scene"}',
    ["assets/counter.lua"] = COUNTER,
    ["assets/door.lua"] = DOOR,
    ["assets/door.scene"] = objects({
      a = { components = { c = { type = "Door" }, d = { type = "Camera" } } },
    }),
    ["assets/hall.scene"] = objects({ a = having("Hall", "Counter") }),
    ["assets/cellar.scene"] = objects({ a = having("Cellar", "Counter") }),
    ["assets/torn.scene"] = '{\n"objects": {',
    ["assets/dungeon.scene"] = objects(dungeon),
    ["assets/piece.prefab"] = objects({
      top = { name = "Piece" },
      banner = { parent = "top", prefab = "assets/sail.glb" },
      floor = {
        name = "Floor",
        parent = "top",
        components = { r = { type = "MeshRenderer" }, s = { type = "MeshCollider" } },
      },
    }),
    ["assets/coin.prefab"] = objects({ a = { prefab = "assets/coin.glb" } }),
    ["assets/wet.material"] = '{"values": {"color_map": "assets/wet.png"}}',
    ["assets/wet.png"] = images.png(2, 2, images.CORNERS),
    ["assets/sail.glb"] = models.textured_glb({ images.png(2, 2, images.CORNERS) }),
    ["assets/coin.glb"] = models.glb(),
  }
end

local function play_until(is_over)
  held.repeat_until(function()
    support.step()
    return is_over()
  end)
end

local function play_out(task)
  play_until(function()
    return not task:is_running()
  end)
end

local function floor_below(x)
  return engine.physics.raycast(engine.vec3(x, 5, 0), engine.vec3(0, -1, 0))
end

describe("a scene that loads in the background", function()
  local game, shared

  local function names()
    local found = {}
    for _, object in ipairs(game.scene:children()) do
      found[#found + 1] = object.name ~= "Piece" and object.name or nil
    end
    return table.concat(found, " ")
  end

  local function is_half_built()
    return require("engine.native.scene").first_child(game.scene._hidden._handle)
  end

  before_each(function()
    game, shared = support.start(project_files())
    game.mode = "window"
    assert(game:load("assets/hall.scene"))
    support.step()
  end)
  after_each(function()
    support.stop()
    held.restore()
  end)

  it("leaves the old one playing, and shows nothing of itself until it is whole", function()
    held.hold()
    local task, progress = engine.load_scene("assets/dungeon.scene", BACKGROUND), 0
    support.step(20)
    assert.is_true(task.progress < 0.5)
    held.release()

    local frames_half_built = 0
    play_until(function()
      assert.is_true(task.progress >= progress)
      progress = task.progress
      if task:is_running() then
        assert.is_true(progress < 1)
        assert.same(
          { "Hall", "Hall", 1 },
          { shared.started, shared.updated, #game.scene:objects() }
        )
        assert.is_nil(floor_below(1))
        assert.is_nil(game.scene:pick(engine.vec3(1, 5, 0), engine.vec3(0, -1, 0)))
        frames_half_built = frames_half_built + (is_half_built() and 1 or 0)
      end
      return not task:is_running()
    end)
    assert.is_true(frames_half_built > 3)
    assert.same({ 1, "Boss", "Boss", "assets/dungeon.scene" }, {
      task.progress,
      names(),
      shared.started,
      game.scene.path,
    })
    assert.equal(PIECES + 1, #task.objects)
    assert.equal("Floor", floor_below(PIECES).object.name)
    assert.same({}, held.waits)
  end)

  it("has loaded all that its objects use or hold before it makes any", function()
    engine.load_scene("assets/dungeon.scene", BACKGROUND)
    play_until(is_half_built)
    local commits = loading.commits
    play_until(function()
      return game.scene:find("Boss")
    end)
    game.scene:instantiate(game.scene:find("Boss"):get("Counter").loot)
    support.step()
    assert.equal(commits, loading.commits)
    assert.equal("ready", engine.asset_state("assets/wet.png"))
  end)

  it("is added beside what is there, or under a parent", function()
    local holder = game.scene:create("Holder")
    local beside = engine.add_scene("assets/cellar.scene", BACKGROUND)
    local under = engine.add_scene("assets/dungeon.scene", holder, BACKGROUND)
    local waited
    engine.coroutine(holder, function()
      waited = { engine.wait(under), #holder:children() }
    end)
    play_out(beside)
    play_out(under)
    assert.same({ true, PIECES + 1 }, waited)
    assert.same({ "Hall Holder Cellar", "assets/hall.scene" }, { names(), game.scene.path })
    assert.same({ game.scene:find("Cellar") }, beside.objects)
  end)

  it("has its colliders where its parent puts them, and none that is disabled", function()
    local box = { c = { type = "BoxCollider" } }
    local cart = { c = { type = "RigidBody", fields = { motion = "kinematic" } } }
    assert(files.write(
      project.root .. "/assets/yard.scene",
      objects({
        wall = { name = "Wall", components = box },
        shed = { enabled = false, position = { 2, 0, 0 } },
        tools = { name = "Tools", parent = "shed", components = box },
        cart = { name = "Cart", position = { 4, 0, 0 }, components = cart },
        load = { name = "Load", parent = "cart", components = box },
      })
    ))
    local holder = game.scene:create("Holder")
    holder.transform.position, holder.enabled = engine.vec3(10, 0, 0), false
    local function hits()
      support.step()
      local found = {}
      for x = 0, 16, 2 do
        found[#found + 1] = floor_below(x) and x .. floor_below(x).collider.object.name or nil
      end
      return table.concat(found, " ")
    end

    play_out(engine.add_scene("assets/yard.scene", holder, BACKGROUND))
    assert.equal("", hits())
    holder.enabled = true
    assert.equal("10Wall 14Load", hits())
    holder:destroy()

    holder = game.scene:create("Holder")
    holder.transform.position = engine.vec3(10, 0, 0)
    play_out(engine.add_scene("assets/yard.scene", holder, BACKGROUND))
    assert.equal("10Wall 14Load", hits())
    game.scene:find("Cart").transform.position = engine.vec3(6, 0, 0)
    game.scene:find("Tools").parent.enabled = true
    assert.equal("10Wall 12Tools 16Load", hits())
  end)

  it("has no collider felt early, though a change to the layers bears on them all", function()
    local task, collide = engine.load_scene("assets/dungeon.scene", BACKGROUND), true
    play_until(function()
      collide = not collide
      engine.physics.set_layers_collide("default", "default", collide)
      assert.equal(task:is_running(), not (floor_below(0) or floor_below(1)))
      return not task:is_running()
    end)
  end)

  it("takes more frames over components that refer to many objects", function()
    local function frames_to_build(count)
      local squad, targets = {}, {}
      for index = 1, count do
        targets[index] = { ["$object"] = "s" .. index }
      end
      for index = 1, 100 do
        squad["s" .. index] = having("Guard", "Counter", { targets = targets })
      end
      assert(files.write(project.root .. "/assets/squad.scene", objects(squad)))
      local task, frames = engine.load_scene("assets/squad.scene", BACKGROUND), 0
      play_until(function()
        frames = frames + (is_half_built() and 1 or 0)
        return not task:is_running()
      end)
      assert.equal(count, #task.objects[1]:get("Counter").targets)
      return frames
    end
    assert.same({ 1, 17 }, { frames_to_build(1), frames_to_build(49) })
  end)

  describe("in place of a large one", function()
    local floor, wet

    before_each(function()
      engine.load_scene("assets/dungeon.scene")
      support.step(2)
      floor, wet = floor_below(1).object, engine.asset("assets/wet.material")
    end)

    local function leave()
      play_out(engine.load_scene("assets/cellar.scene", BACKGROUND))
      assert.is_true(#game.leftovers.components > PIECES)
    end

    local function states()
      return { assets.state(wet), engine.asset_state("assets/wet.png") }
    end

    it("has that gone at once, for all that a script can tell", function()
      local renderer, collider = floor:get("MeshRenderer"), floor:get("MeshCollider")
      local boss, hooks = game.scene:find("Boss"), 0
      floor_below(2).object:add("Counter")
      floor_below(3).object:add("MeshCollider")
      engine.keep(floor_below(4).object)
      support.step()
      function shared.on_destroy()
        hooks = hooks + 1
        floor_below(999).object:add("MeshCollider")
      end
      leave()
      shared.on_destroy = nil

      assert.same({ 2, "Floor Cellar" }, { hooks, names() })
      for _, gone in ipairs({ boss, floor, renderer, collider }) do
        assert.is_false(gone.alive)
      end
      assert.error_matches(function()
        renderer.cast_shadows = false
      end, "the MeshRenderer has been destroyed")
      assert.is_nil(game.scene:pick(engine.vec3(1, 5, 0), engine.vec3(0, -1, 0)))
      for _ = 1, 10 do
        assert.same({ true, false, false }, {
          floor_below(4) ~= nil,
          floor_below(1) ~= nil,
          floor_below(PIECES) ~= nil,
        })
        support.step()
      end
    end)

    it("lets fall what slept on its floor", function()
      local crate = game.scene:create("Crate")
      crate.transform.position = engine.vec3(5, 1, 0)
      crate:add("BoxCollider")
      crate:add("RigidBody")
      engine.keep(crate)
      support.step(200)
      assert.near(1, crate.transform.position.y, 0.05)
      leave()
      support.step(30)
      assert.is_true(crate.transform.position.y < 0.2)
    end)

    it("spares the objects that take its places, and frees all that only it used", function()
      leave()
      local newcomer = game.scene:instantiate("assets/coin.prefab")
      newcomer:add("BoxCollider")
      support.step(20)
      assert.equal(newcomer, floor_below(0).object)
      assert.same({ "unloaded", "unloaded" }, states())

      engine.load_scene("assets/cellar.scene")
      support.step(2)
      local handles = support.settled_handle_count()
      engine.load_scene("assets/dungeon.scene")
      support.step(2)
      leave()
      support.step(20)
      assert.equal(handles, support.settled_handle_count())
    end)

    it("keeps an asset that the new scene has changed meanwhile", function()
      leave()
      wet:set({ roughness = 0.25 })
      support.step(20)
      assert.same({ "ready", "ready" }, states())
      assert.equal(0.25, wet.roughness)
    end)

    it("keeps an asset that was preloaded, until the scene after", function()
      play_out(engine.preload({ "assets/wet.material" }))
      leave()
      support.step(20)
      assert.same({ "ready", "ready" }, states())
      engine.load_scene("assets/hall.scene")
      support.step()
      assert.same({ "unloaded", "unloaded" }, states())
    end)

    it("is cleared away whole by a plain load, and by the game's end", function()
      leave()
      engine.load_scene("assets/hall.scene")
      support.step()
      assert.same({ "unloaded", "unloaded" }, states())

      engine.load_scene("assets/dungeon.scene")
      support.step()
      leave()
      game:stop()
      assert.same({ "unloaded", "unloaded" }, states())
      assert.is_nil(game.physics)
    end)
  end)

  it("leaves nothing behind when it is cancelled, at whatever stage", function()
    play_out(engine.preload({ "assets/dungeon.scene" }))
    assets.collect()
    assets.collect()
    local handles, stages = support.settled_handle_count(), 0
    repeat
      stages = stages + 1
      local task = engine.load_scene("assets/dungeon.scene", BACKGROUND)
      play_until(function()
        return task.progress >= stages / 5 or is_half_built()
      end)
      local was_half_built = is_half_built()
      task:cancel()
      support.step(10)
      assets.collect()
      assert.same({ "Hall", handles }, { names(), support.settled_handle_count() })
    until was_half_built
  end)

  it("is cancelled with its parent, and with the game", function()
    local holder = game.scene:create("Holder")
    local task = engine.add_scene("assets/dungeon.scene", holder, BACKGROUND)
    play_until(is_half_built)
    holder:destroy()
    support.step(2)
    assert.is_false(task:is_running())
    assert.is_nil(is_half_built())

    task = engine.load_scene("assets/dungeon.scene", BACKGROUND)
    play_until(is_half_built)
    game:stop()
    assert.is_false(task:is_running())
    assert.equal("unloaded", assets.state(assets.find("assets/wet.png")))
  end)

  it("gives way to a later load_scene, which also drops what was to be added", function()
    local first = engine.load_scene("assets/dungeon.scene", BACKGROUND)
    local added = engine.add_scene("assets/dungeon.scene", BACKGROUND)
    engine.load_scene("assets/cellar.scene")
    local later = engine.add_scene("assets/hall.scene", BACKGROUND)
    support.step()
    assert.same({ false, false }, { first:is_running(), added:is_running() })
    play_out(later)
    assert.equal("Cellar Hall", names())

    engine.load_scene("assets/cellar.scene")
    play_out(engine.load_scene("assets/hall.scene", BACKGROUND))
    assert.equal("Hall", names())
  end)

  it("is added to the scene that is on its way, though it is ready first", function()
    engine.load_scene("assets/dungeon.scene", BACKGROUND)
    play_out(engine.add_scene("assets/cellar.scene", BACKGROUND))
    assert.equal("Boss Cellar", names())
  end)

  it("comes whole, though the old scene cancels it or asks for another as it goes", function()
    local task, ended = engine.load_scene("assets/dungeon.scene", BACKGROUND), nil
    local next_task
    function shared.on_destroy()
      task:cancel()
      shared.on_destroy, next_task = nil, engine.load_scene("assets/cellar.scene", BACKGROUND)
    end
    local listener = game.scene:create("Listener")
    engine.keep(listener)
    task.ended:connect(listener, function(finished)
      ended = finished
    end)
    play_out(task)
    assert.same({ true, "Listener Boss" }, { ended, names() })
    play_out(next_task)
    assert.equal("Listener Cellar", names())
  end)

  it("says why it has failed, and leaves the running scene whole", function()
    local hall = game.scene:find("Hall")
    for path, cause in pairs({
      ["assets/torn.scene"] = "^assets/torn.scene:2: not valid JSON",
      ["assets/none.scene"] = "^assets/none.scene: no such file",
    }) do
      local task, ended = engine.load_scene(path, BACKGROUND), nil
      task.ended:connect(hall, function(finished)
        ended = finished
      end)
      local logged = folders.logged(function()
        play_out(task)
      end)
      assert.matches(cause, task.error)
      assert.same({ { task.error }, false, true }, { logged, ended, hall.alive })
    end
  end)

  it("takes up a prefab or a script that is saved meanwhile", function()
    local task = engine.load_scene("assets/dungeon.scene", BACKGROUND)
    play_until(is_half_built)
    local function save(path, from, to)
      path = project.root .. "/" .. path
      assert(files.write(path, (files.read(path):gsub(from, to))))
    end
    save("assets/piece.prefab", '"Floor"', '"Ground"')
    save("assets/counter.lua", "spec.started = ", 'spec.started = "new " .. ')
    reload(game)
    play_out(task)
    assert.same({ "new Boss", "Ground" }, { shared.started, floor_below(1).object.name })
    assert.is_nil(game.scene:find("Floor"))
    assert.is_nil(is_half_built())
  end)

  it("refuses a misspelt option", function()
    assert.error_matches(function()
      engine.load_scene("assets/hall.scene", { backgruond = true })
    end, "did you mean 'background'")
  end)
end)

describe("a game that loads a scene in the background", function()
  after_each(folders.clean)

  local function run(folder, ...)
    local ran = program.run({ uv.exepath(), "run", folder, "--size=16x16", "--frames=2000", ... })
    assert.same({ 0, "" }, { ran.status, ran.err })
    return ran.out
  end

  it("plays the same in every headless run, and in a replay of any speed", function()
    local folder = folders.folder(project_files())
    local path = folder .. "/play.recording"
    local recorded = run(folder, "--headless", "--record", path)
    assert.matches("^1\t0\t2\n.*\t1\t%d%d%d%d\n.*vec3", recorded)
    assert.equal(recorded, run(folder, "--headless"))

    -- With nothing imported, the replay has far more to do in the same frames.
    assert.equal("directory", files.kind(folder .. "/.lluna"))
    files.remove(folder .. "/.lluna")
    assert.equal(recorded, run(folder, "--headless", "--replay", path))
  end)
end)
