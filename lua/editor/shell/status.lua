-- The status bar: the latest problem, and how far importing has got.

local ui = require("editor.ui")
local workspace = require("editor.shell.workspace")

local ICONS = { warning = "warning", error = "error" }

---@param app editor.App
---@return editor.ui.Widget
return function(app)
  ---@return string?
  local function level()
    return workspace.problem and workspace.problem.level
  end

  return ui.row({
    height = 24,
    padding = { 8, 0 },
    gap = 6,
    ui.icon({
      size = 14,
      visible = level,
      color = level,
      icon = function()
        return ICONS[level()]
      end,
    }),
    ui.label({
      id = "status",
      grow = 1,
      color = "text_dim",
      text = function()
        return workspace.problem and workspace.problem.text:match("[^\n]*") or ""
      end,
    }),
    ui.row({
      gap = 6,
      visible = function()
        return app.import
      end,
      ui.label({
        color = "text_dim",
        text = function()
          return ("Importing %d of %d"):format(app.import.done + 1, app.import.total)
        end,
      }),
      ui.button({
        icon = "close",
        flat = true,
        tooltip = "Import the rest when they are first used",
        on_click = function()
          app.import:cancel()
        end,
      }),
    }),
  })
end
