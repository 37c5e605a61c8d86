-- Modal dialogs.

local Box = require("editor.ui.widgets.box")
local basic = require("editor.ui.widgets.basic")
local controls = require("editor.ui.widgets.controls")
local values = require("editor.ui.values")

---@class editor.ui.DialogOptions
---@field title string
---@field text? string
---@field content? editor.ui.Widget Its first field gets the focus.
---@field buttons? table[] Buttons' properties. Each closes it, unless `on_click` returns false and
--- it `checks`. Enter presses the primary.
---@field on_cancel? fun() Escape closed it.
---@field on_close? fun() However it closed.
---@field width? number
---@field height? number Its content takes what the rest leaves.
---@field aside? editor.ui.Widget Shown left of the buttons.

local dialog = {}

local WIDTH = 400
local BUTTON_WIDTH = 72

---@param widget editor.ui.Widget
---@return editor.ui.Widget?
local function first_focusable(widget)
  if widget.props.visible == false then
    return nil
  end
  local found = widget.focusable and widget or nil
  for _, child in ipairs(widget.children) do
    found = found or first_focusable(child)
  end
  return found
end

---@param root editor.ui.Root
---@param options editor.ui.DialogOptions
---@return editor.ui.Layer
function dialog.open(root, options)
  local layer, primary
  local buttons = Box:new({ direction = "row", gap = 8, justify = "end", options.aside })
  for _, props in ipairs(options.buttons or { { text = "OK", primary = true } }) do
    local button = buttons:append(controls.Button:new(values.merge(props, {
      id = props.id or ("dialog." .. tostring(props.text)),
      min_width = BUTTON_WIDTH,
      height = 28,
      on_click = function()
        if not props.checks then
          layer:close()
        end
        if not props.on_click or props.on_click() ~= false then
          layer:close()
        end
      end,
    })))
    primary = props.primary and button or primary
  end

  local content = Box:new({
    id = "dialog",
    width = options.width or WIDTH,
    height = options.height,
    padding = 20,
    gap = 12,
    basic.Label:new({ text = options.title, font = "bold", size = 15, wrap = true }),
    options.text and basic.Label:new({ text = options.text, color = "text_dim", wrap = true }),
    options.content,
    not options.height and Box:new({ height = 0 }),
    buttons,
  })
  content.key_down = function(_, event)
    local enter = event.key == "return" or event.key == "keypad_enter"
    if enter and primary then
      root:settle()
      return primary:is("enabled") and primary:key_down(event)
    end
  end

  layer = root:popup(content, {
    modal = true,
    on_close = function(cancelled)
      if cancelled and options.on_cancel then
        options.on_cancel()
      end
      if options.on_close then
        options.on_close()
      end
    end,
  })
  root:focus(first_focusable(content))
  return layer
end

return dialog
