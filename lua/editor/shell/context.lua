-- What a plugin registers through. Each registration records its undoing, so unloading is complete.

local base = require("engine.schema.base")
local errors = require("engine.scripts.errors")
local events = require("editor.shell.events")
local log = require("engine.log")
local panels = require("editor.shell.panels")
local registries = require("editor.shell.registries")
local suggest = require("engine.suggest")

---@class editor.Context
---@field id string The plugin's.
---@field private undo fun()[]
local Context = {}
Context.__index = Context

--- The Lua types that each key of a description may have.
local SHAPES = {
  command = {
    id = "string",
    title = "string function",
    run = "function",
    enabled = "function nil",
    checked = "function nil",
    shortcut = "string table nil",
    icon = "string function nil",
  },
  menu = { menu = "string", items = "table function", order = "number nil" },
  toolbar = {
    command = "string nil",
    create = "function nil",
    side = "string nil",
    order = "number nil",
  },
  panel = {
    id = "string",
    title = "string function",
    create = "function",
    icon = "string nil",
    beside = "string nil",
    side = "string nil",
    share = "number nil",
  },
  setting = { id = "string", field = "table", section = "string nil" },
  inspector = { kind = "string", create = "function", matches = "function nil" },
  field_editor = {
    kind = "string",
    create = "function",
    matches = "function nil",
    wide = "boolean nil",
  },
}

--- A copy of a description. Raises unless it has the shape that `method` takes.
---@param method string
---@param description any
---@return table
local function checked(method, description)
  if type(description) ~= "table" then
    error(("ctx:%s takes a table, and is called with a colon"):format(method), 0)
  end
  local shape, copy = SHAPES[method], {}
  for key, value in pairs(description) do
    if not shape[key] then
      error(("ctx:%s has no key '%s'%s"):format(method, key, suggest(key, shape)), 0)
    end
    copy[key] = value
  end
  for key, allowed in pairs(shape) do
    if not allowed:find(type(copy[key]), 1, true) then
      local expected = allowed:gsub(" nil", ""):gsub(" ", " or a ")
      error(("ctx:%s needs '%s' to be a %s"):format(method, key, expected), 0)
    end
  end
  return copy
end

---@param id string
---@return editor.Context
function Context._new(id)
  return setmetatable({ id = id, undo = {} }, Context)
end

--- Has `action` called when the plugin unloads.
---@param action fun()
function Context:defer(action)
  self.undo[#self.undo + 1] = action
end

--- Undoes everything, last first.
function Context:_unload()
  while self.undo[1] do
    local ok, failure = errors.call(table.remove(self.undo))
    if not ok then
      log.error(failure.message, failure.stack)
    end
  end
end

---@private
---@param registry editor.Registry
---@param item table
function Context:add_unique(registry, item)
  local taken = registry:find("id", item.id)
  if taken then
    error(("the id '%s' is taken by the plugin '%s'"):format(item.id, taken.plugin), 0)
  end
  item.plugin = self.id
  self:defer(registry:add(item))
end

---@param description editor.CommandDescription
function Context:command(description)
  self:add_unique(registries.commands, checked("command", description))
end

--- Adds a group of items to a menu of the menu bar. An item is a command's id or a menu item.
---@param description { menu: string, items: table|(fun(): table), order?: number }
function Context:menu(description)
  self:defer(registries.menus:add(checked("menu", description)))
end

--- Adds a command's button, or the widget that `create` returns, to the toolbar.
---@param description { command?: string, create?: function, side?: string, order?: number }
function Context:toolbar(description)
  local item = checked("toolbar", description)
  if not (item.command or item.create) then
    error("ctx:toolbar needs a 'command' or a 'create'", 0)
  end
  self:defer(registries.toolbar:add(item))
end

---@class editor.PanelDescription
---@field id string
---@field title string|fun(): string
---@field create fun(): editor.ui.Widget Called once, and only if there is a window.
---@field icon? string
---@field beside? string The panel that it first appears at.
---@field side? "left"|"right"|"top"|"bottom"
---@field share? number

---@param description editor.PanelDescription
function Context:panel(description)
  local panel = checked("panel", description)
  self:add_unique(registries.panels, panel)
  self:add_unique(registries.commands, panels.command_for(panel))
end

---@class editor.FieldEditor
---@field kind string
---@field create fun(field: engine.Field, binding: editor.Binding): editor.ui.Widget
---@field matches? fun(field: engine.Field): boolean By default, every field of the kind.
---@field wide? boolean It goes below the field's label, not beside it.

--- Says how the inspector edits a kind of field. The last registered that matches is used.
---@param description editor.FieldEditor
function Context:field_editor(description)
  self:defer(registries.field_editors:add(checked("field_editor", description)))
end

--- Says how the inspector shows a kind of subject. The last registered that matches is used.
---@param description editor.InspectorDescription
function Context:inspector(description)
  self:defer(registries.inspectors:add(checked("inspector", description)))
end

--- Declares one of the user's settings. The settings window shows those that have a section.
---@param description editor.SettingDescription
function Context:setting(description)
  local item = checked("setting", description)
  if not base.is_field(item.field) or item.field.refers then
    error("ctx:setting needs 'field' to come from engine.field, and hold no object or asset", 0)
  elseif not item.id:find(".%..") or item.id:find("^editor%.") then
    error(("a setting's id has a prefix of its plugin's, as in '%s.size'"):format(self.id), 0)
  end
  item.field = base.named(item.field, item.id:match("[^.]*$"))
  self:add_unique(registries.settings, item)
end

---@param event string
---@param listener function
function Context:on(event, listener)
  if not events.NAMES[event] then
    error(("there is no event '%s'%s"):format(tostring(event), suggest(event, events.NAMES)), 0)
  end
  self:defer(registries.listeners:add({ event = event, run = listener }))
end

return Context
