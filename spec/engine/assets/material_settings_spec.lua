-- Replacing a model's materials with the project's.

local assets = require("engine.assets")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local json = require("engine.core.json")
local model_files = require("spec.support.model_files")
local program = require("spec.support.program")
local support = require("spec.support.assets")

local SHIP, RED = "assets/ship.glb", "assets/red.material"

local GAME = [[
local engine = require("engine")
engine.behaviour("Game", {}).start = function()
  print(engine.asset("assets/ship.glb", "mesh").materials[1].roughness)
end
]]

--- A node for each material, in that order. A material's roughness is its place in tenths.
local function ship(...)
  local options = { nodes = {}, meshes = {}, materials = {} }
  for index, name in ipairs({ ... }) do
    options.nodes[index] = { name = name, mesh = index - 1 }
    options.meshes[index] = { material = index - 1, height = index }
    options.materials[index] =
      { name = name, pbrMetallicRoughness = { roughnessFactor = index / 10 } }
  end
  return model_files.glb(options)
end

local function roughness_of(node_name)
  for _, node in ipairs(assets.get(SHIP).nodes) do
    if node.name == node_name then
      return support.rounded({ support.surface(assets.get(node.mesh)).roughness })[1]
    end
  end
end

describe("a model's replaced material", function()
  local root

  local function replace(materials)
    assert(assets.set_settings(SHIP, { materials = materials }))
  end

  before_each(function()
    root = support.open({
      ["project.json"] = '{ "name": "game" }',
      ["assets/main.scene"] = "{}",
      [SHIP] = ship("Hull", "Sail"),
      [RED] = '{ "values": { "color": [1, 0, 0], "roughness": 0.75 } }',
    })
  end)
  after_each(support.close)

  it("is drawn at once by a node's mesh and by the whole, and the rest are left", function()
    local whole = assets.get(SHIP, "mesh")
    assert.equal(0.1, roughness_of("Hull"))
    replace({ Hull = RED })
    assert.same({ 0.75, 0.2 }, { roughness_of("Hull"), roughness_of("Sail") })
    assert.equal(0.75, support.surface(whole).roughness)
    replace({})
    assert.equal(0.1, roughness_of("Hull"))
  end)

  it("goes by name when the model is exported again, and follows a move", function()
    replace({ Hull = RED })
    support.write(SHIP, ship("Mast", "Sail", "Hull"))
    assert(assets.move(RED, "assets/paint/crimson.material"))
    assets.open(root)
    assert.same({ 0.75, 0.1 }, { roughness_of("Hull"), roughness_of("Mast") })
  end)

  it("is found after a move even if its .meta was never committed", function()
    replace({ Hull = RED })
    local stored = json.decode(support.read(SHIP .. ".meta"), "")
    stored.settings.materials.Hull.id = "feed"
    assets.close()
    files.write(root .. "/" .. SHIP .. ".meta", json.encode(stored))
    files.remove(root .. "/" .. RED .. ".meta")
    files.remove(root .. "/.lluna")
    assets.open(root)
    assert.equal("feed", assets.entry(RED).id)
  end)

  it("is reported and kept while the model has none of that name", function()
    replace({ Hull = RED })
    support.write(SHIP, ship("Hul"))
    assets.scan()
    local model = support.get_logged(SHIP)
    assert.same({
      "its import settings replace the material 'Hull', which it does not have; "
        .. "did you mean 'Hul'?",
    }, model.warnings)
    support.write(SHIP, ship("Hull"))
    assets.scan()
    assert.same({ 0.75, {} }, { roughness_of("Hull"), model.warnings })
  end)

  it("may inherit from the one that it replaces", function()
    local base = { path = SHIP, part = "material/Sail" }
    support.write(RED, json.encode({ base = base, values = { unlit = true } }))
    replace({ Sail = RED })
    assert.equal(0.2, roughness_of("Sail"))
    assert.is_true(support.surface(assets.get(SHIP, "mesh"), 2).unlit)

    support.write(SHIP, ship("Hull", "Mast", "Sail"))
    assets.scan()
    assert.same({ 0.3 }, { roughness_of("Sail"), assets.get(RED).error })
  end)

  it("must be a material", function()
    local ok, problem = assets.set_settings(SHIP, { materials = { Hull = "assets/main.scene" } })
    assert.is_nil(ok)
    assert.matches("assets/main.scene is a scene, not a material", problem)
  end)

  it("fails the check when it is missing, in the .meta that names it", function()
    replace({ Hull = RED })
    support.remove(RED)
    local checked = program.lluna("check", root)
    assert.equal(1, checked.status)
    assert.matches(
      "^assets/ship.glb.meta:%d+: materials.Hull refers to assets/red.material: "
        .. "there is no such file\n$",
      checked.err
    )
  end)

  it("goes into an export, wherever it has moved", function()
    replace({ Hull = RED })
    assert(assets.move(RED, "assets/paint/crimson.material"))
    support.write("assets/game.lua", GAME)
    local components = { camera = { type = "Camera" }, game = { type = "Game" } }
    support.write(
      "assets/main.scene",
      json.encode({ objects = { a = { components = components } } })
    )
    local output = folders.folder()
    local exported = program.lluna("export", root, "--output", output)
    assert.same({ 0, "" }, { exported.status, exported.err })
    local played = program.run({ output .. "/game", "--headless", "--frames", "1" })
    assert.same({ "0.75\n", "" }, { played.out, played.err })
  end)
end)
