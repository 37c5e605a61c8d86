local Desktop = require("spec.support.desktop")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local program = require("spec.support.program")
local uv = require("luv")
local weston = require("spec.support.weston")

local SETTINGS = { name = "Tour", width = 320, height = 200, auto_quality = false }

--- A magenta button of 41 by 21 pixels at 61, 31: a stretched picture could not show those edges.
local BUTTON = [[
function Game:start()
  self.object:add("Canvas", { scaling = "none" })
  local button, corner = self.object.scene:create("Button", self.object), engine.vec2(0, 0)
  button:add("RectTransform", { anchor_min = corner, anchor_max = corner, pivot = corner,
    position = engine.vec2(61, 31), size = engine.vec2(41, 21) })
  button:add("UIImage", { color = engine.color(1, 0, 1) })
  self.moved, self.turned = 0, 0
end
function Game:update()
  self.moved = self.moved + engine.input.mouse_delta().x
  self.turned = self.turned + engine.input.wheel().y
  self.object.transform.position = engine.vec3(self.moved, engine.window.size())
end
]]

local DRIVER = [[
function Game:start()
  local ffi = require("ffi")
  ffi.cdef("const char *SDL_GetCurrentVideoDriver(void)")
  print(ffi.string(ffi.C.SDL_GetCurrentVideoDriver()), engine.window.size())
end
]]

local CARET_SPY = [[
#include <stdio.h>
void SDL_SetTextInputRect(const int *rect) { printf("%d %d %d\n", rect[0], rect[1], rect[3]); }
]]

