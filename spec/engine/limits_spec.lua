local engine = require("engine")
local support = require("spec.support.game")

local vec3 = engine.vec3

describe("a game", function()
  after_each(support.stop)

  it("takes a hierarchy of any depth", function()
    local scene = support.start().scene
    local top = scene:create("Top")
    local leaf = top
    for _ = 1, 50000 do
      leaf = scene:create("Link", leaf)
    end
    top.transform.position = vec3(1, 2, 3)
    support.step()
    assert.equal(vec3(1, 2, 3), leaf.transform.world_position)
    top:destroy()
    support.step()
    assert.is_false(leaf.alive)
  end)

  it("refuses numbers that are not finite, and what has been destroyed", function()
    local object = support.start().scene:create("Box")
    local transform, collider = object.transform, object:add("BoxCollider")
    local body, light = object:add("RigidBody"), object:add("PointLight")
    local function setter(target, key, make)
      return function(number)
        target[key] = make and make(number, 1, 1) or number
      end
    end
    local uses = {
      setter(transform, "position", vec3),
      setter(transform, "world_position", vec3),
      setter(transform, "scale", vec3),
      setter(body, "velocity", vec3),
      setter(body, "mass"),
      setter(collider, "size", vec3),
      setter(light, "range"),
      setter(light, "color", engine.color),
      function(number)
        transform:rotate(vec3.up, number)
      end,
      function(number)
        body:add_force(vec3(number, 0, 0))
      end,
    }

    local function expect_refusals(number, pattern)
      for _, use in ipairs(uses) do
        assert.error_matches(function()
          use(number)
        end, pattern)
      end
    end
    expect_refusals(0 / 0, "finite")
    expect_refusals(math.huge, "finite")
    assert.error_matches(function()
      engine.physics.raycast(vec3(0 / 0, 0, 0), vec3.up)
    end, "finite")
    support.step()
    assert.is_true(transform.position:length() < 1)

    object:destroy()
    support.step()
    expect_refusals(1, "destroyed")
  end)
end)
