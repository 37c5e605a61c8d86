local files = require("engine.core.files")
local formats = require("engine.core.formats")
local json = require("engine.core.json")
local project = require("spec.support.project")

describe("JSON", function()
  it("is written with sorted keys and the shortest numbers that read back exactly", function()
    local text = json.encode({ b = { 0.1, 1 / 3, -0.0, 1e21 }, a = 'x/"\n', z = {} }, { "z" })
    assert.equal(
      '{\n  "z": {},\n  "a": "x/\\"\\n",\n  "b": [0.1, 0.3333333333333333, 0, 1e+21]\n}\n',
      text
    )
    assert.equal(1 / 3, json.decode(text, "a").b[2])
  end)

  it("reads the same with a byte order mark and CRLF", function()
    assert.same({ a = 1 }, json.decode('\239\187\191{\r\n"a": 1\r\n}\r\n', "a.json"))
  end)

  it("names the file, line and cause of a mistake", function()
    assert.same(
      { nil, "a.json:3: not valid JSON: expected object key string but found '}'" },
      { json.decode('{\n"a": 1,\n}', "a.json") }
    )
    assert.same(
      { nil, "a.json:2: holds an unresolved merge conflict" },
      { json.decode("{\n<<<<<<< ours\n}", "a.json") }
    )
  end)

  it("refuses numbers that are not finite, both ways", function()
    assert.is_nil((json.decode("[NaN]", "a.json")))
    assert.has_error(function()
      json.encode({ 0 / 0 })
    end)
  end)
end)

describe("a versioned format", function()
  local format = formats.define({
    name = "thing",
    migrations = {
      function(data)
        data.size, data.width = data.width, nil
      end,
    },
  })

  it("migrates an older file", function()
    assert.same({ size = 3 }, format:decode('{"version": 1, "width": 3}', "a"))
    assert.same({ size = 4 }, format:decode(format:encode({ size = 4 }), "a"))
  end)

  it("refuses a newer file and one of another kind", function()
    assert.same(
      { nil, "a:2: saved by a newer Lluna (thing version 3; this one reads up to 2)" },
      { format:decode('{\n"version": 3}', "a") }
    )
    assert.same(
      { nil, "a:1: this is not a Lluna thing file" },
      { format:decode('{"format": "lluna.scene"}', "a") }
    )
  end)
end)

describe("files", function()
  after_each(project.clean)

  it("are replaced whole, leaving nothing beside them", function()
    local root = project.folder({ ["a/b.txt"] = "old" })
    assert(files.write(root .. "/a/b.txt", "new"))
    assert.equal("new", files.read(root .. "/a/b.txt"))
    assert.same({ "b.txt" }, files.list(root .. "/a"))
  end)

  it("say why they cannot be read or written", function()
    local root = project.folder({ file = "" })
    assert.same({ nil, "no such file or directory" }, { files.read(root .. "/none") })
    assert.same({ nil, "file already exists" }, { files.write(root .. "/file/below", "") })
  end)

  it("are walked without hidden ones or endless links", function()
    local root = project.folder({ ["a/b"] = "", [".hidden/c"] = "", d = "" })
    require("luv").fs_symlink(root, root .. "/a/loop")
    assert.same({ "a/b", "d" }, files.walk(root))
  end)
end)
