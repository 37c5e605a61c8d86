-- What to tell of a file whose overrides or parents have lost what they named.

local inherit = require("engine.scene.inherit")

local warnings = {}

local NONE = {}

local UNMATCHED = "%s: the changes to %s of '%s' are kept, but its source no longer has it (%s): %s"

--- What an override has changed or added, by name.
---@param stored engine.StoredObject|engine.StoredComponent
---@return string
local function changes_in(stored)
  local names = {}
  for key in pairs(inherit.overlay(stored, stored.fields)) do
    names[#names + 1] = key ~= "components" and key ~= "fields" and key or nil
  end
  for _, component in pairs(stored.components or NONE) do
    names[#names + 1] = component.type or changes_in(component)
  end
  table.sort(names)
  return table.concat(names, ", ")
end

---@param blueprint engine.Blueprint
---@param id? string
---@return string?
local function name_of(blueprint, id)
  local place = id and blueprint:place_of(id)
  return place and blueprint:stored(place).name
end

---@param blueprint engine.Blueprint
---@param id string Of one of its strays.
---@return string
function warnings.of_stray(blueprint, id)
  local home = blueprint:stored(assert(blueprint:place_of(id))).parent
  return ("%s: the parent of '%s' is %s, so it is %s"):format(
    blueprint.path,
    name_of(blueprint, id) or id,
    blueprint:place_of(blueprint.strays[id]) and "in a loop" or "gone",
    home and ("under '%s'"):format(name_of(blueprint, home) or home) or "at the top level"
  )
end

--- Whether an id is of an instance that has no sound source, or of an object inside one. What such
--- an instance lacks is no news: it has been reported itself.
---@param blueprint engine.Blueprint
---@param id string
---@return boolean
local function is_broken(blueprint, id)
  local entries = blueprint.entries
  local entry = entries:index_of(inherit.instance_of(id) or id)
  local source = blueprint.sources[entry]
  if entry and entries.traits[entries.rows[entry].traits].prefab then
    return not source or source.broken == true
  end
  return false
end

---@param blueprint engine.Blueprint
---@param row engine.BlueprintRow
---@param found string[]
local function add_unmatched_components(blueprint, row, found)
  local id, stored = blueprint:id_of_row(row), blueprint.entries:stored(row.entry)
  local base = assert(blueprint:base_of_row(row))
  local overrides = not is_broken(blueprint, id) and stored.components or NONE
  for component_id, component in pairs(overrides) do
    if not (component.type or component.removed or (base.components or NONE)[component_id]) then
      local name, changes = stored.name or base.name or id, changes_in(component)
      found[#found + 1] =
        UNMATCHED:format(blueprint.path, "a component", name, component_id, changes)
    end
  end
end

---@param blueprint engine.Blueprint
---@param unmatched integer[] The entries of the overrides that match no object.
---@return string[]
function warnings.of(blueprint, unmatched)
  local found = {}
  for _, entry in ipairs(unmatched) do
    local id, stored = blueprint.entries:id(entry), blueprint.entries:stored(entry)
    if not (stored.removed or is_broken(blueprint, id)) then
      local name = name_of(blueprint, inherit.instance_of(id)) or "?"
      found[#found + 1] =
        UNMATCHED:format(blueprint.path, "an object", name, id, changes_in(stored))
    end
  end
  for place = 1, blueprint.count do
    if blueprint.shapes[place].has_unmatched and blueprint.rows[place].entry > 0 then
      add_unmatched_components(blueprint, blueprint.rows[place], found)
    end
  end
  for id, parent in pairs(blueprint.strays) do
    if not (inherit.instance_of(parent) and is_broken(blueprint, parent)) then
      found[#found + 1] = warnings.of_stray(blueprint, id)
    end
  end
  return found
end

return warnings