describe("a game on Wayland", function()
  local desktop

  after_each(function()
    desktop:close()
    folders.clean()
  end)

  local function run(project, ...)
    return program.run({ uv.exepath(), "run", project, ... }, desktop.env)
  end

  local function await_size(width, height)
    desktop:await(("table.concat({ engine.window.size() }, 'x') == '%dx%d'"):format(width, height))
  end

  local function quit()
    desktop:ask("engine.quit()")
    local ended = program.finish(desktop.editor)
    assert.same({ 0, "" }, { ended.status, ended.err })
  end

  it("goes on through slow frames while another window covers it, and quits", function()
    desktop = Desktop.new(640, 400)
    weston(desktop, { { 320, 200, 1 } }, "--shell=kiosk-shell.so")
    desktop:play(Desktop.game(SETTINGS, "function Game:update() require('luv').sleep(250) end"))

    local cover = Desktop.game(SETTINGS, "function Game:update() io.stderr:write('.') end")
    assert(files.write(cover .. "/assets/probe.lua", 'require("engine").behaviour("Probe")'))
    local other = desktop:serve({ uv.exepath(), "run", cover, "--quality", "lowest" })
    program.await("the other window", function()
      return other.err:find("^%.%.%.")
    end)
    local frame = desktop:ask("engine.time.frame")
    desktop:await("engine.time.frame > " .. frame + 4)
    quit()
  end)

  it("runs once it is exported", function()
    desktop = Desktop.new(640, 400)
    weston(desktop, { { 320, 200, 2 } })
    local output = folders.folder()
    local project = Desktop.game(SETTINGS, DRIVER)
    assert.equal(0, program.lluna("export", project, "--output", output).status)
    desktop:start({ output .. "/Tour" })
    desktop:ask("engine.window.set_fullscreen(true)")
    await_size(640, 400)
    quit()
    assert.equal("wayland\t320\t200\n", desktop.editor.out)
  end)

  it(
    "at 200% is crisp, counts all in pixels, and makes a recording that replays at 100%",
    function()
      desktop = Desktop.new(800, 600)
      weston(desktop, { { 400, 300, 2 } })
      local project = Desktop.game(SETTINGS, BUTTON)
      local recording, screenshot = project .. "/play.recording", project .. "/last.png"
      desktop:play(project, "--record", recording, "--screenshot", screenshot)
      assert.same({ 320, 200 }, { desktop:ask("engine.window.size()") })

      local x, y
      program.await("the button, pixel for pixel", function()
        local count
        count, x, y = desktop:magenta()
        return count == 41 * 21
      end)
      desktop:xdotool("mousemove", x - 1, y - 1)
      desktop:await("engine.input.mouse_position() == engine.vec2(60, 30)")
      local moved = desktop:ask("root:get('Game').moved")
      desktop:xdotool("mousedown", 1, "mousemove", x + 99, y + 49, "mouseup", 1, "click", 4)
      desktop:await("root:get('Game').turned ~= 0")
      assert.same({ 160, 80 }, { desktop:ask("engine.input.mouse_position():unpack()") })
      assert.same(
        { moved + 100, 1 },
        { desktop:ask("root:get('Game').moved, root:get('Game').turned") }
      )
      quit()

      assert.equal("IHDR\0\0\1\64\0\0\0\200", files.read(screenshot):sub(13, 24)) -- 320 by 200
      desktop.env.DISPLAY, desktop.env.WAYLAND_DISPLAY = desktop.display, false
      local replayed = run(project, "--replay", recording, "--quality", "lowest")
      assert.same({ 0, "" }, { replayed.status, replayed.err })
    end
  )

  it("at 200% takes the sizes that it asks for, in a window and fullscreen", function()
    desktop = Desktop.new(1600, 1200)
    weston(desktop, { { 800, 600, 2 } })
    desktop:play(Desktop.game(SETTINGS, BUTTON))
    desktop:ask("engine.window.set_size(400, 240)")
    await_size(400, 240)
    desktop:ask("engine.window.set_fullscreen(true)")
    await_size(1600, 1200)
    desktop:ask("engine.window.set_fullscreen(false)")
    await_size(400, 240)

    for _, mode in ipairs({ { 640, 480 }, { 800, 600 } }) do
      desktop:ask(
        ("engine.window.set_fullscreen(true, { width = %d, height = %d })"):format(unpack(mode))
      )
      await_size(unpack(mode))
      local stretch = 1600 / mode[1]
      program.await("the picture to fill the screen", function()
        local _, x = desktop:magenta()
        return x and math.abs(x - 61 * stretch) < 3
      end)
      desktop:ask("engine.window.set_size(360, 220)")
      desktop:ask("engine.window.set_fullscreen(false)")
      await_size(360, 220)
    end
    quit()
  end)

  it("opens fullscreen at 200%, and returns to its size", function()
    desktop = Desktop.new(800, 600)
    weston(desktop, { { 400, 300, 2 } })
    desktop:play(Desktop.game({ width = 320, height = 200, fullscreen = true, resizable = false }))
    await_size(800, 600)
    desktop:ask("engine.window.set_fullscreen(false)")
    await_size(320, 200)
    quit()
  end)

  it("has its size on an output at 100%, though another is at 200%", function()
    desktop = Desktop.new(800, 600)
    weston(desktop, { { 800, 600, 1 }, { 128, 128, 2 } }, "--output-count=2")
    desktop:play(Desktop.game(SETTINGS, BUTTON))
    program.await("the button, pixel for pixel", function()
      return desktop:magenta() == 41 * 21
    end)
    await_size(320, 200)
    quit()
  end)

  it("at 200% tells the input method where its caret is, in points", function()
    desktop = Desktop.new(800, 600)
    weston(desktop, { { 400, 300, 2 } })
    local spy = folders.folder({ ["spy.c"] = CARET_SPY }) .. "/spy"
    assert.equal(0, program.run({ "cc", "-shared", "-fPIC", spy .. ".c", "-o", spy }).status)
    desktop.env.LD_PRELOAD = spy
    desktop:play(Desktop.game(SETTINGS, BUTTON))
    desktop:ask("root:find('Button'):add('UITextInput'):focus()")
    quit()

    local x, y, height = desktop.editor.out:match("(%d+) (%d+) (%d+)\n$")
    assert.near(61 + 41 / 2, 2 * x, 41 / 2)
    assert.near(31 + 21 / 2, 2 * y + height, 3)
  end)

  describe("beside X11", function()
    local function driver_at(scale, variables)
      desktop = Desktop.new(640, 400)
      weston(desktop, { { 320, 200, scale } })
      desktop.env.DISPLAY = desktop.display
      for name, value in pairs(variables or {}) do
        desktop.env[name] = value
      end
      return run(Desktop.game(SETTINGS, DRIVER), "--frames", "1").out
    end

    it("takes Wayland where X11 would be stretched", function()
      assert.equal("wayland\t320\t200\n", driver_at(2))
    end)

    it("takes X11 elsewhere", function()
      assert.equal("x11\t320\t200\n", driver_at(1))
    end)

    it("takes X11 if the driver has no OpenGL for Wayland", function()
      assert.equal("x11\t320\t200\n", driver_at(2, { __EGL_VENDOR_LIBRARY_FILENAMES = "/none" }))
    end)
  end)

  it("runs with no keyboard or mouse, or says that its SDL cannot", function()
    desktop = Desktop.bare()
    weston(desktop, { { 320, 200, 2 } })
    local ended = run(Desktop.game(SETTINGS, DRIVER), "--frames", "3")
    if ended.status == 0 then
      assert.equal("wayland\t320\t200\n", ended.out)
    else
      assert.matches("^lluna: cannot open a window: the Wayland display has no keyboard", ended.err)
    end
  end)

  it("names each display that does not answer", function()
    desktop = Desktop.bare()
    local project = Desktop.game(SETTINGS)
    desktop.env.WAYLAND_DISPLAY = "gone"
    assert.matches("Wayland display gone does not answer", run(project).err)
    desktop.env.DISPLAY = "gone"
    assert.matches("neither X11 display gone nor Wayland display gone answers", run(project).err)
  end)
end)
