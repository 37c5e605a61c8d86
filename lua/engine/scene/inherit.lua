-- Instances by inheritance, as plain data. An object inside an instance has the id
-- "instance/source", and a file stores under that id only what differs from the source.

local new_table = require("table.new")

local inherit = {}

local NONE = {}

--- A shallow copy of `base`, with what `own` has on top.
---@param base table
---@param own? table
---@return table
local function overlay(base, own)
  local merged = {}
  for key, value in pairs(base) do
    merged[key] = value
  end
  for key, value in pairs(own or NONE) do
    merged[key] = value
  end
  return merged
end
inherit.overlay = overlay

--- An object as it is with its overrides. The result shares tables with both: do not change it.
---@param base? engine.StoredObject
---@param own? engine.StoredObject
---@return engine.StoredObject?
function inherit.merge(base, own)
  if not (base and own) then
    return base or own
  elseif own.removed then
    return nil
  end

  local merged = overlay(base, own)
  merged.components = overlay(base.components or NONE)
  for id, component in pairs(own.components or NONE) do
    local inherited = merged.components[id]
    if inherited then
      component = overlay(inherited, component)
      component.fields = overlay(inherited.fields or NONE, own.components[id].fields)
    end
    merged.components[id] = component.type and not component.removed and component or nil
  end
  return merged
end

--- `value` with each object reference passed through `rename`. Whatever holds none is shared.
---@generic T
---@param value T
---@param rename fun(id: string): string?
---@return T
function inherit.rename_references(value, rename)
  if type(value) ~= "table" then
    return value
  elseif type(value["$object"]) == "string" then
    local id = rename(value["$object"])
    return id and { ["$object"] = id } or false
  end

  local copy
  for key, item in pairs(value) do
    local renamed = inherit.rename_references(item, rename)
    if renamed ~= item then
      copy = copy or overlay(value)
      copy[key] = renamed
    end
  end
  return copy or value
end

--- The instance that an inner object's id belongs to; nil for an object of the file's own.
---@param id string
---@return string?
function inherit.instance_of(id)
  local slash = id:find("/", 1, true)
  return slash and id:sub(1, slash - 1)
end

--- The id that an object of a source has in an instance of it.
---@param instance string
---@param top string The id of the source's top object.
---@param id string
---@return string
function inherit.inner_id(instance, top, id)
  return id == top and instance or instance .. "/" .. id
end

--- What an instance inherits from one object of its source, under the ids of the instance's file.
---@param source engine.StoredObject
---@param instance string
---@param top string The id of the source's top object.
---@return engine.StoredObject
function inherit.base(source, instance, top)
  ---@param id string
  ---@return string
  local function rename(id)
    return inherit.inner_id(instance, top, id)
  end

  local base = overlay(source)
  base.parent = source.parent and rename(source.parent)
  base.order = source.parent and source.order
  base.components = inherit.rename_references(source.components, rename)
  return base
end

--- Where an object goes whose parent is gone: under the innermost instance that held that parent.
---@param parent string
---@param exists fun(id: string): any
---@return string? home Nil if there is none, or if the parent is not gone but in a loop.
function inherit.nearest_home(parent, exists)
  local home = not exists(parent) and parent or nil
  while home and not exists(home) do
    home = home:match("^(.*)/")
  end
  return home
end

--- Whether the sibling or component `a` comes before `b`.
---@param a { order?: number }
---@param a_id string
---@param b { order?: number }
---@param b_id string
---@return boolean
function inherit.precedes(a, a_id, b, b_id)
  local a_order, b_order = a.order or 0, b.order or 0
  return a_order < b_order or (a_order == b_order and a_id < b_id)
end

--- Puts each id at its order, with no sorting. False unless those are distinct whole numbers from 1
--- with few gaps, as the editor leaves them.
---@param list string[]
---@param map table<string, { order?: number }>
---@return boolean
local function place_by_order(list, map)
  local room = 2 * #list
  local by_order = new_table(room, 0)
  for index = 1, #list do
    local order = map[list[index]].order or 0
    if order < 1 or order > room or order % 1 ~= 0 or by_order[order] then
      return false
    end
    by_order[order] = list[index]
  end

  local count = 0
  for order = 1, room do
    if by_order[order] then
      count = count + 1
      list[count] = by_order[order]
    end
  end
  return true
end

--- Sorts the orders alone, and then the ids that share one, which is several times quicker than
--- comparing by both.
---@param list string[]
---@param map table<string, { order?: number }>
local function sort_by_order(list, map)
  local orders, by_order, ties = {}, {}, {}
  for _, id in ipairs(list) do
    local order = map[id].order or 0
    if by_order[order] then
      ties[order] = ties[order] or { by_order[order] }
      table.insert(ties[order], id)
    else
      orders[#orders + 1], by_order[order] = order, id
    end
  end

  table.sort(orders)
  local count = 0
  for _, order in ipairs(orders) do
    local tied = ties[order]
    if tied then
      table.sort(tied)
      table.move(tied, 1, #tied, count + 1, list)
    else
      list[count + 1] = by_order[order]
    end
    count = count + (tied and #tied or 1)
  end
end

--- Sorts ids of `map` into sibling order.
---@param list string[]
---@param map table<string, { order?: number }>
---@return string[] list
function inherit.sort(list, map)
  if list[2] and not place_by_order(list, map) then
    sort_by_order(list, map)
  end
  return list
end

--- The ids of an object's components, in order.
---@param stored engine.StoredObject
---@return string[]
function inherit.component_ids(stored)
  local list, count = new_table(1, 0), 0
  for id in pairs(stored.components or NONE) do
    count = count + 1
    list[count] = id
  end
  return inherit.sort(list, stored.components)
end

return inherit
