local editor = require("editor")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local json = require("engine.core.json")
local program = require("spec.support.program")
local support = require("spec.support.editor")

local lluna = program.lluna

local function git(folder, ...)
  local identity = { "-c", "user.name=Spec", "-c", "user.email=spec@example.invalid" }
  local command = { "git", "-C", folder, unpack(identity) }
  for _, word in ipairs({ ... }) do
    command[#command + 1] = word
  end
  return program.run(command, { GIT_CONFIG_GLOBAL = "/dev/null" })
end

local function commit(folder)
  assert.equal(0, git(folder, "add", "--all").status)
  assert.equal(0, git(folder, "commit", "--message", "Change").status)
end

--- Runs `lluna merge` on three texts, and returns the run and what is left in ours.
local function merge(base, ours, theirs)
  local folder = folders.folder({ base = base, ours = ours, theirs = theirs })
  local run = lluna("merge", folder .. "/base", folder .. "/ours", folder .. "/theirs", "a file")
  return run, files.read(folder .. "/ours")
end

describe("lluna merge", function()
  after_each(folders.clean)

  it("merges any of a project's files by key, however they were saved", function()
    local run, text = merge(
      '{"format": "lluna.material", "values": {"metallic": 1}}',
      '\239\187\191{\r\n"values": {"metallic": 1, "unlit": true},\r\n"format": "lluna.material"}',
      '{"format": "lluna.material", "base": "assets/a.material", "note": null}'
    )
    assert.same({ 0, "" }, { run.status, run.err })
    assert.equal(
      '{\n  "format": "lluna.material",\n  "version": 1,\n  "base": "assets/a.material",\n'
        .. '  "note": null,\n  "values": {\n    "unlit": true\n  }\n}\n',
      text
    )
  end)

  it("merges files that both sides added, and names the line of a conflict", function()
    local run, text = merge("", '{"id": "a", "api": 1}', '{"id": "b", "api": 1, "x": 2}')
    local data = json.decode(text, "")
    assert.same({ 1, "a", 1, 2 }, { run.status, data.id, data.api, data.x })
    assert.equal("b", data.merge_conflicts[1].theirs.set["/id"])
    assert.matches('^a file:%d+: conflict: id was changed on both sides.*"a".*"b"', run.err)
  end)

  it("keeps the whole of a side that is broken, newer or of another kind", function()
    local base = '{"format": "lluna.scene"}'
    local sound = '{"format": "lluna.scene", "objects": {"a": {}}}'
    for broken, cause in pairs({
      ['{\n"objects": '] = "line 2: not valid JSON",
      ['{"format": "lluna.scene", "version": 99}'] = "newer Lluna",
      ['{"format": "lluna.material"}'] = "not a Lluna scene",
      ['{"objects": {"a": {"parent": 5}}}'] = "'parent' that is not a string",
    }) do
      for side, texts in pairs({ yours = { broken, sound }, theirs = { sound, broken } }) do
        local run, text = merge(base, unpack(texts))
        local data = json.decode(text, "")
        assert.same({ 1, { a = {} } }, { run.status, data.objects })
        assert.equal(broken, data.merge_conflicts[1][side].text)
        assert.matches("conflict: the file could not be merged: .*" .. cause, run.err)
      end
    end
  end)

  it("leaves markers round both sides if neither can be read", function()
    local run, text = merge("{}", "{ one", "{ two\n")
    assert.equal(1, run.status)
    assert.matches("^<<<<<<< your .*\n{ one\n=======\n{ two\n>>>>>>> .*\n$", text)
  end)

  it("merges a side that has been mended since an earlier merge found it broken", function()
    local theirs, broken = '{"format": "lluna.data", "values": {"a": 1}}', '{"values": {"a": 1,}}'
    local _, first = merge('{"format": "lluna.data"}', broken, theirs)
    local run, text = merge(broken, '{"values": {"a": 2}}', first)
    local stored = json.decode(text, "").merge_conflicts
    assert.same({ 1, 1, "/values/a" }, { run.status, #stored, stored[1].at })
  end)
end)

describe("a project in git", function()
  after_each(support.close)

  local function add_object(document, name, sun_height)
    document:edit("Add", function(scene)
      scene:create(name)
      scene:find("Sun").transform.position = require("engine").vec3(0, sun_height, 0)
    end)
    document:save()
  end

  local function reopen()
    editor.close(editor.active())
    return editor.open("assets/main.scene")
  end

  it("is offered the driver, and then merges by object", function()
    local user = support.open(nil, function(folder)
      git(folder, "init", "--initial-branch", "main")
    end)
    local folder = user.folder
    user:click("toast.action")
    assert.equal("registered", editor.git.driver_state())

    commit(folder)
    assert.not_matches("%.lluna", git(folder, "ls-files").out)
    git(folder, "checkout", "-b", "other")
    add_object(user.document, "Theirs", 1)
    commit(folder)
    git(folder, "checkout", "main")
    add_object(reopen(), "Ours", 2)
    commit(folder)

    local run = git(folder, "merge", "other")
    assert.equal(1, run.status)
    assert.matches("^assets/main.scene:%d+: conflict: position of 'Sun' ", run.err)
    local scene = reopen().scene
    assert.truthy(scene:find("Ours") and scene:find("Theirs"))
    assert.equal(2, scene:find("Sun").transform.position.y)
  end)

  it("keeps the git files that it came with, until the driver is asked for", function()
    local user = support.open({ [".gitattributes"] = "*.png binary", [".gitignore"] = "/out\n" })
    assert.is_nil(editor.git.driver_state())
    assert.is_nil(user.find("toast.action"))
    git(user.folder, "init")
    assert.not_matches("%.lluna", git(user.folder, "status", "--porcelain").out)
    assert.equal("unused", editor.git.driver_state())

    editor.run("git.register_driver")
    assert.matches(
      "^%*.png binary\n.*scene merge=lluna",
      files.read(user.folder .. "/.gitattributes")
    )
    git(user.folder, "config", "merge.lluna.driver", "'/moved/away/lluna' merge %O %A %B")
    assert.equal("unregistered", editor.git.driver_state())
  end)
end)
