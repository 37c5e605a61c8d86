local documents = require("spec.support.documents")
local editor = require("editor")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local git = require("editor.shell.git")
local kinds = require("spec.support.document_kinds")
local program = require("spec.support.program")
local uv = require("luv")
local workspace = require("editor.shell.workspace")

local READ_ONLY, WRITABLE = tonumber("444", 8), tonumber("644", 8)

--- Sets the second number, and is killed while it drags the first.
local KILLED = [=[
  package.path = "./?.lua;" .. package.path
  require("editor.built_in")
  local uv = require("luv")
  local kind = require("spec.support.document_kinds")[arg[2]]
  assert(require("editor.shell.workspace").open_project(arg[1]))
  local subject = kind:open()
  pcall(subject.set, kind.second, 30)
  subject.begin()
  for value = 11, 15 do
    subject.set(kind.first, value)
  end
  require("editor.document").journal_gestures()
  uv.kill(uv.os_getpid(), "sigkill")
]=]

for _, kind in ipairs(kinds) do
  describe("a " .. kind.name, function()
    local folder, file, subject
    local first, second = kind.first, kind.second

    local function open()
      assert(workspace.open_project(folder))
      subject = kind:open()
    end

    local function shown()
      return { subject.get(first), subject.get(second) }
    end

    local function saved()
      return kind.values(files.read(file))
    end

    local function journals()
      return files.list(folder .. "/.lluna/journal")
    end

    --- As the editor takes in what another program has saved.
    local function pull(...)
      documents.write(kind.path, kind.text(...))
      editor.project_settings.reload()
    end

    local function kill()
      local script = folders.folder({ ["killed.lua"] = KILLED }) .. "/killed.lua"
      local run = program.lluna("--lua", script, folder, kind.name)
      assert.equal(128 + 9, run.status, run.err)
    end

    local function conflicts()
      local lines = {}
      for index, each in ipairs(editor.conflicts.list()) do
        lines[index] = ("%s %s/%s"):format(each.path, each.yours.value, each.theirs.value)
      end
      return lines
    end

    before_each(function()
      folder = folders.folder(kinds.PROJECT)
      file = folder .. "/" .. kind.path
      assert(files.write(file, kind.text(10, 20), { disposable = true }))
    end)
    after_each(documents.close)

    it("makes one step of a drag, which Undo and Redo take", function()
      open()
      local drag = subject.begin()
      subject.set(first, 11)
      subject.set(first, 12)
      assert.same({ { 12, 20 }, { 10, 20 } }, { shown(), saved() })
      drag:commit()
      assert.same({ kind.has_tab and 10 or 12, 20 }, saved())
      assert.same({ { "Drag" }, 1 }, { editor.history():steps() })

      for _, expected in ipairs({ { "undo", 10 }, { "redo", 12 } }) do
        assert.is_true(editor.history()[expected[1]](editor.history()))
        subject.save()
        assert.same(
          { { expected[2], 20 }, { expected[2], 20 }, {} },
          { shown(), saved(), journals() }
        )
      end
    end)

    it("is left as it was by a drag that is cancelled, or ends where it began", function()
      open()
      for _, ending in ipairs({ "cancel", "commit" }) do
        local drag = subject.begin()
        subject.set(first, 11)
        subject.set(first, ending == "commit" and 10 or 12)
        drag[ending](drag)
        assert.same({ { 10, 20 }, {}, {} }, { shown(), editor.history():steps(), (journals()) })
        assert.equal(kind.text(10, 20), files.read(file))
      end
    end)

    it("gets back an edit and a drag that a killed editor was making", function()
      kill()
      open()
      local work = editor.recovery.list()
      assert.same({ 1, kind.path, false }, { #work, work[1].path, work[1].changed })
      editor.open(kind.path, { recover = true }):save()
      assert.same({ { 15, 30 }, { 15, 30 }, {} }, { shown(), saved(), journals() })
      editor.history():undo()
      assert.same({ 10, 30 }, shown())
    end)

    it("gets back what a killed editor could not write, merged with a later pull", function()
      uv.fs_chmod(file, READ_ONLY)
      kill()
      assert.same({ 10, 20 }, saved())
      uv.fs_chmod(file, WRITABLE)
      assert(files.write(file, kind.text(10, 21)))
      open()
      local messages = folders.logged(function()
        editor.open(kind.path, { recover = true })
        assert.same({ 10, 21 }, shown())
        editor.open(kind.path, { recover = "merge" }):save()
      end)
      assert.matches("it has changed since the crash", messages[1])
      assert.matches("30 in your recovered work, but 21 in the later version$", messages[2])
      subject.save()
      assert.same({ { 15, 30 }, { kind.path .. " 30/21" } }, { saved(), conflicts() })
      assert.same({}, journals())
    end)

    it("keeps unsaved work while the file is broken or still cannot be written", function()
      kill()
      open()
      local text = files.read(file)
      assert(files.write(file, "{ oops"))
      local function recover()
        return pcall(function()
          editor.open(kind.path, { recover = "merge" }):save()
        end)
      end
      assert.same({ false, "{ oops", 1 }, { recover(), files.read(file), #journals() })

      assert(files.write(file, text))
      uv.fs_chmod(file, READ_ONLY)
      assert.same({ false, { 15, 30 }, 1 }, { recover(), shown(), #journals() })
    end)

    it("keeps an edit that cannot be written, and writes it when it can", function()
      open()
      uv.fs_chmod(file, READ_ONLY)
      assert.error_matches(function()
        subject.set(first, 11)
        subject.save()
      end, kind.path .. ": cannot save: the file is read-only", 1, true)
      assert.same({ { 11, 20 }, { 10, 20 }, 1 }, { shown(), saved(), #journals() })
      uv.fs_chmod(file, WRITABLE)
      subject.save()
      assert.same({ { 11, 20 }, {} }, { saved(), journals() })
      editor.history():undo()
      assert.same({ 10, 20 }, shown())
    end)

    it("takes in an outside change, which Undo leaves in the file", function()
      open()
      subject.set(first, 11)
      subject.save()
      pull(11, 21)
      assert.same({ 11, 21 }, shown())
      if kind.has_tab then
        assert.equal("Reload", editor.history():step_names())
      end
      editor.history():undo()
      assert.same({ kind.has_tab and 11 or 10, 21 }, saved())
    end)

    it("does not undo an edit over a value that was changed outside", function()
      open()
      subject.set(first, 11)
      subject.save()
      assert(files.write(file, kind.text(12, 20)))
      assert.error_matches(function()
        editor.history():undo()
        editor.active():save()
      end, kind.has_tab and "another program has changed it" or first .. " has been changed since")
      assert.same({ 12, 20 }, saved())
    end)

    it("merges an outside change with a drag that was under way", function()
      open()
      local drag = subject.begin()
      subject.set(first, 11)
      pull(10, 21)
      assert.same({ 11, 20 }, shown())
      drag:commit()
      subject.save()
      assert.same({ { 11, 21 }, { 11, 21 }, {} }, { shown(), saved(), conflicts() })
    end)

    it("lists a conflict with an outside change, and settles it as a step", function()
      open()
      local drag = subject.begin()
      subject.set(first, 11)
      pull(12, 21)
      local messages = folders.logged(function()
        drag:commit()
        subject.save()
      end)
      assert.matches("11 in your unsaved changes, but 12 in the file on disk$", messages[1])
      assert.same({ { 11, 21 }, { kind.path .. " 11/12" } }, { saved(), conflicts() })

      editor.conflicts.settle(editor.conflicts.list(), "theirs")
      assert.same({ { 12, 21 }, { 12, 21 }, {} }, { shown(), saved(), conflicts() })
      editor.history():undo()
      assert.same({ { 11, 21 }, { kind.path .. " 11/12" } }, { shown(), conflicts() })
    end)

    it("lists and settles a conflict while it cannot be written", function()
      open()
      uv.fs_chmod(file, READ_ONLY)
      pcall(subject.set, first, 11)
      files.remove(file)
      assert(files.write(file, kind.text(12, 21)))
      uv.fs_chmod(file, READ_ONLY)
      folders.logged(function()
        pcall(subject.save)
      end)
      assert.same({ { 11, 21 }, { kind.path .. " 11/12" } }, { shown(), conflicts() })

      uv.fs_chmod(file, WRITABLE)
      editor.conflicts.settle(editor.conflicts.list(), "yours")
      subject.save()
      assert.same({ { 11, 21 }, {} }, { saved(), conflicts() })
    end)

    it("is merged by git field by field, once the driver is registered", function()
      local function run(...)
        local identity = { "-c", "user.name=Spec", "-c", "user.email=spec@example.invalid" }
        local command = { "git", "-C", folder, unpack(identity) }
        table.move({ ... }, 1, select("#", ...), #command + 1, command)
        return program.run(command, { GIT_CONFIG_GLOBAL = "/dev/null" }).status
      end
      local function commit(...)
        assert(files.write(file, kind.text(...), { disposable = true }))
        run("add", "--all")
        assert.equal(0, run("commit", "--message", "Change"))
      end
      open()
      run("init", "--initial-branch", "main")
      assert(files.write(folder .. "/.gitattributes", git.ATTRIBUTES))
      editor.git.register_driver()
      assert.equal("registered", editor.git.driver_state())

      commit(10, 20)
      run("branch", "mine")
      commit(12, 21)
      run("checkout", "mine")
      commit(11, 20)
      assert.equal(1, run("merge", "main"))
      editor.assets.refresh()
      assert.same({ { 11, 21 }, { kind.path .. " 11/12" } }, { saved(), conflicts() })
    end)
  end)
end

describe("a drag's record in the journal", function()
  after_each(documents.close)

  it("is written over, and leaves what could be redone when it is cancelled", function()
    local doc = documents.open()
    local object = documents.make(doc, "A").A
    documents.make(doc, "B")
    doc:undo()
    local file = editor.project().root .. "/.lluna/" .. doc._journal.file.name
    local before, drag, sizes = files.read(file), doc:begin("Drag"), {}
    for index, name in ipairs({ "Longer", "Short", "Longer" }) do
      object.name = name
      doc:_journal_gesture()
      sizes[index] = #files.read(file) - #before
    end
    assert.same({ sizes[1], sizes[1] - 1, sizes[1] }, sizes)

    drag:cancel()
    assert.equal(before, files.read(file))
    doc:redo()
    documents.crash(doc)
    assert.equal("A B", documents.outline(editor.open(doc.path, { recover = true }).scene))
  end)
end)

describe("an autosaved edit that cannot be written", function()
  after_each(documents.close)

  it("is offered back after the project has been closed", function()
    local kind, folder = kinds.material, folders.folder(kinds.PROJECT)
    local file = folder .. "/" .. kind.path
    assert(files.write(file, kind.text(10, 20)))
    uv.fs_chmod(file, READ_ONLY)
    assert(workspace.open_project(folder))
    assert.error_matches(function()
      kind:open().set(kind.first, 11)
    end, "the change is kept")
    workspace.close_project()

    files.remove(file)
    assert(workspace.open_project(folder))
    editor.open(editor.recovery.list()[1].path, { recover = true })
    assert.same({ 11, 20 }, kind.values(files.read(file)))
  end)
end)

describe("a plugin's type of document", function()
  after_each(documents.close)

  it("takes the fields that the plugin has when it reloads", function()
    local folder, path = folders.folder(kinds.PROJECT), "assets/rescue.quest"
    assert(files.write(folder .. "/" .. path, '{"values": {"gold": 3}}'))
    assert(workspace.open_project(folder))
    local sheet = editor.assets.sheet(path)
    assert.same({ gold = 3, days = 0 }, require("engine").asset(path).values)

    local plugin = kinds.PROJECT["plugins/story/init.lua"]:gsub("days", "weeks")
    assert.same(
      {},
      folders.logged(function()
        documents.write("plugins/story/init.lua", plugin)
        require("editor.shell.plugins").refresh()
      end)
    )
    assert.same({ gold = 3, weeks = 0 }, require("engine").asset(path).values)
    assert.same({ "gold", "weeks" }, { sheet:fields()[1].name, sheet:fields()[2].name })
  end)
end)
