local engine = require("engine")
local logged = require("spec.support.project").logged
local support = require("spec.support.game")

local vec3 = engine.vec3

local TRACE = [[
local engine = require("engine")
local Trace = engine.behaviour("Trace", {
  speed = engine.field.number(1),
  target = engine.field.object(),
  list = engine.field.array(engine.field.number(), { 1 }),
})
for _, hook in ipairs({ "start", "update", "destroy" }) do
  Trace[hook] = function(self)
    table.insert(spec, hook .. " " .. self.object.name)
    if self["during_" .. hook] then self["during_" .. hook](self) end
  end
end
return Trace
]]

describe("behaviours", function()
  local game, calls

  local function traced(name, parent)
    return game.scene:create(name, parent):add("Trace")
  end

  local function step(frames, events)
    for index = #calls, 1, -1 do
      calls[index] = nil
    end
    support.step(frames, events)
    return table.concat(calls, ", ")
  end

  before_each(function()
    game, calls = support.start({ ["assets/trace.lua"] = TRACE })
  end)
  after_each(support.stop)

  it("start before their first update, never inside add", function()
    traced("B", traced("A").object)
    assert.same({}, calls)
    assert.equal("start A, start B, update A, update B", step())
    assert.equal("update A, update B", step())
  end)

  it("rest while they or an ancestor are disabled", function()
    local top = game.scene:create("Top")
    local deep = traced("Deep", game.scene:create("Middle", top))
    top.enabled = false
    assert.equal("", step())
    assert.is_true(deep.object.enabled)
    assert.is_false(deep.object.active)

    top.enabled = true
    assert.equal("start Deep, update Deep", step())
    deep.enabled = false
    assert.equal("", step())
  end)

  it("may make and destroy objects in the middle of an update", function()
    local first, second = traced("First"), traced("Second")
    traced("Child", second.object)
    traced("Last")
    step()
    first.during_update = function(self)
      self.during_update = nil
      second.object:destroy()
      second.object:destroy()
      traced("New")
      assert.is_true(second.alive)
    end

    assert.equal("update First, update Last, start New, destroy Second, destroy Child", step())
    assert.equal("update First, update Last, update New", step())
    assert.is_false(second.alive)
  end)

  it("read nil for a reference to a destroyed object, which raises when used", function()
    local holder, target = traced("Holder"), game.scene:create("Target")
    holder.target = target
    assert.equal(target, holder.target)
    target:destroy()
    step()
    game.scene:create("Takes its slot")

    assert.is_nil(holder.target)
    assert.is_false(target.alive)
    assert.has_error(function()
      return target.name
    end, "the object has been destroyed")
  end)

  it("each have their own copy of a table default", function()
    local first, second = traced("First"), traced("Second")
    table.insert(first.list, 2)
    assert.same({ 1 }, second.list)
  end)

  it("report an error once, with file, line and object, and stop only that instance", function()
    local broken = traced("Broken")
    traced("Fine")
    broken.during_update = 5
    local messages = logged(function()
      step(3)
    end)

    assert.equal(1, #messages)
    assert.matches("^assets/trace.lua:10: attempt to call .* %(Trace on 'Broken'%)$", messages[1])
    assert.is_false(broken.enabled)
    assert.equal("update Fine", step())
  end)

  it("are destroyed when the game stops", function()
    traced("A")
    step()
    game:stop()
    assert.equal("destroy A", calls[#calls])
  end)

  it("keep their order through many removals", function()
    local made = {}
    for index = 1, 8 do
      made[index] = traced(tostring(index))
    end
    step()
    for _, index in ipairs({ 1, 2, 4, 7 }) do
      made[index].object:remove("Trace")
    end
    made[5].enabled = false
    step()
    made[5].enabled = true
    assert.equal("update 3, update 5, update 6, update 8", step())
  end)
end)

describe("scripts", function()
  after_each(support.stop)

  it("update class by class in the declared order, and see a press once in fixed steps", function()
    local game, calls = support.start({
      ["assets/both.lua"] = [[
        local engine = require("engine")
        local A = engine.behaviour("A", {}, { order = 5 })
        local B = engine.behaviour("B")
        function A:update() table.insert(spec, "A") end
        function B:update() table.insert(spec, "B") end
        function B:fixed_update() table.insert(spec, tostring(engine.input.pressed("jump"))) end
      ]],
    })
    game.scene:create():add("A")
    game.scene:create():add("B")
    game:frame(1 / 240, { { type = "key_down", key = "space", position = "space" } })
    game:frame(2 / 60, {})
    assert.same({ "B", "A", "true", "false", "B", "A" }, calls)
  end)

  it("require the project's modules, which do not run by themselves", function()
    local _, shared = support.start({
      ["assets/lib/answer.lua"] = "spec.runs = (spec.runs or 0) + 1 return 42",
      ["assets/tool.lua"] = "error('must not run')",
      ["assets/user.lua"] = "-- behaviour\nspec.sum = require'lib.answer' + require'lib.answer'",
    })
    assert.same({ runs = 1, sum = 84 }, shared)
  end)

  it("name both files when two declare one name", function()
    local source = 'require("engine").behaviour("Twin")'
    assert.same(
      { "assets/b.lua:1: 'Twin' is also declared in assets/a.lua" },
      logged(function()
        support.start({ ["assets/a.lua"] = source, ["assets/b.lua"] = source })
      end)
    )
  end)

  it("give the whole path and the line of a mistake, even one inside the engine", function()
    local long = "assets/" .. ("very long folder/"):rep(5)
    local messages = logged(function()
      support.start({
        [long .. "a.lua"] = "-- behaviour\nlocal x = = 1",
        [long .. "b.lua"] = "-- behaviour\n\nlocal x = require('engine').vec3(1, 2, 3) + nil",
      })
    end)
    assert.equal(long .. "a.lua:2: unexpected symbol near '='", messages[1])
    assert.matches("^" .. long .. "b.lua:3: cannot work out", messages[2])
  end)
end)

describe("objects", function()
  local scene

  local function assert_near(expected, actual)
    assert(expected:distance(actual) < 1e-5, tostring(actual) .. " is not " .. tostring(expected))
  end

  before_each(function()
    scene = support.start().scene
  end)
  after_each(support.stop)

  it("are always the same Lua value, and are found depth first", function()
    local top = scene:create("Top")
    local deep = scene:create("Twin", top)
    scene:create("Twin")
    deep.enabled = false
    assert.is_true(({ [deep] = true })[scene:find("Twin")])
    assert.equal(deep, top:children()[1])
    assert.is_nil(top:find("Top"))
    assert.equal(3, #scene:objects())
  end)

  it("keep their place in the world when given a parent", function()
    local parent, child = scene:create("Parent"), scene:create("Child")
    parent.transform.position = vec3(1, 0, 0)
    parent.transform.scale = vec3(2, 2, 2)
    parent.transform:rotate(vec3.up, math.pi / 2)
    child.transform.position = vec3(1, 0, -4)
    child.parent = parent

    assert_near(vec3(2, 0, 0), child.transform.position)
    assert_near(vec3(1, 0, -4), child.transform.world_position)
    assert_near(vec3.forward, child.transform.forward)
    child.transform:look_at(vec3(1, 9, -4))
    assert_near(vec3.up, child.transform.forward)
    assert.has_error(function()
      parent.parent = child
    end, "'Parent' cannot go inside itself")
  end)

  it("convert points, vectors and directions between spaces", function()
    local transform = scene:create().transform
    transform.position, transform.scale = vec3(0, 1, 0), vec3(2, 2, 2)
    transform:rotate(vec3.up, math.pi / 2)
    for _, space in ipairs({ "world", "parent" }) do
      for what, far in pairs({
        point = vec3(0, 1, -2),
        vector = vec3(0, 0, -2),
        direction = vec3.forward,
      }) do
        assert_near(far, transform[what .. "_to_" .. space](transform, vec3.right))
        assert_near(vec3.right, transform[what .. "_from_" .. space](transform, far))
      end
    end
  end)

  it("have bounds that cover their children", function()
    local top = scene:create("Top")
    scene:create("Cube", top):add("MeshRenderer").object.transform.position = vec3(3, 0, 0)
    local min, max = top:bounds()
    assert_near(vec3(2.5, -0.5, -0.5), min)
    assert_near(vec3(3.5, 0.5, 0.5), max)
    assert.equal("builtin:cube", top:find("Cube"):get("MeshRenderer").mesh.path)
  end)

  it("raise with the nearest name when one is misspelt", function()
    local object = scene:create()
    assert.has_error(function()
      object:add("PointLigth")
    end, "there is no component 'PointLigth'; did you mean 'PointLight'?")
    assert.has_error(function()
      object:add("PointLight").rnage = 2
    end, "PointLight has no field 'rnage'; did you mean 'range'?")
    assert.has_error(function()
      object.transform.postion = vec3.zero
    end, "a transform has no 'postion'; did you mean 'position'?")
  end)
end)
