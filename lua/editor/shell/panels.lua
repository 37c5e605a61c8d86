-- What commands can do with the panels, which is nothing until there is a window.

local History = require("editor.document.history")
local rect = require("editor.ui.rect")

local panels = {}

--- It lists the steps of the panel that was in use before it.
local HISTORY = "history"

local KEYBOARD_EVENTS = { key_down = true, text = true }

--- The panel that the user is working in, and the widget of a panel that had the keyboard last.
---@type string?, editor.ui.Widget?
local in_use, last_focused

--- Whether the last press or key went to a panel. That holds for a menu or dialog that it opened.
local is_input_in_panel = false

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

--- The panel that has the keyboard.
---@param dock editor.ui.Dock
---@return string? id
local function focused_panel(dock)
  for id, frame in pairs(dock.panels) do
    if frame:contains(dock.root.focused) then
      return id
    end
  end
end

---@param dock editor.ui.Dock
local function follow_focus(dock)
  local id = dock.root.focused ~= last_focused and focused_panel(dock)
  if id then
    last_focused = dock.root.focused
    use(id)
  end
end

--- Notes where a press is about to land. The focus would not tell, as a button does not take it.
---@param dock editor.ui.Dock
---@param event engine.Event
local function follow_press(dock, event)
  local point = { x = event.x / dock.root.scale, y = event.y / dock.root.scale }
  is_input_in_panel = false
  for _, group in ipairs(dock.groups) do
    local strip = group.strip
    if group.rect and rect.contains(group.rect, point) then
      is_input_in_panel = true
      use(rect.contains(strip.rect, point) and strip:id_at(point) or strip.active)
    end
  end
end

--- Has `handle` take an event, and notes which panel that leaves in use. An edit that is made from
--- outside the panels, as by a shortcut or the menu bar, leaves none, so that Undo takes it back.
---@param event engine.Event
---@param handle fun(): boolean? Returns whether a widget took the event.
function panels.follow_input(event, handle)
  local dock, last_made = assert(panels.chrome).dock, History.last_made
  local is_direct = not dock.root.layers:top()
  follow_focus(dock)
  if is_direct and event.type == "mouse_down" then
    follow_press(dock, event)
  end

  local focused = is_direct and KEYBOARD_EVENTS[event.type] and focused_panel(dock)
  local is_taken = handle()
  if is_direct and KEYBOARD_EVENTS[event.type] then
    is_input_in_panel = is_taken == true
    use(is_taken and focused or in_use)
  end
  if History.last_made ~= last_made and not is_input_in_panel then
    in_use = nil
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
