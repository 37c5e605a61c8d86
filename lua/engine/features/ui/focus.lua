-- Which control has the focus, and which is next in a direction.

local scrolling = require("engine.features.ui.scrolling")

local focus = {}

--- Being out of line counts this much more than being far ahead.
local SIDEWAYS_COST = 3
local OFF_CENTER_COST = 0.01

---@param tree engine.ui.Tree
---@param record? engine.ui.Record
function focus.set(tree, record)
  local previous = tree.focused
  if previous == record then
    return
  end
  tree.focused, tree.popup = record, nil
  if previous and previous.type.focus_changed then
    previous.type.focus_changed(previous, false)
  end
  if record and record.type.focus_changed then
    record.type.focus_changed(record, true)
  end
end

--- Gives a control the focus and scrolls to it, if it can be used.
---@param tree engine.ui.Tree
---@param record engine.ui.Record
function focus.request(tree, record)
  local node = tree:usable(record)
  if node then
    focus.set(tree, record)
    scrolling.reveal(node)
  end
end

--- Lets go of controls that have been disabled, covered or destroyed.
---@param tree engine.ui.Tree
function focus.validate(tree)
  if tree.focused and not tree:usable(tree.focused) then
    focus.set(tree, nil)
  end
  if tree.popup and not tree:usable(tree.popup.record) then
    tree.popup = nil
  end
end

---@param node engine.ui.Node
---@return boolean
local function is_stop(node)
  local control = node.control
  return control ~= nil
    and node.theme.navigable
    and node.opacity > 0
    and node.tree:usable(control) ~= nil
    and (not control.type.can_focus or control.type.can_focus(control, node))
end

--- The first control of the topmost canvas that has one.
---@param tree engine.ui.Tree
---@return engine.ui.Node?
function focus.first(tree)
  for place = #tree.roots, 1, -1 do
    for index = tree.roots[place].index, tree.roots[place].last do
      if is_stop(tree.nodes[index]) then
        return tree.nodes[index]
      end
    end
  end
end

--- The control after a node in the hierarchy, or before it, going round at the ends.
---@param from engine.ui.Node
---@param step -1|1
---@return engine.ui.Node?
function focus.in_order(from, step)
  local nodes = from.tree.nodes
  for count = 1, #nodes do
    local node = nodes[(from.index - 1 + count * step) % #nodes + 1]
    if is_stop(node) then
      return node
    end
  end
end

--- A node's box, turned so that `direction` is the way its numbers rise.
---@param node engine.ui.Node
---@param direction engine.ui.Direction
---@return number back
---@return number front
---@return number side
---@return number other_side
local function facing(node, direction)
  local left, top, right, bottom = node:around(node.x, node.y, node.width, node.height)
  if direction == "right" then
    return left, right, top, bottom
  elseif direction == "left" then
    return -right, -left, top, bottom
  elseif direction == "down" then
    return top, bottom, left, right
  end
  return -bottom, -top, left, right
end

--- Nil unless `to` lies that way.
---@param from engine.ui.Node
---@param to engine.ui.Node
---@param direction engine.ui.Direction
---@return number?
local function cost_of(from, to, direction)
  local back, front, side, other_side = facing(from, direction)
  local to_back, to_front, to_side, to_other_side = facing(to, direction)
  if to_back >= (back + front) / 2 and to_front > front then
    local sideways = math.max(0, to_side - other_side, side - to_other_side)
    local off_center = math.abs(side + other_side - to_side - to_other_side)
    return to_back - front + sideways * SIDEWAYS_COST + off_center * OFF_CENTER_COST
  end
end

--- Whether a node is scrolled out of sight in a view other than `scope`.
---@param node engine.ui.Node
---@param scope? engine.ui.Node
---@return boolean
local function is_scrolled_away(node, scope)
  local view = scrolling.view_around(node.parent)
  return view ~= nil
    and view ~= scope
    and (
      node.y >= view.y + view.inner_height
      or node.y + node.height <= view.y
      or node.x >= view.x + view.inner_width
      or node.x + node.width <= view.x
    )
end

--- The nearest control in a direction. A scroll view is left only when it has no more that way.
---@param from engine.ui.Node
---@param direction engine.ui.Direction
---@return engine.ui.Node?
function focus.toward(from, direction)
  local nodes, inner = from.tree.nodes, from
  local best, lowest = nil, math.huge
  repeat
    local scope = scrolling.view_around(inner.parent)
    for index = scope and scope.index + 1 or 1, scope and scope.last or #nodes do
      local node = nodes[index]
      local cost = node ~= from and is_stop(node) and cost_of(from, node, direction)
      if cost and cost < lowest and not is_scrolled_away(node, scope) then
        best, lowest = node, cost
      end
    end
    inner = scope or inner
  until best or not scope
  return best
end

return focus
