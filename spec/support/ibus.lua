-- IBus with its Korean engine, on a Desktop's own display and message bus.

local files = require("engine.core.files")
local program = require("spec.support.program")

--- Starts no service by itself.
local BUS = [[
<busconfig><type>session</type><listen>%s</listen><policy context="default">
<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>
]]

local SETTINGS = "[org/freedesktop/ibus/engine/hangul]\ninitial-input-mode='hangul'\n"

return function(desktop)
  local env, folder = desktop.env, desktop.folder
  assert(files.write(folder .. "/bus.xml", BUS:format(env.DBUS_SESSION_BUS_ADDRESS)))
  assert(files.write(folder .. "/glib-2.0/settings/keyfile", SETTINGS))
  env.GSETTINGS_BACKEND, env.XDG_CACHE_HOME, env.XMODIFIERS = "keyfile", folder, "@im=ibus"

  desktop:serve({ "dbus-daemon", "--nofork", "--config-file=" .. folder .. "/bus.xml" })
  program.await("D-Bus", function()
    return files.kind(folder .. "/bus")
  end)
  local address = "unix:path=" .. folder .. "/ibus.socket"
  desktop:serve({ "ibus-daemon", "--panel=disable", "--emoji-extension=disable", "-a", address })

  -- The engine gives up if it starts before IBus's settings do.
  program.await("IBus", function()
    return program.run({
      "dbus-send",
      "--bus=" .. address,
      "--print-reply",
      "--dest=org.freedesktop.DBus",
      "/org/freedesktop/DBus",
      "org.freedesktop.DBus.GetNameOwner",
      "string:org.freedesktop.IBus.Config",
    }, env).status == 0
  end)
  program.run({ "ibus", "engine", "hangul" }, env)
  assert(program.run({ "ibus", "engine" }, env).out == "hangul\n", "IBus has no Korean engine")
end
