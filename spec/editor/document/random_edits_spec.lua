local Document = require("editor.document.scene")
local documents = require("spec.support.documents")
local editor = require("editor")
local edits = require("spec.support.random_edits")
local engine = require("engine")
local json = require("engine.core.json")
local logged = require("spec.support.project").logged

local picture, text_of = edits.picture, edits.text_of

describe("any sequence of edits", function()
  after_each(documents.close)

  for seed = 1, edits.SEEDS do
    it("matches its file, and undoes and redoes exactly: seed " .. seed, function()
      local doc, random = edits.open(), engine.random(seed)
      local states = { { text_of(doc), picture(doc.scene) } }
      for step = 1, 80 do
        edits.step(doc, random, "Step " .. step)
        if doc:step_names() == "Step " .. step then
          states[#states + 1] = { text_of(doc), picture(doc.scene) }
        end

        local fresh
        local messages = logged(function()
          fresh = Document._new(doc.path, json.decode(text_of(doc), doc.path))
        end)
        assert.same({ {}, picture(doc.scene) }, { messages, picture(fresh.scene) })
        fresh.scene:_destroy()
      end

      for index = #states - 1, 1, -1 do
        doc:undo()
        assert.same(states[index], { text_of(doc), picture(doc.scene) })
      end
      for index = 2, #states do
        doc:redo()
        assert.same(states[index], { text_of(doc), picture(doc.scene) })
      end
    end)

    it("is the same after a save and a load: seed " .. seed, function()
      local doc, random = edits.open(), engine.random(seed)
      for step = 1, 40 do
        edits.step(doc, random, "Step")
        if step % 5 == 0 then
          local before = { text_of(doc), picture(doc.scene) }
          doc = documents.reopen(doc)
          assert.same(before, { text_of(doc), picture(doc.scene) })
          assert.equal(before[1], documents.read(doc.path))
        end
      end
    end)

    it("comes back after a crash, with its whole history: seed " .. seed, function()
      local doc, random = edits.open(), engine.random(seed)
      local function states()
        local all, undone = {}, 0
        while doc:redo() do
          undone = undone + 1
        end
        repeat
          all[#all + 1] = { text_of(doc), picture(doc.scene), doc:modified(), doc:step_names() }
        until not doc:undo()
        for _ = 1, #all - 1 - undone do
          doc:redo()
        end
        return all
      end

      for step = 1, 60 do
        local action = random:pick({ "edit", "edit", "edit", "undo", "undo", "redo", "save" })
        if action == "edit" then
          edits.step(doc, random, "Step " .. step)
        else
          doc[action](doc)
        end
        if step % 20 == 0 then
          documents.make(doc, "Unsaved")
          local before = { text_of(doc), states() }
          documents.crash(doc)
          doc = editor.open(doc.path, { recover = true })
          assert.same(before, { text_of(doc), states() })
        end
      end
    end)
  end
end)
