-- Declares the UI's components. Besides its schema, each says how it is measured, drawn and used,
-- and the rest of the UI goes by that alone.

local Signal = require("engine.features.gameplay.signal")
local Tree = require("engine.features.ui.tree")
local field = require("engine.core.schema.field")
local focus = require("engine.features.ui.focus")
local records = require("engine.scene.records")
local types = require("engine.scene.component_types")

local element = {}

---@class engine.ui.Record: engine.ComponentRecord
---@field type engine.ui.ElementType
---@field signals? table<string, engine.Signal> Those that have been asked for.
---@field label engine.ui.Label Of those that show text, once they have been laid out.
---@field glow? number From 0 to 1, as the mouse comes over a control.
---@field flash_until? number A control that a key has clicked looks pressed until then.

---@class engine.ui.ElementType: engine.ui.Element, engine.ComponentType

---@alias engine.ui.Direction "left"|"right"|"up"|"down"

--- Lengths are in pixels. A point is in the node's own space, before any rotation or scale.
---@class engine.ui.Element: engine.ComponentDescription
---@field slot "canvas"|"rect"|"layout"|"image"|"text"|"control" Its node's member for it.
---@field only_looks? table<string, true> Fields that move nothing.
---@field signals? string[]
---@field edited? fun(record: engine.ui.Record, field: string)
---@field natural_width? fun(record: engine.ui.Record, node: engine.ui.Node): number
---@field natural_height? fun(record: engine.ui.Record, node: engine.ui.Node, width: number): number
---@field draw? fun(record: engine.ui.Record, node: engine.ui.Node) Under its children.
---@field scale_for? fun(values: table<string, any>, width: number, height: number): number
---@field scrolls? boolean
---@field press? engine.ui.PointerHook The left button went down on it.
---@field drag? engine.ui.PointerHook The mouse has moved since.
---@field click? fun(record: engine.ui.Record, node: engine.ui.Node) The button came up on it.
---@field accept? fun(record: engine.ui.Record, node: engine.ui.Node) Enter, Space or the A button.
---@field steer? engine.ui.SteerHook True if it used the direction, which then moves no focus.
---@field intercept? engine.ui.EventHook Sees keys and buttons first while it has the focus.
---@field focus_changed? fun(record: engine.ui.Record, focused: boolean)
---@field caret? fun(record: engine.ui.Record, node: engine.ui.Node): engine.Caret While focused.
---@field needs_focus? boolean A click gives it the focus even if its canvas is not navigable.
---@field can_focus? fun(record: engine.ui.Record, node: engine.ui.Node): boolean

-- luacheck: push no max line length
---@alias engine.ui.PointerHook fun(record: engine.ui.Record, node: engine.ui.Node, x: number, y: number, event: engine.Event)
---@alias engine.ui.SteerHook fun(record: engine.ui.Record, node: engine.ui.Node, direction: engine.ui.Direction, from_gamepad: boolean): boolean
---@alias engine.ui.EventHook fun(record: engine.ui.Record, node: engine.ui.Node, event: engine.Event): boolean?
-- luacheck: pop

local NONE = {}

--- An object has room for one component in each slot.
local SLOTS = {
  canvas = "canvases",
  rect = "rect transforms",
  layout = "layouts",
  image = "images",
  text = "texts",
  control = "controls",
}

--- Has the UI laid out again before it is next used.
---@param record engine.ui.Record
function element.invalidate(record)
  local tree = record.scene._ui
  if tree then
    tree.needs_layout = true
  end
end

---@param record engine.ui.Record
local function activate(record)
  local tree = record.scene._ui
  if tree then
    tree.needs_nodes = true
  end
end

---@param record engine.ui.Record
---@param name string
local function changed(record, name)
  local described = record.type
  if not (described.only_looks or NONE)[name] then
    element.invalidate(record)
  end
  if described.edited then
    described.edited(record, name)
  end
end

---@param description engine.ui.Element
---@return engine.ComponentType
function element.define(description)
  description.only_one = SLOTS[description.slot]
  description.activate, description.changed = activate, changed
  description.properties = description.properties or {}
  for _, name in ipairs(description.signals or NONE) do
    description.properties[name] = {
      type = "engine.Signal",
      ---@param record engine.ui.Record
      ---@return any
      get = function(record)
        record.signals = record.signals or {}
        record.signals[name] = record.signals[name] or Signal.new()
        return record.signals[name]
      end,
    }
  end
  return types.define(description)
end

--- Declares something that the player can use.
---@param description engine.ui.Element
---@return engine.ComponentType
function element.define_control(description)
  description.fields.interactable = field.boolean(true, { tooltip = "Off: dimmed, and unusable" })
  description.properties = description.properties or {}
  description.properties.focused = {
    type = "boolean",
    get = function(record)
      return record.scene._ui ~= nil and record.scene._ui.focused == record
    end,
  }
  description.properties.hovered = {
    type = "boolean",
    get = function(record)
      return record.scene._ui ~= nil and record.scene._ui.hovered == record
    end,
  }
  description.methods = {
    ---@param record engine.ui.Record
    focus = function(record)
      focus.request(Tree.current(record.scene), record)
    end,
  }
  return element.define(description)
end

---@param record engine.ui.Record
---@param signal string
---@param ... any
function element.emit(record, signal, ...)
  local listened = record.signals and record.signals[signal]
  if listened then
    if record.scene._ui and record.scene._ui.first_press then
      record.scene._game.presses:spend()
    end
    listened:emit(...)
  end
end

--- Sets a field for the player, and emits `changed` if that made a difference.
---@param record engine.ui.Record
---@param name string
---@param value any
function element.enter(record, name, value)
  if record.values[name] ~= value then
    records.set(record, record.type.schema.by_name[name], value)
    element.emit(record, "changed", value)
  end
end

return element
