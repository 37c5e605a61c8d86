local Watcher = require("engine.core.watcher")
local assets = require("engine.assets")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local uv = require("luv")

describe("watching a project", function()
  local root, watcher, now

  local function write(path, text)
    assert(files.write(root .. "/" .. path, text, { disposable = true }))
  end

  local function look()
    now = now + 0.1
    return watcher:changes(now)
  end

  --- What two looks give: the first finds the changes, and the second that they are over.
  local function changes()
    assert.is_nil(look())
    return look()
  end

  before_each(function()
    root, now = folders.folder({ ["assets/deep/a.txt"] = "a", ["outside/b.txt"] = "b" }), 0
    assert(uv.fs_symlink(root .. "/outside/b.txt", root .. "/assets/link.txt"))
    assets.open(root)
    watcher = Watcher.new(root)
  end)

  after_each(function()
    watcher:close()
    assets.close()
    folders.clean()
  end)

  it("tells of assets, through links too, and of nothing else", function()
    write("assets/deep/a.txt", "1")
    write("outside/b.txt", "1")
    write("notes.txt", "1")
    assert.same({ ["assets/deep/a.txt"] = true, ["assets/link.txt"] = true }, changes())
    assert.is_nil(changes())
  end)

  it("waits for a file that is being written, but holds the others back only briefly", function()
    write("assets/deep/a.txt", "1")
    local found
    for index = 1, 4 do
      write("assets/log.txt", tostring(index))
      found = found or look()
    end
    assert.same({ ["assets/deep/a.txt"] = true }, found)
    assert.same({ ["assets/log.txt"] = true }, look())
  end)

  it("lets a scan follow an edit, and then a move without the .meta", function()
    local before = assets.entry("assets/deep/a.txt")
    write("assets/deep/a.txt", "edited")
    assets.scan(changes())
    assert.not_equal(before.hash, assets.entry(before.id).hash)

    assert(os.rename(root .. "/assets/deep/a.txt", root .. "/assets/other.txt"))
    assets.scan(changes())
    assert.equal("assets/other.txt", assets.entry(before.id).path)
  end)

  it("lets a scan see that a folder has left", function()
    assert(os.rename(root .. "/assets/deep", root .. "/outside/deep"))
    assets.scan(changes())
    assert.is_nil(assets.entry("assets/deep/a.txt"))
  end)
end)
