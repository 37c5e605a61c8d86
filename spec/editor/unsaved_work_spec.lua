local documents = require("spec.support.documents")
local drafts = require("editor.shell.texts.drafts")
local editor = require("editor")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local lock = require("engine.native.lock")
local private = require("editor.document.private_folders")
local program = require("spec.support.program")
local project = require("engine.runtime.project")
local texts = require("editor.shell.texts")
local uv = require("luv")
local workspace = require("editor.shell.workspace")

local SCENE, SCRIPT = "assets/main.scene", "assets/talk.lua"

--- Each argument is a name to add to the scene and the script, or else "$" and a shell command. It
--- ends as a crash does, unless it is told to stay.
local WORKER = [[
  local editor, texts = require("editor"), require("editor.shell.texts")
  local doc, text = editor.open("assets/main.scene"), editor.texts.open("assets/talk.lua")
  for index, step in ipairs({ ... }) do
    if step == "stay" then
      print("staying")
      require("luv").sleep(60000)
    elseif step:find("^%$") then
      os.execute(("cd '%s' && %s"):format(editor.project().root, step:sub(2)))
    else
      doc:edit("Add", function(scene) scene:create(step) end)
      text.buffer:set_text(text.buffer:text() .. " " .. step)
      texts.turn(index)
    end
  end
  require("luv").kill(require("luv").os_getpid(), "sigkill")
]]

local GIT = "git -c user.name=Spec -c user.email=spec@example.invalid "
local CLEAN, STASH = "git clean -xfdq", GIT .. "stash --all --quiet"

local function shell(folder, command)
  local run = program.run({ "sh", "-c", 'cd "$0" && ' .. command, folder })
  assert(run.status == 0, run.err)
end

--- A committed project, in a folder that has room beside it.
local function new_project()
  local folder = folders.folder({
    ["worker.lua"] = WORKER,
    ["game/project.json"] = "{}",
    ["game/" .. SCENE] = "{}",
    ["game/" .. SCRIPT] = "--",
  }) .. "/game"
  assert.equal(0, program.lluna("check", folder).status)
  shell(folder, "git init -q && git add -A && " .. GIT .. "commit -qm First")
  return folder
end

local function start(folder, ...)
  local worker = files.folder(folder) .. "/worker.lua"
  return program.start({ uv.exepath(), "script", folder, worker, ... })
end

local function crash(folder, ...)
  local run = program.finish(start(folder, ...))
  assert.equal(128 + 9, run.status, run.err)
end

--- What the next editor has of the scene and the script.
local function recovered(folder)
  local doc
  folders.logged(function()
    assert(workspace.open_project(folder))
    doc = editor.open(SCENE, { recover = true })
    texts.restore()
  end)
  return { documents.outline(doc.scene), texts.open(SCRIPT).buffer:text() }
end

local function close()
  texts.leave()
  documents.close()
end

