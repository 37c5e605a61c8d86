-- The three-way merge of a file's data. It needs no schema, as git gives a driver no project.

local files = require("engine.files")
local inherit = require("engine.scene.inherit")
local merge_objects = require("editor.document.merge.objects")
local values = require("editor.document.merge.values")

local merge = {}

local NONE = {}

---@param conflicts editor.Conflict[]
---@return editor.Conflict[]
local function sorted(conflicts)
  table.sort(conflicts, function(a, b)
    return table.concat(a.keys, "\0") < table.concat(b.keys, "\0")
  end)
  return conflicts
end

--- Merges any data. Each conflict's cause starts with the name of what it is about.
---@param base any
---@param ours any
---@param theirs any
---@return any merged
---@return editor.Conflict[]
function merge.data(base, ours, theirs)
  local conflicts = {}
  local merged = values.merge(base, ours, theirs, NONE, conflicts)
  for _, conflict in ipairs(conflicts) do
    local name = conflict.keys[1] and table.concat(conflict.keys, ".") or "the file"
    conflict.cause = name .. " " .. conflict.cause
  end
  return merged, sorted(conflicts)
end

---@param objects editor.StoredObjects
---@param id string
---@return string
local function object_name(objects, id)
  local stored, instance = objects[id] or NONE, inherit.instance_of(id)
  if stored.name then
    return ("'%s'"):format(stored.name)
  elseif instance then
    return ("%s in %s"):format(id:sub(#instance + 2), object_name(objects, instance))
  end
  local source = type(stored.prefab) == "table" and stored.prefab.path or stored.prefab
  return ("'%s'"):format(type(source) == "string" and files.stem(source) or id)
end

--- What a way into the objects leads to, as in "PointLight.range of 'Lamp'".
---@param objects editor.StoredObjects
---@param keys string[]
---@return string
local function name_of(objects, keys)
  local id, parts = keys[2], { unpack(keys, 3) }
  if parts[1] == "components" and parts[2] then
    local component = ((objects[id] or NONE).components or NONE)[parts[2]] or NONE
    local rest = parts[3] == "fields" and 4 or 3
    parts = { component.type or ("component " .. parts[2]), unpack(parts, rest) }
  end
  return (parts[1] and table.concat(parts, ".") .. " of " or "") .. object_name(objects, id)
end

--- As `data`, for scenes and prefabs that have passed their checks.
---@param base engine.SceneData
---@param ours engine.SceneData
---@param theirs engine.SceneData
---@return engine.SceneData merged
---@return editor.Conflict[]
function merge.scenes(base, ours, theirs)
  local rest = {}
  for index, data in ipairs({ base, ours, theirs }) do
    rest[index] = inherit.overlay(data)
    rest[index].objects = nil
  end
  local merged, conflicts = merge.data(rest[1], rest[2], rest[3])

  local of_objects = {}
  merged.objects = merge_objects(base.objects, ours.objects, theirs.objects, of_objects)
  for _, conflict in ipairs(of_objects) do
    conflict.cause = name_of(merged.objects, conflict.keys) .. " " .. conflict.cause
    conflicts[#conflicts + 1] = conflict
  end
  return merged, sorted(conflicts)
end

return merge
