-- Short messages in the bottom right corner that go away by themselves.

local Box = require("editor.ui.widgets.box")
local basic = require("editor.ui.widgets.basic")
local controls = require("editor.ui.widgets.controls")
local theme = require("editor.ui.theme")
local values = require("editor.ui.values")

---@class editor.ui.ToastOptions
---@field level? "info"|"success"|"warning"|"error"
---@field seconds? number
---@field action? { text: string, run: fun() } A button, which also dismisses it.

local toast = {}

local ICONS = { info = "info", success = "check_circle", warning = "warning", error = "error" }
local SECONDS = { info = 4, success = 4, warning = 8, error = 12 }
local MAX_SHOWN = 4
local WIDTH = 340

---@class editor.ui.Toast: editor.ui.Box
local Toast = Box:extend({
  defaults = { id = "toast", direction = "row", width = WIDTH, padding = { 10, 8 }, gap = 8 },
})

---@param painter editor.ui.Painter
function Toast:paint(painter)
  painter:shadow(self.rect, 8)
  painter:fill(self.rect, "popup", theme.POPUP_RADIUS)
  painter:border(self.rect, "border", theme.POPUP_RADIUS)
end

-- Its shadow reaches beyond its rectangle, so it is drawn for any region.
Toast.draw = Toast.draw_unguarded

---@param root editor.ui.Root
---@param text string
---@param options? editor.ui.ToastOptions
function toast.show(root, text, options)
  local level = options and options.level or "info"
  if not ICONS[level] then
    error(("a toast is info, success, warning or error, not '%s'"):format(tostring(level)), 2)
  end
  root.toasts = root.toasts
    or root:popup(Box:new({ gap = 8 }), { side = "corner", passive = true, bare = true })
  -- Above any dialog that has opened since.
  values.remove(root.layers.stack, root.toasts)
  table.insert(root.layers.stack, root.toasts)
  local stack = root.toasts.widget
  stack.draw = stack.draw_unguarded

  local card = Toast:new()
  local function dismiss()
    root.layers:damage(root.toasts)
    card:detach()
  end
  local children = {
    basic.Icon:new({
      icon = ICONS[level],
      color = level == "info" and "accent" or level,
      size = 18,
    }),
    basic.Label:new({ id = "toast.text", text = text, wrap = true, grow = 1 }),
    controls.Button:new({
      icon = "close",
      color = "text_dim",
      tooltip = "Dismiss",
      on_click = dismiss,
    }),
  }
  local action = options and options.action
  if action then
    local function act()
      dismiss()
      action.run()
    end
    local props = { id = "toast.action", text = action.text, primary = true, on_click = act }
    table.insert(children, #children, controls.Button:new(props))
  end
  card:set_children(children)

  for _, shown in ipairs({ unpack(stack.children) }) do
    if shown.children[2].props.text == text then
      shown:detach()
    end
  end
  if #stack.children >= MAX_SHOWN then
    stack.children[1]:detach()
  end
  stack:append(card)
  root.layers:damage(root.toasts)
  root:after(options and options.seconds or SECONDS[level], dismiss)
end

return toast
