local editor = require("editor")
local engine = require("engine")
local files = require("engine.core.files")
local images = require("spec.support.image_files")
local program = require("spec.support.program")
local support = require("spec.support.editor")
local tasks = require("editor.core.tasks")
local vec3 = engine.vec3

local ROCK = '{"objects": {"a": {"name": "Rock", "components": {"b": {"type": "MeshRenderer"}}}}}'

local REPORT = [[
local Report = require("engine").behaviour("Report", {})
function Report:destroy()
  print(("%.1f %.1f %.1f"):format(self.object.transform.world_position:unpack()))
end
]]

describe("the example", function()
  local user, scene

  setup(function()
    user = support.open({
      ["assets/rock.prefab"] = ROCK,
      ["assets/report.lua"] = REPORT,
      ["assets/slope.png"] = images.png(2, 1, "\0\0\0\255\255\255\255\255"),
    }, nil, { width = 1100, height = 760 })
    scene = user.document.scene
    for _, id in ipairs({ "scatter", "terrain", "waypoints" }) do
      editor.show_panel("plugins")
      user:click("plugins.install." .. id)
    end
  end)
  teardown(support.close)
  after_each(function()
    while user.document:undo() do
    end
    assert.same({}, user.problems)
  end)

  local function pull(from, to, modifiers)
    user:move(user.pixel(from))
    user:press(modifiers)
    local x, y = user.pixel(to)
    user:move(x, y, modifiers)
    user:release()
  end

  --- Where the object with a Report is after some frames of the saved scene, in another process.
  local function play(frames)
    user.document:save()
    local ran =
      program.lluna("run", user.folder, "--headless", "--size", "16x16", "--frames", frames)
    assert.equal("", ran.err)
    return (ran.out:gsub("%-0%.0", "0.0"))
  end

  it("scatter brush paints spaced instances on a surface as one step, and erases", function()
    user.document:edit("Floor", function()
      local floor = scene:create("Floor")
      floor:add("MeshRenderer")
      floor.transform.scale = vec3(20, 1, 20)
    end)
    editor.show_panel("scatter")
    user:click("scatter.assets/rock.prefab")
    user.enter("scatter.spacing", "0.5")
    pull(vec3(-1, 0.5, 0), vec3(1, 0.5, 0))

    local rocks = scene:find("Scatter"):children()
    assert.is_true(#rocks > 3)
    for index, rock in ipairs(rocks) do
      assert.equal("assets/rock.prefab", select(2, user.document:instance_of(rock)))
      assert.near(0.5, rock.transform.position.y, 1e-3)
      for other = 1, index - 1 do
        assert.is_true(rock.transform.position:distance(rocks[other].transform.position) > 0.499)
      end
    end

    pull(vec3(-1, 0.5, 0), vec3(1, 0.5, 0), { shift = true })
    assert.same({}, scene:find("Scatter"):children())
    user.document:undo()
    user.document:undo()
    assert.equal("Floor", user.document:step_names())
  end)

  it("waypoint tool moves, inserts, adds and removes points, and a game follows them", function()
    editor.run("waypoints.create")
    local path = scene:find("Path"):get("WaypointPath")
    user.document:edit("Straighten", function()
      path.smooth = false
    end)
    local function expect(...)
      assert.equal(select("#", ...), #path.points)
      for index, point in ipairs({ ... }) do
        assert.near(0, point:distance(path.points[index]), 0.02)
      end
    end

    pull(vec3(0, 0, -2), vec3(-2, 0, -2))
    pull(vec3(0, 0, -1), vec3(2, 0, -2))
    expect(vec3(-2, 0, 0), vec3(-2, 0, -2), vec3(2, 0, -2), vec3(2, 0, 0))
    pull(vec3(2, 0, 0), vec3(2, 0, 0), { ctrl = true })
    pull(vec3(2, 0, 1), vec3(2, 0, 1), { ctrl = true })
    pull(vec3(2, 0, 1), vec3(2, 1, 1), { shift = true })
    expect(vec3(-2, 0, 0), vec3(-2, 0, -2), vec3(2, 0, -2), vec3(2, 1, 1))
    editor.show_panel("inspector")
    assert.matches("4 Points %(9.2 m%)", user.find("waypoints.edit_points").props.text)

    user.document:edit("Follow", function()
      local cart = scene:create("Cart")
      cart:add("PathFollower", { path = path.object, speed = 30 })
      cart:add("Report")
    end)
    assert.equal("1.0 0.0 -2.0\n", play("10"))
  end)

  it("terrain importer makes a mesh that a body lands on, and follows its sources", function()
    local function import()
      editor.assets.refresh()
      while tasks.running[1] do
        user.turn()
      end
    end
    local function top(path)
      local highest = 0
      for index, value in ipairs(engine.asset(path, "mesh"):data().positions) do
        highest = index % 3 == 2 and math.max(highest, value) or highest
      end
      return highest
    end

    editor.inspect({ kind = "asset", path = "assets/slope.png", asset_kind = "texture" })
    editor.run("terrain.create")
    local sheet = editor.assets.sheet("assets/slope.terrain")
    sheet:set(sheet:fields()[1], 4)
    import()
    import()
    assert.near(8, top("assets/slope.terrain.obj"), 1e-3)
    program.await("a thumbnail", function()
      user.turn()
      return editor.assets.thumbnail("assets/slope.terrain")
    end)

    editor.assets.move("assets/slope.terrain.obj", "assets/ground.obj")
    assert(files.write(user.folder .. "/assets/slope.png", images.png(1, 1, "\51\51\51\255")))
    import()
    assert.near(1.6, top("assets/ground.obj"), 1e-3)

    -- A copy with its .meta has outputs of its own.
    for _, suffix in ipairs({ "", ".meta" }) do
      local text = files.read(user.folder .. "/assets/slope.terrain" .. suffix)
      assert(files.write(user.folder .. "/assets/a.terrain" .. suffix, text))
    end
    import()
    assert.near(1.6, top("assets/a.terrain.obj"), 1e-3)

    user.document:edit("Drop", function()
      scene:instantiate("assets/slope.terrain.prefab")
      local box = scene:create("Box")
      box.transform.position = vec3(0.5, 2.4, 0.5)
      box:add("BoxCollider")
      box:add("RigidBody")
      box:add("Report")
    end)
    assert.equal("0.5 2.1 0.5\n", play("60"))

    local edited = files.read(user.folder .. "/assets/ground.obj") .. "# mine\n"
    assert(files.write(user.folder .. "/assets/ground.obj", edited))
    assert(files.write(user.folder .. "/assets/slope.png", images.png(1, 1, "\9\9\9\255")))
    assert(files.write(user.folder .. "/assets/short.r16", "\0\0\0"))
    import()
    import()
    assert.equal(edited, files.read(user.folder .. "/assets/ground.obj"))
    assert.matches("^assets/ground.obj: it has been edited", table.remove(user.problems))
    assert.matches("^assets/short.r16: cannot be imported: .*3 bytes", table.remove(user.problems))
  end)
end)
