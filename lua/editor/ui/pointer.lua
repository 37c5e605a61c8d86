-- Routes the pointer: hovering, capture, tooltips, context menus, and drag and drop.

local Box = require("editor.ui.widgets.box")
local basic = require("editor.ui.widgets.basic")
local rect = require("editor.ui.rect")
local values = require("editor.ui.values")

---@class editor.ui.Drag
---@field payload table
---@field ghost editor.ui.Layer
---@field target? editor.ui.Widget The nearest widget under the pointer that takes drops.
---@field accepted? boolean

---@class editor.ui.Pointer
---@field root editor.ui.Root
---@field x number
---@field y number
---@field hovered? editor.ui.Widget
---@field captured? editor.ui.Widget
---@field held table<string, boolean> The buttons that went down during the capture.
---@field press? { widget: editor.ui.Widget, event: engine.Event } What may become a drag.
---@field drag? editor.ui.Drag
---@field tooltip? editor.ui.Layer
---@field cancel_tooltip? fun()
local Pointer = {}
Pointer.__index = Pointer

local DRAG_DISTANCE = 5
local TOOLTIP_DELAY = 0.5
local TOOLTIP_WIDTH = 360
local CURSOR_SIZE = 18

---@param root editor.ui.Root
---@return editor.ui.Pointer
function Pointer.new(root)
  return setmetatable({ root = root, x = -1, y = -1, held = {} }, Pointer)
end

--- The widget, or its nearest ancestor, that has a property.
---@param widget editor.ui.Widget?
---@param name string
---@return editor.ui.Widget?
local function nearest(widget, name)
  while widget and not widget.props[name] do
    widget = widget.parent
  end
  return widget
end

function Pointer:hide_tooltip()
  if self.cancel_tooltip then
    self.cancel_tooltip()
  end
  if self.tooltip then
    self.tooltip:close()
  end
  self.tooltip, self.cancel_tooltip = nil, nil
end

function Pointer:show_tooltip()
  local owner = nearest(self.hovered, "tooltip")
  local text = owner and owner.props.tooltip or self.hovered and self.hovered.elided_text
  if not text or text == "" then
    return
  end
  local shortcut = owner and owner.props.shortcut
  local content = Box:new({
    direction = "row",
    padding = { 8, 4 },
    gap = 12,
    basic.Label:new({ text = text, wrap = true, max_width = TOOLTIP_WIDTH }),
    shortcut and basic.Label:new({ text = shortcut, color = "text_dim" }),
  })
  local anchor = rect.new(self.x, self.y - CURSOR_SIZE / 2, 0, CURSOR_SIZE * 1.5)
  self.tooltip = self.root:popup(content, { anchor = anchor, ghost = true })
end

---@param widget editor.ui.Widget?
function Pointer:hover(widget)
  local previous = self.hovered
  if widget == previous then
    return
  end
  self.hovered = widget
  self:hide_tooltip()
  if previous then
    self.root:send(previous, "mouse_leave", { type = "mouse_leave", x = self.x, y = self.y })
  end
  for _, each in pairs({ previous, widget }) do
    if each.shows_hover then
      each:redraw()
    end
  end
  if widget and not self.captured and not self.drag then
    self.cancel_tooltip = self.root:after(TOOLTIP_DELAY, function()
      self:show_tooltip()
    end)
  end
end

--- Offers an event to a widget, then to its ancestors.
---@param widget editor.ui.Widget?
---@param event engine.Event
---@return editor.ui.Widget? consumer
function Pointer:bubble(widget, event)
  while widget do
    if widget:is("enabled") and self.root:send(widget, event.type, event) then
      return widget
    end
    widget = widget.parent
  end
end

--- Ends a capture or a drag without finishing it.
---@return boolean ended
function Pointer:cancel()
  local captured, drag = self.captured, self.drag
  self.captured, self.press, self.held = nil, nil, {}
  self:hide_tooltip()
  if captured then
    captured:redraw()
    self.root:send(captured, "capture_lost", { type = "capture_lost", x = self.x, y = self.y })
  end
  if drag then
    self:aim(nil)
    self.drag = nil
    drag.ghost:close()
  end
  return captured ~= nil or drag ~= nil
end

--- Forgets a widget that is going away, and all inside it.
---@param widget editor.ui.Widget
function Pointer:release(widget)
  if widget:contains(self.captured) then
    self:cancel()
  end
  if self.press and widget:contains(self.press.widget) then
    self.press = nil
  end
  if self.drag and widget:contains(self.drag.target) then
    self:aim(nil)
  end
  if widget:contains(self.hovered) then
    self:hover(nil)
  end
end

--- The widget that would be asked about a drop here, and its answer.
---@param payload table
---@param event engine.Event
---@return editor.ui.Widget?
---@return boolean accepted
function Pointer:drop_target(payload, event)
  local first = nearest(self.root.layers:hit(event), "on_drop")
  local widget = first
  while widget do
    local accepted = widget:is("enabled")
    if accepted and widget.drag_over then
      accepted = self.root:guard(widget.drag_over, widget, payload, event)
    elseif accepted and widget.props.accepts then
      accepted = widget:ask("accepts", payload)
    end
    if accepted then
      return widget, true
    end
    widget = nearest(widget.parent, "on_drop")
  end
  return first, false
end

