-- Using the UI by mouse. Each handler returns true for an event that it used.

local focus = require("engine.features.ui.focus")
local look = require("engine.features.ui.look")
local scrolling = require("engine.features.ui.scrolling")

local pointer = {}

--- How far a notch of the wheel scrolls, in ems.
local NOTCH = 3

--- Finds what is under the mouse. A press on a part of a control is one on the control.
---@param tree engine.ui.Tree
---@return engine.ui.Node? hit
function pointer.look_under(tree)
  local hit = tree.mouse_x and not tree.popup and tree:node_at(tree.mouse_x, tree.mouse_y) or nil
  local node = hit
  while node and not node.control do
    node = node.parent
  end
  tree.hovered = node and tree:usable(node.control) and node.control or nil
  tree.hovered_version = tree.version
  return hit
end

---@param tree engine.ui.Tree
---@param event engine.Event
---@return engine.ui.Node? hit
local function move_to(tree, event)
  tree.mouse_x, tree.mouse_y = event.x, event.y
  return pointer.look_under(tree)
end

--- What the handler of a button's press or of the wheel would return, without acting on it.
---@param tree engine.ui.Tree
---@param event engine.Event
---@return boolean
function pointer.would_use(tree, event)
  return tree.popup ~= nil or tree:node_at(event.x, event.y) ~= nil
end

--- Calls a hook of the pressed control, with the mouse in that control's space.
---@param tree engine.ui.Tree
---@param hook string
---@param event engine.Event
local function tell_pressed(tree, hook, event)
  local control, node = tree.pressed, tree:usable(tree.pressed)
  if control and node and control.type[hook] then
    local x, y = node:from_window(event.x, event.y)
    if x - x == 0 and y - y == 0 then
      control.type[hook](control, node, x, y, event)
    end
  end
end

---@param tree engine.ui.Tree
---@param event engine.Event
---@return boolean
function pointer.mouse_move(tree, event)
  move_to(tree, event)
  if tree.popup then
    tree.popup:point(event)
  end
  tell_pressed(tree, "drag", event)
  return tree.pressed ~= nil
end

---@param tree engine.ui.Tree
---@param event engine.Event
---@return boolean
function pointer.mouse_down(tree, event)
  local hit = move_to(tree, event)
  if tree.popup then
    tree.popup:point(event)
    return true
  elseif event.button == "left" then
    local control = tree.hovered
    local keeps_focus = control and control.type.scrolls
    local takes_focus = hit and control and (hit.theme.navigable or control.type.needs_focus)
    if not keeps_focus then
      focus.set(tree, takes_focus and control or nil)
    end
    tree.pressed, tree.shows_focus = control, false
    tell_pressed(tree, "press", event)
  end
  return hit ~= nil
end

---@param tree engine.ui.Tree
---@param event engine.Event
---@return boolean
function pointer.mouse_up(tree, event)
  move_to(tree, event)
  local used = tree.popup ~= nil or (tree.pressed ~= nil and event.button == "left")
  if tree.popup then
    tree.popup:point(event)
  elseif used and tree.hovered == tree.pressed then
    tell_pressed(tree, "click", event)
  end
  if event.button == "left" then
    tree.pressed = nil
  end
  return used
end

--- The innermost view that can still move takes it.
---@param tree engine.ui.Tree
---@param event engine.Event
---@return boolean
function pointer.wheel(tree, event)
  local hit = move_to(tree, event)
  if tree.popup then
    tree.popup:point(event)
    return true
  end

  local view = scrolling.view_around(hit)
  while view do
    local record, notch = assert(view:scroller()), look.em(view, NOTCH)
    local across, down = (event.dx or 0) * notch, -(event.dy or 0) * notch
    if event.shift or not record.down.enabled then
      across, down = across + down, 0
    end
    local moved = tree:usable(record) and scrolling.by(record.across, view, across)
    moved = tree:usable(record) and scrolling.by(record.down, view, down) or moved
    view = not moved and scrolling.view_around(view.parent) or nil
  end
  return hit ~= nil
end

---@param tree engine.ui.Tree
function pointer.mouse_leave(tree)
  tree.mouse_x, tree.hovered = nil, nil
end

return pointer
