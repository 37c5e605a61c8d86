local App = require("editor.app")
local assets = require("engine.assets")
local documents = require("spec.support.documents")
local editor = require("editor")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local images = require("spec.support.image_files")
local private = require("editor.document.private_folders")
local program = require("spec.support.program")
local project = require("engine.runtime.project")
local support = require("spec.support.editor")
local uv = require("luv")

local SCRIPT = "assets/talk.lua"
local DISABLED = "editor.disabled_plugins"
local RED = images.png(1, 1, "\255\0\0\255")

local function everything_in(folder)
  return program.run({ "find", folder, "-printf", "%p %s %T@\n" }).out
end

--- Makes another project at the path, whose script leaves a mark if it is run.
local function replace(folder)
  local other = folders.folder({
    ["project.json"] = "{}",
    ["assets/main.scene"] = "{}",
    [SCRIPT] = ("-- behaviour\nio.open(%q, 'w'):close()"):format(folder .. "/ran"),
  })
  assert(uv.fs_rename(other, folder))
  return everything_in(folder)
end

local function turn_for(user, seconds)
  local last = uv.hrtime() + seconds * 1e9
  program.await("time to pass", function()
    user.turn()
    return uv.hrtime() > last
  end)
end

describe("the project's folder", function()
  local user, text
  before_each(function()
    user = support.open({ [SCRIPT] = "--" }, nil, { width = 800, height = 500 })
    text = editor.texts.open(SCRIPT)
    text.buffer:set_text("-- Work")
    documents.make(user.document, "Work")
  end)
  after_each(support.close)

  local function saves_fail(cause)
    assert.error_matches(function()
      user.document:save()
    end, "main.scene: cannot save: " .. cause)
    assert.error_matches(function()
      text:save(true)
    end, "talk.lua: cannot be saved: " .. cause)
  end

  for _, replaced in ipairs({ false, true }) do
    local how = replaced and ", and another takes its place" or ""

    it("takes every save along when it is renamed" .. how, function()
      local moved = folders.folder() .. "/renamed é"
      assert(uv.fs_rename(user.folder, moved))
      local left = replaced and replace(user.folder) or ""

      editor.run("file.save_all")
      assert(project.set("title", "Work"))
      assert(assets.create("assets/work.material", "{}"))
      editor.plugins.create("work")
      assert(files.write(moved .. "/assets/red.png", RED))
      program.await("the watcher and the importer", function()
        user.turn()
        local red = assets.list("texture")[1]
        return red and files.kind(("%s/.lluna/cache/%s.cooked"):format(moved, red.id))
      end)
      editor.new_scene("assets/work.scene"):save()
      turn_for(user, 0.3)

      assert.equal(moved, editor.project().root)
      for _, path in ipairs({ "assets/main.scene", SCRIPT, "project.json" }) do
        assert.matches("Work", files.read(moved .. "/" .. path))
      end
      assert.matches("work.scene", files.read(moved .. "/.lluna/documents.json"))
      assert.truthy(files.kind(moved .. "/assets/work.material.meta"))
      assert.truthy(files.kind(moved .. "/plugins/work/init.lua"))
      assert.equal(left, everything_in(user.folder))
    end)

    it("is not made again when it is deleted" .. how, function()
      files.remove(user.folder)
      local left = replaced and replace(user.folder) or ""

      saves_fail("the project's folder has been deleted")
      assert.is_nil((project.set("title", "Work")))
      assert.is_nil((assets.create("assets/work.material", "{}")))
      documents.make(user.document, "More")
      turn_for(user, 0.4)

      assert.equal(left, everything_in(user.folder))
      assert.is_nil(files.kind(editor.project().root))
      assert.matches("Unsaved work is kept in " .. private.folders()[2], user.problems[1], 1, true)
      assert.same({ 1, 1 }, { #private.list("journal"), #private.list("drafts") })
      assert.is_true(user.document:modified() and text:modified() and not App.current.quitting)
      for index = #user.problems, 1, -1 do
        user.problems[index] = nil
      end
    end)
  end

  it("takes no save while the project's files are moved out of it", function()
    local elsewhere = folders.folder()
    local function move_all(from, to)
      for _, name in ipairs(files.list(from)) do
        assert(uv.fs_rename(from .. "/" .. name, to .. "/" .. name))
      end
    end
    move_all(user.folder, elsewhere)

    saves_fail("project.json is no longer in the project's folder")
    documents.make(user.document, "More")
    turn_for(user, 0.4)
    assert.same({}, files.list(user.folder))
    assert.same({ 1, 1 }, { #private.list("journal"), #private.list("drafts") })

    move_all(elsewhere, user.folder)
    turn_for(user, 0.3)
    editor.run("file.save_all")
    assert.matches("More", files.read(user.folder .. "/assets/main.scene"))
    assert.matches("Work", files.read(user.folder .. "/" .. SCRIPT))
    for index = #user.problems, 1, -1 do
      user.problems[index] = nil
    end
  end)

  it("keeps a plugin disabled when it is renamed, as does the first release's setting", function()
    local function running()
      require("editor.shell.plugins").refresh()
      local ids = {}
      for _, plugin in ipairs(editor.plugins.list()) do
        ids[#ids + 1] = plugin.source == "project" and plugin.running and plugin.id or nil
      end
      return ids
    end
    local stored = editor.settings.get(DISABLED)
    finally(function()
      editor.settings.set(DISABLED, stored)
    end)
    editor.settings.set(DISABLED, { editor.project().root .. "/plugins/old" })
    for _, id in ipairs({ "off", "old", "on" }) do
      editor.plugins.create(id)
    end
    editor.plugins.set_enabled("off", false)

    assert(uv.fs_rename(user.folder, folders.folder() .. "/renamed"))
    assert.same({ "on" }, running())
    editor.plugins.set_enabled("old", true)
    assert.same({ "old", "on" }, running())
  end)

  it("gets no .lluna while git has stashed that, so that the stash can be popped", function()
    local function git(...)
      local identity = { "-c", "user.name=Spec", "-c", "user.email=spec@example.invalid" }
      table.move({ ... }, 1, select("#", ...), #identity + 1, identity)
      local run = program.run({ "git", "-C", user.folder, unpack(identity) })
      assert.equal(0, run.status, run.err)
    end
    assert(files.write(user.folder .. "/assets/red.png", RED))
    editor.assets.refresh()
    turn_for(user, 0.3)
    git("init", "-q")
    git("add", "-A")
    git("commit", "-qm", "First")
    assert(files.write(user.folder .. "/assets/new.txt", ""))
    git("stash", "--all")

    editor.assets.refresh()
    assert.equal(1, assets.get("assets/red.png").width)
    text.buffer:set_text("-- More")
    editor.play.start(user.document)
    turn_for(user, 0.3)
    editor.play.stop()
    assert.is_nil(files.kind(user.folder .. "/.lluna"))
    git("stash", "pop")

    git("clean", "-xfdq")
    editor.assets.refresh()
    assert.equal("file", files.kind(user.folder .. "/.lluna/cache/files.json"))
  end)

  it("is not made again for a path that was worked out before it moved", function()
    assert(uv.fs_rename(user.folder, folders.folder() .. "/renamed"))
    local _, cause = files.write(user.folder .. "/assets/late.data", "{}")
    assert.equal("the project's folder has been moved", cause)
    assert.is_nil(files.kind(user.folder))
  end)
end)
