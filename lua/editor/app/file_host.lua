-- Joins the history of the project's files to the workspace, to Undo and to the window.

local commands = require("editor.shell.commands")
local inspection = require("editor.shell.inspection")
local listing = require("editor.assets.listing")
local panels = require("editor.shell.panels")
local play = require("editor.play")
local timeline = require("editor.app.timeline")
local workspace = require("editor.shell.workspace")

---@type editor.FileHost
local host = { refresh = workspace.refresh } ---@diagnostic disable-line: missing-fields

function host.opened(history)
  timeline.share(history, function()
    host.reveal(history)
  end)
end

--- A deleted scene is not left open, unless closing it would lose something.
function host.deleted(path)
  for _, document in ipairs(play.state() == "stopped" and { unpack(workspace.documents) } or {}) do
    if listing.within(document.path, path) and not document:modified() then
      workspace.close(document)
    end
  end
end

function host.reveal(history)
  local subject = inspection.current(play.world() --[[@as any]] or workspace.active)
  local is_wanted = history.touched[1] or subject and subject.kind == "asset"
  if is_wanted and commands.menu_items({ "assets.reveal" })[1] then
    commands.run("assets.reveal", history.touched)
  end
end

function host.dialog(options)
  local root = panels.root()
  if root then
    root:dialog(options)
  end
  return root ~= nil
end

return host
