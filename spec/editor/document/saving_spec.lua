local assets = require("engine.assets")
local documents = require("spec.support.documents")
local editor = require("editor")
local engine = require("engine")
local files = require("engine.core.files")
local logged = require("spec.support.project").logged

local vec3, set = engine.vec3, documents.set

describe("saving a document", function()
  after_each(documents.close)

  it("gives back everything on reopening", function()
    local doc = documents.open()
    local made = documents.make(doc, "A(B C) D")
    local turn = engine.quat.axis_angle(vec3.up, 0.5)
    doc:edit("Fill", function()
      made.A.name, made.A.layer, made.A.tags = 'Å "1"\n', "water", { "wet" }
      made.B.enabled = false
      made.B.transform.position, made.B.transform.rotation = vec3(0.1, 2, -3), turn
      made.C:add("MeshRenderer", { mesh = "builtin:sphere" })
      made.D:add("Patrol", { target = made.C, notes = { a = "b" }, sight = { ignore = { "x" } } })
    end)

    local scene = documents.reopen(doc).scene
    local a, b, c, d = unpack(scene:objects())
    assert.equal('Å "1"\n(B C) D', documents.outline(scene))
    assert.same({ "water", true, false }, { a.layer, a:has_tag("wet"), b.enabled })
    assert.equal(vec3(0.1, 2, -3), b.transform.position)
    require("spec.support.near")(turn, b.transform.rotation, 1e-6)
    assert.equal("builtin:sphere", c:get("MeshRenderer").mesh.path)
    local patrol = d:get("Patrol")
    assert.same({ c, "b", "x" }, { patrol.target, patrol.notes.a, patrol.sight.ignore[1] })
  end)

  it("leaves out defaults", function()
    local doc = documents.open()
    local object = documents.make(doc, "A").A
    local patrol = documents.add(doc, object, "Patrol", { speed = 3, loop = true })
    set(doc, object.transform, "scale", vec3(2, 2, 2))
    set(doc, object.transform, "scale", vec3.one)
    set(doc, patrol, "speed", 1)

    local _, stored = next(documents.saved(doc))
    local id = next(stored.components)
    assert.same(
      { name = "A", order = 1, components = { [id] = { type = "Patrol", order = 1 } } },
      stored
    )
  end)

  it("counts as modified whenever it is not at the step last saved", function()
    local doc = documents.open()
    assert.is_false(doc:modified())
    documents.make(doc, "A")
    assert.is_true(doc:modified())
    doc:save()
    doc:undo()
    assert.is_true(doc:modified())
    doc:redo()
    assert.is_false(doc:modified())
  end)

  it("makes a new scene's file, even an empty one", function()
    documents.open()
    local doc = editor.new_scene("assets/levels/one.scene")
    assert.is_true(doc:modified())
    assert.is_nil(documents.read(doc.path))
    assert.same({}, documents.saved(doc))
    assert.equal("scene", assets.entry(doc.path).kind)
  end)

  it("writes a file again that was deleted meanwhile", function()
    local doc = documents.open({ ["assets/main.scene"] = { objects = { a = { name = "A" } } } })
    files.remove(assets.root() .. "/" .. doc.path)
    assert.same({ a = { name = "A" } }, documents.saved(doc))
  end)

  it("raises if it cannot, and stays modified", function()
    documents.open({ ["assets/taken"] = "" })
    local doc = editor.new_scene("assets/taken/one.scene")
    assert.error_matches(function()
      doc:save()
    end, "assets/taken/one.scene: cannot save")
    assert.is_true(doc:modified())
  end)

  it("keeps keys, fields and components that it does not know", function()
    local components = {
      c1 = { type = "Patrol", pinned = true, fields = { mood = { 1, 2 }, sight = { fov = 2 } } },
      c2 = { type = "Gone", fields = { power = 9 } },
    }
    local scene = { notes = "mine", objects = { a = { colour = "red", components = components } } }
    local doc
    local messages = logged(function()
      doc = documents.open({ ["assets/main.scene"] = scene })
    end)
    assert.equal(1, #messages)
    assert.matches("^assets/main.scene:%d+: there is no component 'Gone'", messages[1])

    local object = doc.scene:objects()[1]
    set(doc, object:get("Patrol"), "speed", 4)
    set(doc, object:get("Patrol"), "sight", { range = 8 })
    components.c1.fields.speed, components.c1.fields.sight.range = 4, 8
    assert.same(scene.objects, documents.saved(doc))
    assert.matches('"notes": "mine"', documents.read(doc.path))

    local missing = doc:missing_components(object)
    assert.same({ 1, "Gone" }, { #missing, missing[1].type })
    doc:edit("Remove", missing[1].remove)
    assert.is_nil(documents.saved(doc).a.components.c2)
  end)

  it("reads a renamed field, and stores it under its new name once set", function()
    local components = { c = { type = "Patrol", fields = { rate = 7 } } }
    local doc =
      documents.open({ ["assets/main.scene"] = { objects = { a = { components = components } } } })
    local patrol = doc.scene:objects()[1]:get("Patrol")
    assert.equal(7, patrol.speed)
    set(doc, patrol, "speed", 2)
    assert.same({ speed = 2 }, documents.saved(doc).a.components.c.fields)
    doc:undo()
    assert.equal(7, patrol.speed)
  end)

  it("goes to the new path after its file has moved", function()
    local doc = documents.open()
    documents.make(doc, "A")
    assert(assets.move("assets/main.scene", "assets/levels/first.scene"))
    doc:moved("assets/levels/first.scene")

    assert.equal("assets/levels/first.scene", doc.scene.path)
    assert.equal(doc, editor.open("assets/levels/first.scene"))
    assert.equal("A", select(2, next(documents.saved(doc))).name)
    assert.is_nil(documents.read("assets/main.scene"))
  end)

  it("still refuses a moved prefab inside itself", function()
    documents.open({ ["assets/a.prefab"] = { objects = { top = { name = "Top" } } } })
    local doc = editor.open("assets/a.prefab")
    assert(assets.move("assets/a.prefab", "assets/b.prefab"))
    doc:moved("assets/b.prefab")
    assert.error_matches(function()
      doc:edit("Nest", function(scene)
        scene:instantiate("assets/b.prefab")
      end)
    end, "would hold itself")
  end)
end)
