local documents = require("spec.support.documents")
local editor = require("editor")
local edits = require("spec.support.random_edits")
local engine = require("engine")
local files = require("engine.core.files")
local logged = require("spec.support.project").logged
local private = require("editor.document.private_folders")
local project = require("engine.runtime.project")
local records = require("editor.document.journal.records")
local replay = require("editor.document.journal.replay")

local SCENE, RECOVER = "assets/main.scene", { recover = true }
local make, outline = documents.make, documents.outline

local function journals()
  return files.list(project.root .. "/.lluna/journal")
end

--- Crashes with A and B unsaved, and returns the journal's file.
local function crashed()
  local doc = documents.open()
  make(doc, "A")
  make(doc, "B")
  return documents.crash(doc)
end

describe("a journal", function()
  after_each(documents.close)

  it("exists only while there is unsaved work", function()
    local doc = documents.open()
    assert.same({}, journals())
    make(doc, "A")
    assert.same({ 1, {} }, { #journals(), editor.recovery.list() })
    doc:save()
    assert.same({}, journals())
    doc:undo()
    assert.equal(1, #journals())
    editor.close(doc)
    assert.same({}, journals())
  end)

  it("of a large scene is begun ahead, so that no edit writes the whole scene", function()
    local doc = documents.open()
    make(doc, ("A"):rep(400000))
    doc:save()
    local writes = spy.on(files, "write_at")
    finally(function()
      writes:revert()
    end)
    doc:begin("Drag"):cancel()
    make(doc, "B")
    assert.spy(writes).was_called()
    for _, call in ipairs(writes.calls) do
      assert.is_true(#call.vals[2] < 1000)
    end

    local expected = outline(doc.scene)
    documents.crash(doc)
    doc = editor.open(SCENE, RECOVER)
    assert.equal(expected, outline(doc.scene))
    doc:save()
    documents.crash(doc)
    assert.same({ {}, {} }, { editor.recovery.list(), journals() })
    editor.close(editor.open(SCENE))
    assert.same({}, journals())
  end)

  it("waits until it is asked for, whatever is done meanwhile", function()
    crashed()
    local doc = editor.open(SCENE)
    assert.equal("", outline(doc.scene))
    make(doc, "C")
    doc:undo()
    assert.equal(doc, editor.open(SCENE, RECOVER))
    assert.same({ "A B", true, 1 }, { outline(doc.scene), doc:modified(), #journals() })
  end)

  it("drops a last record that is torn anywhere, and goes on from there", function()
    local file = crashed()
    local text = files.read(file)
    for size = #text - 1, text:match("^.*\n()step "), -1 do
      assert.equal(1, #replay(text:sub(1, size), "").steps)
    end

    files.write(file, text:sub(1, -9))
    local doc = editor.open(SCENE, RECOVER)
    make(doc, "C")
    documents.crash(doc)
    assert.equal("A C", outline(editor.open(SCENE, RECOVER).scene))
  end)

  it("gives what comes before damage in its middle, and says so", function()
    local doc = documents.open()
    for _, name in ipairs({ "A", "Spoilt", "C" }) do
      make(doc, name)
    end
    local file = documents.crash(doc)
    files.write(file, (files.read(file):gsub("Spoilt", "Spoiln")))
    local messages = logged(function()
      assert.equal("A", outline(editor.open(SCENE, RECOVER).scene))
    end)
    assert.matches("only its earlier changes", messages[1])
    assert.matches('"C"', (files.read(file .. ".damaged")))
  end)

  it("is not applied to a file that has changed, but can be merged", function()
    crashed()
    documents.write(SCENE, { objects = { p = { name = "Pulled" } } })
    local doc
    local messages = logged(function()
      doc = editor.open(SCENE, RECOVER)
    end)
    assert.matches("^assets/main.scene: it has changed since the crash", messages[1])
    assert.same({ "Pulled", true }, { outline(doc.scene), editor.recovery.list()[1].changed })

    editor.open(SCENE, { recover = "merge" })
    assert.same({ "Pulled A B", {} }, { outline(doc.scene), editor.recovery.list() })
    documents.crash(doc)
    assert.equal("Pulled A B", outline(editor.open(SCENE, RECOVER).scene))
  end)

  it("follows a file that has moved, and minds no new line ends", function()
    crashed()
    documents.write(SCENE, "{\r\n}\r\n")
    editor.assets.move(SCENE, "assets/one.scene")
    assert.equal("A B", outline(editor.open("assets/one.scene", RECOVER).scene))
  end)

  it("brings back a scene that was never saved", function()
    documents.open()
    local doc = editor.new_scene("assets/new.scene")
    make(doc, "A")
    documents.crash(doc)
    assert.equal("A", outline(documents.reopen(editor.open(doc.path, RECOVER)).scene))
  end)

  it("is left alone if it is newer, and set aside if it is ruined", function()
    local file = crashed()
    local function offer(text)
      files.write(file, text)
      return logged(function()
        assert.same({}, editor.recovery.list())
      end)[1]
    end
    assert.matches("newer Lluna", offer(records.encode("head", '{"version": 2}')))
    assert.truthy(files.kind(file))
    assert.matches("nothing can be recovered", offer("rubbish"))
    assert.equal("rubbish", files.read(file .. ".damaged"))
  end)

  it("says once that it cannot be written, and catches up when it can", function()
    local doc = documents.open({ [".lluna/journal"] = "in the way" })
    assert(files.write(private.folders()[2] .. "/journal", "in the way"))
    local messages = logged(function()
      make(doc, "A")
      make(doc, "B")
    end)
    assert.equal(1, #messages)
    assert.matches("would not survive a crash", messages[1])
    files.remove(project.root .. "/.lluna/journal")
    make(doc, "C")
    documents.crash(doc)
    assert.equal("A B C", outline(editor.open(SCENE, RECOVER).scene))
  end)

  -- LLUNA_FUZZ_SECONDS asks for a longer run.
  it("reads as a usable document or not at all, after any damage", function()
    local doc, random = edits.open(), engine.random(1)
    for step = 1, 12 do
      edits.step(doc, random, "Step")
      if step == 4 then
        doc:save()
      elseif step == 8 then
        doc:undo()
        documents.write(SCENE, (documents.read(SCENE):gsub('"objects"', '"note": 1, %0')))
        doc:reload({ merge = true })
      end
    end
    local file = documents.crash(doc)
    local sound, parts, offset = files.read(file), {}, 0
    while offset < #sound do
      parts[#parts + 1] = { records.decode(sound, offset) }
      offset = parts[#parts][3]
    end

    local TOKENS = { "null", "false", "{}", "[[]]", "-1", "1e308", "0.5", '""', '"objects"', '"/"' }
    for token in sound:gmatch('"[^"]*"') do
      TOKENS[#TOKENS + 1] = #TOKENS < 400 and token or nil
    end
    local function mutate(text)
      local at = random:integer(1, #text + 1)
      local pattern = random:pick({ '"[^"]*"', '"%w+"', "%b{}", "%b[]", "%f[%w]%d+%f[%W]", "." })
      local first, last = text:find(pattern, at)
      local filling = pattern == "." and string.char(random:integer(0, 255))
        or TOKENS[random:integer(1, random:pick({ 10, #TOKENS }))]
      return first and text:sub(1, first - 1) .. filling .. text:sub(last + 1)
        or text:sub(1, at / 2)
    end

    local deadline = os.time() + (tonumber(os.getenv("LLUNA_FUZZ_SECONDS")) or 0)
    local rounds, recovered = 0, 0
    while rounds < 300 or os.time() < deadline do
      -- Most damage gets a right checksum, to reach what lies behind that.
      local pieces = {}
      for index, part in ipairs(parts) do
        part = random:number() < 0.02 and random:pick(parts) or part
        pieces[index] =
          records.encode(part[1], random:number() < 0.1 and mutate(part[2]) or part[2])
      end
      local text = table.concat(pieces)
      files.write(file, random:number() < 0.2 and mutate(text) or text, { disposable = true })

      logged(function()
        doc = editor.open(SCENE, { recover = "merge" })
        recovered = recovered + (doc:modified() and 1 or 0)
        for _, direction in ipairs({ "undo", "redo" }) do
          repeat
          until not doc[direction](doc)
        end
        editor.close(doc)
      end)
      rounds = rounds + 1
    end
    assert(recovered > rounds / 4 and recovered < rounds, recovered .. " of " .. rounds)
  end)
end)
