-- Moves one item among a tree's rows, with the rows below it.

local values = require("editor.ui.values")

local outline = {}

--- The row after the last one that is inside the row at `index`.
---@param depths integer[]
---@param index integer
---@return integer
local function after(depths, index)
  local depth = depths[index]
  repeat
    index = index + 1
  until (depths[index] or -1) <= depth
  return index
end

--- Puts `added` in the place of `array[first]` up to just before `array[stop]`.
---@param array any[]
---@param first integer
---@param stop integer
---@param added any[]
---@return any[] removed
local function splice(array, first, stop, added)
  local removed, length, growth =
    table.move(array, first, stop - 1, 1, {}), #array, #added - stop + first
  table.move(array, stop, length, stop + growth)
  table.move(added, 1, #added, first, array)
  for index = length, length + growth + 1, -1 do
    array[index] = nil
  end
  return removed
end

--- False if that takes rows which the tree has not listed, and then the rest are not to be trusted.
---@param tree editor.ui.Tree
---@param move { item: any, parent?: any, before?: any, gone?: true }
---@return boolean
function outline.move(tree, move)
  local items, depths = tree.items, tree.depths
  local from, moved, moved_depths = values.index_of(items, move.item), { move.item }, { 0 }
  if from then
    local stop = after(depths, from)
    moved, moved_depths = splice(items, from, stop, {}), splice(depths, from, stop, {})
  end

  local parent = move.parent ~= nil and values.index_of(items, move.parent)
  if move.gone or move.parent ~= nil and not (parent and tree:is_expanded(move.parent)) then
    return true
  end
  local to
  if move.before ~= nil then
    to = values.index_of(items, move.before)
  else
    to = parent and after(depths, parent) or #items + 1
  end
  if not to or not from and tree:is_expanded(move.item) then
    return false
  end

  local shift = (parent and depths[parent] + 1 or 0) - moved_depths[1]
  for index, depth in ipairs(moved_depths) do
    moved_depths[index] = depth + shift
  end
  splice(items, to, to, moved)
  splice(depths, to, to, moved_depths)
  return true
end

return outline
