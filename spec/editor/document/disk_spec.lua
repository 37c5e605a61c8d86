local documents = require("spec.support.documents")
local editor = require("editor")
local files = require("engine.core.files")
local json = require("engine.core.json")
local logged = require("spec.support.project").logged
local project = require("engine.runtime.project")
local uv = require("luv")
local workspace = require("editor.shell.workspace")

local SCENE = "assets/main.scene"
local make, outline = documents.make, documents.outline

local A = { name = "A", order = 1 }
local PULLED = { objects = { a = A, p = { name = "Pulled", parent = "a" } } }

local function open()
  return documents.open({ [SCENE] = { objects = { a = A } } })
end

local function absolute(path)
  return project.root .. "/" .. path
end

describe("a document's file", function()
  after_each(documents.close)

  it("is not written unless something differs", function()
    local doc = open()
    local function identity()
      return uv.fs_stat(absolute(SCENE)).ino
    end
    local before = identity()
    doc:save()
    assert.equal(before, identity())

    local object = make(doc, "B").B
    doc:save()
    before = identity()
    documents.set(doc, object, "name", "C")
    documents.set(doc, object, "name", "B")
    doc:save()
    assert.same({ before, false }, { identity(), doc:modified() })
  end)

  it("changes in one line for one edit", function()
    local doc = open()
    local light = documents.add(doc, make(doc, "B(C) D").C, "PointLight", { range = 3 })
    doc:save()
    local before = documents.read(SCENE)
    documents.set(doc, light, "range", 4)
    doc:save()
    assert.equal(before:gsub('"range": 3', '"range": 4'), (documents.read(SCENE)))
  end)

  it("is not written if it is read-only", function()
    local doc = open()
    uv.fs_chmod(absolute(SCENE), tonumber("444", 8))
    make(doc, "B")
    assert.error_matches(function()
      doc:save()
    end, "^assets/main.scene: cannot save: the file is read%-only")
    assert.is_true(doc:modified())
  end)

  it("is reloaded when it changes, as a step that keeps objects and the selection", function()
    local doc = open()
    local a = doc.scene:find("A")
    doc.selection:set({ a })
    documents.write(SCENE, PULLED)
    assert.same({ "A(Pulled)", false }, { outline(doc.scene), doc:modified() })
    assert.equal(a, doc.selection:primary())
    doc:undo()
    assert.same({ "A", true }, { outline(doc.scene), doc:modified() })
  end)

  it("leaves the document as it is when it breaks, and says so once", function()
    local doc = open()
    local messages = logged(function()
      documents.write(SCENE, "{\n<<<<<<< HEAD\n")
      workspace.refresh()
    end)
    assert.same({ "assets/main.scene:2: holds an unresolved merge conflict" }, messages)
    doc:save()
    assert.same({ "A", "{\n<<<<<<< HEAD\n" }, { outline(doc.scene), (documents.read(SCENE)) })
    documents.write(SCENE, PULLED)
    assert.equal("A(Pulled)", outline(doc.scene))
  end)

  describe("that changes under unsaved edits", function()
    local doc
    before_each(function()
      doc = open()
      make(doc, "Mine")
      documents.write(SCENE, PULLED)
    end)

    it("is overwritten only on request", function()
      assert.same({ "A Mine", true }, { outline(doc.scene), doc:changed_on_disk() })
      assert.error_matches(function()
        doc:save()
      end, "another program has changed it")
      assert.same(PULLED, json.decode(documents.read(SCENE), ""))
      doc:save({ overwrite = true })
      assert.equal("A Mine", outline(documents.reopen(doc).scene))
    end)

    it("can be reloaded, and that undone", function()
      doc:reload()
      assert.same({ "A(Pulled)", false }, { outline(doc.scene), doc:modified() })
      doc:undo()
      assert.equal("A Mine", outline(doc.scene))
    end)

    it("can be merged, even across a crash", function()
      doc:reload({ merge = true })
      documents.crash(doc)
      doc = editor.open(SCENE, { recover = true })
      assert.equal("A(Pulled) Mine", outline(documents.reopen(doc).scene))
    end)
  end)
end)

describe("a start scene that is moved outside the editor", function()
  after_each(documents.close)

  local MOVED = "assets/Niveau é/un.scene"

  local function move(with_meta)
    files.make_folders(files.folder(absolute(MOVED)))
    assert(uv.fs_rename(absolute(SCENE), absolute(MOVED)))
    if with_meta then
      assert(uv.fs_rename(absolute(SCENE .. ".meta"), absolute(MOVED .. ".meta")))
    end
  end

  local function stored_start_scene()
    return json.decode(documents.read("project.json"), "").start_scene
  end

  for _, with_meta in ipairs({ true, false }) do
    local how = with_meta and "with its .meta" or "without its .meta"

    it("is followed, with its open document, " .. how, function()
      local doc = open()
      make(doc, "B")
      move(with_meta)
      doc:save()
      assert.same({ MOVED, MOVED }, { doc.path, stored_start_scene() })
      assert.is_nil(documents.read(SCENE))
      assert.matches('"B"', documents.read(MOVED))
    end)

    it("is followed in a fresh clone, " .. how, function()
      open()
      project.set("start_scene", SCENE)
      workspace.close_project()
      files.remove(absolute(".lluna"))
      move(with_meta)
      assert(workspace.open_project(project.root))
      assert.same({ MOVED, MOVED }, { project.settings.start_scene, stored_start_scene() })
    end)
  end

  it("does not stand in for a path that was typed wrongly", function()
    open()
    project.set("start_scene", SCENE)
    workspace.close_project()
    files.write(absolute("project.json"), (documents.read("project.json"):gsub("main", "mian", 1)))
    assert(workspace.open_project(project.root))
    assert.equal("assets/mian.scene", project.settings.start_scene)
  end)
end)

describe("references in a scene", function()
  after_each(documents.close)

  it("are saved as they were while their asset, prefab or script is missing", function()
    local material = { id = "00000000000000aa", path = "assets/gone.material" }
    local components = {
      m = { type = "MeshRenderer", fields = { mesh = "builtin:cube", material = material } },
      s = { type = "Gone", fields = { power = 9, target = { ["$object"] = "i/x" } } },
    }
    local objects = {
      a = { name = "A", components = components },
      i = { prefab = { id = "00000000000000bb", path = "assets/gone.prefab" } },
      ["i/x"] = { name = "Changed" },
    }
    logged(function()
      local doc = documents.open({ [SCENE] = { objects = objects } })
      documents.set(doc, doc.scene:find("A"):get("MeshRenderer"), "mesh", "builtin:cone")
      components.m.fields.mesh = "builtin:cone"

      assert.same(objects, documents.saved(doc))
    end)
  end)
end)
