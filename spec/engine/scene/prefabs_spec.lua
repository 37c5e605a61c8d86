local assets = require("engine.assets")
local engine = require("engine")
local files = require("engine.core.files")
local json = require("engine.core.json")
local logged = require("spec.support.project").logged
local outline = require("spec.support.documents").outline
local support = require("spec.support.game")

local GUN = [[
local engine = require("engine")
local field = engine.field
return engine.behaviour("Gun", {
  power = field.number(1),
  muzzle = field.object(),
  sights = field.array(field.object()),
  ammo = field.record({ counts = field.array(field.integer()) }),
})
]]

local function objects(map)
  return json.encode({ objects = map })
end

local TIP = { ["$object"] = "tip" }
local FIELDS = { muzzle = TIP, sights = { TIP }, ammo = { counts = { 6 } } }

local PROJECT = {
  ["assets/gun.lua"] = GUN,
  ["assets/gun.prefab"] = objects({
    gun = {
      name = "Gun",
      tags = { "weapon" },
      components = {
        g = { type = "Gun", fields = FIELDS },
        m = { type = "MeshRenderer", order = 1 },
      },
    },
    tip = { name = "Tip", parent = "gun", position = { 0, 0, -1 } },
    strap = { name = "Strap", parent = "gun", order = 1, enabled = false },
  }),
  ["assets/cannon.prefab"] = objects({
    big = {
      name = "Cannon",
      prefab = "assets/gun.prefab",
      components = { g = { fields = { power = 9 } }, m = { removed = true } },
    },
    ["big/strap"] = { removed = true },
    wheel = { name = "Wheel", parent = "big/tip" },
  }),
  ["assets/tank.prefab"] = objects({
    tank = { name = "Tank" },
    left = { parent = "tank", prefab = "assets/cannon.prefab", position = { -1, 0, 0 } },
    right = { parent = "tank", prefab = "assets/cannon.prefab" },
    ["right/big/tip"] = { name = "Bent" },
  }),
  ["assets/hen.prefab"] = objects({
    h = { name = "Hen" },
    e = { parent = "h", prefab = "assets/egg.prefab" },
  }),
  ["assets/egg.prefab"] = objects({
    e = { name = "Egg" },
    h = { parent = "e", prefab = "assets/hen.prefab" },
  }),
  ["assets/twins.prefab"] = objects({ a = {}, b = {} }),
}

describe("prefabs in a game", function()
  local scene

  before_each(function()
    scene = support.start(PROJECT).scene
  end)
  after_each(support.stop)

  it("are made whole, under a parent, with references to their own objects", function()
    local holder = scene:create("Holder")
    holder.transform.position = engine.vec3(5, 0, 0)
    for _, source in ipairs({ "assets/gun.prefab", engine.asset("assets/gun.prefab") }) do
      local object = scene:instantiate(source, holder)
      local gun, tip = object:get("Gun"), object:find("Tip")
      assert.same({ tip, tip }, { gun.muzzle, gun.sights[1] })
      assert.equal(engine.vec3(5, 0, -1), tip.transform.world_position)
      assert.same({ true, false }, { object:has_tag("weapon"), object:find("Strap").enabled })
    end
  end)

  it("share no values between instances", function()
    local first = scene:instantiate("assets/gun.prefab")
    first:get("Gun").ammo.counts[1] = 0
    first:get("Gun").power = 2
    first:get("MeshRenderer").mesh = "builtin:cone"
    first.tags = {}

    local second = scene:instantiate("assets/gun.prefab")
    assert.same({ 6, 1 }, { second:get("Gun").ammo.counts[1], second:get("Gun").power })
    assert.equal("builtin:cube", second:get("MeshRenderer").mesh.path)
    assert.same({ second }, scene:tagged("weapon"))
  end)

  it("apply the overrides of variants and of nested instances", function()
    local tank = scene:instantiate("assets/tank.prefab")
    assert.equal("Cannon(Tip(Wheel)) Cannon(Bent(Wheel))", outline(tank))
    local left, right = unpack(tank:components_in_children("Gun"))
    assert.same({ 9, "Tip", "Bent" }, { right.power, left.muzzle.name, right.muzzle.name })
    assert.equal(-1, left.muzzle.transform.world_position.x)
    assert.is_nil(tank:get_in_children("MeshRenderer"))
  end)

  it("are read again when their file changes, and not when another asset does", function()
    local function rewrite(name)
      files.write(assets.root() .. "/assets/twins.prefab", objects({ a = { name = name } }))
    end
    rewrite("First")
    assets.scan()
    assert.equal("First", scene:instantiate("assets/twins.prefab").name)

    rewrite("Second")
    engine.material({}).roughness = 0.1
    assert.equal("First", scene:instantiate("assets/twins.prefab").name)
    assets.scan()
    assert.equal("Second", scene:instantiate("assets/twins.prefab").name)
  end)

  it("give a placeholder and one error if they are missing, broken or hold themselves", function()
    for name, problem in pairs({
      none = "^assets/none.prefab: ",
      twins = "^assets/twins.prefab: a prefab must have exactly one top object",
      hen = "%(assets/hen.prefab > assets/egg.prefab > assets/hen.prefab%)",
    }) do
      local made
      local messages = logged(function()
        for _ = 1, 2 do
          made = scene:instantiate("assets/" .. name .. ".prefab")
          engine.material({}).roughness = 0.1
        end
      end)
      assert.equal(1, #messages)
      assert.matches(problem, messages[1])
      assert.equal("builtin:missing", made:get_in_children("MeshRenderer").mesh.path)
    end
  end)

  it("cannot be any other kind of asset", function()
    assert.has_error(function()
      scene:instantiate("assets/gun.lua")
    end, "assets/gun.lua is a script, not a prefab or a model")
  end)
end)
