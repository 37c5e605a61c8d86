local assets = require("engine.assets")
local editor = require("editor")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local images = require("spec.support.image_files")
local json = require("engine.core.json")
local private = require("editor.document.private_folders")
local program = require("spec.support.program")
local safe_mode = require("editor.shell.safe_mode")
local support = require("spec.support.editor")
local templates = require("editor.launcher.templates")
local trust = require("editor.shell.trust")
local uv = require("luv")

local LEAVE_A_MARK = 'io.open(require("editor").project().root .. "/%s", "w"):close()\n'

local GIT = "git -c user.name=Spec -c user.email=spec@example.invalid "
local RED, SMALL = images.png(1, 1, "\255\0\0\255"), { width = 800, height = 500 }

local function shell(folder, command)
  local run = program.run({ "sh", "-c", 'cd "$0" && ' .. command, folder })
  assert(run.status == 0, run.err)
end

local function everything_in(folder)
  return program.run({ "find", folder, "-printf", "%p %s %T@ %C@\n" }).out
end

local function link(target, path)
  assert(files.make_folders(files.folder(path)))
  files.remove(path)
  assert(uv.fs_symlink(target, path))
end

local function begin_untrusted(folder)
  files.remove(private.state_home() .. "/trusted.json")
  safe_mode.begin(folder)
end

describe("a project from elsewhere", function()
  after_each(function()
    safe_mode.started()
    support.close()
  end)

  it("runs none of its code in the editor until it is trusted, which is remembered", function()
    local user = support.open({
      ["assets/a.lua"] = LEAVE_A_MARK:format("script") .. 'require("engine").behaviour("A", {})',
      ["plugins/p/plugin.json"] = '{"id": "p", "api": 1}',
      ["plugins/p/init.lua"] = LEAVE_A_MARK:format("plugin") .. "return { activate = type }",
    }, function(folder)
      assert.is_true(trust.has(folder))
      begin_untrusted(folder)
    end, SMALL)
    local function marks()
      return { files.kind(user.folder .. "/script"), files.kind(user.folder .. "/plugin") }
    end

    user:key("return")
    editor.assets.refresh()
    editor.plugins.create("another")
    assert.error_matches(function()
      editor.play.start(editor.open("assets/main.scene"))
    end, "trust it")
    user:click("status.safe_mode")
    assert.same({}, marks())
    assert.is_false(trust.has(user.folder))

    assert.equal(0, program.lluna("check", user.folder).status)
    assert.same({ "file", "file" }, marks())
    files.remove(user.folder .. "/script")
    files.remove(user.folder .. "/plugin")

    user:click("dialog.Trust and Open")
    assert.same({ "file", "file" }, marks())
    assert.is_true(trust.has(user.folder))
  end)

  it("has neither git nor the importer run on it until then", function()
    local user = support.open(
      { ["assets/red.png"] = RED, ["assets/a.desktop"] = "" },
      function(folder)
        shell(folder, "git init -q && git add -A && git config core.fsmonitor 'touch ran; false'")
        begin_untrusted(folder)
      end,
      SMALL
    )
    local cooked = ("%s/.lluna/cache/%s.cooked"):format(
      user.folder,
      assets.entry("assets/red.png").id
    )
    user.turn()
    assert.equal("untrusted", editor.git.driver_state())
    assert.error_matches(editor.git.register_driver, "trust it")
    assert.error_matches(function()
      editor.assets.launch("assets/a.desktop")
    end, "trust it")
    assert.same({}, { files.kind(user.folder .. "/ran"), require("editor.app").current.import })

    user:click("dialog.Trust and Open")
    assert.truthy(user.find("toast.action"))
    assert.equal("file", files.kind(user.folder .. "/ran"))
    program.await("the import", function()
      user.turn()
      return files.kind(cooked)
    end)
  end)

  it("changes nothing outside itself until then, wherever its links lead", function()
    local outside = folders.folder({
      ["art/new.png"] = RED,
      ["art/.new.png.4194305.tmp"] = "",
      ["art/moved.data.meta"] = '{"id": "0a"}',
      ["art/a.lua"] = "",
      ["twin.meta"] = '{"id": "0b"}',
    })
    local before
    local user = support.open({
      ["assets/moved.data"] = "{}",
      ["assets/a.data"] = "{}",
      ["assets/a.data.meta"] = '{"id": "0b"}',
      ["assets/twin.data"] = "{}",
    }, function(folder)
      shell(folder, ("cp project.json '%s'"):format(outside))
      link(outside .. "/art", folder .. "/assets/art")
      link(outside .. "/twin.meta", folder .. "/assets/twin.data.meta")
      link(
        outside .. "/planted",
        ("%s/assets/.moved.data.meta.%d.tmp"):format(folder, uv.os_getpid())
      )
      before = everything_in(outside)
      begin_untrusted(folder)
    end, SMALL)

    local text = editor.texts.open("assets/art/a.lua")
    text.buffer:set_text("-- changed")
    assert.error_matches(function()
      text:save()
    end, "it is outside the project, which you have not trusted")
    assert.is_nil((assets.move("assets/art/new.png", "assets/new.png")))
    link(outside .. "/project.json", user.folder .. "/project.json")
    assert.is_nil((require("engine.runtime.project").set("title", "Changed")))
    editor.assets.refresh()
    assert.equal(before, everything_in(outside))

    user:click("dialog.Trust and Open")
    text:save()
    assert.truthy(files.kind(outside .. "/art/new.png.meta"))
    assert.is_nil(files.kind(outside .. "/art/.new.png.4194305.tmp"))
    for index = #user.problems, 1, -1 do
      assert.matches("not trusted", table.remove(user.problems, index))
    end
  end)

  it("is not what a branch without the project leaves", function()
    local user = support.open(nil, safe_mode.begin, SMALL)
    shell(user.folder, "git init -qb main && git add -A && " .. GIT .. "commit -qm First")
    assert.is_false(safe_mode.review_trust())
    for _, branch in ipairs({ "--orphan empty", "main" }) do
      shell(user.folder, "git switch -q " .. branch)
      assert.is_false(safe_mode.review_trust())
    end
  end)

  it("is not run when it takes the place of the open one's files", function()
    local user = support.open(nil, safe_mode.begin, SMALL)
    local download = folders.folder({
      ["project.json"] = files.read(user.folder .. "/project.json"),
      ["assets/a.lua"] = "-- behaviour\n" .. LEAVE_A_MARK:format("script"),
    })
    shell(user.folder, ("rm -r * && cp -r '%s'/* ."):format(download))
    program.await("the question", function()
      return user.find("dialog.Trust and Open")
    end)
    assert.is_nil(files.kind(user.folder .. "/script"))
    user:click("dialog.Trust and Open")
    assert.equal("file", files.kind(user.folder .. "/script"))
  end)
end)

