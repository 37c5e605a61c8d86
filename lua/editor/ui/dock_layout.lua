-- A dock's arrangement as a tree of plain data, and the edits made to it.

local values = require("editor.ui.values")

--- A split has `split` and `children`; a group has `tabs`.
---@class editor.ui.DockNode
---@field split? "row"|"column"
---@field children? editor.ui.DockNode[]
---@field tabs? string[] Panel ids, including those that are hidden or not added yet.
---@field active? string
---@field share? number Its weight among its siblings.
---@field hidden? string[] On the top node: the panels that the user closed.

---@alias editor.ui.DockSide "left"|"right"|"top"|"bottom"|"center"

local dock_layout = {}

local DEFAULT_SHARE = 0.3
local MAX_SHARE = 1e6

---@param value any
---@return table
local function table_or_empty(value)
  return type(value) == "table" and value or {}
end

--- A tidy copy: no empty group, lone child, repeated tab or nonsense, whatever a file held.
---@param data any
---@param seen? table<string, true>
---@return editor.ui.DockNode?
function dock_layout.clean(data, seen)
  data, seen = table_or_empty(data), seen or {}
  local share = tonumber(data.share) or 1
  share = share > 0 and share < MAX_SHARE and share or 1
  local tabs, children = {}, {}
  for _, id in ipairs(table_or_empty(data.tabs)) do
    if type(id) == "string" and not seen[id] then
      tabs[#tabs + 1], seen[id] = id, true
    end
  end
  if #tabs > 0 then
    return { tabs = tabs, active = tabs[values.index_of(tabs, data.active) or 1], share = share }
  end

  for _, child in ipairs(table_or_empty(data.children)) do
    children[#children + 1] = dock_layout.clean(child, seen)
  end
  if #children > 1 then
    return {
      split = data.split == "column" and "column" or "row",
      children = children,
      share = share,
    }
  end
  return children[1] and values.merge(children[1], { share = share })
end

---@param node editor.ui.DockNode?
---@param id string?
---@return editor.ui.DockNode?
function dock_layout.group_of(node, id)
  if node and node.tabs then
    return values.index_of(node.tabs, id) and node or nil
  end
  for _, child in ipairs(node and node.children or {}) do
    local group = dock_layout.group_of(child, id)
    if group then
      return group
    end
  end
end

--- Moves or adds a panel to a side of `target`, or among its tabs. Returns the new top node.
---@param top editor.ui.DockNode?
---@param id string
---@param target editor.ui.DockNode? By default, the whole dock.
---@param place { side: editor.ui.DockSide?, share: number?, before: string? }
---@return editor.ui.DockNode?
function dock_layout.put(top, id, target, place)
  local origin, side = dock_layout.group_of(top, id), place.side or "center"
  if place.before == id then
    return top
  elseif origin then
    values.remove(origin.tabs, id)
  end
  target = target or top
  if not target then
    return dock_layout.clean({ tabs = { id } })
  end

  if side == "center" then
    while target.children do
      target = target.children[1]
    end
    table.insert(target.tabs, values.index_of(target.tabs, place.before) or #target.tabs + 1, id)
  else
    local share = place.share or DEFAULT_SHARE
    local old, new = values.merge(target, { share = 1 - share }), { tabs = { id }, share = share }
    target.tabs, target.active = nil, nil
    target.split = (side == "left" or side == "right") and "row" or "column"
    target.children = (side == "left" or side == "top") and { new, old } or { old, new }
  end
  return dock_layout.clean(top)
end

return dock_layout
