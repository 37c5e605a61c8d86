local assets = require("engine.assets")
local files = require("engine.core.files")
local images = require("spec.support.image_files")
local json = require("engine.core.json")
local project = require("spec.support.project")
local support = require("spec.support.assets")
local uv = require("luv")

local RED, BLUE = images.png(1, 1, "\255\0\0\255"), images.png(1, 1, "\0\0\255\255")

local function id_of(path)
  return assets.entry(path).id
end

local function reopen()
  assets.open(assets.root())
end

describe("the asset database", function()
  after_each(support.close)

  it("lists known files by path, and writes each a .meta", function()
    support.open({
      ["assets/b.scene"] = "{}",
      ["assets/a/x.PNG"] = RED,
      ["assets/notes.xyz"] = "",
      ["assets/.hidden.lua"] = "",
      ["plugins/p/init.lua"] = "",
      ["plugins/p/runtime/spin.lua"] = "",
    })
    local listed = {}
    for index, entry in ipairs(assets.list()) do
      listed[index] = entry.kind .. " " .. entry.path
      assert.equal(entry.id, json.decode(support.read(entry.path .. ".meta"), "").id)
      assert.equal(entry, assets.entry(entry.id))
    end
    assert.same(
      { "texture assets/a/x.PNG", "scene assets/b.scene", "script plugins/p/runtime/spin.lua" },
      listed
    )
    assert.equal(1, #assets.list("scene"))
    assert.is_nil(assets.entry("assets/notes.xyz"))
  end)

  it("sees a new file at once, and rewrites nothing when nothing changed", function()
    local root = support.open({ ["assets/a.png"] = RED })
    local revision, inode = assets.revision(), uv.fs_stat(root .. "/assets/a.png.meta").ino
    assets.scan()
    assert.equal(revision, assets.revision())
    assert.equal(inode, uv.fs_stat(root .. "/assets/a.png.meta").ino)

    support.write("assets/b.png", BLUE)
    assert.equal("texture", assets.entry("./assets\\b.png").kind)
    assert.is_true(assets.revision() > revision)
  end)

  it("gives a new file the same id in every clone, and another file another", function()
    support.open({ ["assets/a.lua"] = "return 1\n" })
    local id = id_of("assets/a.lua")
    support.open({ ["assets/a.lua"] = "return 1\r\n" })
    assert.equal(id, id_of("assets/a.lua"))
    support.open({ ["assets/a.lua"] = "return 2\n" })
    assert.not_equal(id, id_of("assets/a.lua"))
  end)

  it("gives files that two people create alike different ids", function()
    support.open()
    local id = assert(assets.create("assets/new.material", "{}")).id
    assert.is_nil((assets.create("assets/new.material", "[]")))
    assert.equal("{}", support.read("assets/new.material"))
    support.open()
    assert.not_equal(id, assets.create("assets/new.material", "{}").id)
  end)

  for _, forgetful in ipairs({ false, true }) do
    it("gives a copy a new id" .. (forgetful and ", in a fresh clone too" or ""), function()
      support.open({ ["assets/the-original.png"] = RED })
      assert(assets.set_settings("assets/the-original.png", { filter = "nearest" }))
      local id = id_of("assets/the-original.png")

      support.write("assets/a.png", RED)
      support.write("assets/a.png.meta", support.read("assets/the-original.png.meta"))
      if forgetful then
        support.remove(".lluna")
      end
      reopen()

      assert.equal(id, id_of("assets/the-original.png"))
      assert.not_equal(id, id_of("assets/a.png"))
      assert.equal("nearest", assets.entry("assets/a.png").settings.filter)
      assert.truthy(support.read("assets/a.png.meta"):find(id_of("assets/a.png"), 1, true))
    end)
  end

  for name, move in pairs({
    ["by a tool"] = function()
      assert(assets.move("assets/a.png", "assets/art/z.png"))
    end,
    ["with its .meta"] = function()
      support.rename("assets/a.png", "assets/art/z.png")
      support.rename("assets/a.png.meta", "assets/art/z.png.meta")
    end,
    ["without its .meta"] = function()
      support.rename("assets/a.png", "assets/art/z.png")
    end,
    ["with its .meta deleted"] = function()
      support.rename("assets/a.png", "assets/art/z.png")
      support.remove("assets/a.png.meta")
    end,
    ["across two scans"] = function()
      support.rename("assets/a.png", "away.png")
      project.logged(assets.scan)
      support.rename("away.png", "assets/art/z.png")
    end,
  }) do
    for when, look in pairs({ open = assets.scan, closed = reopen }) do
      it(("follows a file moved %s while %s"):format(name, when), function()
        support.open({ ["assets/a.png"] = RED, ["assets/b.png"] = BLUE })
        assert(assets.set_settings("assets/a.png", { filter = "nearest" }))
        local before = assets.get("assets/a.png")
        local reference = assets.reference(before)

        move()
        look()
        local after = assets.get(reference, "texture")
        assert.same({ id = reference.id, path = "assets/art/z.png" }, assets.reference(after))
        assert.equal("\255\0\0\255", support.pixels(after.handle))
        assert.equal(when == "open", before == after)
        assert.equal("nearest", assets.entry(reference.id).settings.filter)
        assert.same({ "art", "b.png", "b.png.meta" }, files.list(assets.root() .. "/assets"))
      end)
    end
  end

  it("follows a file that was edited and moved, by its name", function()
    support.open({ ["assets/a.png"] = RED })
    local id = id_of("assets/a.png")
    support.remove("assets/a.png")
    support.remove(".lluna")
    support.write("assets/art/a.png", BLUE)
    reopen()
    assert.equal(id, id_of("assets/art/a.png"))
  end)

  it("does not guess between two files that a vanished one could be", function()
    support.open({ ["assets/a.png"] = RED })
    local id = id_of("assets/a.png")
    support.rename("assets/a.png", "assets/b.png")
    support.write("assets/c.png", RED)
    assets.scan()
    assert.is_nil(assets.entry(id))
    assert.truthy(support.read("assets/a.png.meta"))
  end)

  it("moves folders, and overwrites nothing", function()
    support.open({ ["assets/art/a.png"] = RED, ["assets/b.png"] = BLUE })
    local id = id_of("assets/art/a.png")
    assert(assets.move("assets/art", "assets/old/art"))
    assert.equal("assets/old/art/a.png", assets.entry(id).path)

    for _, to in ipairs({ "assets/old/art/a.png", "b.png", "assets/../b.png", "assets/b.lua" }) do
      assert.is_nil((assets.move("assets/b.png", to)))
    end
    assert.same(
      { RED, BLUE },
      { support.read("assets/old/art/a.png"), support.read("assets/b.png") }
    )
  end)

  for text, message in pairs({
    ['{\n"id": \n'] = ":3: not valid JSON",
    ['{\n<<<<<<< ours\n"id": "aa"\n'] = ":2: holds an unresolved merge conflict",
    ['{\n"id": "../up"}'] = ':2: "id" must be a string of hex digits',
    ['{"id": "aa", "version": 99}'] = ":1: saved by a newer Lluna",
    [""] = ":1: the file is empty",
  }) do
    it("reports a .meta once and leaves it alone" .. message, function()
      support.open({ ["assets/a.png"] = RED })
      local id = id_of("assets/a.png")
      support.write("assets/a.png.meta", text)

      local logged = project.logged(function()
        reopen()
        assets.scan()
        assert.is_nil((assets.set_settings("assets/a.png", { filter = "nearest" })))
      end)
      assert.equal(1, #logged)
      assert.matches("assets/a.png.meta" .. message, logged[1], 1, true)
      assert.equal(text, support.read("assets/a.png.meta"))
      assert.equal(id, id_of("assets/a.png"))
      assert.is_nil(assets.get("assets/a.png").error)
    end)
  end

  it("reads a version 1 .meta, and keeps what it does not know", function()
    support.open({
      ["assets/a.png"] = RED,
      ["assets/a.png.meta"] = '\239\187\191{"format": "lluna.meta", "version": 1, "id": "00ab",\r\n'
        .. '"settings": {"wrap": "mirror", "future": 1}, "labels": ["hero"]}',
    })
    assert.equal("mirror", assets.entry("00ab").settings.wrap)
    assert(assets.set_settings("assets/a.png", { wrap = json.null, filter = "linear" }))
    local saved = json.decode(support.read("assets/a.png.meta"), "")
    assert.same({ { filter = "linear", future = 1 }, { "hero" } }, { saved.settings, saved.labels })
  end)

  it("names the line of a wrong setting, and uses its default", function()
    local logged = project.logged(function()
      support.open({
        ["assets/a.png"] = RED,
        ["assets/a.png.meta"] = '{"id": "ab", "settings": {\n"filter": 3}}',
      })
    end)
    assert.matches("^assets/a.png.meta:2: TextureSettings.filter must be one of", logged[1])
    assert.equal("trilinear", assets.entry("ab").settings.filter)
  end)

  it("cooks in the user's cache when the project's cannot be made", function()
    local caches, usual = project.folder(), os.getenv("XDG_CACHE_HOME")
    uv.os_setenv("XDG_CACHE_HOME", caches)
    finally(function()
      return usual and uv.os_setenv("XDG_CACHE_HOME", usual) or uv.os_unsetenv("XDG_CACHE_HOME")
    end)

    support.open({ [".lluna"] = "a file in the way", ["assets/a.png"] = RED })
    assert.equal("\255\0\0\255", support.pixels(assets.get("assets/a.png").handle))
    assert.matches("%.cooked", table.concat(files.walk(caches), " "))
  end)

  it("takes new kinds, until they are unregistered", function()
    support.open({ ["assets/one.level"] = "###" })
    local unregister = assets.register_kind({
      name = "level",
      extensions = { ".LEVEL" },
      read = function(load)
        return { size = #load:read() }
      end,
    })
    assert.equal(3, assets.get("assets/one.level", "level").size)
    project.logged(unregister)
    assert.same({}, assets.list())
    assert.error_matches(function()
      assets.register_kind({ name = "picture", extensions = { "png" } })
    end, ".png files are already texture assets")
  end)
end)
