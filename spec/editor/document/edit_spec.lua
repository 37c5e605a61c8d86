local documents = require("spec.support.documents")
local engine = require("engine")
local near = require("spec.support.near")

local vec3, outline, set = engine.vec3, documents.outline, documents.set

describe("editing a document", function()
  local doc, made

  before_each(function()
    doc = documents.open()
    made = documents.make(doc, "A(B C) D")
  end)
  after_each(documents.close)

  it("makes a whole function one step, and returns its result", function()
    local lamp = doc:edit("Add lamp", function(scene)
      local lamp = scene:create("Lamp")
      lamp.transform.position = vec3(0, 2, 0)
      lamp:add("PointLight", { range = 5 })
      return lamp
    end)
    assert.same({ "Add lamp" }, { doc:step_names() })

    assert.is_true(doc:undo())
    assert.is_nil(doc.scene:find("Lamp"))
    assert.same({ "Make", "Add lamp" }, { doc:step_names() })

    assert.is_true(doc:redo())
    assert.equal(lamp, doc.scene:find("Lamp"))
    assert.equal(vec3(0, 2, 0), lamp.transform.world_position)
    assert.equal(5, lamp:get("PointLight").range)
    assert.is_false(doc:redo())
  end)

  it("refuses every change outside an edit", function()
    local light = documents.add(doc, made.A, "PointLight")
    local revision = doc:revision()
    for _, change in ipairs({
      { doc.scene.create, doc.scene, "New" },
      { made.A.destroy, made.A },
      { made.A.add, made.A, "Camera" },
      { made.A.remove, made.A, "PointLight" },
      { made.A.transform.rotate, made.A.transform, vec3.up, 1 },
    }) do
      assert.error_matches(function()
        change[1](unpack(change, 2))
      end, "inside doc:edit")
    end
    for _, change in ipairs({
      { made.A, "name", "Z" },
      { made.A, "name", "A" },
      { made.A, "enabled", false },
      { made.A, "parent", made.D },
      { made.A, "layer", "water" },
      { made.A, "tags", { "x" } },
      { made.A.transform, "position", vec3.one },
      { light, "range", 3 },
      { light, "enabled", false },
    }) do
      assert.error_matches(function()
        change[1][change[2]] = change[3]
      end, "inside doc:edit")
    end
    assert.equal(revision, (doc:revision()))
  end)

  it("rolls back an edit that raises, and keeps what could be redone", function()
    set(doc, made.D, "name", "E")
    doc:undo()
    local _, problem = pcall(doc.edit, doc, "Fail", function(scene)
      scene:create("New"):add("Camera")
      made.C.parent = made.D
      made.A:destroy()
      error("no good")
    end)
    assert.matches("edit_spec.lua:%d+: no good$", problem)

    assert.equal("A(B C) D", outline(doc.scene))
    assert.same({ "Make", "Set name" }, { doc:step_names() })
  end)

  it("joins nested edits, and rolls back only the one that failed", function()
    doc:edit("Outer", function()
      set(doc, made.A, "name", "X")
      assert.is_false(pcall(doc.edit, doc, "Inner", function()
        made.B.name = "lost"
        error("no good")
      end))
      doc:duplicate(made.D)
    end)
    assert.equal("X(B C) D D", outline(doc.scene))
    assert.equal("Outer", (doc:step_names()))
    doc:undo()
    assert.equal("A(B C) D", outline(doc.scene))
  end)

  it("makes a drag one step", function()
    local drag = doc:begin("Drag")
    for x = 1, 50 do
      made.A.transform.position = vec3(x, 0, 0)
      assert.equal(x, made.B.transform.world_position.x)
    end
    assert.error_matches(function()
      doc:undo()
    end, "cannot undo in the middle of 'Drag'")
    drag:commit()
    drag:cancel()

    doc:undo()
    assert.equal(vec3.zero, made.A.transform.position)
    doc:redo()
    assert.equal(vec3(50, 0, 0), made.A.transform.position)
  end)

  it("takes back a cancelled drag", function()
    local drag = doc:begin("Drag")
    made.A.transform.scale = vec3(2, 2, 2)
    drag:cancel()
    assert.equal(vec3.one, made.B.transform.world_scale)
    assert.same({ "Make" }, { doc:step_names() })
  end)

  it("makes no step of changes that come to nothing", function()
    doc:save()
    doc:edit("Nothing", function()
      made.A.name = "X"
      made.A.name = "A"
      made.B.transform.position = vec3.one
      made.B.transform.position = vec3.zero
    end)
    assert.equal("Make", (doc:step_names()))
    assert.is_false(doc:modified())
  end)

  it("forgets what could be redone at the next edit", function()
    set(doc, made.A, "name", "X")
    doc:undo()
    set(doc, made.D, "name", "Y")
    assert.is_false(doc:redo())
    assert.equal("A(B C) Y", outline(doc.scene))
  end)

  it("refuses a value that no file could hold", function()
    assert.error_matches(function()
      set(doc, made.A.transform, "position", vec3(0 / 0, 0, 0))
    end, "the position of 'A' must be a vec3")
    assert.equal(vec3.zero, made.A.transform.position)
  end)

  it("keeps the world transform under a new parent, and refuses a loop", function()
    set(doc, made.D.transform, "position", vec3(1, 2, 3))
    set(doc, made.D.transform, "rotation", engine.quat.axis_angle(vec3.up, 1))
    set(doc, made.B, "parent", made.D)
    assert.equal("A(C) D(B)", outline(doc.scene))
    near(vec3.zero, made.B.transform.world_position)
    near(vec3.forward, made.B.transform.forward)

    assert.error_matches(function()
      doc:move(made.D, made.B)
    end, "'D' cannot go inside itself")
    doc:undo()
    assert.equal("A(B C) D", outline(doc.scene))
    assert.equal(vec3.zero, made.B.transform.position)
  end)

  it("turns a hierarchy upside down in one step", function()
    doc:edit("Invert", function()
      made.A.parent = made.D
      made.B.parent = made.D
      made.A.parent = made.B
    end)
    doc:undo()
    assert.equal("A(B C) D", outline(doc.scene))
    doc:redo()
    assert.equal("D(B(A(C)))", outline(doc.scene))
  end)

  it("reorders siblings any number of times", function()
    doc:move(made.D, made.A)
    for _ = 1, 100 do
      doc:move(made.D, made.A, made.C)
      doc:move(made.C, made.A, made.D)
    end
    assert.equal("A(B C D)", outline(doc.scene))
    doc:move(made.D, made.A, made.B)
    assert.equal("A(D B C)", outline(documents.reopen(doc).scene))
  end)

  it("duplicates a subtree, whose inner references point at the copy", function()
    documents.add(doc, made.B, "Patrol", { target = made.C, stops = { made.D, made.A } })
    local copy = doc:duplicate(made.A)
    assert.same({ made.A, copy, made.D }, doc.scene:children())
    local patrol = copy:find("B"):get("Patrol")
    assert.equal(copy:find("C"), patrol.target)
    assert.equal(made.D, patrol.stops[1])
    assert.equal(copy, patrol.stops[2])
  end)

  it("raises the structure revision for objects and components, but not for values", function()
    local function restructures(change, ...)
      local any, structure = doc:revision()
      change(...)
      assert.is_true(doc:revision() > any)
      return select(2, doc:revision()) > structure
    end

    assert.is_true(restructures(documents.add, doc, made.A, "PointLight"))
    assert.is_true(restructures(documents.add, doc, made.A, "Camera"))
    assert.is_true(restructures(doc.undo, doc))
    assert.is_true(restructures(set, doc, made.B, "parent", made.D))
    assert.is_false(restructures(set, doc, made.A:get("PointLight"), "range", 3))
    assert.is_false(restructures(set, doc, made.A.transform, "position", vec3.one))
    assert.is_true(restructures(doc.edit, doc, "Remove", function()
      made.A:remove("PointLight")
    end))

    doc:make_prefab(made.D, "assets/d.prefab")
    assert.is_false(restructures(set, doc, made.B.transform, "position", vec3.up))
    assert.is_false(restructures(doc.undo, doc))
    assert.is_true(restructures(documents.delete, doc, made.B))
  end)
end)
