local documents = require("spec.support.documents")
local editor = require("editor")
local engine = require("engine")

local vec3, outline, set = engine.vec3, documents.outline, documents.set

describe("make_prefab", function()
  local doc, made, inner, outer

  before_each(function()
    doc = documents.open()
    made = documents.make(doc, "First Lamp(Bulb Shade) Last")
    set(doc, made.Lamp.transform, "position", vec3(1, 2, 3))
    documents.add(doc, made.Bulb, "PointLight", { range = 5 })
    inner = documents.add(
      doc,
      made.Lamp,
      "Patrol",
      { target = made.Bulb, stops = { made.Last, made.Lamp } }
    )
    outer = documents.add(doc, made.First, "Patrol", { target = made.Shade })
  end)
  after_each(documents.close)

  local function assert_unchanged()
    assert.equal("First Lamp(Bulb Shade) Last", outline(doc.scene))
    assert.equal(vec3(1, 2, 3), made.Bulb.transform.world_position)
    assert.equal(5, made.Bulb:get("PointLight").range)
    assert.same(
      { made.Bulb, made.Last, made.Lamp },
      { inner.target, inner.stops[1], inner.stops[2] }
    )
    assert.equal(made.Shade, outer.target)
  end

  it("makes the object an instance in one step, and keeps every reference", function()
    doc:make_prefab(made.Lamp, "assets/lamp.prefab")
    assert.same({ made.Lamp, "assets/lamp.prefab" }, { doc:instance_of(made.Bulb) })
    assert_unchanged()

    doc:undo()
    assert.is_nil(doc:instance_of(made.Bulb))
    assert_unchanged()
    doc:redo()
    assert.equal(made.Lamp, (doc:instance_of(made.Bulb)))
    assert_unchanged()
  end)

  it("takes its file away when undone or cancelled, and brings it back when redone", function()
    doc:make_prefab(made.Lamp, "assets/lamp.prefab")
    local id = editor.assets.id("assets/lamp.prefab")
    doc:undo()
    assert.same({}, editor.assets.list("prefab"))
    doc:redo()
    assert.equal(id, editor.assets.id("assets/lamp.prefab"))

    assert.has_error(function()
      doc:edit("Both", function()
        doc:make_prefab(made.Last, "assets/last.prefab")
        error("no")
      end)
    end)
    assert.equal(1, #editor.assets.list("prefab"))
  end)

  for reason, work in pairs({
    ["the saved scene uses it"] = function()
      doc:save()
    end,
    ["another document uses it"] = function()
      editor.new_scene("assets/other.scene"):edit("Place", function(scene)
        scene:instantiate("assets/lamp.prefab")
      end)
    end,
    ["it is being changed"] = function()
      local prefab = editor.open("assets/lamp.prefab")
      set(prefab, prefab.scene:find("Bulb"), "name", "Flame")
    end,
    ["it has been changed"] = function()
      local prefab = editor.open("assets/lamp.prefab")
      set(prefab, prefab.scene:find("Bulb"), "name", "Flame")
      prefab:save()
    end,
  }) do
    it("leaves its file when undone, if " .. reason, function()
      doc:make_prefab(made.Lamp, "assets/lamp.prefab")
      work()
      doc:undo()
      assert_unchanged()
      assert.equal(1, #editor.assets.list("prefab"))
      doc:redo()
      assert.equal(made.Lamp, (doc:instance_of(made.Bulb)))
    end)
  end

  it("keeps the very components of the objects inside", function()
    local light = made.Bulb:get("PointLight")
    doc:make_prefab(made.Lamp, "assets/lamp.prefab")
    assert.is_true(rawequal(light, made.Bulb:get("PointLight")))
    doc:undo()
    assert.is_true(rawequal(light, made.Bulb:get("PointLight")))
  end)

  it("saves an instance that reopens as it was", function()
    doc:make_prefab(made.Lamp, "assets/lamp.prefab")
    doc = documents.reopen(doc)
    assert.is_nil(documents.read(doc.path):find("PointLight"))
    for name in pairs(made) do
      made[name] = doc.scene:find(name)
    end
    inner, outer = made.Lamp:get("Patrol"), made.First:get("Patrol")
    assert_unchanged()
  end)

  it("writes a prefab at the origin, without the references that leave it", function()
    doc:make_prefab(made.Lamp, "assets/lamp.prefab")
    local scene = editor.open("assets/lamp.prefab").scene
    assert.equal("Lamp(Bulb Shade)", outline(scene))
    local lamp = scene:find("Lamp")
    local stops = lamp:get("Patrol").stops
    assert.equal(vec3.zero, lamp.transform.position)
    assert.same({ false, lamp }, { stops[1], stops[2] })
  end)

  it("nests an instance that the object holds, with its overrides", function()
    doc:make_prefab(made.Bulb, "assets/bulb.prefab")
    set(doc, made.Bulb:get("PointLight"), "intensity", 7)
    doc:make_prefab(made.Lamp, "assets/lamp.prefab")
    assert_unchanged()
    assert.equal(7, made.Bulb:get("PointLight").intensity)
    assert.matches("assets/bulb.prefab", documents.read("assets/lamp.prefab"))
  end)

  it("makes a variant of an instance", function()
    doc:make_prefab(made.Lamp, "assets/lamp.prefab")
    set(doc, made.Bulb:get("PointLight"), "intensity", 7)
    doc:make_prefab(made.Lamp, "assets/bright.prefab")
    assert.equal("assets/bright.prefab", select(2, doc:instance_of(made.Lamp)))
    assert_unchanged()
    assert.equal(7, made.Bulb:get("PointLight").intensity)
    doc:undo()
    assert_unchanged()
  end)

  it("refuses a path that is taken, outside assets/ or not a prefab's", function()
    doc:make_prefab(made.Last, "assets/taken.prefab")
    for path, problem in pairs({
      ["assets/taken.prefab"] = "already something of that name",
      ["lamp.prefab"] = "goes under assets/",
      ["assets/lamp.scene"] = "must end in .prefab",
    }) do
      assert.error_matches(function()
        doc:make_prefab(made.Lamp, path)
      end, problem)
    end
    assert_unchanged()
  end)
end)
