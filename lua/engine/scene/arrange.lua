-- Puts a file's objects in hierarchy order. One whose parent is gone, or is below it, gets another:
-- a merge or a change to a prefab may leave either, and nothing must be lost.

local inherit = require("engine.scene.inherit")

local arrange = {}

local NONE = {}

--- An object as it shows when it cannot be under the parent that it names: under the instance that
--- held that parent, or else under a prefab's top object, or else at the top level.
---@param resolved engine.Resolved
---@param stored engine.StoredObject
---@return engine.StoredObject
function arrange.rehomed(resolved, stored)
  local home = not resolved.objects[stored.parent] and stored.parent or nil
  while home and not resolved.objects[home] do
    home = home:match("^(.*)/")
  end
  local copy = inherit.overlay(stored)
  copy.parent = home or resolved.top
  return copy
end

--- The ids below each object, and under `false` those at the top level. They are not sorted.
---@param objects table<string, engine.StoredObject>
---@return table<string|false, string[]>
local function children_of(objects)
  local children = { [false] = {} }
  for id, stored in pairs(objects) do
    local siblings = children[stored.parent or false] or {}
    siblings[#siblings + 1] = id
    children[stored.parent or false] = siblings
  end
  return children
end

--- The ids that can be reached from the top level, depth first. Takes them out of `children`.
---@param objects table<string, engine.StoredObject>
---@param children table<string|false, string[]>
---@return string[]
local function walk(objects, children)
  local order, stack = {}, { false } ---@type string[], (string|false)[]
  local height = 1
  while height > 0 do
    local id = stack[height] ---@type any
    order[#order + 1], height = id or nil, height - 1
    if children[id] then
      local below = inherit.sort(children[id], objects)
      children[id] = nil
      for index = #below, 1, -1 do
        height = height + 1
        stack[height] = below[index]
      end
    end
  end
  return order
end

--- The file's own object with the lowest id in the loop that is above `id`.
---@param objects table<string, engine.StoredObject>
---@param id string
---@return string
local function weakest_link(objects, id)
  local visits, lowest = {}, nil
  while visits[id] ~= 2 do
    visits[id] = (visits[id] or 0) + 1
    if visits[id] == 2 and not inherit.instance_of(id) and (not lowest or id < lowest) then
      lowest = id
    end
    id = objects[id].parent --[[@as string]]
  end
  return lowest or id
end

--- The objects to give another parent next: all whose own is gone, or else one of a loop.
---@param objects table<string, engine.StoredObject>
---@param unreached table<string|false, string[]> By parent.
---@return string[]
local function strays_among(objects, unreached)
  local strays = {}
  for parent, ids in pairs(unreached) do
    for _, id in ipairs(objects[parent] and NONE or ids) do
      strays[#strays + 1] = id
    end
  end
  table.sort(strays)
  return strays[1] and strays or {
    weakest_link(objects, next(unreached) --[[@as string]]),
  }
end

--- Fills in `order`, `strays` and, for a prefab, `top`.
---@param resolved engine.Resolved
---@param is_prefab boolean
function arrange.order(resolved, is_prefab)
  local objects = resolved.objects
  while true do
    local children = children_of(objects)
    resolved.order = walk(objects, children)
    resolved.top = is_prefab and resolved.order[1] or nil
    if not next(children) then
      return
    end
    for _, id in ipairs(strays_among(objects, children)) do
      resolved.strays[id] = resolved.strays[id] or objects[id].parent
      objects[id] = arrange.rehomed(resolved, objects[id])
    end
  end
end

return arrange
