local assets = require("engine.assets")
local cooking = require("engine.assets.cooking")
local database = require("engine.assets.database")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local images = require("spec.support.image_files")
local library = require("engine.native.library")
local models = require("spec.support.model_files")
local support = require("spec.support.assets")
local uv = require("luv")

local COUNT = 40

describe("many new files", function()
  local contents, C, spawn, fsync, rename

  before_each(function()
    C, spawn, fsync, rename = library.C, uv.spawn, uv.fs_fsync, uv.fs_rename
    contents = {}
    for index = 1, COUNT do
      contents[("assets/%02d.png"):format(index)] = images.png(1, 1, string.char(index, 0, 0, 255))
    end
  end)
  after_each(function()
    library.C, uv.spawn, uv.fs_fsync, uv.fs_rename = C, spawn, fsync, rename
    support.close()
  end)

  --- Opens the project, and tells what happened to the disk: "s" for a sync, "m" for a .meta.
  local function open_watched(sync, action)
    local root, events = folders.folder(contents), ""
    local function sync_drive(descriptor)
      events = events .. "s"
      return sync(descriptor)
    end
    library.C = setmetatable({ ll_file_sync_drive = sync_drive }, { __index = C })
    uv.fs_fsync = function(...)
      events = events .. "f"
      return fsync(...)
    end
    uv.fs_rename = function(from, to)
      events = events .. (to:find("%.meta$") and "m" or "")
      return rename(from, to)
    end
    assets.open(root)
    if action then
      action()
    end
    return events
  end

  it("get .meta files that are on the disk before they have their names, and after", function()
    assert.equal("s" .. ("m"):rep(COUNT) .. "s", open_watched(C.ll_file_sync_drive))
    assert.equal(2 * COUNT, #files.list(assets.root() .. "/assets"))
  end)

  it("have what is remembered of them together written as one batch", function()
    local events = open_watched(C.ll_file_sync_drive, function()
      database.remember_together(function()
        for _, entry in ipairs(assets.list()) do
          database.remember(entry, "path", entry.path)
        end
      end)
    end)
    assert.equal(("s" .. ("m"):rep(COUNT) .. "s"):rep(2), events)
    assert.matches('"path": "assets/07.png"', support.read("assets/07.png.meta"))
  end)

  it("get none if the disk fails, until it works again", function()
    local logged = folders.logged(function()
      open_watched(function()
        return C.ll_file_sync_drive(-1)
      end)
    end)
    assert.same({ "assets/01.png.meta: cannot save: Bad file descriptor" }, logged)
    assert.equal(COUNT, #files.list(assets.root() .. "/assets"))

    library.C = C
    assets.create("assets/new.txt", "")
    assert.equal(2 * COUNT + 2, #files.list(assets.root() .. "/assets"))
  end)

  it("are cooked by one importer until a file fails, and as each would be alone", function()
    contents["assets/10.png"] = "broken"
    contents["assets/a/sail.obj"], contents["assets/a/sail.mtl"] = models.OBJ, models.mtl("x.png")
    contents["assets/b/ship.glb"], contents["assets/z.png"] =
      models.glb(), contents["assets/01.png"]
    support.open(contents)
    local started = 0
    uv.spawn = function(...)
      started = started + 1
      return spawn(...)
    end
    local problems = assets.import_all({ workers = 1, quiet = true }):wait()
    assert.same({ 2, 1 }, { started, #problems })
    assert.matches("^assets/10.png: ", problems[1])

    for _, path in ipairs({
      "assets/11.png",
      "assets/a/sail.obj",
      "assets/b/ship.glb",
      "assets/z.png",
    }) do
      local entry = assets.entry(path)
      local shared = { files.read(cooking.file(entry)), cooking.fresh(entry) }
      cooking.wait_for(cooking.start(entry))
      assert.same({ files.read(cooking.file(entry)), cooking.fresh(entry) }, shared, path)
    end
  end)

  it("are not blamed for the crash of an importer that has cooked others", function()
    support.open(contents)
    local process
    uv.spawn = function(...)
      process = spawn(...)
      return process
    end
    local function on_progress(done)
      if done == 5 then
        process:kill("sigkill")
      end
    end
    assert.same({}, assets.import_all({ workers = 1, on_progress = on_progress }):wait())
    assert.equal(0, assets.import_all().total)
  end)
end)