---@param target editor.ui.Widget?
---@param accepted? boolean
function Pointer:aim(target, accepted)
  local drag = assert(self.drag)
  local previous = drag.target
  if previous == target and drag.accepted == accepted then
    return
  end
  drag.target, drag.accepted = target, accepted
  for _, each in pairs({ previous, target }) do
    each:redraw()
  end
  if previous and previous ~= target then
    previous:emit("on_drag_leave")
  end
end

---@param target editor.ui.Widget
---@param payload table
---@param event engine.Event
function Pointer:drop(target, payload, event)
  if target.drop then
    self.root:guard(target.drop, target, payload, event)
  else
    target:emit("on_drop", payload, event.x - target.rect.x, event.y - target.rect.y)
  end
end

function Pointer:start_drag()
  local source, event = self.press.widget, self.press.event
  self.press = nil
  local payload
  if source.drag_payload then
    payload = self.root:guard(source.drag_payload, source, event)
  else
    payload = source:ask("on_drag")
  end
  if not payload then
    return
  end

  self:cancel()
  local content = Box:new({
    direction = "row",
    padding = { 8, 4 },
    gap = 6,
    basic.Icon:new({ icon = payload.icon or "drag_indicator" }),
    payload.text and basic.Label:new({ text = payload.text, max_width = TOOLTIP_WIDTH }),
  })
  self.drag = { payload = payload, ghost = self.root:popup(content, { ghost = true }) }
end

---@param event engine.Event
---@return boolean
function Pointer:mouse_move(event)
  local start = self.press and self.press.event
  if start and math.abs(event.x - start.x) + math.abs(event.y - start.y) > DRAG_DISTANCE then
    self:start_drag()
  end

  local under, drag = self.root.layers:hit(event), self.drag
  if drag then
    self:hover(nil)
    drag.ghost.anchor = rect.new(event.x + CURSOR_SIZE, event.y, 0, CURSOR_SIZE / 2)
    local target, accepted = self:drop_target(drag.payload, event)
    self:aim(target, accepted)
    if target and accepted then
      target:emit("on_drag_over", drag.payload, event.x - target.rect.x, event.y - target.rect.y)
    end
    return true
  elseif self.captured then
    self:hover(under == self.captured and under or nil)
    self.root:send(self.captured, "mouse_move", event)
    return true
  end
  self:hover(under)
  return self:bubble(under, event) ~= nil
end

--- A button leaves the focus where it is, but any click elsewhere ends typing.
---@param widget editor.ui.Widget?
function Pointer:focus_from_click(widget)
  while widget and not (widget.focusable and widget:is("enabled")) do
    widget = widget.parent
  end
  local focused = self.root.focused
  if widget or (focused and not focused.keeps_focus) then
    self.root:focus(widget)
  end
end

---@param event engine.Event
---@return boolean
function Pointer:mouse_down(event)
  self:hide_tooltip()
  if self.drag then
    return self:cancel()
  elseif self.captured then
    self.held[event.button] = true
    self.root:send(self.captured, "mouse_down", event)
    return true
  elseif self.root.layers:dismiss(event) then
    return true
  end

  self:focus_from_click((self.root.layers:hit(event)))
  self.root:settle()
  local under, top = self.root.layers:hit(event), self.root.layers:top()
  self:hover(under)
  self:hide_tooltip()

  local consumer = self:bubble(under, event)
  if top ~= self.root.layers:top() then
    return true
  elseif consumer and consumer.root then
    self.captured, self.held = consumer, { [event.button] = true }
  end

  local source = event.button == "left" and nearest(under, "on_drag")
  if source and source.root and (not consumer or consumer == source or consumer.tab_stop) then
    self.press = { widget = source, event = event }
  end
  local owner = not consumer and event.button == "right" and nearest(under, "on_context_menu")
  if owner then
    self.root:menu(owner:emit("on_context_menu"))
  end
  return (consumer or source or owner or top) and true or false
end

---@param event engine.Event
---@return boolean
function Pointer:mouse_up(event)
  local drag, captured = self.drag, self.captured
  self.press = nil
  if drag then
    local target, accepted = self:drop_target(drag.payload, event)
    self:cancel()
    if target and accepted then
      self:drop(target, drag.payload, event)
    end
  elseif captured then
    self.held[event.button] = nil
    self.captured = next(self.held) and captured or nil
    self.root:send(captured, "mouse_up", event)
  else
    return self:bubble(self.root.layers:hit(event), values.merge(event, { type = "mouse_drop" }))
      ~= nil
  end
  return true
end

---@param event engine.Event
---@return boolean
function Pointer:wheel(event)
  self:hide_tooltip()
  return self:bubble(self.captured or self.root.layers:hit(event), event) ~= nil
end

---@return boolean
function Pointer:mouse_leave()
  self:hover(nil)
  return false
end

---@param event engine.Event
---@return boolean
function Pointer:drop_file(event)
  local payload = { kind = "file", path = event.text }
  local target, accepted = self:drop_target(payload, event)
  if target and accepted then
    self:drop(target, payload, event)
  end
  return accepted
end

---@return engine.Cursor
function Pointer:cursor()
  if self.drag then
    return self.drag.target and not self.drag.accepted and "refuse" or "arrow"
  end
  local widget = self.captured or self.hovered
  return widget and widget:is("enabled") and (widget.props.cursor or widget.cursor) or "arrow"
end

return Pointer
