-- What commands can do with the panels, which is nothing until there is a window.

local rect = require("editor.ui.rect")

local panels = {}

--- It lists the steps of the panel that was in use before it.
local HISTORY = "history"

--- The panel that the user is working in, and the widget of a panel that had the keyboard last.
---@type string?, editor.ui.Widget?
local in_use, last_focused

---@type editor.Chrome?
panels.chrome = nil

--- The root of the interface, if there is a window.
---@return editor.ui.Root?
function panels.root()
  return panels.chrome and panels.chrome.dock.root
end

---@param id? string
local function use(id)
  in_use = id ~= HISTORY and id or in_use
end

---@param dock editor.ui.Dock
local function follow_focus(dock)
  local focused = dock.root.focused
  for id, frame in pairs(focused ~= last_focused and dock.panels or {}) do
    if frame:contains(focused) then
      last_focused = focused
      use(id)
    end
  end
end

--- Notes where a press is about to land. The focus would not tell, as a button does not take it.
---@param event engine.Event
function panels.follow_press(event)
  local dock = assert(panels.chrome).dock
  local point = { x = event.x / dock.root.scale, y = event.y / dock.root.scale }
  follow_focus(dock)
  for _, group in ipairs(not dock.root.layers:top() and dock.groups or {}) do
    local strip = group.strip
    if group.rect and rect.contains(group.rect, point) then
      use(rect.contains(strip.rect, point) and strip:id_at(point) or strip.active)
    end
  end
end

--- The history that the panel in use has named, if any.
---@return editor.Undoable?
function panels.history()
  local dock = panels.chrome and panels.chrome.dock
  if not (dock and dock.root) then
    return nil
  end
  follow_focus(dock)
  local panel = dock.places[in_use] --[[@as editor.PanelDescription?]]
  local shows = panel and (dock:is_shown(panel.id) or dock:is_shown(HISTORY))
  local history = shows and assert(panel).history or nil
  if type(history) == "function" then
    return history()
  end
  return history
end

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
      use(panel.id)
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
  in_use = in_use ~= id and in_use or nil
  local docked = panels.chrome and panels.chrome.dock.panels[id]
  if docked then
    docked:set_children({})
  end
end

return panels