describe("trust", function()
  local folder
  before_each(function()
    folder = folders.folder() .. "/game"
    assert(templates.create(folder, "default"))
  end)
  after_each(folders.clean)

  it("outlasts a clean, a branch with none of the same files, and a rename", function()
    shell(folder, "git init -qb main && git add -A && " .. GIT .. "commit -qm First")
    assert.is_true(trust.has(folder))
    shell(folder, "git clean -xfdq && git switch -q --orphan empty && git switch -q main")
    assert.is_true(trust.has(folder))
    shell(folder, "mv ../game ../renamed")
    assert.is_true(trust.has(files.folder(folder) .. "/renamed"))
  end)

  for how, command in pairs({
    ["an exact copy at its path"] = "cp -a game copy && rm -r game && cp -a copy game",
    ["an older folder moved to its path"] = "rm -r game && mv older game",
    ["a copy in its emptied folder"] = "cp -a game copy && rm -r game/* && cp -a copy/* game",
    ["another project unpacked over it"] = "cp -r older/* game",
    ["a link at its path"] = "rm -r game && ln -s older game",
  }) do
    it("does not pass to " .. how, function()
      local parent = files.folder(folder)
      assert(uv.fs_rename(folder, parent .. "/older"))
      files.remove(private.state_home() .. "/trusted.json")
      assert(templates.create(folder, "default"))
      assert.is_true(trust.has(folder))
      shell(parent, command)
      assert.is_false(trust.has(folder))
    end)
  end

  describe("in a repository, with no game_id,", function()
    local DOWNLOAD = "cp -a ../game ../new && rm -rf ../new/.git && echo >../new/assets/x.lua && "
    before_each(function()
      shell(folder, "sed -i /game_id/d project.json && echo >assets/own.lua")
      shell(folder, "git init -qb main && git add -A && " .. GIT .. "commit -qm First")
      trust.add(folder)
    end)

    for how, command in pairs({
      ["copied into its emptied folder"] = "rm -r * && cp -r ../new/* .",
      ["copied over it"] = "cp -r ../new/* .",
      ["unpacked over it"] = "tar -cf - -C ../new . | tar -xf -",
      ["that git status has seen since"] = "cp -r ../new/* . && git status",
      ["with another start scene"] = "cd ../new && sed -i s/main.scene/b.scene/ project.json && "
        .. "mv assets/main.scene.meta assets/b.scene.meta && cp -r * ../game",
    }) do
      it("does not pass to a download " .. how, function()
        shell(folder, DOWNLOAD .. command)
        assert.is_false(trust.has(folder))
      end)
    end

    for how, command in pairs({
      ["editing by hand"] = "echo '{}' >project.json && echo >assets/b.lua",
      ["choosing another start scene by hand"] = "cp assets/main.scene.meta assets/b.scene.meta && "
        .. [[sed -i 's|"ids"|"start_scene": "assets/b.scene", &|' project.json]],
      ["copying in a library"] = "mkdir assets/lib && echo >assets/lib/a.lua",
      ["restoring everything"] = "rm -r * && git checkout -q .",
      ["a merge that moves the start scene"] = "git clone -q . ../other && cd ../other && "
        .. "git mv assets levels && mkdir assets && git mv levels assets && "
        .. "sed -i s,assets/,assets/levels/, project.json && "
        .. (GIT .. "commit -qam Move && cd ../game && git pull -q ../other main"),
    }) do
      it("outlasts " .. how, function()
        shell(folder, command)
        assert.is_true(trust.has(folder))
      end)
    end

    it("outlasts a script's making and choosing a start scene", function()
      local script = files.folder(folder) .. "/start.lua"
      local code = 'local editor = require("editor") editor.new_scene("assets/b.scene"):save() '
        .. 'editor.project_settings.editor():edit("Start", { start_scene = "assets/b.scene" })'
      assert(files.write(script, code))
      assert.equal("", program.lluna("script", folder, script).err)
      assert.matches("b.scene", files.read(folder .. "/project.json"))
      assert.is_true(trust.has(folder))
    end)
  end)

  it("is not given by a path alone, as the first release stored it", function()
    files.write(private.state_home() .. "/trusted.json", json.encode({ [folder] = true }))
    assert.is_false(trust.has(folder))
    trust.add(folder)
    assert.is_true(trust.has(folder))
  end)
end)

