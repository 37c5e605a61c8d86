-- What commands can do with the panels, which is nothing until there is a window.

local panels = {}

---@type editor.Chrome?
panels.chrome = nil

--- Brings a panel to the front.
---@param id string
function panels.show(id)
  if panels.chrome then
    panels.chrome:sync()
    panels.chrome.dock:show(id)
  end
end

--- The command that shows a panel and gives it the keyboard.
---@param panel editor.PanelDescription
---@return editor.CommandDescription
function panels.command_for(panel)
  return {
    id = "panel." .. panel.id,
    title = panel.title,
    icon = panel.icon,
    enabled = function()
      return panels.chrome
    end,
    run = function()
      panels.chrome.dock:focus_panel(panel.id)
    end,
  }
end

function panels.reset_layout()
  if panels.chrome then
    panels.chrome:reset_layout()
  end
end

--- Takes out a panel's widgets at once, as their bindings cannot be read once its plugin has gone.
---@param id string
function panels.vacate(id)
  local docked = panels.chrome and panels.chrome.dock.panels[id]
  if docked then
    docked:set_children({})
  end
end

return panels
