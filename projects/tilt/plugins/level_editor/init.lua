-- Tilt's level editor. The keys 1 to 9 and 0 open a level in the Levels panel.

local editor = require("editor")
local levels = require("levels")
local preview = require("preview")

local PANEL = "tilt.levels"

--- The level that a key or a button opened last.
---@type editor.Document?
local opened

--- Brings the panel to the front, and gives it the keys.
local function show()
  local window = assert(editor.window())
  editor.show_panel(PANEL)
  window:refresh()
  window:focus(window:find("tilt.picture"))
end

---@param number integer
---@return table
local function level_command(number)
  return {
    id = "tilt.level_" .. number,
    title = "Edit Level " .. number,
    shortcut = tostring(number % 10),
    enabled = function()
      return editor.window() and editor.play.state() == "stopped" and levels.path(number)
    end,
    run = function()
      opened = editor.open(assert(levels.path(number)))
      show()
    end,
  }
end

return {
  ---@param ctx editor.Context
  activate = function(ctx)
    ctx:panel({
      id = PANEL,
      title = "Levels",
      icon = "grid_view",
      beside = "scene",
      create = require("panel"),
    })

    local ids = {}
    for number = 1, 10 do
      local command = level_command(number)
      ctx:command(command)
      ids[number] = command.id
    end
    ctx:menu({ menu = "Levels", items = ids })

    ctx:on("play", function(state)
      if state == "stopped" and opened and opened == editor.active() then
        show()
      end
    end)
    ctx:on("frame", preview.update)
    ctx:defer(preview.clear)
  end,
}
