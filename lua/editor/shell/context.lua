-- What a plugin registers through. Each registration records its undoing, so unloading is complete,
-- and what the editor calls by itself is wrapped, so that a failure goes no further.

local asset_types = require("editor.assets.types")
local base = require("engine.core.schema.base")
local descriptions = require("editor.shell.descriptions")
local errors = require("engine.runtime.scripts.errors")
local events = require("editor.shell.events")
local log = require("engine.core.log")
local panels = require("editor.shell.panels")
local registries = require("editor.core.registries")
local suggest = require("engine.core.suggest")
local tasks = require("editor.core.tasks")
local theme = require("editor.ui.theme")
local tools = require("editor.shell.tools")
local ui = require("editor.ui")

local checked, results = descriptions.checked, descriptions.results

---@class editor.Context
---@field id string The plugin's.
---@field dependencies table<string, any> By id, what the `activate` of each returned.
---@field private path string What to blame for a failure that has no position of its own.
---@field private rank? integer
---@field private undo fun()[]
local Context = {}
Context.__index = Context

---@param id string
---@param path string
---@param rank? integer What it registers goes before that of higher ranks, and of none.
---@return editor.Context
function Context._new(id, path, rank)
  return setmetatable({ id = id, path = path, rank = rank, dependencies = {}, undo = {} }, Context)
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
      log.error(errors.placed(failure, self.path), failure.stack)
    end
  end
  -- A callback that has outlived the plugin must not register anything.
  setmetatable(self, {
    __index = function()
      error(("the plugin '%s' has been unloaded"):format(self.id), 0)
    end,
  })
end

---@param message string
---@return editor.ui.Widget
local function failed_widget(message)
  return ui.label({ text = message, color = "error", wrap = true })
end

---@param message string
---@return editor.ui.Widget
local function failed_panel(message)
  return ui.placeholder({ icon = "error", title = "This panel has failed", text = message })
end

--- Wraps `item[key]`, if it is a function, to log its first failure and give `fallback` instead.
---@private
---@param item table
---@param key string
---@param fallback? any If it is a function, it is given the failure's message.
---@param check? fun(result: any): any
function Context:contain(item, key, fallback, check)
  local action, path, reported, stopped = item[key], self.path, false, nil
  if type(action) ~= "function" then
    return
  end
  item[key] = function(...)
    local ok, result = false, stopped
    if not stopped then
      ok, result = errors.call(action, ...)
    end
    if ok and check then
      ok, result = pcall(check, result)
      result = not ok and { message = result, stack = "" } or result
    end
    if ok then
      return result
    end

    local message = errors.placed(result, path)
    stopped = result.runaway and result or nil
    if not reported then
      reported = true
      log.error(message, result.stack)
    end
    return type(fallback) == "function" and fallback(message) or fallback
  end
end

---@private
---@param registry editor.Registry
---@param item table
function Context:add(registry, item)
  local taken = item.id and registry:find("id", item.id)
  if taken then
    error(("the id '%s' is taken by the plugin '%s'"):format(item.id, taken.plugin), 0)
  end
  item.plugin, item.blame, item.rank = self.id, self.path, self.rank
  self:defer(registry:add(item))
end

---@param description editor.CommandDescription
function Context:command(description)
  local command = checked("command", description)
  self:contain(command, "title", command.id, results.text)
  self:contain(command, "icon", "error")
  self:contain(command, "enabled")
  self:contain(command, "checked")
  self:add(registries.commands, command)
end

--- Gives any plugin's command one more shortcut.
---@param description { shortcut: string, command: string }
function Context:key(description)
  self:add(registries.keys, checked("key", description))
end

--- Adds a group of items to a menu of the menu bar. An item is a command's id or a menu item.
---@param description { menu: string, items: table|(fun(): table), order?: number }
function Context:menu(description)
  local group = checked("menu", description)
  self:contain(group, "items", {}, results.items)
  self:add(registries.menus, group)
end

--- Adds a command's button, or the widget that `create` returns, to the toolbar.
---@param description { command?: string, create?: function, side?: string, order?: number }
function Context:toolbar(description)
  local item = checked("toolbar", description)
  if not (item.command or item.create) then
    error("ctx:toolbar needs a 'command' or a 'create'", 0)
  end
  self:contain(item, "create", function(message)
    return ui.icon({ icon = "error", color = "error", tooltip = message })
  end, results.widget)
  self:add(registries.toolbar, item)
end

---@class editor.PanelDescription
---@field id string
---@field title string|fun(): string
---@field create fun(): editor.ui.Widget Called once, and only if there is a window.
---@field icon? string
---@field beside? string The panel that it first appears at.
---@field side? "left"|"right"|"top"|"bottom"
---@field share? number
---@field history? editor.Undoable|fun(): editor.Undoable? What Undo takes while it is in use.

