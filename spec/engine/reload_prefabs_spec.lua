local cjson = require("cjson")
local engine = require("engine")
local files = require("engine.core.files")
local logged = require("spec.support.project").logged
local model_files = require("spec.support.model_files")
local near = require("spec.support.near")
local project = require("engine.runtime.project")
local reload = require("engine.dev.reload")
local support = require("spec.support.game")

require("spec.support.graphics")

local vec3 = engine.vec3

local GUARD = [[
local engine = require("engine")
local field = engine.field
engine.behaviour("Guard", { health = field.number(1), post = field.object() })
]]

local SCENE = cjson.encode({
  objects = {
    placed = { name = "Placed", prefab = "assets/camp.prefab" },
    ["placed/lamp"] = { components = { light = { fields = { range = 99 } } } },
  },
})

local function camp(edit)
  local objects = {
    top = { name = "Camp", components = { guard = { type = "Guard", fields = { health = 10 } } } },
    lamp = {
      name = "Lamp",
      parent = "top",
      order = 1,
      components = { light = { type = "PointLight", fields = { range = 5 } } },
    },
    tent = { name = "Tent", parent = "top", order = 2 },
  }
  if edit then
    edit(objects)
  end
  return cjson.encode({ objects = objects })
end

describe("a prefab that is saved while a game runs", function()
  local game, placed, spawned

  local function save(path, text)
    assert(files.write(project.root .. "/assets/" .. path, text, { disposable = true }))
    return logged(function()
      reload(game)
      support.step()
    end)
  end

  local function start(script)
    game = support.start({
      ["assets/guard.lua"] = script or GUARD,
      ["assets/camp.prefab"] = camp(),
      ["assets/main.scene"] = SCENE,
      ["assets/ramp.glb"] = model_files.glb({ meshes = { { height = 1 } } }),
    })
    assert(game:load("assets/main.scene"))
    placed, spawned = game.scene:find("Placed"), game.scene:instantiate("assets/camp.prefab")
    support.step()
  end
  after_each(support.stop)

  it("changes its copies, except where the scene or the game has changed them", function()
    start()
    spawned:get("Guard").health, spawned:get("Guard").secret = 7, true
    placed:find("Lamp").transform.position = vec3(1, 0, 0)
    local edited = camp(function(objects)
      objects.top.components.guard.fields.health = 20
      objects.lamp.components.light.fields.range = 6
      objects.lamp.position, objects.tent.name = { 0, 3, 0 }, "Hut"
    end)
    assert.same({}, save("camp.prefab", edited))

    for copy, wanted in pairs({ [placed] = { 20, 99, 0 }, [spawned] = { 7, 6, 3 } }) do
      local lamp = copy:find("Lamp")
      local range, height = lamp:get("PointLight").range, lamp.transform.position.y
      assert.same(wanted, { copy:get("Guard").health, range, height })
      assert.truthy(copy:find("Hut"))
    end
    assert.is_true(spawned:get("Guard").secret)
    assert.equal(20, game.scene:instantiate("assets/camp.prefab"):get("Guard").health)
  end)

  it("adds, moves and removes objects and components, and revives none", function()
    start()
    placed:find("Lamp"):destroy()
    support.step()
    local edited = camp(function(objects)
      objects.flag, objects.tent = { name = "Flag", parent = "top", order = 3 }, nil
      objects.lamp.parent, objects.lamp.components = "flag", { mesh = { type = "MeshRenderer" } }
      objects.top.components.guard.fields.post = { ["$object"] = "flag" }
    end)
    save("camp.prefab", edited)

    for _, copy in ipairs({ placed, spawned }) do
      assert.same({ copy:find("Flag") }, copy:children())
      assert.equal(copy:find("Flag"), copy:get("Guard").post)
    end
    local lamp = spawned:find("Flag"):find("Lamp")
    assert.truthy(lamp:get("MeshRenderer"))
    assert.is_nil(lamp:get("PointLight"))
    assert.is_nil(placed:find("Lamp"))
  end)

  it("stays as it was while its file has an error", function()
    start()
    local messages = save("camp.prefab", camp():sub(1, -5))
    assert.equal(1, #messages)
    assert.matches("^assets/camp.prefab:1: ", messages[1])
    assert.truthy(spawned:find("Lamp"))
    assert.truthy(game.scene:instantiate("assets/camp.prefab"):find("Lamp"))
  end)

  it("stays in the game if its file is deleted", function()
    start()
    files.remove(project.root .. "/assets/camp.prefab")
    save("other.txt", "")
    assert.truthy(spawned:find("Lamp"))
    assert.truthy(placed:find("Lamp"))
  end)

  it("gets the behaviours that it lacked, once their script is mended", function()
    logged(function()
      start(GUARD .. ")")
    end)
    assert.same({}, save("guard.lua", GUARD))
    assert.same({ 10, 10 }, { placed:get("Guard").health, spawned:get("Guard").health })
  end)

  it("may be a model, whose colliders follow it", function()
    start()
    local ramp = game.scene:instantiate("assets/ramp.glb")
    for _, object in ipairs(game.scene:objects()) do
      if object:get("MeshRenderer") then
        object:add("MeshCollider")
      end
    end
    support.step()
    local function is_solid_at(height)
      return engine.physics.raycast(vec3(0.01, height, 5), vec3(0, 0, -1)) ~= nil
    end
    assert.same({ true, false }, { is_solid_at(0.5), is_solid_at(2) })

    assert.same({}, save("ramp.glb", model_files.glb({ meshes = { { height = 3 } } })))
    near(3, select(2, ramp:bounds()).y)
    assert.is_true(is_solid_at(2))
  end)
end)
