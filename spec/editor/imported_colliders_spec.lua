local assets = require("engine.assets")
local editor = require("editor")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local json = require("engine.core.json")
local model_files = require("spec.support.model_files")
local program = require("spec.support.program")
local support = require("spec.support.editor")

local SHIP = "assets/ship.glb"

local PROBE = [[
local engine = require("engine")
local Probe = engine.behaviour("Probe", {})
function Probe:start()
  local hit = engine.physics.raycast(engine.vec3(0.2, 0.2, 5), engine.vec3(0, 0, -1))
  print(hit.object.name, hit.collider.friction)
end
]]

local SCENE = json.encode({
  objects = {
    a1 = { name = "Ship", prefab = { path = SHIP } },
    a2 = { name = "Eye", components = { c = { type = "Camera" }, p = { type = "Probe" } } },
  },
})

describe("a model's colliders in the editor", function()
  after_each(support.close)

  it("follow the setting, take overrides, and are in Play and in an export", function()
    local contents = { [SHIP] = model_files.glb(), ["assets/probe.lua"] = PROBE }
    local user = support.open(contents, function(folder)
      assert(files.write(folder .. "/assets/main.scene", SCENE, { disposable = true }))
    end, { width = 800, height = 500 })
    local document = user.document
    local function collider(type)
      return document.scene:find("Sail"):get(type)
    end
    assert.is_nil(collider("BoxCollider"))

    editor.assets.sheet(SHIP, "model"):set("collider", "box")
    user.turn()
    assert.equal(2, collider("BoxCollider").size.y)

    editor.assets.sheet(SHIP, "model"):set("collider", "convex")
    user.turn()
    assert.is_nil(collider("BoxCollider"))
    document:edit("Make it slippery", function()
      collider("ConvexCollider").friction = 0.25
    end)
    document:save()

    assert(
      files.write(user.folder .. "/" .. SHIP, model_files.glb({ meshes = { { height = 3 } } }))
    )
    editor.assets.refresh()
    assert.equal(3, math.max(unpack(assets.get(collider("ConvexCollider").mesh):data().positions)))

    local printed = folders.logged(function()
      editor.play.start(document)
      user.turn()
      user.turn()
      editor.play.stop()
    end)
    assert.same({ "Sail\t0.25" }, printed)

    local exported = program.lluna("export", user.folder, "--output", folders.folder())
    assert.equal(0, exported.status, exported.err)
    local game = exported.out:match("([^\n]+)\n$")
    local played = program.run({ game, "--headless", "--frames", "1", "--size", "8x8" })
    assert.same({ "Sail\t0.25\n", "" }, { played.out, played.err })
  end)
end)
