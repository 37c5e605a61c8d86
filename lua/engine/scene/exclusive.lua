-- The components of which an object uses only one: a second, while enabled, does nothing or undoes
-- the work of the first.

local inherit = require("engine.scene.inherit")
local types = require("engine.scene.component_types")

--- Enabled components of one object that exclude each other.
---@class engine.Rivals
---@field ids string[] In their order.
---@field types string[]
---@field description string As in "two bodies".
---@field is_error boolean A game reports it as one.

local exclusive = {}

local NONE = {}

local COUNTS = { [2] = "two", [3] = "three" }

--- Each set of an object's components that exclude each other.
---@param stored engine.StoredObject With what it inherits.
---@return engine.Rivals[]
function exclusive.rivals(stored)
  local components = stored.components
  if not components or not next(components, (next(components))) then
    return NONE
  end

  local found, groups = {}, {}
  for _, id in ipairs(inherit.component_ids(stored)) do
    local component = components[id]
    local of = types.find(component.type or "")
    local name = of and of.only_one
    if of and name and component.enabled ~= false and not component.removed then
      local group = groups[name] or { ids = {}, types = {}, is_error = of.rival_is_error == true }
      local count = #group.ids + 1
      group.ids[count], group.types[count] = id, component.type
      group.description = ("%s %s"):format(COUNTS[count] or count, name)
      groups[name], found[#found + 1] = group, count == 2 and group or nil
    end
  end
  return found
end

--- Those of an object's rivals that it does not simply inherit.
---@param stored engine.StoredObject With what it inherits.
---@param base? engine.StoredObject
---@return engine.Rivals[]
function exclusive.added(stored, base)
  local found = exclusive.rivals(stored)
  if not (found[1] and base) then
    return found
  end

  local inherited, added = {}, {}
  for _, rivals in ipairs(exclusive.rivals(base)) do
    inherited[table.concat(rivals.ids, "/")] = true
  end
  for _, rivals in ipairs(found) do
    added[#added + 1] = not inherited[table.concat(rivals.ids, "/")] and rivals or nil
  end
  return added
end

--- What to tell the user of them.
---@param name string The object's.
---@param rivals engine.Rivals
---@return string
function exclusive.message(name, rivals)
  local message = "'%s' has %s (%s), and can use only one: remove or disable the rest"
  return message:format(name, rivals.description, table.concat(rivals.types, ", "))
end

return exclusive
