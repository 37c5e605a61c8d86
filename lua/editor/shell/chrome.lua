-- The window's content, built from the registries: menu bar, toolbar, docked panels, status bar.

local Layout = require("editor.shell.layout")
local TopBar = require("editor.shell.top_bar")
local command_button = require("editor.shell.command_button")
local commands = require("editor.shell.commands")
local registries = require("editor.core.registries")
local ui = require("editor.ui")

---@class editor.Chrome
---@field content editor.ui.Widget
---@field dock editor.ui.Dock
---@field package layout? editor.Layout
---@field private docked table<editor.PanelDescription, true>
---@field private synced? table[] The registry's items as the dock last had them.
local Chrome = {}
Chrome.__index = Chrome

---@param name string
---@return (table|string)[]
local function items_of_menu(name)
  local items = {}
  for _, group in ipairs(registries.menus.items) do
    if group.menu == name then
      items[#items + 1] = items[1] and "-" or nil
      local listed = type(group.items) == "function" and group.items() or group.items
      for _, item in ipairs(commands.menu_items(listed)) do
        items[#items + 1] = item
      end
    end
  end
  return items
end

---@return (table|string)[]
local function view_items()
  local items = {}
  for index, panel in ipairs(registries.panels.items) do
    items[index] = commands.menu_item("panel." .. panel.id)
  end
  items[#items + 1] = "-"
  for _, item in ipairs(items_of_menu("View")) do
    items[#items + 1] = item
  end
  return items
end

--- Arranges the panels as the user last had them in a window of this size.
---@param area editor.ui.Rect
function Chrome:fit(area)
  local layout = Layout.suiting(area)
  if layout ~= self.layout then
    self.layout = layout
    self.dock:set_layout(layout:read())
  end
end

function Chrome:reset_layout()
  self.layout:forget()
  self.dock:set_layout(self.layout.default)
end

--- Menus come in the order of their first groups, and View last.
---@package
---@return editor.ui.Widget
function Chrome:menu_bar()
  local menus, listed = {}, { View = true }
  for _, group in ipairs(registries.menus.items) do
    local name = group.menu
    if not listed[name] then
      listed[name] = true
      menus[#menus + 1] = {
        text = name,
        items = function()
          return items_of_menu(name)
        end,
      }
    end
  end
  menus[#menus + 1] = { text = "View", items = view_items }
  return ui.menu_bar({ id = "menu_bar", menus = menus })
end

--- A row that is built again whenever a registry, or the commands, change.
---@param registry editor.Registry
---@param props table
---@return editor.ui.Widget
local function following(registry, props)
  props.key = function()
    return { registry.items, registries.commands.items }
  end
  return ui.row(props)
end

---@param side "left"|"center"|"right"
---@param props table
---@return editor.ui.Widget
local function toolbar(side, props)
  props.gap = 2
  props.build = function()
    local widgets = {}
    for _, item in ipairs(registries.toolbar.items) do
      local exists = item.create or registries.commands:find("id", item.command)
      if exists and (item.side or "left") == side then
        widgets[#widgets + 1] = item.create and item.create() or command_button(item.command)
      end
    end
    return widgets
  end
  return following(registries.toolbar, props)
end

---@param status editor.ui.Widget
---@return editor.Chrome
function Chrome.new(status)
  local self = setmetatable({ docked = {} }, Chrome)
  self.dock = ui.dock({
    id = "dock",
    on_layout = function(arrangement)
      self.layout:write(arrangement)
    end,
  }) --[[@as editor.ui.Dock]]
  local menus = following(registries.menus, {
    build = function()
      return self:menu_bar()
    end,
  })
  self.content = ui.column({
    TopBar:new({
      menus,
      toolbar("left", {}),
      toolbar("center", {}),
      toolbar("right", { justify = "end" }),
    }),
    ui.column({ grow = 1, padding = { 4, 0 }, self.dock }),
    status,
  })
  return self
end

--- Makes the dock hold exactly the registered panels.
function Chrome:sync()
  if self.synced == registries.panels.items then
    return
  end
  self.synced = registries.panels.items

  -- Removing one may bring another to the front, whose plugin may have gone too.
  local gone = {}
  for panel in pairs(self.docked) do
    if registries.panels:find("id", panel.id) ~= panel then
      gone[#gone + 1], self.docked[panel] = panel.id, nil
      self.dock.panels[panel.id]:set_children({})
    end
  end
  for _, id in ipairs(gone) do
    self.dock:remove(id)
  end
  for _, panel in ipairs(self.synced) do
    if not self.docked[panel] then
      self.docked[panel] = true
      local content = ui.column({ panel.create() })
      content.children[1]:set({ grow = 1 })
      self.dock:add(setmetatable({ content = content }, { __index = panel }))
    end
  end
end

return Chrome
