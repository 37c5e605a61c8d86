local documents = require("spec.support.documents")
local editor = require("editor")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local json = require("engine.core.json")
local program = require("spec.support.program")
local project = require("engine.runtime.project")
local uv = require("luv")
local workspace = require("editor.shell.workspace")

local SCENE = "assets/main.scene"

local function scene_text(range, name)
  local light = { type = "PointLight", fields = { range = range } }
  local lamp = { name = "Lamp", components = { light = light } }
  return json.encode({ objects = { lamp = lamp, desk = { name = name or "Desk" } } })
end

local function write(folder, path, text)
  assert(files.write(folder .. "/" .. path, text, { disposable = true }))
end

local function git(folder, ...)
  local identity = { "-c", "user.name=Spec", "-c", "user.email=spec@example.invalid" }
  local command = { "git", "-C", folder, unpack(identity) }
  table.move({ ... }, 1, select("#", ...), #command + 1, command)
  return program.run(command, { GIT_CONFIG_GLOBAL = "/dev/null", GIT_EDITOR = "true" })
end

local function commit(folder, message, contents)
  for path, text in pairs(contents) do
    write(folder, path, text)
  end
  assert.equal(0, git(folder, "add", "--all").status)
  assert.equal(0, git(folder, "commit", "--message", message).status)
end

--- A repository on the branch "mine", where "main" has other changes to the same files.
local function diverged(base, mine, theirs)
  local folder = folders.folder({
    [".gitattributes"] = require("editor.shell.git").ATTRIBUTES,
    ["project.json"] = "{}",
    [SCENE] = "{}",
  })
  git(folder, "init", "--initial-branch", "main")
  git(folder, "config", "merge.lluna.driver", ("'%s' merge %%O %%A %%B %%P"):format(uv.exepath()))
  commit(folder, "Start", base)
  git(folder, "branch", "mine")
  commit(folder, "Their work", theirs)
  git(folder, "checkout", "mine")
  if mine then
    commit(folder, "My work", mine)
  end
  return folder
end

--- Your range is 6 and theirs is 7.
local function diverged_lamps()
  return diverged(
    { [SCENE] = scene_text(5) },
    { [SCENE] = scene_text(6) },
    { [SCENE] = scene_text(7) }
  )
end

local function range_in(folder)
  local data = json.decode(files.read(folder .. "/" .. SCENE), SCENE)
  return data.objects.lamp.components.light.fields.range
end

describe("a conflict's wording", function()
  after_each(folders.clean)

  local function assert_says(yours, theirs, run, folder)
    local message = ("was changed on both sides: 6 in %s, but 7 in %s\n"):format(yours, theirs)
    assert.truthy((run.out .. run.err):find(message, 1, true), run.out .. run.err)
    assert.equal(6, range_in(folder))
  end

  local REPLAYED = 'your commit "My work"'
  for _, case in ipairs({
    { { "merge", "main" }, "your branch mine", "the incoming main", "the incoming commits" },
    { { "pull", "--no-rebase", ".", "main" }, "your branch mine", "the incoming commits" },
    { { "cherry-pick", "main" }, "your branch mine", "the picked commit" },
    { { "rebase", "main" }, REPLAYED, "upstream" },
    { { "rebase", "--apply", "main" }, REPLAYED, "upstream" },
    { { "pull", "--rebase", ".", "main" }, REPLAYED, "upstream" },
  }) do
    it("is right in git " .. table.concat(case[1], " ") .. ", and when merged again", function()
      local folder = diverged_lamps()
      assert_says(case[2], case[3], git(folder, unpack(case[1])), folder)
      assert_says(case[2], case[4] or case[3], git(folder, "checkout", "--merge", SCENE), folder)
    end)
  end

  it("is right in a linked work tree, while the first is in a rebase", function()
    local folder, linked = diverged_lamps(), folders.folder() .. "/linked"
    git(folder, "worktree", "add", "-b", "side", linked)
    git(folder, "rebase", "main")
    assert_says("your branch side", "the incoming main", git(linked, "merge", "main"), linked)
    git(linked, "merge", "--abort")
    assert_says(REPLAYED, "upstream", git(linked, "rebase", "main"), linked)
  end)

  it("is right for changes that were stashed or never committed", function()
    local folder = diverged({ [SCENE] = scene_text(5) }, nil, { [SCENE] = scene_text(7) })
    local function start()
      git(folder, "checkout", "--force", "-B", "mine", "main~")
      write(folder, SCENE, scene_text(6))
    end
    start()
    git(folder, "stash")
    git(folder, "merge", "main")
    assert_says("your stashed changes", "the branch mine", git(folder, "stash", "pop"), folder)
    start()
    git(folder, "rebase", "--autostash", "main")
    assert_says("your stashed changes", "the branch mine", program.lluna("check", folder), folder)
    start()
    local run = git(folder, "checkout", "--merge", "main")
    assert_says("your uncommitted changes", "the checkout", run, folder)
  end)
end)

describe("an unsettled conflict", function()
  after_each(folders.clean)

  it("outlasts a rebase of several commits, and fails check and export until deleted", function()
    local folder = diverged_lamps()
    commit(folder, "Rename", { [SCENE] = scene_text(6, "Table") })
    commit(folder, "Further", { [SCENE] = scene_text(8, "Table") })
    git(folder, "rebase", "main")
    git(folder, "add", "--all")
    assert.equal(0, git(folder, "rebase", "--continue").status)

    local run = program.lluna("check", folder)
    assert.equal(1, run.status)
    assert.matches(
      "^assets/main.scene:%d+: conflict: PointLight.range of 'Lamp' .*: 8 in your",
      run.err
    )
    assert.matches("but 7 in upstream\n$", run.err)
    local export = program.lluna("export", folder, "--output", folders.folder())
    assert.same({ 1, 1 }, { export.status, (export.err:find(run.err, 1, true)) })

    local text = files.read(folder .. "/" .. SCENE)
    write(folder, SCENE, (text:gsub('"merge_conflicts": %b[],', "")))
    assert.same({ 0, 8 }, { program.lluna("check", folder).status, range_in(folder) })
  end)

  it("fails check even if a hand has spoilt it", function()
    local folder = folders.folder({
      ["project.json"] = '{"merge_conflicts": []}',
      [SCENE] = '{"merge_conflicts": [{"at": 5}]}',
    })
    local run = program.lluna("check", folder)
    assert.equal(1, run.status)
    assert.matches("^assets/main.scene:1: conflict: the file has an entry .* read\n$", run.err)
  end)
end)

describe("editor.conflicts", function()
  after_each(documents.close)

  local function outline()
    local lines = {}
    for index, each in ipairs(editor.conflicts.list()) do
      lines[index] = ("%s %s %s/%s"):format(
        each.path,
        each.subject,
        each.yours.value,
        each.theirs.value
      )
    end
    return lines
  end

  local function open(folder)
    return folders.logged(function()
      assert(workspace.open_project(folder))
    end)
  end

  it("lists and settles those of every format, as steps that can be undone", function()
    local function contents(number)
      return {
        [SCENE] = scene_text(number),
        ["assets/a.prefab"] = json.encode({ objects = { a = { name = "A", order = number } } }),
        ["assets/b.material"] = json.encode({ values = { emissive_intensity = number } }),
        ["assets/c.data"] = json.encode({ type = "Stats", values = { level = number } }),
        ["assets/d.txt"] = "text",
        ["assets/d.txt.meta"] = json.encode({ id = "d" .. number }),
        ["assets/stats.lua"] = [[local engine = require("engine")
          engine.data_type("Stats", { level = engine.field.number() })]],
        ["plugins/p/init.lua"] = "return { activate = function() end }",
        ["plugins/p/plugin.json"] = json.encode({ id = "p", api = 1, name = "P" .. number }),
        ["project.json"] = json.encode({ width = number }),
      }
    end
    local folder = diverged(contents(5), contents(6), contents(7))
    git(folder, "rebase", "main")
    assert.equal(7, select(2, program.lluna("check", folder).err:gsub(": conflict: ", "")))

    assert.same({}, open(folder))
    local all = {
      "assets/a.prefab order of 'A' 6/7",
      "assets/b.material emissive_intensity 6/7",
      "assets/c.data level 6/7",
      'assets/d.txt.meta id "d6"/"d7"',
      "assets/main.scene PointLight.range of 'Lamp' 6/7",
      'plugins/p/plugin.json name "P6"/"P7"',
      "project.json width 6/7",
    }
    assert.same(all, outline())

    editor.conflicts.settle(editor.conflicts.list(), "theirs")
    assert.same({ {}, 7 }, { outline(), project.settings.width })
    for path, text in pairs(contents(7)) do
      local data = json.decode(documents.read(path), path) or {}
      data.format, data.version, data.path = nil, nil, nil
      assert.same(json.decode(text, path) or {}, data)
    end
    assert.equal(0, program.lluna("check", folder).status)

    for _, history in ipairs({ editor.assets.history(), unpack(editor.documents()) }) do
      repeat
      until not history:undo()
    end
    assert.same({ all, 6 }, { outline(), project.settings.width })
  end)

  it("keeps one through other edits, saving and reopening", function()
    local material = "assets/b.material"
    local function contents(number)
      return {
        [SCENE] = scene_text(number),
        [material] = json.encode({ values = { emissive_intensity = number } }),
        ["project.json"] = json.encode({ width = number }),
      }
    end
    local folder = diverged(contents(5), contents(6), contents(7))
    git(folder, "merge", "main")
    open(folder)
    local before, doc = outline(), editor.open(SCENE)
    documents.make(doc, "New")
    doc = documents.reopen(doc)
    local sheet = editor.assets.sheet(material)
    sheet:set(require("engine.assets.kinds.material").schema.by_name.metallic, 1)
    editor.project_settings.editor():edit("Set", { height = 9 })
    editor.assets.refresh()
    assert.same({ 3, before }, { #before, outline() })

    local conflict = editor.conflicts.list()[2]
    assert.same({ true, false }, { conflict.yours.current, conflict.theirs.current })
    documents.set(doc, conflict.object:get("PointLight"), "range", 6.5)
    assert.is_false(editor.conflicts.list()[2].yours.current)
    editor.conflicts.settle(conflict, "current")
    assert.same({ true, 2 }, { doc:modified(), #outline() })
    assert.equal(6.5, documents.saved(doc).lamp.components.light.fields.range)
    assert.error_matches(function()
      editor.conflicts.settle(conflict, "yours")
    end, "settled already")
  end)

  it("keeps those of the editor's own merges, across a crash too", function()
    local doc = documents.open({ [SCENE] = scene_text(5) })
    documents.set(doc, doc.scene:find("Lamp"):get("PointLight"), "range", 6)
    documents.write(SCENE, scene_text(7))
    local messages = folders.logged(function()
      doc:reload({ merge = true })
    end)
    assert.matches("6 in your unsaved changes, but 7 in the file on disk$", messages[1])

    documents.crash(doc)
    doc = editor.open(SCENE, { recover = true })
    assert.same({ "assets/main.scene PointLight.range of 'Lamp' 6/7" }, outline())
    documents.crash(doc)
    documents.write(SCENE, scene_text(9))
    messages = folders.logged(function()
      doc = editor.open(SCENE, { recover = "merge" })
    end)
    assert.matches("6 in your recovered work, but 9 in the later version$", messages[1])

    documents.reopen(doc)
    assert.same({ "assets/main.scene PointLight.range of 'Lamp' 6/9" }, outline())
    editor.conflicts.settle(editor.conflicts.list()[1], "theirs")
    assert.equal(9, range_in(project.root))
  end)

  it("offers either side of a file that git merged by lines", function()
    local folder = diverged_lamps()
    git(folder, "config", "--remove-section", "merge.lluna")
    git(folder, "rebase", "main")
    local marked = files.read(folder .. "/" .. SCENE)
    open(folder)
    assert.same({ 'assets/main.scene the file "range": 6/"range": 7' }, outline())
    editor.conflicts.settle(editor.conflicts.list()[1], "yours")
    assert.same({ scene_text(6), {} }, { documents.read(SCENE), outline() })
    editor.assets.history():undo()
    assert.equal(marked, documents.read(SCENE))
  end)

  it("lists git's markers in a text, a shader or a script, and fails check on them", function()
    local function contents(number)
      return {
        ["assets/prices.csv"] = ("item,price\r\nsword,%d\r\n"):format(number),
        ["assets/ramp.obj"] = ("v 0 0 0\nv %d 0 0\nv 0 1 0\nf 1 2 3\n"):format(number),
        ["assets/shared.glsl"] = ("const int STEPS = %d;\n"):format(number),
        ["assets/speed.lua"] = ("return %d\n"):format(number),
        ["assets/quoted.lua"] = "return [[\n<<<<<<< a\n1\n=======\n2\n>>>>>>> b\n]]\n",
        ["assets/notes.md"] = "Title\n=======\n>>>>>>> merge_conflicts\n",
      }
    end
    local folder = diverged(contents(5), contents(6), contents(7))
    git(folder, "rebase", "main")
    local run = program.lluna("check", folder)
    assert.equal(1, run.status)
    assert.matches("assets/prices.csv:2: holds an unresolved merge conflict", run.err)

    open(folder)
    assert.same({
      "assets/prices.csv the file sword,6/sword,7",
      "assets/ramp.obj the file v 6 0 0/v 7 0 0",
      "assets/shared.glsl the file const int STEPS = 6;/const int STEPS = 7;",
      "assets/speed.lua the file return 6/return 7",
    }, outline())
    editor.conflicts.settle(editor.conflicts.list(), "yours")
    for path, text in pairs(contents(6)) do
      assert.equal(text, documents.read(path))
    end
    assert.same({ {}, 0 }, { outline(), program.lluna("check", folder).status })
  end)

  it("gives back a side that it cannot read, byte for byte", function()
    local newer = '{"format": "lluna.scene", "version": 99, "é": "\\n"}\n'
    local folder = diverged(
      { [SCENE] = scene_text(5) },
      { [SCENE] = scene_text(6) },
      { [SCENE] = newer }
    )
    git(folder, "merge", "main")
    open(folder)
    documents.make(editor.open(SCENE), "New")
    assert.error_matches(function()
      editor.conflicts.settle(editor.conflicts.list()[1], "theirs")
    end, "unsaved changes")
    editor.active():save()
    editor.conflicts.settle(editor.conflicts.list()[1], "theirs")
    assert.same({ newer, {} }, { documents.read(SCENE), outline() })
    editor.assets.history():undo()
    editor.conflicts.settle(editor.conflicts.list()[1], "yours")
    assert.same({ 6, {} }, { range_in(folder), outline() })
  end)

  it("warns of two bodies that a prefab and its instance got in separate files", function()
    local function with_body(object, type_name)
      object.components = { [type_name] = { type = type_name } }
      return { objects = { crate = object } }
    end
    local messages = folders.logged(function()
      documents.open({
        ["assets/crate.prefab"] = with_body({ name = "Crate" }, "RigidBody"),
        [SCENE] = with_body({ prefab = "assets/crate.prefab" }, "CharacterController"),
      })
    end)
    local message = "'Crate' has two bodies %(CharacterController, RigidBody%)"
    assert.matches("^assets/main.scene: " .. message, messages[1])
    local run = program.lluna("check", project.root)
    assert.equal(1, run.status)
    assert.matches("^assets/main.scene:3: " .. message .. "[^\n]*\n$", run.err)
  end)
end)
