-- A field as the inspector lays it out: its label, and its editor beside or below that.

local editor = require("editor")
local looks = require("editor.plugins.common.looks")

local ui = editor.ui

local LABEL_WIDTH = 116
local INDENT = 8

---@param field engine.Field
---@param binding editor.Binding
---@param override? editor.OverrideControls
---@param nested? boolean It is within another field, so its label gives up what is indented.
---@return editor.ui.Widget
return function(field, binding, override, nested)
  ---@return boolean
  local function is_overridden()
    return override ~= nil and override.is_set()
  end
  local function reset()
    binding:set(field:initial())
  end

  local widget, wide = editor.field_widget(field, binding)
  local label = ui.label({
    id = binding.id .. ".label",
    text = looks.label(field),
    tooltip = field.tooltip,
    width = not wide and LABEL_WIDTH - (nested and INDENT or 0) or nil,
    color = function()
      return is_overridden() and "accent" or "text_dim"
    end,
    font = function()
      return is_overridden() and "bold" or "regular"
    end,
    on_context_menu = function()
      local first =
        { text = "Reset", icon = "restart_alt", enabled = not field.read_only, run = reset }
      return { first, unpack(override and override.items() or {}) }
    end,
  })

  local holder = ui.column({ grow = 1, enabled = not field.read_only, widget })
  if wide then
    return ui.column({ gap = 4, label, ui.row({ ui.column({ width = INDENT }), holder }) })
  end
  return (looks.is_narrow() and ui.column or ui.row)({ gap = 4, label, holder })
end
