local assets = require("engine.assets")
local files = require("engine.core.files")
local logged = require("spec.support.project").logged
local reload = require("engine.dev.reload.scripts")
local scripts = require("engine.runtime.scripts")
local support = require("spec.support.game")

describe("a script's require", function()
  after_each(support.stop)

  it("gives a module its name, by which a library finds its other files", function()
    support.start({
      ["assets/vendor/shapes/init.lua"] = 'return { name = ..., ring = require(... .. ".ring") }',
      ["assets/vendor/shapes/ring.lua"] = 'return require((...):match("(.-)[^.]+$") .. "pi") * 2',
      ["assets/vendor/shapes/pi.lua"] = "return 3",
      ["assets/other/init.lua"] = "return ...",
    })
    assert.same({ name = "vendor.shapes", ring = 6 }, scripts.require("vendor.shapes"))
    assert.equal("other.init", scripts.require("other.init"))
  end)

  it("gives the name to a file that runs by itself, and again when it reloads", function()
    local _, spec = support.start({
      ["assets/ai/init.lua"] = "-- behaviour\nspec.tree = ...",
      ["assets/lib/init.lua"] = "spec.lib = ...",
    })
    assert.equal("ai", spec.tree)
    scripts.require("lib.init")
    files.write(assets.root() .. "/assets/lib/init.lua", "spec.again = ...")
    assets.scan()
    reload()
    assert.equal("lib.init", spec.again)
  end)

  it("leaves a library waiting if only its comments speak of behaviour", function()
    local _, spec = support.start({
      ["assets/strict.lua"] = "-- Gives a table strict behaviour.\nspec.ran = true\nreturn {}",
    })
    assert.is_nil(spec.ran)
    scripts.require("strict")
    assert.is_true(spec.ran)
  end)

  it("runs the code that a script compiles among the project's globals", function()
    support.start({ ["assets/two.lua"] = "return 2", ["assets/data.lua"] = "return base" })
    local globals = scripts.globals()
    globals.loadstring('base = require("two")')()
    assert.same({ 2 }, { globals.base, rawget(_G, "base") })
    assert.equal(2, globals.dofile(assets.root() .. "/assets/data.lua"))
    assert.equal(5, globals.load("return base", "own", "t", { base = 5 })())
  end)

  it("loads from a folder or a searcher that a script adds, afresh in each game", function()
    local path = package.path
    table.insert(package.loaders, function(name)
      return name == "dialect" and load("return ... .. '!'") or nil
    end)
    finally(function()
      package.path = path
      table.remove(package.loaders)
    end)

    for _ = 1, 2 do
      support.stop()
      support.start({ ["assets/vendor/classes.lua"] = "Class = ..." })
      package.path = "assets/vendor/?.lua;" .. path
      scripts.require("classes")
      assert.equal("classes", scripts.globals().Class)
      assert.equal("dialect!", scripts.require("dialect"))
    end
  end)

  it("loads libraries that call module, or that require each other", function()
    support.start({
      ["assets/old/util.lua"] = [[
module(..., package.seeall)
local sibling = require(_PACKAGE .. "sibling")
function twice(x) return math.max(x, 0) * sibling end]],
      ["assets/old/sibling.lua"] = "return 2",
      ["assets/hen.lua"] = 'local hen = {} package.loaded[...] = hen hen.egg = require("egg")',
      ["assets/egg.lua"] = 'return { hen = require("hen") }',
    })
    assert.equal(8, scripts.require("old.util").twice(4))
    assert.equal(scripts.require("old.util"), scripts.globals().old.util)
    assert.equal(scripts.require("hen"), scripts.require("hen").egg.hen)
    assert.is_nil(rawget(_G, "old"))
  end)

  it("keeps the version in use in package.loaded, until its file or the game goes", function()
    local function save(text)
      assert(files.write(assets.root() .. "/assets/kit/init.lua", text))
      assets.scan()
      return reload()
    end
    support.start({
      ["assets/kit/init.lua"] = "return { size = function() return 1 end }",
      ["assets/kit/late.lua"] = 'return package.loaded[(...):match("^[^.]*")].size() * 10',
    })
    scripts.require("kit")
    assert.equal(10, scripts.require("kit.late"))

    local change = save("return { size = function() return 22 end }")
    assert.equal(22, package.loaded.kit.size())
    change:undo({ message = "it raised", stack = "" })
    assert.equal(1, package.loaded.kit.size())
    logged(function()
      save("return {")
    end)
    assert.equal(1, package.loaded.kit.size())

    files.remove(assets.root() .. "/assets/kit/init.lua")
    assets.scan()
    reload()
    assert.is_nil(package.loaded.kit)
    support.stop()
    support.start({})
    assert.is_nil(package.loaded["kit.late"])
  end)

  it("runs a module again once its entry is cleared, unless it declares a behaviour", function()
    support.start({
      ["assets/level.lua"] = "return { coins = 3 }",
      ["assets/door.lua"] = 'return require("engine").behaviour("Door")',
    })
    local door = scripts.require("door")
    scripts.require("level").coins = 0
    assert.equal(0, scripts.require("level").coins)
    package.loaded.level, package.loaded.door = nil, nil
    assert.equal(3, scripts.require("level").coins)
    assert.equal(door, scripts.require("door"))
  end)

  it("does not hand the engine a project's copy of an installed module", function()
    support.start({ ["assets/pl/xml.lua"] = 'return "own"' })
    assert.equal("own", scripts.require("pl.xml"))
    assert.not_equal("own", package.loaded["pl.xml"])
  end)

  it("leaves the engine's modules alone, whatever a script's file is called", function()
    local engine = require("engine")
    local _, spec = support.start({
      ["assets/engine.lua"] = 'spec.engine = require("engine") spec.engine.behaviour("Motor")',
    })
    assert.equal(engine, spec.engine)
    assert.equal(engine, package.loaded.engine)
  end)

  it("fails with a string that names the place, every time", function()
    support.start({
      ["assets/raises.lua"] = '\nerror("no fuel")',
      ["assets/unfinished.lua"] = "return {",
      ["assets/outer.lua"] = 'require("raises")',
      ["assets/loop.lua"] = 'require("loop")',
    })
    for _ = 1, 2 do
      for name, expected in pairs({
        raises = "^assets/raises.lua:2: no fuel$",
        outer = "^assets/raises.lua:2: no fuel$",
        unfinished = "^assets/unfinished.lua:1: ",
        loop = "^assets/loop.lua:1: assets/loop.lua requires itself",
        absent = "^there is no module 'absent' %(assets/absent.lua%)$",
      }) do
        local _, problem = pcall(scripts.require, name)
        assert.is_string(problem)
        assert.matches(expected, problem)
      end
    end
  end)

  it("reports a broken module once, however many behaviours need it", function()
    local user = 'require("broken") require("engine").behaviour(%q)'
    local messages = logged(function()
      support.start({
        ["assets/a.lua"] = user:format("A"),
        ["assets/b.lua"] = user:format("B"),
        ["assets/broken.lua"] = 'error("no fuel")',
      })
    end)
    assert.same({ "assets/broken.lua:1: no fuel" }, messages)
  end)
end)