describe("a trusted project's .lluna", function()
  local caches = os.getenv("XDG_CACHE_HOME")
  before_each(function()
    uv.os_setenv("XDG_CACHE_HOME", folders.folder())
  end)
  after_each(function()
    local restore = caches and uv.os_setenv or uv.os_unsetenv
    restore("XDG_CACHE_HOME", caches)
    safe_mode.started()
    support.close()
  end)

  local FILES = "starting .gitignore layout.json small_layout.json documents.json scripts.json "
    .. "cache/files.json types/build types/engine.lua journal/a.journal editors/1-0000000000000000 "
    .. "drafts/text/assets/a.lua drafts/1-0.0.draft"
  local FOLDERS = "cache types journal editors drafts"

  --- Does what reads, writes or deletes something there.
  local function work(prepare)
    local user = support.open({ ["assets/red.png"] = RED, ["assets/a.lua"] = "" }, function(folder)
      prepare(folder .. "/.lluna")
      folders.logged(function()
        require("editor.stubs").refresh(folder)
      end)
      safe_mode.begin(folder)
    end, SMALL)
    assert.is_false(safe_mode.active)
    assert.equal(1, assets.get("assets/red.png").width)
    assert.same({ {}, {} }, { editor.texts.list(), editor.recovery.list() })
    user.document:edit("Add", function(scene)
      scene:create("A")
    end)
    editor.texts.open("assets/a.lua").buffer:set_text("-- typed")
    require("editor.shell.texts").turn(math.huge)
    assert.same({ 1, 1 }, {
      #files.list(private.folders()[2] .. "/journal"),
      #files.list(private.folders()[2] .. "/drafts"),
    })
    editor.run("view.reset_layout")
    editor.run("file.save_all")
    safe_mode.started()
    assert.equal(0, program.lluna("check", user.folder).status)
    return user
  end

  for how, names in pairs({ itself = "", ["its folders"] = FOLDERS, ["its files"] = FILES }) do
    it("is not followed when a link stands for " .. how, function()
      local contents = {}
      for name in FILES:gmatch("%S+") do
        contents[name] = name:find("^editors") and "" or '{"open": ["assets/a.lua"]}'
      end
      local outside = folders.folder(contents)
      local before = everything_in(outside)
      work(function(folder)
        for name in names:gmatch("%S+") do
          link(outside .. "/" .. name, folder .. "/" .. name)
        end
        if names == "" then
          link(outside, folder)
        end
      end)
      assert.equal(before, everything_in(outside))
    end)
  end

  it("keeps the files that Lluna did not make", function()
    local names = "starting/a layout.json/a editors/a editors/1-0000000000000000 journal/a "
      .. "journal/b.journal/a drafts/a cache/a"
    local user = work(function(folder)
      for name in names:gmatch("%S+") do
        assert(files.write(folder .. "/" .. name, "mine"))
      end
    end)
    for name in names:gmatch("%S+") do
      assert.equal("mine", files.read(user.folder .. "/.lluna/" .. name), name)
    end
  end)
end)
