local blender = require("spec.support.blender")
local bundle = require("engine.native.bundle")
local ffi = require("ffi")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local images = require("spec.support.image_files")
local json = require("engine.core.json")
local literals = require("editor.export.literals")
local program = require("spec.support.program")
local uv = require("luv")

local PIXEL = images.png(1, 1, "\255\0\0\255")
local SCENE = json.encode({
  objects = {
    a = { name = "Unused", components = { c = { type = "Camera" }, g = { type = "Game" } } },
  },
})

--- A project whose game prints what each of the expressions comes to.
local function project(contents, expressions, top)
  local lines = {
    'local engine = require("engine") local Game = engine.behaviour("Game", {}) ' .. (top or ""),
    "local function given(x) return x end local function t(x) return engine.asset(x).text end",
    "function Game:start()",
  }
  for _, expression in ipairs(expressions) do
    lines[#lines + 1] = ("print(%s)"):format(expression)
  end
  contents["assets/game.lua"] = table.concat(lines, "\n") .. "\nend"
  contents["assets/main.scene"] = SCENE
  contents["project.json"] = contents["project.json"] or '{"name": "game"}'
  return folders.folder(contents)
end

local function export(folder)
  local output = folders.folder()
  local result = program.lluna("export", folder, "--output", output)
  assert.equal(0, result.status, result.err)
  return output .. "/game", result.err
end

local function play(folder, ...)
  local command = { "env", "-C", folder, ... }
  table.move({ "--headless", "--frames", "1", "--size", "8x8" }, 1, 5, #command + 1, command)
  local played = program.run(command)
  assert.same({ 0, "" }, { played.status, played.err })
  return played.out
end

--- Exports without a warning, and sees that the game prints the same as in its project.
local function plays_alike(folder)
  local game, said = export(folder)
  assert.equal("", said)
  local printed = play(folder, uv.exepath(), "run", ".")
  assert.equal(printed, play("/", game))
  return game, printed
end

ffi.cdef("size_t ZSTD_decompress(void *to, size_t capacity, const void *from, size_t size);")

--- The game's own files in an executable, decompressed, by path.
local function unpacked(game)
  local bytes, contents = assert(files.read(game)), {}
  assert.is_true(bundle.is_in(game))
  local base = ffi.cast("const char *", bytes)
  local trailer = ffi.cast("const uint64_t *", base + #bytes - 40)
  for index = 0, tonumber(trailer[2]) - 1 do
    local entry = ffi.cast("const uint64_t *", base + trailer[1] + index * 32)
    local path = ffi.string(base + trailer[0] + entry[0]):match("^game/(.*)")
    local stored, size = base + entry[1], entry[3]
    if path and entry[2] ~= size then
      stored = ffi.new("char[?]", size)
      assert(ffi.C.ZSTD_decompress(stored, size, base + entry[1], entry[2]) == size)
    end
    contents[path or ""] = path and ffi.string(stored, size)
  end
  return contents
end

describe("what an export holds:", function()
  after_each(folders.clean)

  it("whatever a script or a text names or builds a path to, and no more", function()
    local contents = {
      ["assets/paths.lua"] = 'return { sounds = "assets/sounds/" }',
      ["assets/map.txt"] = "floor assets/named/in a text.txt 3\nwall=[assets\\named\\b.txt];",
      ["assets/tiles/map.json"] = '{"image": "../named/c.txt", "each": "assets/each/{n}.txt"}',
    }
    for path in
      ("named/b named/c each/1 root a1 a2 levels/1 pad/07 sounds/x joined stem_n t/u"):gmatch("%S+")
    do
      contents["assets/" .. path .. ".txt"] = path
    end
    contents["assets/named/in a text.txt"], contents["assets/secret.txt"] = "spaced", ""
    local game = plays_alike(project(contents, {
      't(t("assets/map.txt"):match(" (.-) 3"))',
      't(t("assets/map.txt"):match("%[(.-)%]"))',
      't("assets/tiles/" .. require("cjson").decode(t("assets/tiles/map.json")).image)',
      't((require("cjson").decode(t("./assets//tiles/map.json")).each:gsub("{n}", "1")))',
      't(ROOT .. "/root.txt")',
      't((("assets/a1.txt"):gsub("a1%.txt", "a2.txt")))',
      't(LEVELS .. given(0) + 1 .. ".txt")',
      't(("assets/pad/%02d.txt"):format(7))',
      't(require("paths").sounds .. given("x") .. ".tx" .. given("t"))',
      't(table.concat({ "asse" .. given("ts"), "joined.txt" }, "/"))',
      't(given("asse") .. "ts/stem" .. "_n.txt")',
      't(string.format("%s/t/%s.txt", given("asse") .. "ts", "u"))',
    }, 'local ROOT = "assets" local LEVELS = ROOT .. "/levels/"'))
    assert.is_nil(unpacked(game)["assets/secret.txt"])
  end)

  it("the model that Blender made of a file, and neither that file nor its folders", function()
    blender.begin()
    finally(blender.finish)
    local folder = project(
      { ["assets/ship.blend"] = blender.blend() },
      { 'engine.asset("assets/ship.blend").nodes[1].name' }
    )
    local refused = program.lluna("export", folder, "--output", folders.folder())
    assert.equal(1, refused.status)
    assert.matches("assets/ship.blend: importing it needs Blender", refused.err, 1, true)

    local stand_in = blender.install()
    blender.write("act", [[printf 'input\000%s\000' "$here/wood.png" >"$folder/report"]])
    local game = export(folder)
    os.remove(stand_in)
    blender.finish()
    assert.equal("Sail\n", play(folder, game))
    for path, contents in pairs(unpacked(game)) do
      assert.is_nil(contents:find("BLENDER") or contents:find(uv.os_tmpdir() .. "/", 1, true), path)
    end
  end)

  it("a shader as an asset, though another includes it", function()
    plays_alike(project({
      ["assets/a.glsl"] = '#include "assets/b.glsl"\n// a',
      ["assets/b.glsl"] = "void fragment(inout Fragment f) {}",
      ["assets/list.txt"] = "assets/b.glsl",
    }, { 'engine.asset(t("assets/list.txt")).error, engine.asset("assets/a.glsl").error' }))
  end)

  it("the files under assets/ that Lua's own functions read", function()
    local game, printed = plays_alike(project(
      {
        ["project.json"] = '{"name": "game", "include": ["assets/listed/*.dat"]}',
        ["assets/a.bin"] = "\0\1bytes",
        ["assets/maps/1.tmx"] = "<map>assets/b.txt</map>\nsecond",
        ["assets/maps/1.xcf"] = "",
        ["assets/b.txt"] = "named in a map",
        ["assets/c.csv"] = "1,2",
        ["assets/listed/d.dat"] = "listed",
        ["assets/settings.lua"] = "return 7",
        ["assets/vendor/inner.lua"] = 'return "on the path"',
      },
      {
        'io.open("assets/a.bin", "rb"):seek("end")',
        't(io.lines("assets/maps/" .. given(1) .. ".tmx")():match(">(.-)<"))',
        'read("assets/c.csv"), read(("atad.d/detsil/stessa"):sub(2):gsub("^tad", "tad"):reverse())',
        'dofile("assets/settings.lua"), loadfile("./assets/settings.lua")(), (require("inner"))',
      },
      [[package.path = package.path .. ";assets/vendor/?.lua"
      local function read(path) return io.open(path):read("*a") end]]
    ))
    assert.equal("7\nnamed in a map\n1,2\tlisted\n7\t7\ton the path\n", printed)
    assert.is_nil(unpacked(game)["assets/maps/1.xcf"])
  end)

  it("of the scripts in a linked or an ignored folder, only those that it uses", function()
    local shared = folders.folder({
      ["lib/init.lua"] = 'return require("shared.lib." .. ({ "part" })[1])',
      ["lib/late.lua"] = 'local name = ... return function() return require(name .. ".x") end',
      ["lib/late/x.lua"] = "return 3",
      ["other/x.lua"] = "",
      ["lib/part.lua"] = 'return require(("shared.lib.part"):match("^%w+") .. ".deep.one")',
      ["deep/one.lua"] = "return 1",
      ["spin.lua"] = 'require("engine").behaviour("Spin", {})',
      ["weapon.lua"] = 'require("engine").data_type("Weapon", {})',
      ["global.lua"] = "-- For every behaviour.\nfunction twice(n) return 2 * n end",
      ["secret.lua"] = 'return "assets/nothing.png"',
      ["unused.lua"] = 'require("engine").behaviour("Unused", {})',
    })
    local folder = project({
      ["project.json"] = '{"name": "game", "ignore": ["assets/kit"]}',
      ["assets/sword.data"] = '{"type": "Weapon"}',
      ["assets/kit/init.lua"] = "return 2",
      ["assets/kit/spec/broken.lua"] = 'behaviour( "assets/gone.png" require("busted")',
    }, {
      'require("shared.lib"), require("kit"), twice(2), require("shared.lib.late")()',
      'self.object:add("Spin") ~= nil, engine.asset("assets/sword.data").type',
    })
    assert(uv.fs_symlink(shared, folder .. "/assets/shared"))
    assert(uv.fs_symlink(shared .. "/secret.lua", folder .. "/assets/alone.lua"))

    local scripts = {}
    for path in pairs(unpacked((plays_alike(folder)))) do
      scripts[#scripts + 1] = path:match("^assets/(.*)%.lua$")
    end
    table.sort(scripts)
    local used = "game kit/init shared/deep/one shared/global shared/lib/init shared/lib/late "
      .. "shared/lib/late/x shared/lib/part shared/spin shared/weapon"
    assert.equal(used, table.concat(scripts, " "))
  end)

  it("no folder of the people who made a model, nor the exporter's", function()
    local triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n"
    local folder = project({
      ["assets/a.obj"] = "mtllib a.mtl\no C:\\Users\\artist\\a.max\nusemtl /home/artist/m\n"
        .. triangle,
      ["assets/a.mtl"] = "newmtl /home/artist/m\nmap_Kd D:\\artist\\maps\\wood.psd\nmap_Ks x.png\n",
      ["assets/art/wood.png"] = images.png(2, 1, "abcdefgh"),
      ["assets/art/wood.png.meta"] = '{"id": "ab", "source": "/srv/artist/wood.psd"}',
      ["assets/b.obj"] = "mtllib ../../artist/b.mtl\no /Root/Body\n" .. triangle,
      ["assets/c.stl"] = "solid /srv/artist/c.stl\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\n"
        .. "vertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid\n",
    }, {
      'engine.asset(engine.asset("assets/a.obj").materials[2]).color_map.width',
      'engine.asset("assets/a.obj").nodes[1].id, engine.asset("assets/b.obj").nodes[1].name',
      '#engine.asset("assets/c.stl", "mesh"):data().indices',
    })
    local game = export(folder)
    assert.equal(play(folder, uv.exepath(), "run", "."), play("/", game))
    assert.matches("^2\n%x+\t/Root/Body\n3\n$", play("/", game))
    for path, bytes in pairs(unpacked(game)) do
      assert.is_nil(bytes:find("artist") or bytes:find(folder, 1, true), path)
    end
  end)

  it("the files whose paths it makes from others with gsub", function()
    local game, printed = plays_alike(project({
      ["assets/hero.png"] = PIXEL,
      ["assets/hero.json"] = "frames",
      ["assets/villain.json"] = "unused",
      ["assets/en/door_off.txt"] = "shut",
      ["assets/en/door_on.txt"] = "open",
      ["assets/ca/door_on.txt"] = "oberta",
    }, {
      't((given("assets/hero.png"):gsub("(%w+)%.png$", "%1.json")))',
      't((string.gsub(given("assets/en/door_off.txt"), "_off", "_on"):gsub("/en/", "/ca/")))',
      '(pcall(string.gsub, "", "[", "")), given(false) and given("a"):gsub("[", "")',
    }))
    assert.equal("frames\noberta\nfalse\tfalse\n", printed)
    assert.is_nil(unpacked(game)["assets/villain.json"])
  end)

  it("a model for scene:instantiate, though a library's instantiate opens files", function()
    plays_alike(project({
      ["assets/a.obj"] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
      ["assets/lib.lua"] = "return { instantiate = function(name) return dofile(name) end }",
    }, { 'self.object.scene:instantiate("assets/a.obj").name' }))
  end)

  it("not what it warns of, each with its line", function()
    local warnings = {
      ['t("assets/" .. given("a"))'] = 'built from "assets/*" could lead to assets/a.png and',
      ['t(given("a") .. ".png")'] = 'a path built from "*.png" could lead to assets/a.png,',
      ['t("assets/demo/" .. given(2))'] = "could lead to assets/demo/2.txt,",
      ['io.open("assets/raw/" .. given(1))'] = "could lead to assets/raw/1.bin,",
      ['require("shared.level" .. given(1))'] = "could lead to assets/shared/level1.lua,",
      ['io.open("data/scores.csv")'] = "data/scores.csv is not exported, because it is outside",
      ['dofile("data/" .. given("x") .. ".lua")'] = "data/x.lua is not exported, because",
      ['io.open("assets/b.png")'] = "assets/b.png is exported cooked",
      ['io.open("assets/b.png.meta")'] = "assets/b.png.meta is not exported",
      ['io.open("assets/log.txt", "w")'] = "io.open cannot write among the game's files",
      ['os.remove("assets/raw/1.bin")'] = "os.remove cannot write among the game's files",
      ['io.open("../")'] = "../ is on this computer only",
      ['io.popen("ls assets/demo")'] = "io.popen cannot reach the project's files",
      ['uv.fs_scandir("assets/raw")'] = "uv.fs_scandir cannot reach the project's files",
      ['ffi.load("./libsteam.so")'] = "ffi.load loads a native library",
      ['_G.pcall(need, "lfs")'] = "'lfs' is a native module of this computer",
      ['require("busted." .. given("core"))'] = "'busted' is installed on this computer",
      ['require("editor")'] = "'editor' is not in an exported game",
      ['package.path, require("outer")'] = "'outer' is vendor/outer.lua, and only Lua files under",
    }
    local expressions = {}
    for expression in pairs(warnings) do
      expressions[#expressions + 1] = expression
    end
    local folder = project({
      ["project.json"] = '{"name": "game", "include": ["assets/demo/1.txt"]}',
      ["assets/a.png"] = PIXEL,
      ["assets/b.png"] = PIXEL,
      ["assets/demo/1.txt"] = "",
      ["assets/demo/2.txt"] = "",
      ["assets/raw/1.bin"] = "",
      ["data/scores.csv"] = "",
      ["data/x.lua"] = "",
      ["vendor/outer.lua"] = "",
    }, expressions, "local need = require")
    assert(uv.fs_symlink(folders.folder({ ["level1.lua"] = "" }), folder .. "/assets/shared"))

    local _, said = export(folder)
    for index, expression in ipairs(expressions) do
      local wanted = warnings[expression]:gsub("%p", "%%%0")
      assert.matches(("assets/game.lua:%d: warning: [^\n]*%s"):format(index + 3, wanted), said)
    end
    assert.equal(#expressions, select(2, said:gsub("\n", "")), said)
  end)

  it("no image or model as a file, however its scripts would open one", function()
    local warned = {
      ['files.slurp("assets/1.png")'] = "assets/1.png",
      ['files.size("rb", "./assets/2.png")'] = "assets/2.png",
      ['files:within("3.png")'] = "assets/3.png",
      ['pcall(files.slurp, "assets/4.stl")'] = "assets/4.stl",
      ['io.open("assets/maps/" .. given(5) .. ".png")'] = "assets/maps/5.png",
      ['files.slurp(engine.asset("assets/6.png").path)'] = "assets/6.png",
      ['files.show("assets/7.png"), files.slurp("assets/a.txt")'] = false,
      ['files.slurp("assets/7.png.txt")'] = false,
    }
    local expressions = {}
    for expression in pairs(warned) do
      expressions[#expressions + 1] = expression
    end
    local contents = {
      ["assets/files.lua"] = [[
        local files = {}
        function files.slurp(path) if path then return io.open(path):read("*a") end end
        files.size = function(_, path) return #files.slurp(path) end
        function files:within(name) return pcall(io.lines, "assets/" .. name) end
        function files.show(path) return require("engine").asset(path).width end
        return files]],
      ["assets/list.lua"] = [[
        local MAPS = { "assets/8.png" }
        return function() for _, map in ipairs(MAPS) do io.open(map) end end]],
      ["assets/terrain.lua"] = [[
        local engine = require("engine")
        local Terrain = engine.behaviour("Terrain", { map = engine.field.asset("texture") })
        function Terrain:start() io.open(self.map.path) end]],
      ["assets/4.stl"] = "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\n"
        .. "vertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid\n",
      ["assets/7.png.txt"] = "",
      ["assets/a.txt"] = "",
    }
    for name in ("1 2 3 maps/5 6 7 8"):gmatch("%S+") do
      contents[("assets/%s.png"):format(name)] = PIXEL
    end

    local _, said = export(project(contents, expressions, 'local files = require("files")'))
    local found, expected = {}, { ["list.lua:1"] = "assets/8.png", ["terrain.lua:2"] = "a texture" }
    for place, what in said:gmatch("assets/(%S+): warning: ([^\n]*) is exported cooked") do
      found[place] = what
    end
    for index, expression in ipairs(expressions) do
      expected["game.lua:" .. index + 3] = warned[expression] or nil
    end
    assert.same(expected, found)

    local game = export(project({ ["assets/1.png"] = PIXEL }, { 'io.open("assets/1.png")' }))
    assert.matches("^nil\tassets/1.png: it is exported cooked", play("/", game))
  end)

  it("saves that go by its folder's name only with a warning", function()
    local folder = project({ ["project.json"] = "{}" }, { "engine.saves()" })
    local said = program.lluna("export", folder, "--output", folder .. "/out").err
    assert.matches("^project.json: warning: players' saves go by the folder's name", said)
  end)
end)

describe("the strings of a script", function()
  for code, expected in pairs({
    ['--[==[ "no" ]==] a = t["x"] - 1 -- it\'s\nb = \'y\\\'--\' .. [=[z]]"]=]'] = "x|y'--z]]\"",
    ['local A = "a" local B = A .. "/b" return B .. x .. #y + 1 .. ".c"'] = "a/b*.c",
    ['local A = "a" A = f() return A .. "/b"'] = "a|*/b",
    ['local A = "a" function f(x, A) return A .. "/b" end'] = "a|*/b",
    ['local A = "a" or x return A .. "/b"'] = "a|*/b",
    ['local A = "a/%d" return A:format(1), A:upper()'] = "a/*|a/%d",
    ['return "a" .. (x and "b" or "c") .. t["d"]'] = "a*|b|c|d",
    ['f "a" f("b" .. ("c")) "unfinished'] = 'a|bc|"unfinished',
  }) do
    it("are found in " .. code:gsub("\n", " "), function()
      local texts = {}
      for _, each in ipairs((literals(code))) do
        texts[#texts + 1] = each.text ~= "\0" and each.text:gsub("%z", "*") or nil
      end
      assert.equal(expected, table.concat(texts, "|"))
    end)
  end
end)
