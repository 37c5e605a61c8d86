local engine = require("engine")
local logged = require("spec.support.project").logged
local scripts = require("engine.runtime.scripts")
local support = require("spec.support.game")

local NOT_UTF8 = "this is not UTF-8 text; save the file as UTF-8"

local function utf16(ascii)
  return (ascii:gsub(".", "%0\0"))
end

describe("a text file", function()
  after_each(support.stop)

  --- The asset made of these bytes, and what loading it logs.
  local function load(name, bytes)
    support.start({ ["assets/" .. name] = bytes })
    local asset
    local messages = logged(function()
      asset = engine.asset("assets/" .. name)
      local _ = asset.error
    end)
    return asset, messages
  end

  for name, bytes in pairs({
    ["CR"] = "name,cost\rÉpée,2\r",
    ["CR LF and a byte order mark"] = "\239\187\191name,cost\r\nÉpée,2\r\n",
    ["mixed line ends"] = "name,cost\rÉpée,2\n",
  }) do
    it("reads like a clean one with " .. name, function()
      local asset, messages = load("items.csv", bytes)
      assert.same({ "name,cost\nÉpée,2\n", {} }, { asset.text, messages })
    end)
  end

  for _, case in ipairs({
    { "windows.csv", "name,cost\r\n\201p\233e,2\r\n", 2 },
    { "mac.txt", "one\rtwo\r\142", 3 },
    { "marked.txt", "\255\254" .. utf16("name"), 1 },
    { "unmarked.md", utf16("name"), 1 },
    { "wide.material", "\255\254" .. utf16("{}"), 1 },
    { "wide.glsl", "\255\254" .. utf16("void main() {}"), 1 },
  }) do
    it("is refused, with its line, if it is not UTF-8: " .. case[1], function()
      local asset, messages = load(case[1], case[2])
      local expected = ("assets/%s:%d: %s"):format(case[1], case[3], NOT_UTF8)
      assert.same({ expected, { expected } }, { asset.error, messages })
    end)
  end

  it("is refused if it is a model in UTF-16", function()
    local asset = load("wide.obj", "\255\254" .. utf16("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"))
    assert.equal("assets/wide.obj: " .. NOT_UTF8, asset.error)
    support.stop()
    asset = load("wide.stl", "\255\254" .. utf16("solid part\nendsolid part\n"))
    assert.equal("assets/wide.stl: " .. NOT_UTF8, asset.error)
  end)

  it("is known to be whole or cut short if it is a PLY with CR line ends", function()
    local points = "ply\rformat ascii 1.0\relement vertex 3\r"
      .. "property float x\rproperty float y\rproperty float z\r"
      .. "element face 1\rproperty list uchar int vertex_indices\rend_header\r"
      .. "0 0 0\r1 0 0\r0 1 0\r"
    assert.is_nil(load("whole.ply", points .. "3 0 1 2\r").error)
    support.stop()
    assert.matches("the file is cut short", load("cut.ply", points).error)
  end)

  it("still loads if it is code or Lluna's own with a stray byte, which is told of", function()
    local asset, messages =
      load("paint.material", '{\r"note": "\233",\r"values": {"roughness": 0.25}}')
    assert.same(
      { 0.25, { "assets/paint.material:2: " .. NOT_UTF8 } },
      { asset.roughness, messages }
    )

    support.stop()
    support.start({
      ["assets/old.lua"] = "return 7\n-- Ren\233",
      ["assets/wide.lua"] = utf16("return 7"),
    })
    assert.same(
      { "assets/old.lua:2: " .. NOT_UTF8 },
      logged(function()
        assert.equal(7, scripts.require("old"))
      end)
    )
    assert.same({ false, "assets/wide.lua:1: " .. NOT_UTF8 }, { pcall(scripts.require, "wide") })
  end)

  it("has its mistakes counted by CR line ends too", function()
    local asset = load("paint.material", '{\r"values": {\r"roughness": oops}}')
    assert.matches("^assets/paint.material:3: not valid JSON", asset.error)
  end)

  it("is not what a save is, whose strings hold any bytes", function()
    support.start()
    assert.same(
      {},
      logged(function()
        assert(engine.saves():write("slot", { packed = "\200\0\255" }))
        assert.same({ packed = "\200\0\255" }, engine.saves():read("slot"))
      end)
    )
  end)
end)
