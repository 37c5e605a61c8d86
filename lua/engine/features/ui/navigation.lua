-- Using the UI by keyboard and gamepad. Each handler returns true for an event that it used.

local focus = require("engine.features.ui.focus")
local look = require("engine.features.ui.look")
local scrolling = require("engine.features.ui.scrolling")
local typing = require("engine.features.ui.typing")

local navigation = {}

local KEY_DIRECTIONS = { left = "left", right = "right", up = "up", down = "down" }
local PAD_DIRECTIONS =
  { dpad_left = "left", dpad_right = "right", dpad_up = "up", dpad_down = "down" }
local ACCEPT_KEYS = { ["return"] = true, keypad_enter = true, space = true }
local PAGES = { pageup = -1, pagedown = 1 }

-- A stick counts from the first until it falls under the second, so that it does not chatter.
local STICK_PUSHED, STICK_RELEASED = 0.6, 0.35
navigation.STICK_RELEASED = STICK_RELEASED

local REPEAT_DELAY, REPEAT_INTERVAL = 0.4, 0.1
local PAGE_SHARE = 0.9

--- In ems a second, with the right stick pushed all the way.
local SCROLL_SPEED = 40

--- The node of the control that keys and buttons go to.
---@param tree engine.ui.Tree
---@return engine.ui.Node?
local function active_node(tree)
  return tree:usable(tree.popup and tree.popup.record or tree.focused)
end

---@param tree engine.ui.Tree
---@param node? engine.ui.Node
---@return boolean moved
local function go_to(tree, node)
  if node then
    tree.shows_focus = true
    focus.request(tree, node.control)
  end
  return node ~= nil
end

---@param tree engine.ui.Tree
---@param direction engine.ui.Direction
---@param from_gamepad boolean
---@return boolean
local function steer(tree, direction, from_gamepad)
  local node = active_node(tree)
  if not node then
    return go_to(tree, focus.first(tree))
  end

  local control = assert(node.control)
  tree.shows_focus = true
  if not (control.type.steer and control.type.steer(control, node, direction, from_gamepad)) then
    go_to(tree, focus.toward(node, direction))
  end
  return true
end

---@param tree engine.ui.Tree
---@param event engine.Event
---@return boolean
local function accept(tree, event)
  local node = active_node(tree)
  local control = node and node.control
  if node and control and control.type.accept and not event.repeated then
    tree.shows_focus = true
    control.type.accept(control, node)
  end
  return control ~= nil
end

---@param tree engine.ui.Tree
---@return boolean
local function cancel(tree)
  local was_open = tree.popup ~= nil
  tree.popup = nil
  return was_open
end

---@param tree engine.ui.Tree
---@param event engine.Event
---@return boolean
local function intercepted(tree, event)
  local node = active_node(tree)
  local intercept = node and node.control.type.intercept
  return node and intercept and intercept(node.control, node, event) or false
end

--- The scroll view around the focus.
---@param tree engine.ui.Tree
---@return engine.ui.Node?
local function focused_view(tree)
  local view = not tree.popup and scrolling.view_around(active_node(tree)) or nil
  return view and tree:usable(view.control)
end

--- What the handler of an event would return, without acting on it.
---@param tree engine.ui.Tree
---@param event engine.Event
---@return boolean
function navigation.would_use(tree, event)
  local node, key, button = active_node(tree), event.key, event.button
  local control = node and node.control --[[@as engine.ui.InputRecord?]]
  if control and control.buffer and typing.uses(control, event) then
    return true
  elseif event.type == "gamepad_axis" then
    local stick = event.axis:match("^(%a+)_[xy]$")
    local pushed = math.abs(event.value) > STICK_PUSHED
    return stick == "right" and focused_view(tree) ~= nil
      or stick == "left" and (node or pushed and focus.first(tree) or nil) ~= nil
  elseif event.type ~= "gamepad_down" and (event.type ~= "key_down" or event.ctrl or event.alt) then
    return false
  elseif KEY_DIRECTIONS[key] or PAD_DIRECTIONS[button] or key == "tab" then
    return (node or focus.first(tree)) ~= nil
  elseif ACCEPT_KEYS[key] or button == "a" then
    return node ~= nil
  elseif PAGES[key] then
    return focused_view(tree) ~= nil
  end
  return (key == "escape" or button == "b") and tree.popup ~= nil
