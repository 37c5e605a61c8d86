local engine = require("engine")
local near = require("spec.support.near")
local support = require("spec.support.game")

local vec3, quat = engine.vec3, engine.quat

describe("an object", function()
  local scene, top, middle, leaf

  before_each(function()
    scene = support.start({ ["project.json"] = '{"layers": ["water"]}' }).scene
    top = scene:create("Top")
    middle = scene:create("Middle", top)
    leaf = scene:create("Leaf", middle)
  end)
  after_each(support.stop)

  it("has a transform that prints as its own", function()
    local transform = leaf.transform
    assert.equal("transform of object 'Leaf'", tostring(transform))
    leaf:destroy()
    support.step(1)
    assert.equal("destroyed transform", tostring(transform))
  end)

  it("is found by its tags", function()
    leaf.tags, top.tags = { "enemy", "boss" }, { "enemy" }
    leaf.tags[1] = "a copy"
    assert.same({ top, leaf }, scene:tagged("enemy"))
    assert.same({ true, false }, { leaf:has_tag("boss"), top:has_tag("boss") })
    assert.error_matches(function()
      top.tags = "enemy"
    end, "tags must be an array")
  end)

  it("is on one of the project's layers", function()
    leaf.tags, leaf.layer = { "wet" }, "water"
    assert.same({ "default", "water", { "wet" } }, { top.layer, leaf.layer, leaf.tags })
    assert.error_matches(function()
      leaf.layer = "watre"
    end, "no layer 'watre'.*'water'")
  end)

  it("finds components in its parents and children, itself first", function()
    local high, low = top:add("PointLight"), leaf:add("PointLight")
    leaf.enabled = false
    assert.is_true(middle:get_in_parents("PointLight") == high)
    assert.is_true(middle:get_in_children("PointLight") == low)
    assert.is_true(leaf:get_in_parents("PointLight") == low)
    assert.equal(2, #top:components_in_children("PointLight"))
    assert.is_nil(leaf:get_in_parents("Camera"))
    assert.is_nil(top:get_in_children("Camera"))
  end)

  it("looks at a point or along a direction, whatever its parents do", function()
    top.transform.position, top.transform.rotation = vec3(1, 0, 0), quat.euler(0.3, 1, 2)
    leaf.transform:look_at(vec3(5, 0, 0))
    near(vec3(1, 0, 0), leaf.transform.forward)
    near(vec3(0, 0, 1), leaf.transform.right)
    near(vec3(0, 1, 0), leaf.transform.up)

    leaf.transform:look_along(vec3(0, -3, 0), vec3.right)
    near(vec3(0, -1, 0), leaf.transform.forward)
    near(vec3(1, 0, 0), leaf.transform.up)
  end)

  it("converts points, vectors and directions to its parent's space and back", function()
    local transform = leaf.transform
    transform.position, transform.scale = vec3(0, 5, 0), vec3(2, 2, 2)
    transform:rotate(vec3.up, math.pi / 2)
    for what, there in pairs({
      point = vec3(0, 5, -2),
      vector = vec3(0, 0, -2),
      direction = vec3(0, 0, -1),
    }) do
      near(there, transform[what .. "_to_parent"](transform, vec3.right))
      near(vec3.right, transform[what .. "_from_parent"](transform, there))
    end
  end)

  it("refuses a pose that is not finite, and keeps the one it had", function()
    local nan = 0 / 0
    for key, value in pairs({
      position = vec3(nan, 0, 0),
      scale = vec3(1, 1e300, 1),
      rotation = quat(0, 0, 0, 0),
    }) do
      assert.error_matches(function()
        leaf.transform[key] = value
      end, key)
    end
    assert.equal(engine.mat4.identity, leaf.transform.world_matrix)
  end)

  it("says when a method is called with a dot, or given the wrong thing", function()
    for problem, call in pairs({
      ["object:find"] = { leaf.find, "Top" },
      ["object:get%("] = { leaf.get, "Camera" },
      ["object:children"] = { leaf.children },
      ["object:destroy"] = { leaf.destroy },
      ["scene:find"] = { scene.find, "Top" },
      ["scene:create"] = { scene.create, "New" },
      ["transform:look_at"] = { leaf.transform.look_at, vec3.one },
      ["the angle must be a number"] = { leaf.transform.rotate, leaf.transform, vec3.up },
      ["the point must be a vec3"] = { leaf.transform.point_to_world, leaf.transform, { 1, 2, 3 } },
      ["the tag must be a string"] = { scene.tagged, scene },
    }) do
      assert.error_matches(function()
        call[1](unpack(call, 2))
      end, problem)
    end
  end)
end)
