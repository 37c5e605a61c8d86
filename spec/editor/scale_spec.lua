local Desktop = require("spec.support.desktop")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local program = require("spec.support.program")
local uv = require("luv")
local weston = require("spec.support.weston")

local SCENE = '{"objects": {"a": {"name": "Eye", "components": {"b": {"type": "Camera"}}}}}'

describe("the editor's scale", function()
  local desktop

  after_each(function()
    desktop:close()
    folders.clean()
  end)

  local function edit()
    desktop:edit(folders.folder({
      ["project.json"] = '{"auto_quality": false}',
      ["assets/main.scene"] = SCENE,
    }))
  end

  local function look()
    return { desktop:ask("root.scale, root.width, root.height") }
  end

  local function await(scale, width, height)
    local question = "root.scale == %g and root.width == %d and root.height == %d"
    desktop:await(question:format(scale, width, height))
  end

  local function set_dpi(dpi)
    local path = desktop.folder .. "/resources"
    assert(files.write(path, ("Other.Xft.dpi: 300\nXft.dpi: %d\n"):format(dpi)))
    assert.equal(0, program.run({ "xrdb", "-nocpp", path }, desktop.env).status)
  end

  it("follows Xft.dpi as it changes, unless the user has set one, and fits the screen", function()
    desktop = Desktop.new(2200, 1300)
    set_dpi(144)
    edit()
    assert.same({ 1.5, 1920, 1080 }, look())
    set_dpi(96)
    await(1, 1280, 720)
    desktop:ask("editor.settings.set('editor.scale', '125%')")
    await(1.25, 1280, 720)
    set_dpi(192)
    await(1.25, 2200, 1300)
    desktop:ask("editor.settings.set('editor.scale', 'auto')")
    await(2, 2200, 1300)
  end)

  it("follows Xfce's factor, which leaves Xft.dpi at 96", function()
    desktop = Desktop.new()
    set_dpi(96)
    edit()
    local path = desktop.folder .. "/xsettings"
    assert(files.write(path, 'Net/ThemeName "Plain"\nGdk/WindowScalingFactor 2\n'))
    local daemon = desktop:serve({ "xsettingsd", "--config", path })
    desktop:await("root.scale == 2")
    assert(files.write(path, "Gdk/WindowScalingFactor 1\n"))
    daemon.process:kill("sighup")
    desktop:await("root.scale == 1")
  end)

  it("is a Wayland output's, where the editor takes clicks, plays and quits", function()
    desktop = Desktop.new(1800, 1040)
    weston(desktop, { { 900, 520, 2 } })
    edit()
    await(2, 1800, 1040)
    desktop:click("hierarchy", "Eye")
    desktop:await("#doc.selection:objects() == 1")
    desktop:xdotool("key", "F5")
    desktop:await("editor.play.state() == 'playing'")
    desktop:xdotool("key", "F5")
    desktop:await("editor.play.state() == 'stopped'")
    desktop:xdotool("key", "ctrl+q")
    local ended = program.finish(desktop.editor)
    assert.same({ 0, "" }, { ended.status, ended.err })
  end)

  it("leaves room for libdecor's title bar on a small Wayland output", function()
    desktop = Desktop.new(1800, 1040)
    weston(desktop, { { 900, 520, 2 } })
    local find =
      { "find", "/usr/lib", "/usr/lib64", "-maxdepth", "4", "-name", "libdecor-cairo.so" }
    local plugin = program.run(find).out:match("[^\n]+")
    desktop.env.LIBDECOR_PLUGIN_DIR = folders.folder()
    assert(uv.fs_symlink(plugin, desktop.env.LIBDECOR_PLUGIN_DIR .. "/libdecor-cairo.so"))
    desktop.env.SDL_VIDEO_WAYLAND_ALLOW_LIBDECOR = "1"
    edit()
    desktop:await("root.width == 1800 and root.height < 1040 and root.height > 940")
    desktop:click("hierarchy", "Eye", 1040 - desktop:ask("root.height"))
    desktop:await("#doc.selection:objects() == 1")
  end)

  it("changes when the window is moved to an output of another scale", function()
    desktop = Desktop.new(1400, 900)
    weston(desktop, { { 1400, 900, 1 }, { 200, 300, 2 } }, "--output-count=2")
    edit()
    await(1, 1280, 720)
    desktop:xdotool("mousemove", 700, 450, "keydown", "super", "mousedown", 1)
    desktop:xdotool("mousemove", 1000, 450)
    await(2, 2560, 1440)
    desktop:xdotool("mousemove", 500, 450, "mouseup", 1, "keyup", "super")
    await(1, 1280, 720)
  end)
end)