end

navigation.text = intercepted
navigation.composition = intercepted

---@param tree engine.ui.Tree
---@param event engine.Event
---@return boolean
function navigation.key_down(tree, event)
  local key = event.key
  if intercepted(tree, event) then
    return true
  elseif event.ctrl or event.alt then
    return false
  elseif KEY_DIRECTIONS[key] then
    return steer(tree, KEY_DIRECTIONS[key], false)
  elseif ACCEPT_KEYS[key] then
    return accept(tree, event)
  elseif key == "tab" then
    local node = active_node(tree)
    return go_to(tree, node and focus.in_order(node, event.shift and -1 or 1) or focus.first(tree))
  end

  local view = PAGES[key] and focused_view(tree)
  if view then
    scrolling.by(view:scroller().down, view, PAGES[key] * PAGE_SHARE * view.inner_height)
    return true
  end
  return key == "escape" and cancel(tree)
end

--- A direction of the pad or the stick has gone down. It repeats for as long as it is held.
---@param tree engine.ui.Tree
---@param direction engine.ui.Direction
---@return boolean
local function hold(tree, direction)
  local used = steer(tree, direction, true)
  tree.held, tree.repeat_at = used and direction or nil, tree.now + REPEAT_DELAY
  return used
end

---@param tree engine.ui.Tree
---@param event engine.Event
---@return boolean
function navigation.gamepad_down(tree, event)
  if PAD_DIRECTIONS[event.button] then
    return hold(tree, PAD_DIRECTIONS[event.button])
  end
  return intercepted(tree, event)
    or event.button == "a" and accept(tree, event)
    or event.button == "b" and cancel(tree)
end

---@param tree engine.ui.Tree
---@param event engine.Event
function navigation.gamepad_up(tree, event)
  if tree.held == PAD_DIRECTIONS[event.button] then
    tree.held = nil
  end
end

--- How far the left stick is pushed one way.
---@param axes table<string, number>
---@param direction engine.ui.Direction
---@return number
local function push_of(axes, direction)
  local value = axes[(direction == "left" or direction == "right") and "left_x" or "left_y"] or 0
  return (direction == "left" or direction == "up") and -value or value
end

---@param tree engine.ui.Tree
---@param event engine.Event
---@return boolean
function navigation.gamepad_axis(tree, event)
  local number = event.gamepad or 1
  local axes = tree.sticks[number] or {}
  tree.sticks[number], axes[event.axis] = axes, event.value
  if event.axis == "right_x" or event.axis == "right_y" then
    return focused_view(tree) ~= nil
  elseif event.axis ~= "left_x" and event.axis ~= "left_y" then
    return false
  end

  if axes.direction and push_of(axes, axes.direction) < STICK_RELEASED then
    tree.held, axes.direction = tree.held ~= axes.direction and tree.held or nil, nil
  end
  local x, y = axes.left_x or 0, axes.left_y or 0
  if not axes.direction and math.max(math.abs(x), math.abs(y)) > STICK_PUSHED then
    local across, down = x < 0 and "left" or "right", y < 0 and "up" or "down"
    axes.direction = math.abs(x) > math.abs(y) and across or down
    hold(tree, axes.direction)
  end
  return active_node(tree) ~= nil
end

---@param tree engine.ui.Tree
---@param event engine.Event
function navigation.gamepad_removed(tree, event)
  tree.held, tree.sticks[event.gamepad or 1] = nil, nil
end

--- Repeats a held direction, and scrolls by the right stick.
---@param tree engine.ui.Tree
---@param seconds number
function navigation.advance(tree, seconds)
  if tree.held and tree.now >= tree.repeat_at then
    tree.repeat_at = tree.now + REPEAT_INTERVAL
    tree.held = active_node(tree) and steer(tree, tree.held, true) and tree.held or nil
  end

  for _, axes in pairs(tree.sticks) do
    local x, y = axes.right_x or 0, axes.right_y or 0
    local view = math.max(math.abs(x), math.abs(y)) > STICK_RELEASED and focused_view(tree)
    if view then
      local reach = look.em(view, SCROLL_SPEED) * seconds
      scrolling.by(view:scroller().across, view, x * reach)
      scrolling.by(view:scroller().down, view, y * reach)
    end
  end
end

return navigation