describe("unsaved work", function()
  after_each(close)

  for name, steps in pairs({
    ["a clean between edits"] = { "A", "$" .. CLEAN, "B" },
    ["a clean after the last edit"] = { "A", "B", "$" .. CLEAN },
    ["a stash"] = { "A", "$" .. STASH, "B" },
    ["the loss of both copies"] = { "A", '$rm -r .lluna "$XDG_STATE_HOME"/lluna/unsaved/*', "B" },
  }) do
    it("survives " .. name, function()
      local folder = new_project()
      crash(folder, unpack(steps))
      assert.same({ "A B", "-- A B" }, recovered(folder))
    end)
  end

  it("survives a clean and a rename after the crash", function()
    local folder = new_project()
    crash(folder, "A", "B")
    shell(folder, CLEAN .. " && mv ../game ../renamed")
    assert.same({ "A B", "-- A B" }, recovered(files.folder(folder) .. "/renamed"))
  end)

  it("survives a rename before the crash, and makes no ghost", function()
    local folder = new_project()
    crash(folder, "A", "$mv ../game ../renamed", "B", "$" .. CLEAN)
    assert.is_nil(files.kind(folder))
    assert.same({ "A B", "-- A B" }, recovered(files.folder(folder) .. "/renamed"))
  end)

  it("goes along with a copy of the project", function()
    local folder = new_project()
    crash(folder, "A", "B")
    shell(folder, "cp -r ../game ../copy")
    assert.same({ "A B", "-- A B" }, recovered(files.folder(folder) .. "/copy"))
  end)

  it("that came with only the project's copy survives a clean once it has been opened", function()
    local folder = new_project()
    crash(folder, "Older")
    crash(folder, "Newer")
    shell(folder, "cp -a ../game ../copy")
    folder = files.folder(folder) .. "/copy"
    assert(workspace.open_project(folder))
    folders.logged(texts.restore)
    texts.leave()
    workspace.close_project()

    shell(folder, CLEAN)
    assert(workspace.open_project(folder))
    assert.equal(2, #editor.recovery.list())
    assert.equal("Newer", documents.outline(editor.open(SCENE, { recover = true }).scene))
    local left = drafts.left()
    assert.same({ 2, "-- Newer", "-- Older" }, { #left, left[1].text, left[2].text })
  end)

  it("is not offered to another project at the same path", function()
    local folder = new_project()
    crash(folder, "A")
    shell(folder, "cd .. && git clone -q game clone && rm -rf game && mv clone game")
    assert.same({ "", "--" }, recovered(folder))
  end)

  it("is offered once, and whole, when an older copy has come back", function()
    local folder = new_project()
    crash(folder, "A", "$cp -r .lluna ../old", "B")
    shell(folder, "rm -r .lluna && cp -r ../old .lluna")
    assert.same({ "A B", "-- A B" }, recovered(folder))
    assert.same({ 0, 1 }, { #editor.recovery.list(), #drafts.left() })
  end)

  it("is not offered again when it was saved between a stash and its pop", function()
    local folder = new_project()
    crash(folder, "A")
    recovered(folder)
    shell(folder, STASH)
    documents.make(editor.active(), "B")
    editor.run("file.save_all")
    shell(folder, "git stash pop -q")
    texts.leave()
    workspace.close_project()
    assert(workspace.open_project(folder))
    assert.same({ {}, {} }, { editor.recovery.list(), drafts.left() })
  end)

  it("leaves nothing behind once it is saved", function()
    local folder = new_project()
    crash(folder, "A")
    recovered(folder)
    local outside = private.folders()[2]
    assert.equal(0, uv.fs_stat(files.folder(outside)).mode % 64)
    editor.run("file.save_all")
    texts.leave()
    workspace.close_project()
    assert.is_nil(files.kind(outside))
    assert.same({}, files.walk(folder .. "/.lluna/drafts"))
    assert.same({}, files.walk(folder .. "/.lluna/journal"))
    assert.equal("-- A", files.read(folder .. "/" .. SCRIPT))
  end)

  it("is told from a running editor's, even after a clean", function()
    local folder = new_project()
    local other = start(folder, "Live", "$" .. CLEAN, "stay")
    finally(function()
      program.stop(other)
    end)
    program.await("the other editor", function()
      return other.out ~= ""
    end)
    crash(folder, "Crashed")
    assert.same({ "Crashed", "-- Crashed" }, recovered(folder))
    assert.same({ other.process:get_pid() }, editor.other_editors())

    editor.run("file.save_all")
    texts.leave()
    program.stop(other)
    folders.logged(texts.restore)
    assert.equal("-- Live", texts.open(SCRIPT).buffer:text())
    assert.equal(1, #editor.recovery.list())
  end)

  it("comes back from two crashed editors in turn, the newer first", function()
    local folder = new_project()
    crash(folder, "Older")
    crash(folder, "Newer")
    assert.equal("-- Newer", recovered(folder)[2])
    texts.close(texts.open(SCRIPT))
    folders.logged(texts.restore)
    assert.equal("-- Older", texts.open(SCRIPT).buffer:text())
  end)

  it("follows a script that was moved after the crash", function()
    local folder = new_project()
    crash(folder, "A")
    shell(folder, "cd assets && mv talk.lua chat.lua && mv talk.lua.meta chat.lua.meta")
    assert(workspace.open_project(folder))
    folders.logged(texts.restore)
    assert.equal("-- A", texts.open("assets/chat.lua").buffer:text())
  end)
end)

describe("a stored draft", function()
  after_each(close)

  local NAME = ".lluna/drafts/1-0000000000000000.00.draft"
  local FIXTURE = assert(files.read("spec/fixtures/version_1/talk.draft"))

  for how, stored in pairs({
    ["of version 1"] = { [NAME] = FIXTURE },
    ["in plain files"] = {
      [".lluna/drafts/text/" .. SCRIPT] = "return 'été'\n",
      [".lluna/drafts/base/" .. SCRIPT] = "return 1\r\n",
    },
  }) do
    it(how .. " is recovered, and is then safe from a clean", function()
      stored[SCRIPT] = "return 1\r\n"
      documents.open(stored)
      folders.logged(texts.restore)
      assert.equal(1, #files.walk(project.root .. "/.lluna/drafts"))
      texts.leave()
      files.remove(project.root .. "/.lluna")
      folders.logged(texts.restore)
      texts.open(SCRIPT):save()
      assert.equal("return 'été'\r\n", documents.read(SCRIPT))
    end)
  end

  it("that is damaged is named, and left", function()
    documents.open({ [NAME] = FIXTURE:sub(1, -5) })
    assert.matches(NAME .. ": it is damaged", folders.logged(texts.restore)[1], 1, true)
    assert.same({ {}, FIXTURE:sub(1, -5) }, { texts.list(), documents.read(NAME) })
  end)
end)

describe("Save All", function()
  after_each(close)

  it("writes only what was edited, and goes on past what it cannot write", function()
    local doc =
      documents.open({ ["assets/gone.scene"] = "{}", ["assets/a.lua"] = "", [SCRIPT] = "" })
    editor.open("assets/gone.scene")
    texts.open("assets/a.lua")
    texts.open(SCRIPT).buffer:set_text("-- mine")
    documents.make(doc, "A")
    files.remove(project.root .. "/assets/gone.scene")
    files.remove(project.root .. "/assets/a.lua")
    documents.write(SCENE, { objects = { b = { name = "Theirs" } } })

    assert.error_matches(function()
      editor.run("file.save_all")
    end, "main.scene: cannot save")
    assert.is_nil(documents.read("assets/gone.scene"))
    assert.is_nil(documents.read("assets/a.lua"))
    assert.equal("-- mine", documents.read(SCRIPT))
  end)
end)

describe("opening a project", function()
  after_each(close)

  it("clears away the temporary files of Lluna's that nobody is writing, and no others", function()
    local ENDED, LIVE = 4194305, uv.os_getppid()
    local stray = {
      ("assets/.main.scene.%d.tmp"):format(ENDED),
      ("assets/deep/er/.new.material.%d.tmp"):format(ENDED),
      (".project.json.%d.tmp"):format(ENDED),
      (".lluna/..gitignore.%d.tmp"):format(ENDED),
      (".lluna/cache/0a1b.cooked.%d.tmp"):format(ENDED),
      ("assets/.old.scene.%d.tmp"):format(LIVE),
    }
    local kept = {
      ("assets/.locked.scene.%d.tmp"):format(ENDED),
      ("assets/.main.scene.%d.tmp"):format(LIVE),
      ("assets/.notes.%d.tmp"):format(ENDED),
      ("assets/main.scene.%d.tmp"):format(ENDED),
      "assets/.main.scene.tmp",
      "assets/art.tmp",
    }
    local folder = folders.folder({ ["project.json"] = "{}", [SCENE] = "{}" })
    for _, paths in ipairs({ stray, kept }) do
      for _, path in ipairs(paths) do
        assert(files.write(folder .. "/" .. path, "half", { disposable = true }))
      end
    end
    uv.fs_utime(folder .. "/" .. stray[#stray], 0, os.time() - 7200)
    local descriptor = assert(lock(folder .. "/" .. kept[1], "r"))
    assert(workspace.open_project(folder))
    uv.fs_close(descriptor)

    for _, path in ipairs(stray) do
      assert.is_nil(documents.read(path), path)
    end
    for _, path in ipairs(kept) do
      assert.equal("half", documents.read(path), path)
    end
  end)
end)
