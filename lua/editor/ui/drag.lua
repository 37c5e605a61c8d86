-- A payload on its way between widgets, and finding the one that takes it.

local Box = require("editor.ui.widgets.box")
local basic = require("editor.ui.widgets.basic")
local rect = require("editor.ui.rect")

---@class editor.ui.Drag
---@field root editor.ui.Root
---@field payload table
---@field ghost editor.ui.Layer
---@field target? editor.ui.Widget The nearest widget under the pointer that takes drops.
---@field accepted? boolean
local Drag = {}
Drag.__index = Drag

local GHOST_WIDTH = 360
local GHOST_OFFSET = 16

---@param root editor.ui.Root
---@param payload table
---@return editor.ui.Drag
function Drag.new(root, payload)
  local content = Box:new({
    direction = "row",
    padding = { 8, 4 },
    gap = 6,
    basic.Icon:new({ icon = payload.icon or "drag_indicator" }),
    payload.text and basic.Label:new({ text = payload.text, max_width = GHOST_WIDTH }),
  })
  local ghost = root:popup(content, { ghost = true })
  return setmetatable({ root = root, payload = payload, ghost = ghost }, Drag)
end

--- The innermost widget at a point that accepts the payload, or else the first to refuse it.
---@param root editor.ui.Root
---@param payload table
---@param event engine.Event
---@return editor.ui.Widget?
---@return boolean accepted
function Drag.target_at(root, payload, event)
  local under = root.layers:hit(event)
  local first = under and under:nearest("on_drop")
  local widget = first
  while widget do
    local accepted = widget:is("enabled")
    if accepted and widget.drag_over then
      accepted = root:guard(widget.drag_over, widget, payload, event)
    elseif accepted and widget.props.accepts then
      accepted = widget:ask("accepts", payload, event.x - widget.rect.x, event.y - widget.rect.y)
    end
    if accepted then
      return widget, true
    end
    widget = widget.parent and widget.parent:nearest("on_drop")
  end
  return first, false
end

---@param target editor.ui.Widget
---@param payload table
---@param event engine.Event
function Drag.deliver(target, payload, event)
  if target.drop then
    target.root:guard(target.drop, target, payload)
  else
    target:emit("on_drop", payload, event.x - target.rect.x, event.y - target.rect.y)
  end
end

---@param target editor.ui.Widget?
---@param accepted? boolean
function Drag:aim(target, accepted)
  local previous = self.target
  if previous == target and self.accepted == accepted then
    return
  end
  self.target, self.accepted = target, accepted
  for _, each in pairs({ previous, target }) do
    each:redraw()
  end
  if previous and (previous ~= target or not accepted) then
    previous:emit("on_drag_leave")
  end
end

---@param event engine.Event
function Drag:move(event)
  self.ghost.anchor = rect.new(event.x + GHOST_OFFSET, event.y, 0, GHOST_OFFSET / 2)
  local target, accepted = Drag.target_at(self.root, self.payload, event)
  self:aim(target, accepted)
  if target and accepted then
    target:emit("on_drag_over", self.payload, event.x - target.rect.x, event.y - target.rect.y)
  end
end

function Drag:stop()
  self:aim(nil)
  self.ghost:close()
end

return Drag
