local assets = require("engine.assets")
local blender = require("spec.support.blender")
local cooking = require("engine.assets.cooking")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local importer = require("engine.assets.importer")
local json = require("engine.core.json")
local program = require("spec.support.program")
local support = require("spec.support.assets")
local uv = require("luv")

local SHIP = "assets/ship.blend"

--- A stand-in's `act` that starts a helper, leaves a file, and never ends.
local STUCK = 'sleep 600 & touch "$TMPDIR/half"; echo $$ $! >"$here/pids"; wait'

local function is_running(pid)
  local status = io.open("/proc/" .. pid .. "/stat")
  local text = status and status:read("*a")
  local _ = status and status:close()
  return text ~= nil and text:find("%) [^ZX]") ~= nil
end

local function await_stuck()
  return program.await("Blender to start", function()
    return (files.read(blender.home .. "/pids") or ""):match("^%d+ %d+\n")
  end)
end

local function await_cleared(pids)
  local main, helper = pids:match("(%d+) (%d+)")
  program.await("Blender and its files to go", function()
    return not (is_running(main) or is_running(helper) or files.list(blender.home .. "/tmp")[1])
  end)
end

describe("a .blend file", function()
  local root

  before_each(function()
    blender.begin()
    root = support.open({ [SHIP] = blender.blend() })
  end)

  after_each(function()
    importer.time_limit_seconds = 300
    blender.finish()
    support.close()
  end)

  it("is a model, which Blender converts with no script and no preference of the user's", function()
    blender.install()
    blender.watch_temporary_files()
    assert.equal("Sail", assets.get(SHIP).nodes[1].name)
    assert.same(
      { "--background", "--factory-startup", "--disable-autoexec" },
      { unpack(blender.arguments(), 2, 4) }
    )
    assert.same({}, files.list(blender.home .. "/tmp"))
    assert.same({ "ship.blend", "ship.blend.meta" }, files.list(root .. "/assets"))
  end)

  it("is converted in a folder that only the user can open", function()
    blender.install()
    blender.write("act", 'stat -c %a "$folder" >"$here/mode"')
    assets.get(SHIP)
    assert.equal("700\n", files.read(blender.home .. "/mode"))
  end)

  it("has a name that is only ever an argument for the script", function()
    blender.install()
    local path = "assets/--python-expr '$(touch x)' \"é\"; #.BLEND"
    support.write(path, blender.blend())
    assert.is_nil(assets.get(path).error)
    assert.same({ "--", root .. "/" .. path }, { unpack(blender.arguments(), 8, 9) })
  end)

  it("has backups and temporary files that are not assets", function()
    support.write(SHIP .. "1", blender.blend())
    support.write(SHIP .. "@", blender.blend())
    assets.scan()
    assert.equal(1, #assets.list())
  end)

  it("keeps its nodes' ids when it is saved again", function()
    blender.install()
    local model = assets.get(SHIP)
    local id = model.nodes[1].id
    local nodes = { { name = "Hull", children = { 1 } }, { name = "Sail", mesh = 0 } }
    support.write(SHIP .. "@", blender.blend({ nodes = nodes }))
    support.rename(SHIP, SHIP .. "1")
    support.rename(SHIP .. "@", SHIP)
    assets.scan()
    assert.same({ "Hull", id }, { model.nodes[1].name, model.nodes[2].id })
  end)

  it("comes in metres, whatever its scene's unit", function()
    blender.install()
    blender.write("act", "unit=0.5")
    assert.equal(1, math.max(unpack(assets.get(SHIP, "mesh"):data().positions)))
  end)

  it("is imported again when a file that Blender read changes, and only then", function()
    blender.install()
    blender.write("act", [[printf 'input\000../art/wood.png\000' >"$folder/report"]])
    support.write("art/wood.png", "oak")
    assets.get(SHIP)
    assets.open(root)
    assets.get(SHIP)
    assert.equal(1, blender.runs())
    support.write("art/wood.png", "pine")
    assets.scan()
    assert.equal(2, blender.runs())
  end)

  it("is imported again when such a file is saved meanwhile", function()
    blender.install()
    blender.write(
      "act",
      [[printf 'input\000%s\000' "$here/wood" >"$folder/report"
        [ -e "$here/wood" ] || echo >"$here/wood"]]
    )
    assets.get(SHIP)
    assert.equal(2, blender.runs())
    assert.truthy(cooking.fresh(assets.entry(SHIP)))
  end)

  it("says what to install without Blender, and imports once that is done", function()
    local model, logged = support.get_logged(SHIP)
    assert.matches("^assets/ship.blend: importing it needs Blender 3.3 or later", logged[1])
    assert.matches("apt install blender python3-numpy", logged[1], 1, true)
    blender.install()
    assets.scan({})
    assert.same({ "Sail" }, { model.nodes[1].name, model.error })
  end)

  it("needs no Blender once it is imported", function()
    local path = blender.install()
    assets.get(SHIP)
    os.remove(path)
    assets.open(root)
    assert.equal("Sail", assets.get(SHIP).nodes[1].name)
  end)

  it("goes through a Snap", function()
    local path = blender.install("snap/blender")
    assert.is_nil(assets.get(SHIP).error)
    assert.equal(path, blender.arguments()[1])
  end)

  it("goes through a Flatpak, which is shown the file's folder and one to write in", function()
    local flatpak = blender.install("bin/flatpak")
    blender.install("system/exports/bin/org.blender.Blender")
    support.write("assets/a:b/ship.blend", blender.blend())
    assert.is_nil(assets.get("assets/a:b/ship.blend").error)
    local words = blender.arguments()
    assert.same({
      flatpak,
      "run",
      "--die-with-parent",
      "--filesystem=" .. root .. "/assets/a\\:b:ro",
      "--filesystem=" .. words[#words - 2] .. ":rw",
      "org.blender.Blender",
    }, { unpack(words, 1, 6) })
  end)

  it("goes through the Blender of the user's settings before any other", function()
    blender.install()
    local chosen = blender.home .. "/blender 5"
    blender.write("config/lluna/settings.json", json.encode({ ["files.blender"] = chosen }))
    local model = support.get_logged(SHIP)
    assert.matches("there is no program '" .. chosen, model.error, 1, true)
    blender.install("blender 5/blender")
    assets.scan({})
    assert.same({ chosen .. "/blender" }, { blender.arguments()[1], model.error })
  end)

  it("never goes through a program that the project brings or names", function()
    local own, start = blender.install(root .. "/blender"), uv.cwd()
    local settings = { blender = own, flatpak = own, ["files.blender"] = own }
    support.write("project.json", json.encode(settings))
    support.write(SHIP .. ".meta", json.encode({ id = "0a", settings = settings }))
    uv.os_setenv("PATH", ".::../" .. files.name(root))
    local model
    folders.logged(function()
      assets.open(root)
      uv.chdir(root)
      model = assets.get(SHIP)
      uv.chdir(start)
    end)
    assert.matches("needs Blender", model.error)
    assert.equal(0, blender.runs())
  end)

  it("stops an export without Blender only if the game uses it", function()
    local folder = folders.folder({
      ["project.json"] = "{}",
      ["assets/main.scene"] = '{"objects": {}}',
      ["assets/a.blend"] = blender.blend(),
    })
    local run = program.lluna("export", folder, "--output", folder .. "/out")
    assert.equal(0, run.status, run.err)
    assert.matches("assets/a.blend: warning: importing it needs Blender", run.err)

    assert(files.write(folder .. "/project.json", '{"include": ["assets"]}'))
    run = program.lluna("export", folder, "--output", folder .. "/out")
    assert.equal(1, run.status)
    assert.matches("assets/a.blend: importing it needs Blender", run.err)
  end)

  it("is refused without running Blender if it is none", function()
    blender.install()
    for contents, cause in pairs({
      ["not a scene"] = "is not one of Blender's",
      ["BLEND"] = "is not one of Blender's",
      ["version https://git-lfs.github.com/spec/v1"] = "Git LFS pointer",
    }) do
      local path = ("assets/%d.blend"):format(#contents)
      support.write(path, contents)
      assert.matches(cause, support.get_logged(path).error, 1, true)
    end
    assert.equal(0, blender.runs())
  end)

  it("keeps its last version, and says why, when Blender fails", function()
    blender.install()
    blender.watch_temporary_files()
    local model = assets.get(SHIP)
    for act, cause in pairs({
      ["kill -KILL $$"] = "Blender crashed on this file",
      ["echo no libfoo; exit 127"] = "cannot start (exit status 127): no libfoo",
      ["exit 0"] = "exported nothing",
    }) do
      blender.write("act", act)
      support.write(SHIP, blender.blend({ nodes = { { name = act, mesh = 0 } } }))
      folders.logged(assets.scan)
      assert.matches(cause, model.error, 1, true)
      assert.equal("Sail", model.nodes[1].name)
      assert.same({}, files.list(blender.home .. "/tmp"))
    end
  end)

  describe("leaves no Blender and no files behind", function()
    before_each(function()
      blender.install()
      blender.write("act", STUCK)
      blender.watch_temporary_files()
    end)

    it("when its import is cancelled", function()
      local cook = cooking.start(assets.entry(SHIP))
      local pids = await_stuck()
      assert.equal(1, #files.list(blender.home .. "/tmp"))
      cooking.cancel(cook)
      await_cleared(pids)
    end)

    it("when Blender is stuck", function()
      importer.time_limit_seconds = 3
      assert.matches("stopped after 3 seconds", support.get_logged(SHIP).error)
      await_cleared(await_stuck())
    end)

    it("when Lluna is killed", function()
      support.write("project.json", "{}")
      local check = program.start({ uv.exepath(), "check", root })
      local pids = await_stuck()
      program.stop(check)
      await_cleared(pids)
    end)
  end)
end)
