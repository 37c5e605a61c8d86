local support = require("spec.support.editor")
local vec3 = require("engine").vec3

describe("the scene view", function()
  local user, document, cube

  before_each(function()
    user = support.open({ ["assets/red.material"] = "{}" })
    document = user.document
    user:click("menu_bar", "Create")
    user:click("menu", "Cube")
    cube = document.scene:find("Cube")
  end)
  after_each(support.close)

  local function pixel(point)
    local widget = user.find("scene")
    local x, y = widget.view:project(point)
    return widget.rect.x + x, widget.rect.y + y
  end

  local function arm()
    local view = user.find("scene").view
    return 84 * view:pixel_size((select(3, view:project(cube.transform.position))))
  end

  local function pull(from, to, modifiers)
    user:move(pixel(from))
    user:press()
    local x, y = pixel(to)
    user:move(x, y, modifiers)
  end

  it("selects meshes and icons by clicking, and nothing by the sky", function()
    user:click(pixel(vec3(0, 5, 0)))
    assert.same({}, document.selection:objects())
    user:click(pixel(vec3(0, 0.2, 0)))
    local x, y = pixel(document.scene:find("Sun").transform.position)
    user:click(x, y, { ctrl = true })
    local selected = document.selection:objects()
    assert.same({ "Cube", "Sun" }, { selected[1].name, selected[2].name })
  end)

  it("moves along an arm, snapping with Ctrl, and Escape cancels", function()
    pull(vec3(0, arm() * 0.8, 0), vec3(0, arm() * 0.8 + 1.4, 0), { ctrl = true })
    user:release()
    assert.same({ 0, 1.5, 0 }, { cube.transform.position:unpack() })

    pull(vec3(arm() * 0.8, 1.5, 0), vec3(3, 1.5, 0))
    assert.is_true(cube.transform.position.x > 1)
    user:key("escape")
    user:release()
    assert.equal(0, cube.transform.position.x)
    user:key("ctrl+z")
    assert.equal(vec3.zero, cube.transform.position)
  end)

  it("rotates and scales", function()
    user:key("r")
    pull(vec3(arm() * 0.9, 0, 0), vec3(arm() * 1.9, 0, 0))
    user:release()
    assert.near(2, cube.transform.scale.x, 0.01)
    assert.equal(1, cube.transform.scale.y)

    user:key("e")
    local reach = arm() * math.sqrt(0.5)
    pull(vec3(reach, 0, reach), vec3(reach, 0, -reach))
    user:release()
    assert.near(-1, cube.transform.forward.x, 0.01)
  end)

  it("zooms, pans, orbits and flies without changing the scene", function()
    local view, revision = user.find("scene").view, document:revision()
    local function moves_camera(gesture)
      local position = view.position
      user:move("scene")
      gesture()
      user.turn()
      return view.position ~= position
    end
    local function dragging(fields, key)
      return function()
        user:press(fields)
        if key then
          user:send("key_down", { key = key, position = key })
        else
          user:move(user.x + 40, user.y)
        end
        user:release(fields)
      end
    end

    assert.is_true(moves_camera(function()
      user:send("wheel", { dy = 1 })
    end))
    assert.is_true(moves_camera(dragging({ button = "middle" })))
    assert.is_true(moves_camera(dragging({ alt = true })))
    assert.is_true(moves_camera(dragging({ button = "right" }, "w")))
    assert.equal(revision, (document:revision()))
  end)

  it("puts a dropped material on the mesh under it", function()
    user.drag("assets", "red.material", pixel(vec3(0, 0.2, 0)))
    assert.equal("assets/red.material", cube:get("MeshRenderer").material.path)
  end)
end)
