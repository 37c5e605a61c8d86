local editor = require("editor")
local support = require("spec.support.editor")
local vec3 = require("engine").vec3

local WALKER = [[
local engine = require("engine")
local field = engine.field
local Walker = engine.behaviour("Walker", {
  pace = field.number(1), steps = field.number(0), friend = field.object(),
})

function Walker:start() self.object.scene:create("Spawned"):add("PointLight") end
function Walker:update() self.steps = self.steps + self.pace end
function Walker:draw_gizmos() engine.draw.line(engine.vec3.zero, engine.vec3(self.pace, 0, 0)) end
]]

describe("the live world", function()
  local user, document, original, world

  before_each(function()
    user = support.open({ ["assets/walker.lua"] = WALKER })
    document = user.document
    original = document:edit("Add", function(scene)
      local cube = scene:create("Cube")
      cube:add("MeshRenderer")
      cube:add("Walker")
      return cube
    end)
    document:save()
    user:click("hierarchy", "Cube")
    user:key("f5")
    user:key("f6")
    world = editor.shown()
    world:edit("Look again", function() end)
  end)
  after_each(support.close)

  it("shows in the inspector, whose changes reach the game and not the document", function()
    local steps = user.find("Walker.steps").props.value
    assert.is_true(steps > 0)
    user.enter("Walker.pace", "10")
    user:key("f7")
    assert.equal(steps + 10, user.find("Walker.steps").props.value)
    user:click("hierarchy", "Cube")
    user:key("ctrl+z")
    assert.equal(1, user.find("Walker.pace").props.value)

    user.enter("Walker.pace", "10")
    user:key("f5")
    assert.equal(1, user.find("Walker.pace").props.value)
    assert.is_false(document:modified())
  end)

  it("shows an effect's shader and then its uniforms, which reach the game", function()
    local stack
    world:edit("Add effects", function(scene)
      stack = scene:find("Cube"):add("PostEffects", { effects = { { shader = "builtin:bloom" } } })
    end)
    user:click("hierarchy", "Cube")
    local threshold = user.find("PostEffects.effects.1.uniforms.threshold")
    assert.equal(1, threshold.props.value)
    assert.is_true(user.find("PostEffects.effects.1.shader").rect.y < threshold.rect.y)
    user.enter("PostEffects.effects.1.uniforms.threshold", "2.5")
    assert.equal(2.5, stack.effects[1].uniforms.threshold)
  end)

  it("shows in the hierarchy, where objects can be moved, made and deleted", function()
    user.drag("hierarchy", "Spawned", "hierarchy", "Cube")
    assert.equal("Cube", world.scene:find("Spawned").parent.name)
    user:click("hierarchy", "Spawned")
    assert.truthy(user.find("PointLight.range"))
    user:key("delete")
    assert.is_nil(world.scene:find("Spawned"))
    editor.run("create.cone")
    assert.equal("builtin:cone", user.find("MeshRenderer.mesh").props.text)
    assert.equal(3, #document.scene:objects())
  end)

  it("leaves the hierarchy's open branches as they were", function()
    user:key("f5")
    user.drag("hierarchy", "Sun", "hierarchy", "Cube")
    user:click("hierarchy", "Camera")
    user:key("f5")
    user:key("f5")
    assert.equal("Sun", user.find("hierarchy").items[3].name)
  end)

  it("duplicates an object with its children, values and references, undoably", function()
    local cube = world.scene:find("Cube")
    world:edit("Prepare", function(scene)
      scene:create("Child", cube):add("Walker", { friend = cube })
      cube:get("Walker").friend = scene:find("Sun")
    end)
    user.enter("Walker.pace", "10")
    user:click("hierarchy", "Cube")
    user:key("ctrl+d")

    local copy = world.scene:children()[4]
    assert.is_true(copy ~= cube and copy == world.selection:primary())
    assert.equal(10, copy:get("Walker").pace)
    assert.equal(world.scene:find("Sun"), copy:get("Walker").friend)
    assert.equal(copy, copy:children()[1]:get("Walker").friend)
    user:key("ctrl+z")
    assert.is_false(copy.alive)
    assert.is_false(document:modified())
  end)

  it(
    "duplicates and pastes every built-in component, and shares a material from no file",
    function()
      local cube = world.scene:find("Cube")
      world:edit("Prepare", function()
        for _, each in ipairs(editor.component_types()) do
          cube:add(each.name)
        end
      end)
      local line = 'scene:find("Cube"):get("MeshRenderer").material = '
        .. "engine.material({ roughness = 0.25 })"
      assert(editor.debugger.evaluate(line, "game"))
      local count = #cube:components()
      user:click("hierarchy", "Cube")
      user:key("ctrl+d")
      local copy = world.selection:primary()
      assert.is_true(copy ~= cube and #copy:components() == count)
      assert.equal(0.25, copy:get("MeshRenderer").material.roughness)
      user:key("ctrl+c")
      user:key("f5")
      user:click("hierarchy", "Sun")
      user:key("ctrl+v")
      assert.equal(count, #document.selection:primary():components())
    end
  )

  it("copies and pastes, into the game and from it into the scene", function()
    world:edit("Prepare", function(scene)
      scene:find("Cube"):get("Walker").friend = scene:find("Sun")
    end)
    user.enter("Walker.pace", "10")
    user:click("hierarchy", "Cube")
    user:key("ctrl+x")
    assert.is_nil(world.scene:find("Cube"))
    user:key("ctrl+v")
    assert.equal(world.scene:find("Sun"), world.scene:find("Cube"):get("Walker").friend)

    user:key("f5")
    user:click("hierarchy", "Sun")
    user:key("ctrl+v")
    local walker = document.selection:primary():get("Walker")
    assert.same({ 10, 1 }, { walker.pace, original:get("Walker").pace })
    assert.equal(document.scene:find("Sun"), walker.friend)

    document:make_prefab(walker.object, "assets/cube.prefab")
    user:key("ctrl+c")
    user:key("f5")
    user:click("hierarchy", "Camera")
    user:key("ctrl+shift+v")
    assert.equal(10, editor.shown().scene:find("Camera"):children()[1]:get("Walker").pace)
  end)

  it("undoes and redoes a change of order", function()
    local before = world.scene:children()
    world:move(before[#before], nil, before[1])
    assert.equal(before[#before], world.scene:children()[1])
    user.drag("hierarchy", "Cube", "hierarchy", "Spawned")
    user:key("ctrl+z")
    user:key("ctrl+z")
    for index, object in ipairs(world.scene:children()) do
      assert.equal(before[index], object)
    end
    user:key("ctrl+y")
    assert.equal(before[#before], world.scene:children()[1])
  end)

  it("undoes and redoes deleting and making things", function()
    user.enter("Walker.pace", "7")
    user.drag("hierarchy", "Spawned", "hierarchy", "Cube")
    user:click("hierarchy", "Cube")
    user:key("delete")
    assert.is_nil(world.scene:find("Cube"))
    user:key("ctrl+z")
    assert.equal(7, user.find("Walker.pace").props.value)
    assert.truthy(world.scene:find("Cube"):find("Spawned"):get("PointLight"))
    user:key("ctrl+z")
    user:key("ctrl+z")
    assert.equal(1, user.find("Walker.pace").props.value)

    editor.run("create.cone")
    user:key("ctrl+z")
    assert.is_nil(world.scene:find("Cone"))
    user:key("ctrl+y")
    assert.equal("builtin:cone", world.scene:find("Cone"):get("MeshRenderer").mesh.path)
  end)

  it("shows in the scene view, with picking, handles and gizmos", function()
    editor.show_panel("scene")
    user:click("hierarchy", "Camera")
    local widget = user.find("scene")
    local function pixel(point)
      local x, y = widget.view:project(point)
      return widget.rect.x + x, widget.rect.y + y
    end
    user:click(pixel(vec3(-0.4, 0.4, 0.5)))
    user:move(pixel(vec3(0, 0.7, 0)))
    user:press()
    user:move(pixel(vec3(0, 2.7, 0)))
    user:release()
    assert.near(2, world.scene:find("Cube").transform.position.y, 0.01)

    local tips = {}
    world:draw_gizmos(function(_, to)
      tips[#tips + 1] = to
    end)
    assert.same({ vec3(1, 0, 0) }, tips)
  end)

  it("gives the chosen changes to the document as one step, also after Stop", function()
    user.enter("Transform.position.x", "4")
    user.enter("Walker.pace", "2")
    user.enter("Walker.pace", "3")
    user.drag("hierarchy", "Sun", "Walker.friend")
    user:click("hierarchy", "Spawned")
    user.enter("PointLight.range", "2")
    user:key("f5")

    user:click("play.keep")
    assert.is_nil(user.find("tweak.4"))
    user:click("tweak.1")
    user:click("dialog.Keep")
    local walker = original:get("Walker")
    assert.same({ 0, 3, 0 }, { original.transform.position.x, walker.pace, walker.steps })
    assert.equal(document.scene:find("Sun"), walker.friend)
    assert.is_nil(user.find("play.keep"))
    user:key("ctrl+z")
    assert.is_false(document:modified())
  end)

  it("keeps the game's picture to the chosen shape, and says who has the input", function()
    user:click("game.shape")
    user:click("menu", "21:9")
    local rect = user.find("game").rect
    assert.near(21 / 9, rect.width / rect.height, 0.02)
    editor.settings.set("game.shape", "Free")

    user:click("game")
    assert.matches("^The game has", user.find("game.input").props.text)
    user:key("ctrl+w")
    assert.equal(document, editor.active())
    user:key("shift+escape")
    assert.matches("^Click", user.find("game.input").props.text)
  end)
end)
