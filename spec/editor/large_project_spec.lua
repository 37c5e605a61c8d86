local assets = require("engine.assets")
local cooked = require("engine.native.cooked")
local editor = require("editor")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local images = require("spec.support.image_files")
local support = require("spec.support.editor")
local uv = require("luv")
local workspace = require("editor.shell.workspace")

local WAYS_IN = { "fs_open", "fs_stat", "fs_lstat", "fs_scandir", "fs_realpath" }

--- Files of many kinds that nothing uses, all with "bystander" in their paths.
local function bystanders()
  local contents = {}
  for index = 1, 2 do
    for extension, text in pairs({
      txt = "text",
      lua = "return {}",
      glsl = "void fragment(inout Fragment f) {}",
      obj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3",
      png = images.png(1, 1, "\1\2\3\255"),
      scene = '{ "objects": {} }',
      prefab = '{ "objects": { "1": { "name": "A" } } }',
      material = "{}",
    }) do
      contents[("assets/far/deep/bystander%d.%s"):format(index, extension)] = text
    end
  end
  contents["assets/near/a.txt"], contents["assets/near/a.material"] = "a", "{}"
  contents["assets/near/a.png"] = images.png(1, 1, "\3\2\1\255")
  return contents
end

--- What `action` opens or looks at of the bystanders, their folder, or what is cooked from them.
local function looked_at(action)
  local seen, originals, ids = {}, {}, {}
  for _, entry in ipairs(assets.list()) do
    ids[entry.id] = entry.path:find("bystander")
  end
  local function watch(holder, name)
    local original = holder[name]
    originals[#originals + 1] = { holder, name, original }
    holder[name] = function(path, ...)
      local is_walk = name == "fs_scandir" and path:find("/far")
      if is_walk or path:find("bystander") or ids[files.stem(path)] then
        seen[#seen + 1] = name .. " " .. path
      end
      return original(path, ...)
    end
  end
  for _, name in ipairs(WAYS_IN) do
    watch(uv, name)
  end
  watch(cooked, "hash_file")

  local ok, failure = xpcall(action, debug.traceback)
  for _, each in ipairs(originals) do
    each[1][each[2]] = each[3]
  end
  assert(ok, failure)
  return seen
end

describe("a change to one asset looks at no other:", function()
  local user

  --- Lets the watcher notice what has happened, and the editor act on it.
  local function settle()
    local ends = uv.hrtime() + 0.3e9
    while uv.hrtime() < ends do
      user.turn()
      uv.sleep(20)
    end
  end

  local function write(path, text)
    local file = assert(io.open(user.folder .. "/" .. path, "wb"))
    file:write(text)
    file:close()
  end

  local function holds(action)
    assert.same(
      {},
      looked_at(function()
        action()
        settle()
      end)
    )
  end

  setup(function()
    user = support.open(bystanders(), assets.open)
    assets.import_all():wait()
    editor.assets.references({ "assets/near/a.txt" })
    settle()
  end)
  teardown(support.close)

  it("saving a scene, old or new", function()
    holds(function()
      user.document:edit("Add", function(scene)
        scene:create("A")
      end)
      user.document:save()
      workspace.new_scene("assets/near/new.scene"):save()
    end)
    assert.is_string(editor.assets.id("assets/near/new.scene"))
  end)

  it("setting a material's value or an import setting", function()
    holds(function()
      for _, path in ipairs({ "assets/near/a.material", "assets/near/a.png" }) do
        local sheet = editor.assets.sheet(path)
        for _, field in ipairs(sheet:fields()) do
          if field.name == "alpha_cutoff" then
            sheet:set(field, 0.25)
          end
        end
      end
    end)
    assert.equal(0.25, assets.entry("assets/near/a.png").settings.alpha_cutoff)
  end)

  it("creating, duplicating, moving, importing and deleting one, and undoing that", function()
    local source = folders.folder({ ["b.png"] = images.png(1, 1, "\9\9\9\255") }) .. "/b.png"
    holds(function()
      editor.assets.create("assets/near/b.txt", "b")
      editor.assets.duplicate("assets/near/b.txt")
      editor.assets.move("assets/near/b.txt", "assets/c.txt")
      editor.assets.import(source, "assets/near")
      editor.assets.history():undo()
      editor.assets.history():redo()
      assert.same({}, editor.assets.references({ "assets/c.txt" }))
      editor.assets.delete("assets/c.txt")
    end)
    local listed = editor.assets.listing().by_path
    assert.same({ "text", "texture" }, {
      listed["assets/near/b_2.txt"].kind,
      listed["assets/near/b.png"].kind,
      listed["assets/c.txt"],
    })
  end)

  it("another program's edit, new file and move", function()
    local id = editor.assets.id("assets/near/a.txt")
    holds(function()
      write("assets/near/a.txt", "edited")
      write("assets/near/new.txt", "new")
    end)
    holds(function()
      assert(os.rename(user.folder .. "/assets/near/a.txt", user.folder .. "/assets/a.txt"))
    end)
    assert.is_string(editor.assets.id("assets/near/new.txt"))
    assert.equal(id, editor.assets.id("assets/a.txt"))
  end)

  it("nor does the list of conflicts", function()
    assert.same({}, looked_at(require("editor.check.conflicts").all))
  end)

  it("whereas a scan of everything does", function()
    assert.is_true(#looked_at(editor.assets.refresh) > 32)
  end)
end)
