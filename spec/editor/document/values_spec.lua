local documents = require("spec.support.documents")
local editor = require("editor")

local set = documents.set

describe("a document's values", function()
  local doc, made, patrol

  before_each(function()
    doc = documents.open()
    made = documents.make(doc, "A(B) C")
    patrol = documents.add(doc, made.C, "Patrol", { target = made.B, stops = { made.B, made.A } })
  end)
  after_each(documents.close)

  it("are read-only views at any depth, if arrays, maps or records", function()
    for _, view in ipairs({ patrol.waits, patrol.notes, patrol.sight.ignore, made.A.tags }) do
      assert.error_matches(function()
        doc:edit("Poke", function()
          view[1] = 7
        end)
      end, "read%-only: assign a new one")
    end
  end)

  it("can be counted, indexed and iterated through a view", function()
    set(doc, patrol, "notes", { a = "x", b = "y" })
    local waits, notes = {}, {}
    for index, wait in ipairs(patrol.waits) do
      waits[index] = wait
    end
    for key, note in pairs(patrol.notes) do
      notes[key] = note
    end
    assert.same({ { 1, 2 }, { a = "x", b = "y" } }, { waits, notes })
    assert.same({ 2, 2, 5 }, { #patrol.waits, patrol.waits[2], patrol.sight.range })
  end)

  it("can be unpacked, joined and stepped through by a project's scripts", function()
    local path = require("engine.runtime.project").root .. "/tool.lua"
    require("engine.core.files").write(
      path,
      [[local patrol = ...
      return { 0, unpack(patrol.waits) }, table.concat(patrol.waits, "+"), { next(patrol.waits) },
        next(patrol.notes) == nil, table.concat({ 3, 4 }, "+"), { next({ 5 }) }]]
    )
    set(doc, patrol, "notes", {})
    local results = { assert(require("engine.runtime.scripts").compile("tool.lua"))(patrol) }
    assert.same({ { 0, 1, 2 }, "1+2", { 1, 1 }, true, "3+4", { 1, 5 } }, results)
  end)

  it("take a new table or a view, and keep a copy of it", function()
    local given = { 3, 4, 5 }
    set(doc, patrol, "waits", given)
    given[1] = 0
    local other = documents.add(doc, made.A, "Patrol", { waits = patrol.waits })
    set(doc, patrol, "waits", {})
    assert.same({ 0, 3, 3 }, { #patrol.waits, #other.waits, other.waits[1] })
    doc:undo()
    assert.equal(3, patrol.waits[1])
  end)

  it("keep false apart from a default of true", function()
    set(doc, patrol, "loop", false)
    set(doc, patrol, "enabled", false)
    patrol = documents.reopen(doc).scene:find("C"):get("Patrol")
    assert.same({ false, false }, { patrol.loop, patrol.enabled })
  end)

  it("refer to nothing while an object is deleted, and to it again after undo", function()
    local transform = made.B.transform
    documents.delete(doc, made.A)
    assert.same({ false, false }, { made.B.alive, transform.alive })
    assert.is_nil(patrol.target)
    assert.same({ 2, false }, { #patrol.stops, patrol.stops[1].alive })
    assert.error_matches(function()
      return made.B.name
    end, "has been destroyed")

    doc:undo()
    assert.is_true(rawequal(made.B, patrol.target))
    assert.is_true(rawequal(made.B, patrol.stops[1]))
    assert.is_true(rawequal(transform, doc.scene:find("B").transform))
  end)

  it("keep the very component through its removal and its object's deletion", function()
    doc:edit("Remove", function()
      made.C:remove(patrol)
    end)
    assert.is_false(patrol.alive)
    doc:undo()
    documents.delete(doc, made.C)
    assert.is_false(patrol.alive)
    doc:undo()
    assert.is_true(rawequal(patrol, made.C:get("Patrol")))
    assert.equal(made.B, patrol.target)
  end)

  it("keep components in their order through removal and undo", function()
    local light = documents.add(doc, made.C, "PointLight")
    local camera = documents.add(doc, made.C, "Camera")
    doc:edit("Remove", function()
      made.C:remove(light)
    end)
    doc:undo()
    local found = made.C:components()
    assert.is_true(found[1] == patrol and found[2] == light and found[3] == camera)
  end)

  it("allow deleting twice", function()
    documents.delete(doc, made.B)
    documents.delete(doc, made.B)
    doc:undo()
    assert.is_true(made.B.alive)
  end)

  it("cannot refer to an object of another document", function()
    local stranger = documents.make(editor.new_scene("assets/other.scene"), "S").S
    assert.error_matches(function()
      set(doc, patrol, "target", stranger)
    end, "an object of its own scene")
    assert.equal(made.B, patrol.target)
  end)

  it("stay the same Lua values when a script is reloaded", function()
    documents.write("assets/patrol.lua", (documents.PATROL:gsub("number%(1,", "number(9,")))
    assert.equal(9, patrol.speed)
    assert.is_true(rawequal(made.B, patrol.target))
    doc:undo()
    assert.is_false(patrol.alive)
  end)

  it("stay selected through deletion and undo", function()
    doc.selection:set({ made.A, made.B, made.C })
    assert.same({ made.A, made.C }, doc.selection:outermost())
    documents.delete(doc, made.C)
    assert.equal(made.B, doc.selection:primary())
    doc:undo()
    assert.equal(made.C, doc.selection:primary())
  end)
end)
