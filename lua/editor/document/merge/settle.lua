-- Settles conflicts in a file's data.

local conflicts = require("editor.document.merge.conflicts")
local inherit = require("engine.scene.inherit")
local json = require("engine.core.json")
local pointer = require("editor.document.merge.pointer")

local settle = {}

local NONE = {}
local REMOVED = { removed = true }

--- Maps that a file leaves out when they are empty.
local LISTS = { fields = true, components = true, values = true, settings = true }

--- Whether the object or the component that holds a place has been deleted.
---@param scene editor.MergeScene
---@param keys string[]
---@return boolean
local function is_gone(scene, keys)
  local objects, id = scene.objects, keys[2]
  if keys[1] ~= "objects" or not keys[3] then
    return false
  elseif not objects[inherit.instance_of(id) or id] or (objects[id] or NONE).removed then
    return true
  end
  local is_known = not objects[inherit.instance_of(id) or id].prefab
    or scene.sources:inherited(objects, id) ~= nil
  local components = (scene.sources:object(objects, id) or NONE).components or NONE
  return is_known and keys[3] == "components" and keys[5] ~= nil and not components[keys[4]]
end

--- Why some values would not leave a hierarchy.
---@param objects editor.StoredObjects
---@param set table<string, any>
---@return string?
local function hierarchy_problem(objects, set)
  for place, parent in pairs(set) do
    local keys, seen = pointer.keys(place), {}
    local is_move = keys[1] == "objects" and keys[3] == "parent" and objects[keys[2]]
    while is_move and type(parent) == "string" and not seen[parent] do
      local id = parent:match("^[^/]*")
      if id == keys[2] then
        return "it would put an object inside itself"
      elseif not objects[id] then
        return not next(seen) and "its parent has been deleted since" or nil
      end
      seen[parent] = true
      parent = set[pointer.of({ "objects", id, "parent" })] or objects[id].parent
    end
  end
end

--- Why a side cannot be chosen, whatever is chosen with it.
---@param data table
---@param conflict editor.StoredConflict
---@param name editor.SideName
---@param scene? editor.MergeScene
---@return string?
local function own_problem(data, conflict, name, scene)
  local side, other = conflict[name], conflict[conflicts.OTHER[name]]
  local keys = pointer.keys(conflict.at)
  if conflict.damaged ~= nil then
    return "it cannot be read"
  elseif not scene then
    return nil
  end
  local keeps = not (side.set or side.text) and keys[2] ~= nil
  if is_gone(scene, keys) and not keeps and not conflicts.changes_nothing(data, side) then
    return "what it belongs to has been deleted since"
  end
  return keeps and conflicts.changes_nothing(data, other) and "it has been deleted since" or nil
end

--- Why a side cannot be chosen as the file is now.
---@param data table
---@param conflict editor.StoredConflict
---@param name editor.SideName
---@param scene? editor.MergeScene
---@return string?
function settle.problem(data, conflict, name, scene)
  return own_problem(data, conflict, name, scene)
    or scene and hierarchy_problem(scene.objects, conflict[name].set or NONE)
end

--- Takes out the maps above a place that have been left with nothing to say.
---@param data table
---@param keys string[]
local function prune(data, keys)
  for depth = #keys - 1, 1, -1 do
    local place = pointer.of({ unpack(keys, 1, depth) })
    local is_override = keys[1] == "objects"
      and (depth == 4 or depth == 2 and inherit.instance_of(keys[2]) ~= nil)
    local is_list = LISTS[keys[depth]] and (depth == 1 or keys[1] == "objects" and depth <= 5)
    if not ((is_override or is_list) and json.equal(pointer.get(data, place), NONE)) then
      return
    end
    pointer.set(data, place, json.null)
  end
end

--- Deletes what is inside objects that are about to go.
---@param scene editor.MergeScene
---@param going table<string, true>
local function delete_contents(scene, going)
  local inside = {}
  for id in pairs(next(going) and scene.objects or NONE) do
    for above in scene.sources:ancestors(scene.objects, id) do
      inside[id] = inside[id] or going[above]
    end
  end
  for id in pairs(inside) do
    scene.objects[id] = nil
  end
end

--- Stores a side's values. Objects go last, so that what is moved out of them stays.
---@param data table
---@param set table<string, any>
---@param scene? editor.MergeScene
local function apply(data, set, scene)
  local places, going = {}, {}
  for place in pairs(set) do
    places[#places + 1] = place
  end
  table.sort(places)

  for _, place in ipairs(places) do
    local keys, value = pointer.keys(place), set[place]
    local is_object = scene and keys[1] == "objects" and #keys == 2
    local deletes = is_object
      and (value == json.null and not inherit.instance_of(keys[2]) or json.equal(value, REMOVED))
    if deletes then
      going[keys[2]] = true
    elseif not (scene and is_gone(scene, keys)) then
      pointer.set(data, place, json.copy(value))
      prune(data, keys)
    end
  end

  if scene and next(going) then
    delete_contents(scene, going)
    for id in pairs(going) do
      local instance = inherit.instance_of(id)
      scene.objects[id] = instance and scene.objects[instance] and { removed = true } or nil
    end
  end
end

--- A copy of the data without some of its conflicts.
---@param data table
---@param chosen editor.StoredConflict[]
---@param choice editor.SideName|"current" Whose values it gets.
---@param sources? editor.MergeSources For a scene or a prefab.
---@return table? settled
---@return string? problem
function settle.choose(data, chosen, choice, sources)
  local copy, waiting, set, rest = json.copy(data), {}, {}, {}
  local scene = sources and { objects = copy.objects, sources = sources }
  for _, conflict in ipairs(chosen) do
    waiting[conflicts.signature(conflict)] = true
  end
  for _, conflict in ipairs(conflicts.of(copy)) do
    local signature = conflicts.signature(conflict)
    rest[#rest + 1] = not waiting[signature] and conflict or nil
    waiting[signature] = nil
  end
  if next(waiting) then
    return nil, "it has been settled already"
  end

  for _, conflict in ipairs(choice ~= "current" and chosen or NONE) do
    ---@cast choice editor.SideName
    local problem = conflict[choice].text and "its file must be saved first"
      or own_problem(copy, conflict, choice, scene)
    if problem then
      return nil, problem
    end
    for place, value in pairs(conflict[choice].set or NONE) do
      set[place] = value
    end
  end
  local problem = scene and hierarchy_problem(scene.objects, set)
  if problem then
    return nil, problem
  end
  apply(copy, set, scene)
  conflicts.store(copy, rest)
  return copy
end

return settle
