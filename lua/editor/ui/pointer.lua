-- Routes the pointer: hovering, capture, tooltips, context menus, and the start of a drag.

local Box = require("editor.ui.widgets.box")
local Drag = require("editor.ui.drag")
local basic = require("editor.ui.widgets.basic")
local rect = require("editor.ui.rect")
local values = require("editor.ui.values")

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
  local owner = self.hovered and self.hovered:nearest("tooltip")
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
    self.drag = nil
    drag:stop()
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
    self.drag:aim(nil)
  end
  if widget:contains(self.hovered) then
    self:hover(nil)
  end
end

function Pointer:start_drag()
  local source, event = self.press.widget, self.press.event
  self.press = nil
  local payload = self.root:send(source, "drag_payload", event)
  if payload then
    self:cancel()
    self.drag = Drag.new(self.root, payload)
  end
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
    drag:move(event)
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

  -- What is under the pointer may have been replaced since that last moved.
  self:hover((self.root.layers:hit(event)))
  self:hide_tooltip()
  self:focus_from_click(self.hovered)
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

  local source = event.button == "left" and under and under:nearest("on_drag")
  if source and source.root and (not consumer or consumer == source or consumer.tab_stop) then
    self.press = { widget = source, event = event }
  end
  local owner = not consumer
    and event.button == "right"
    and under
    and under:nearest("on_context_menu")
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
    drag:move(event)
    local target = drag.accepted and drag.target
    self:cancel()
    if target then
      Drag.deliver(target, drag.payload, event)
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
  local target, accepted = Drag.target_at(self.root, payload, event)
  if target and accepted then
    Drag.deliver(target, payload, event)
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