---@param description editor.PanelDescription
function Context:panel(description)
  local panel = checked("panel", description)
  self:contain(panel, "title", panel.id, results.text)
  self:contain(panel, "create", failed_panel, results.widget)
  self:contain(panel, "history", nil, results.history)
  if type(panel.history) == "table" then
    results.history(panel.history)
  end
  self:add(registries.panels, panel)
  self:add(registries.commands, panels.command_for(panel))
  self:defer(function()
    panels.vacate(panel.id)
  end)
end

---@class editor.FieldEditor
---@field kind string
---@field create fun(field: engine.Field, binding: editor.Binding): editor.ui.Widget
---@field matches? fun(field: engine.Field): boolean By default, every field of the kind.
---@field wide? boolean It goes below the field's label, not beside it.

--- Says how the inspector edits a kind of field. The last registered that matches is used.
---@param description editor.FieldEditor
function Context:field_editor(description)
  local item = checked("field_editor", description)
  self:contain(item, "matches")
  self:contain(item, "create", failed_widget, results.widget)
  self:add(registries.field_editors, item)
end

--- Says how the inspector shows a kind of subject. The last registered that matches is used.
---@param description editor.InspectorDescription
function Context:inspector(description)
  local item = checked("inspector", description)
  self:contain(item, "matches")
  self:contain(item, "create", failed_widget, results.widget)
  self:add(registries.inspectors, item)
end

--- Adds a tool to the scene view, and a command of the same id that chooses it.
---@param description editor.Tool
function Context:tool(description)
  local tool = checked("tool", description)
  self:contain(tool, "handles", {}, results.handles)
  self:contain(tool, "draw")
  self:contain(tool, "step", tool.title, results.text)
  self:add(registries.tools, tool)
  self:add(registries.commands, tools.command_for(tool))
end

---@alias editor.DrawLine fun(from: engine.Vec3, to: engine.Vec3, color?: editor.ui.Color)

---@class editor.GizmoDescription
---@field component string A type's name.
---@field draw? fun(component: engine.Component, line: editor.DrawLine)
---@field icon? string|boolean Marks the object, and selects it when clicked. True is the type's.
---@field color? editor.ui.Color
---@field when? "selected"|"inside"|"always" "inside" adds the descendants of what is selected.
---@field enabled? fun(): any

--- Says how the scene view shows a type of component.
---@param description editor.GizmoDescription
function Context:gizmo(description)
  local gizmo = checked("gizmo", description)
  self:contain(gizmo, "draw")
  self:contain(gizmo, "enabled")
  self:add(registries.gizmos, gizmo)
end

--- Adds a kind of asset or, without `extensions`, says what the editor does with one that there is.
---@param description editor.AssetType
function Context:asset_type(description)
  local item = checked("asset_type", description)
  self:contain(item, "preview", function(message)
    return { failed_widget(message) }
  end, results.widgets)
  self:contain(item, "values_title")
  self:contain(item, "create", {}, results.items)
  if item.drop then
    item.drop = checked("drop", item.drop)
    self:contain(item.drop, "accepts")
    self:contain(item.drop, "preview")
  end
  self:defer(asset_types.register(item))
  self:add(registries.asset_types, item)
end

---@class editor.Theme
---@field id string
---@field title string
---@field base? "dark"|"light"
---@field colors table<string, integer> By token, as 0xRRGGBBAA.

---@param description editor.Theme
function Context:theme(description)
  local item = checked("theme", description)
  theme.colors(item.base or "dark", item.colors)
  self:add(registries.themes, item)
end

--- Adds work to be done on an exported game's folder.
---@param description { id: string, run: fun(export: editor.Export), order?: number }
function Context:export_step(description)
  self:add(registries.export_steps, checked("export_step", description))
end

--- As `editor.task`, but it is cancelled if the plugin unloads.
---@param title string
---@param work fun(task: editor.Task)
---@param on_end? fun(task: editor.Task)
---@return editor.Task
function Context:task(title, work, on_end)
  local task = tasks.start(title, work, on_end)
  self:defer(function()
    task:cancel()
  end)
  return task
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
  self:add(registries.settings, item)
end

---@param event string
---@param listener function
function Context:on(event, listener)
  if not events.NAMES[event] then
    error(("there is no event '%s'%s"):format(tostring(event), suggest(event, events.NAMES)), 0)
  elseif type(listener) ~= "function" then
    error("ctx:on takes an event's name and then a function", 0)
  end
  self:add(registries.listeners, { event = event, run = listener })
end

return Context
