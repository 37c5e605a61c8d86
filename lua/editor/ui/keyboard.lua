-- Routes keys and typed text to the focus, and moves it with Tab.

local values = require("editor.ui.values")

local keyboard = {}

---@param widget editor.ui.Widget
---@param stops editor.ui.Widget[]
---@return editor.ui.Widget[]
local function collect_stops(widget, stops)
  if widget.props.visible ~= false and widget.props.enabled ~= false then
    if widget.focusable or widget.tab_stop then
      stops[#stops + 1] = widget
    end
    for _, child in ipairs(widget.children) do
      collect_stops(child, stops)
    end
  end
  return stops
end

---@param root editor.ui.Root
---@param scope editor.ui.Widget
---@param backwards boolean
local function tab(root, scope, backwards)
  local stops = collect_stops(scope, {})
  if #stops > 0 then
    local index = values.index_of(stops, root.focused) or (backwards and 1 or 0)
    root:focus(stops[(index - 1 + (backwards and -1 or 1)) % #stops + 1], true)
  end
end

--- While a menu or dialog is open it has every key, so that no shortcut runs behind it.
---@param root editor.ui.Root
---@param event engine.Event
---@return boolean consumed
function keyboard.dispatch(root, event)
  local pointer, layer = root.pointer, root.layers:top()
  local pressed = event.type == "key_down" and event.key
  if pressed then
    pointer:hide_tooltip()
  end
  if pressed == "escape" and pointer:cancel() then
    return true
  end

  local scope = layer and layer.widget or root.content
  if pointer:bubble(scope:contains(root.focused) and root.focused or scope, event) then
    return true
  elseif pressed == "tab" and not event.ctrl and not event.alt then
    tab(root, scope, event.shift)
    return true
  elseif pressed == "escape" and layer then
    layer:close(true)
  end
  -- An undo or a delete in the middle of a drag would pull the ground from under it.
  return layer ~= nil or (pressed and (pointer.captured or pointer.drag)) and true or false
end

return keyboard
