-- The tours of the editor that tools/screens.lua can make, in order.

local dialogs = require("tools.screens.dialogs")
local panels = require("tools.screens.panels")

---@type { name: string, run: fun(visit: screens.Visit) }[]
return {
  { name = "launcher", run = dialogs.launcher },
  { name = "layouts", run = panels.layouts },
  { name = "panels", run = panels.panels },
  { name = "components", run = panels.components },
  { name = "assets", run = panels.assets },
  { name = "playing", run = panels.playing },
  { name = "plugins", run = panels.plugins },
  { name = "menus", run = dialogs.menus },
  { name = "commands", run = dialogs.commands },
  { name = "settings", run = dialogs.settings },
  { name = "questions", run = dialogs.questions },
  { name = "shared", run = dialogs.shared },
}
