-- Conflicts in words.

local files = require("engine.core.files")
local inherit = require("engine.scene.inherit")
local json = require("engine.core.json")
local pointer = require("editor.document.merge.pointer")
local quat = require("engine.core.math.quat")
local values = require("editor.document.merge.values")

--- The objects that a conflict is among, and what they inherit.
---@class editor.MergeScene
---@field objects editor.StoredObjects
---@field sources editor.MergeSources

local wording = {}

local NONE = {}

--- How many bytes of a value a message shows.
local LONGEST_VALUE = 120

--- How many items of a list it names.
local MOST_NAMED = 3

--- What the first keys into a material, a data asset or a .meta need not say.
local LISTS = { values = true, settings = true }

--- Sorts some names, and gives the first few.
---@param names string[]
---@return string
function wording.list(names)
  table.sort(names)
  return table.concat(names, ", ", 1, math.min(#names, MOST_NAMED))
    .. (#names > MOST_NAMED and (" and %d more"):format(#names - MOST_NAMED) or "")
end

---@param scene editor.MergeScene
---@param id string
---@return engine.StoredObject
local function object_of(scene, id)
  return scene.sources:object(scene.objects, id)
    or (scene.sources:inherited(scene.objects, id) or NONE)[id]
    or NONE
end

--- As in "'Bulb' in 'Lamp'".
---@param scene editor.MergeScene
---@param id string
---@return string
function wording.object(scene, id)
  local stored, instance = object_of(scene, id), inherit.instance_of(id)
  if instance then
    local name = stored.name or id:sub(#instance + 2)
    return ("'%s' in %s"):format(name, wording.object(scene, instance))
  end
  local source = type(stored.prefab) == "table" and stored.prefab.path or stored.prefab
  return ("'%s'"):format(stored.name or type(source) == "string" and files.stem(source) or id)
end

--- As in "PointLight".
---@param scene editor.MergeScene
---@param id string
---@param component_id string
---@return string
function wording.component(scene, id, component_id)
  local base = (scene.sources:inherited(scene.objects, id) or NONE)[id] or NONE
  local component = (object_of(scene, id).components or NONE)[component_id]
    or (base.components or NONE)[component_id]
  return component and component.type or "component " .. component_id
end

--- What a pointer leads to, as in "PointLight.range of 'Lamp'".
---@param at string
---@param scene? editor.MergeScene
---@return string
function wording.subject(at, scene)
  local keys = pointer.keys(at)
  if not (scene and keys[1] == "objects") then
    return keys[1] and table.concat(keys, ".", LISTS[keys[1]] and keys[2] and 2 or 1) or "the file"
  elseif not keys[2] then
    return "the file"
  end

  local id, parts = keys[2], { unpack(keys, 3) }
  if parts[1] == "components" and parts[2] then
    local rest = parts[3] == "fields" and 4 or 3
    parts = { wording.component(scene, id, parts[2]), unpack(parts, rest) }
  end
  return (parts[1] and table.concat(parts, ".") .. " of " or "") .. wording.object(scene, id)
end

--- As the inspector shows it.
---@param numbers any
---@return string?
local function rotation_text(numbers)
  for index = 1, 4 do
    if type(numbers) ~= "table" or type(numbers[index]) ~= "number" then
      return nil
    end
  end
  local angles = {}
  for index, angle in ipairs({ quat(unpack(numbers, 1, 4)):to_euler() }) do
    angles[index] = ("%g°"):format(math.floor(math.deg(angle) * 100 + 0.5) / 100)
  end
  return "[" .. table.concat(angles, ", ") .. "]"
end

--- A stored value on one line.
---@param value any
---@param at string Where it is stored.
---@param scene? editor.MergeScene
---@return string
function wording.value(value, at, scene)
  local keys = pointer.keys(at)
  if value == nil or value == json.null then
    return "not set"
  elseif values.is_reference(value) then
    return tostring(value.path) .. (value.part and " (" .. tostring(value.part) .. ")" or "")
  elseif scene and json.is_map(value) and type(value["$object"]) == "string" then
    return wording.object(scene, value["$object"])
  end
  return scene and #keys == 3 and keys[3] == "rotation" and rotation_text(value)
    or json.encode_line(value):gsub(',"', ', "')
end

--- What one side of a conflict comes to.
---@param conflict editor.StoredConflict
---@param name editor.SideName
---@param scene? editor.MergeScene
---@return string
function wording.side(conflict, name, scene)
  local side, at = conflict[name], conflict.at
  local value = (side.set or NONE)[at]
  if scene and not side.summary and at:find("^/objects/[^/]*/parent$") then
    local position = (side.set or NONE)[at:gsub("parent$", "position")]
    local parent = type(value) == "string" and "under " .. wording.object(scene, value)
    return (parent or "at the top level")
      .. (type(position) == "table" and " at " .. json.encode_line(position) or "")
  end
  return side.summary or wording.value(value, at, scene)
end

---@param text string
---@return string
local function shortened(text)
  return #text <= LONGEST_VALUE and text
    or text:sub(1, LONGEST_VALUE):gsub("[\194-\244][\128-\191]*$", "") .. "…"
end

--- The line that the driver, the editor and `lluna check` give, after the file's name.
---@param conflict editor.StoredConflict
---@param scene? editor.MergeScene
---@return string
function wording.message(conflict, scene)
  local text = ("conflict: %s %s"):format(wording.subject_now(conflict, scene), conflict.cause)
  if conflict.damaged ~= nil then
    return text
  end
  return ("%s: %s in %s, but %s in %s"):format(
    text,
    shortened(wording.side(conflict, "yours", scene)),
    conflict.yours.from,
    shortened(wording.side(conflict, "theirs", scene)),
    conflict.theirs.from
  )
end

--- Each conflict's message, with the way to its place in the file.
---@param list editor.StoredConflict[]
---@param scene? editor.MergeScene
---@return engine.Flaw[]
function wording.flaws(list, scene)
  local flaws = {}
  for index, conflict in ipairs(list) do
    flaws[index] = { keys = pointer.keys(conflict.at), cause = wording.message(conflict, scene) }
  end
  return flaws
end

--- What a conflict is about, by the names that things have now, or had before they were deleted.
---@param conflict editor.StoredConflict
---@param scene? editor.MergeScene
---@return string
function wording.subject_now(conflict, scene)
  local keys = pointer.keys(conflict.at)
  local object = scene and keys[1] == "objects" and keys[2] and object_of(scene, keys[2])
  local is_gone = object
    and (object == NONE or keys[3] == "components" and not (object.components or NONE)[keys[4]])
  return is_gone and conflict.subject or wording.subject(conflict.at, scene)
end

return wording
