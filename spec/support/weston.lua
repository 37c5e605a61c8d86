-- A Wayland compositor for a Desktop. It shows on the desktop's virtual X display, where xdotool
-- works it. Without one it is headless, and has no keyboard or mouse.

local files = require("engine.core.files")
local program = require("spec.support.program")

local SETTINGS = [[
[shell]
panel-position=none
background-color=0xff204060
startup-animation=none
close-animation=none
locking=false
[input-method]
path=
]]

local BACKGROUND = "\x60\x40\x20"

--- Weston learns where the pointer is as it enters, and then only how far it moves. An entry
--- before its first picture can leave it astray for good, so the pointer enters again after that.
local function take_input(desktop)
  program.await("Weston's first picture", function()
    return desktop:pixels():find(BACKGROUND, 1, true)
  end)
  desktop:xdotool("search", "--class", "Weston", "windowmove", "%@", desktop.width, 0)
  desktop:xdotool("search", "--class", "Weston", "windowmove", "%@", 0, 0, "windowfocus", "--sync")
end

--- Each output is `{ width, height, scale }`, in points. From then on the desktop's programs see
--- Wayland alone.
return function(desktop, outputs, ...)
  local settings, path = SETTINGS, desktop.folder .. "/weston.ini"
  for index, output in ipairs(outputs) do
    local name = desktop.display and "X" .. index or "headless"
    settings = settings
      .. ("[output]\nname=%s\nmode=%dx%d\nscale=%d\n"):format(name, unpack(output))
  end
  assert(files.write(path, settings))

  local backend = desktop.display and "--backend=x11-backend.so" or "--backend=headless-backend.so"
  local weston = desktop:serve({
    "weston",
    backend,
    "--use-pixman",
    "--socket=wayland",
    "--idle-time=0",
    "--config=" .. path,
    ...,
  })
  program.await("Weston", function()
    assert(not weston.status, weston.err)
    return require("luv").fs_stat(desktop.folder .. "/wayland")
  end)
  if desktop.display then
    take_input(desktop)
  end

  desktop.env.DISPLAY, desktop.env.WAYLAND_DISPLAY = false, "wayland"
  -- Its plugins differ from one machine to the next, and some print warnings.
  desktop.env.SDL_VIDEO_WAYLAND_ALLOW_LIBDECOR = "0"
end
