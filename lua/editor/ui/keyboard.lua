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
    local index = values.index_of(stops, root.focused or root.last_focused)
      or (backwards and 1 or 0)
    root:focus(stops[(index - 1 + (backwards and -1 or 1)) % #stops + 1], true)
  end
end

--- The first widget inside another that takes the keyboard, fields and lists before buttons.
---@param widget editor.ui.Widget
---@return editor.ui.Widget?
function keyboard.first_stop(widget)
  local stops = collect_stops(widget, {})
  for _, wanted in ipairs({ "keeps_focus", "focusable", "tab_stop" }) do
    for _, stop in ipairs(stops) do
      if stop[wanted] then
        return stop
      end
    end
  end
end

--- Offers a key to the `on_key` of a widget, then of its ancestors.
---@param widget editor.ui.Widget?
---@param event engine.Event
---@return boolean consumed
local function offer(widget, event)
  local owner = widget and widget:nearest("on_key")
  return owner ~= nil and (owner:emit("on_key", event) and true or offer(owner.parent, event))
end

---@param focused editor.ui.Widget
local function open_context_menu(focused)
  local owner, root = focused:nearest("on_context_menu"), focused.root
  if owner then
    local item, anchor = owner.current, focused.rect
    anchor = item ~= nil and owner:locate(item) or anchor
    local menu = root:menu(owner:emit("on_context_menu", item), { anchor = anchor })
    if menu then
      root:settle()
      menu:step(1)
    end
  end
end

--- Whether text comes from a key that was a shortcut, or that has just moved the focus.
---@param root editor.ui.Root
---@param event engine.Event
---@return boolean
local function is_stray_text(root, event)
  local press = root.key_press
  root.key_press = nil
  if event.type == "key_down" then
    -- Ctrl by itself may start an input method's own chord.
    root.key_press = { focused = root.focused, ctrl = event.ctrl and #(event.key or "") == 1 }
  end
  return event.type == "text" and press ~= nil and (press.ctrl or press.focused ~= root.focused)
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
  if is_stray_text(root, event) then
    return true
  end
  if pressed == "escape" and pointer:cancel() then
    return true
  end

  local scope = layer and layer.widget or root.content
  local first = scope:contains(root.focused) and root.focused or scope
  if pressed == "application" or pressed == "menu" or (pressed == "f10" and event.shift) then
    if first == root.focused and first:nearest("on_context_menu") then
      open_context_menu(first)
      return true
    end
  end

  if pointer:bubble(first, event) or (pressed and offer(first, event)) then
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
