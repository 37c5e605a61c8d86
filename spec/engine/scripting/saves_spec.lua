local Saves = require("engine.features.gameplay.saves")
local assets = require("engine.assets")
local engine = require("engine")
local files = require("engine.core.files")
local support = require("spec.support.game")
local uv = require("luv")

describe("saved games", function()
  local game, saves, folder

  before_each(function()
    game = support.start({
      ["project.json"] = '{ "name": "Up/Down" }',
      ["assets/wood.material"] = "{}",
    })
    saves, folder = engine.saves(), Saves._folder
  end)
  after_each(support.stop)

  it("give back what was written, vectors and odd tables included", function()
    local data = {
      place = { engine.vec2(1, 2), engine.vec3(0.1, 1 / 3, 1e300), engine.vec4(1, 2, 3, 4) },
      look = { turn = engine.quat.euler(1, 2, 3), tint = engine.color(1, 0.5, 0, 0.25) },
      sparse = { [1] = "a", [3] = "c", [0.5] = false, [true] = {} },
      mixed = { "first", name = 'Zoë "the" \0\n\255' },
      lookalike = { ["$vec3"] = { 1, 2, 3 } },
      numbers = { math.huge, -math.huge, 2 ^ 53, ["1"] = 1 },
      off = false,
    }
    assert.is_true(saves:write("one", data))
    assert.same(data, saves:read("one"))

    saves:write("one", { 0 / 0 })
    assert.not_equal(saves:read("one")[1], saves:read("one")[1])
  end)

  it("hold asset references, which follow a moved file", function()
    local wood, ball = engine.asset("assets/wood.material"), engine.asset("builtin:sphere")
    saves:write("one", { skin = wood, [ball] = 3 })
    assert(assets.move("assets/wood.material", "assets/oak.material"))
    local read = saves:read("one")
    assert.equal("assets/oak.material", read.skin.path)
    assert.equal(3, read[ball])
  end)

  it("hold a random generator where it stood", function()
    local random = engine.random(7)
    random:number()
    saves:write("one", { random = random })
    assert.equal(random:number(), saves:read("one").random:number())
  end)

  it("keep slots apart under any name, and list the newest first", function()
    local names = { "Slot 1", "../up", ".hidden", "100%25", "naïve/ü" }
    for index, name in ipairs(names) do
      saves:write(name, { index })
    end
    assert.equal(#names, #files.list(folder))
    for index, name in ipairs(names) do
      assert.same({ index }, saves:read(name))
    end

    assert.is_true(saves:delete("../up") and saves:delete("../up"))
    assert.same({}, { saves:read("../up") })
    uv.fs_utime(folder .. "/Slot 1.save", 4e9, 4e9)
    assert.same({ slot = "Slot 1", time = 4e9 }, saves:list()[1])
    local listed = {}
    for _, each in ipairs(saves:list()) do
      listed[each.slot] = true
    end
    assert.same(
      { ["Slot 1"] = true, [".hidden"] = true, ["100%25"] = true, ["naïve/ü"] = true },
      listed
    )
  end)

  it("go in the user's data folder, under the game's name", function()
    local previous = os.getenv("XDG_DATA_HOME")
    finally(function()
      uv[previous and "os_setenv" or "os_unsetenv"]("XDG_DATA_HOME", previous)
    end)
    uv.os_setenv("XDG_DATA_HOME", folder)
    Saves._folder = nil
    saves:write("one", {})
    assert.same({ "lluna/saves/Up%2FDown/one.save" }, files.walk(folder))
  end)

  it("upgrade older data step by step, and refuse newer", function()
    local function rename(data)
      data.coins, data.gold = data.gold, nil
    end
    local function double(data)
      data.coins = data.coins * 2
    end
    saves:write("first", { gold = 5 })
    engine.saves({ rename }):write("second", { coins = 1 })

    local latest = engine.saves({ rename, double })
    assert.same({ { coins = 10 }, { coins = 2 } }, { latest:read("first"), latest:read("second") })
    assert.same({
      nil,
      folder .. "/second.save:4: saved by a newer version of the game (2; this one reads up to 1)",
    }, { saves:read("second") })
  end)

  it("name what cannot be saved, and leave the slot as it was", function()
    saves:write("one", { level = 1 })
    local loop = {}
    loop.self = loop
    for cause, value in pairs({
      [" cannot be saved: it is a function"] = print,
      [" cannot be saved: it is object 'Hero'"] = game.scene:create("Hero"),
      [" cannot be saved: it is a component"] = game.scene:create():add("Camera"),
      [" cannot be saved: it is an asset made from Lua"] = engine.material({}),
      [".self cannot be saved: it holds itself"] = loop,
    }) do
      assert.has_error(function()
        saves:write("one", { bag = { 1, value } })
      end, "data.bag[2]" .. cause)
    end
    assert.same({ level = 1 }, saves:read("one"))
  end)

  it("stay whole when the disk fills up in the middle of a write", function()
    saves:write("one", { level = 1 })
    local write = uv.fs_write
    finally(function()
      uv.fs_write = write
    end)
    uv.fs_write = function(descriptor, text, offset)
      if offset > 0 then
        return nil, "ENOSPC: no space left on device"
      end
      return write(descriptor, text:sub(1, 10), offset)
    end

    local problem = folder .. "/one.save: cannot save: no space left on device"
    assert.same({ nil, problem }, { saves:write("one", { level = 2 }) })
    assert.same({ level = 1 }, saves:read("one"))
    assert.same({ "one.save" }, files.list(folder))
  end)

  it("report a damaged file, and keep a copy when it is written over", function()
    for text, cause in pairs({
      [""] = ":1: the file is empty",
      ['{ "data": 3 }'] = ": the save is damaged",
      ['{ "data": { "$vec3": ["x"] } }'] = ': the save is damaged: a "$vec3" in it cannot be read',
    }) do
      files.write(folder .. "/one.save", text)
      assert.same({ nil, folder .. "/one.save" .. cause }, { saves:read("one") })
      assert.is_true(saves:write("one", {}))
      assert.equal(text, files.read(folder .. "/one.save.unreadable"))
    end
    assert.equal(1, #saves:list())
  end)
end)
