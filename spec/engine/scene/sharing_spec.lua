local engine = require("engine")
local json = require("engine.core.json")
local support = require("spec.support.game")

local function lamp(order, fields)
  local components = { light = { type = "PointLight", fields = fields }, tag = { type = "Tag" } }
  return { order = order, components = components }
end

describe("copies of one stored component", function()
  after_each(support.stop)

  local function start()
    return support.start({
      ["assets/tag.lua"] = [[local engine = require("engine")
        local field = engine.field
        engine.behaviour("Tag", { count = field.number(1), shape = field.asset("mesh") })]],
      ["assets/lamp.prefab"] = json.encode({ objects = { a = lamp(1, { range = 3 }) } }),
      ["assets/lamps.scene"] = json.encode({
        objects = {
          a = lamp(1, { range = 3 }),
          b = lamp(2, { range = 3 }),
          c = lamp(3, { range = 4 }),
        },
      }),
    })
  end

  local function change(object)
    local tag = object:get("Tag")
    object:get("PointLight").range, tag.count, tag.shape = 9, 2, "builtin:cube"
  end

  local function read(object)
    local tag = object:get("Tag")
    return { object:get("PointLight").range, tag.count, tag.shape and tag.shape.path }
  end

  it("in a scene are changed one at a time", function()
    start()
    local lamps = engine.add_scene("assets/lamps.scene")
    change(lamps[1])
    assert.same({ 9, 2, "builtin:cube" }, read(lamps[1]))
    assert.same({ { 3, 1 }, { 4, 1 } }, { read(lamps[2]), read(lamps[3]) })
  end)

  it("in a prefab leave earlier and later instances alone", function()
    local scene = start().scene
    local earlier = scene:instantiate("assets/lamp.prefab")
    change(scene:instantiate("assets/lamp.prefab"))
    assert.same({ 3, 1 }, read(earlier))
    assert.same({ 3, 1 }, read(scene:instantiate("assets/lamp.prefab")))
  end)
end)

describe("`get`, asked again,", function()
  after_each(support.stop)

  it("follows components as they go", function()
    local object = support.start().scene:create()
    local first, second = object:add("PointLight"), object:add("PointLight")
    assert.equal(first, object:get("PointLight"))
    object:remove(first)
    assert.equal(second, object:get("PointLight"))
    object:destroy()
    support.step()
    assert.has_error(function()
      object:get("PointLight")
    end, "the object has been destroyed")
  end)
end)
