-- What instances inherit, as far as a merge needs it: names, parents and components. It only reads
-- files, as git's driver must not open a project that is half merged.

local database = require("engine.assets.database")
local file = require("engine.scene.file")
local files = require("engine.core.files")
local inherit = require("engine.scene.inherit")
local json = require("engine.core.json")
local kinds = require("engine.assets.kinds")
local meta = require("engine.assets.meta")

---@alias editor.StoredObjects table<string, engine.StoredObject>

---@alias editor.MergeTemplate { objects: editor.StoredObjects, top: string }

---@class editor.MergeSources
---@field private root? string
---@field private templates table<string, editor.MergeTemplate|false> By path.
---@field private bases table<string, editor.StoredObjects> By instance and path.
local Sources = {}
Sources.__index = Sources

local NONE = {}

---@param root? string The project's folder. Without one, instances inherit nothing.
---@return editor.MergeSources
function Sources.new(root)
  return setmetatable({ root = root, templates = {}, bases = {} }, Sources)
end

---@param reference any
---@return string?
local function path_of(reference)
  local entry = json.is_map(reference) and database.by_id[reference.id]
  local path = entry and entry.path or json.is_map(reference) and reference.path or reference
  path = type(path) == "string" and database.normalize(path) or nil
  return path and not path:find("^%.%./") and path or nil
end

--- A model's nodes, as its .meta remembers them.
---@param root string
---@param path string
---@return editor.StoredObjects
local function model_objects(root, path)
  local objects, by_path = { model = { name = files.stem(path) } }, {}
  for id, node in pairs((meta.read(root, path) or NONE).nodes or NONE) do
    if json.is_map(node) and type(node.path) == "string" then
      by_path[node.path] = id
      local components = node.geometry and { mesh = { type = "MeshRenderer" } }
      objects[id] = { name = node.path:match("[^/]+$"), parent = "model", components = components }
    end
  end
  for node_path, id in pairs(by_path) do
    objects[id].parent = by_path[node_path:match("^(.*)/")] or "model"
  end
  return objects
end

---@private
---@param path string
---@return editor.MergeTemplate|false
function Sources:template(path)
  local root = self.root
  if self.templates[path] ~= nil or not root then
    return self.templates[path] or false
  end
  -- This ends a prefab that holds itself.
  self.templates[path] = false
  if files.kind(root .. "/" .. path) ~= "file" then
    return false
  end

  local stored = kinds.at(path).objects and (file.read(root, path) or NONE).objects
    or model_objects(root, path)
  local objects, top = {}, nil
  for id in pairs(stored) do
    for member in pairs(not inherit.instance_of(id) and self:inherited(stored, id) or NONE) do
      objects[member] = self:object(stored, member)
    end
    objects[id] = not inherit.instance_of(id) and self:object(stored, id) or objects[id]
  end
  for id, object in pairs(objects) do
    top = object.parent and top or id
  end
  self.templates[path] = top ~= nil and { objects = objects, top = top }
  return self.templates[path]
end

--- What the instance that holds `id` inherits, by id. Nil if there is none, or it cannot be read.
---@param objects editor.StoredObjects
---@param id string
---@return editor.StoredObjects?
function Sources:inherited(objects, id)
  local instance = inherit.instance_of(id) or id
  local path = path_of((objects[instance] or NONE).prefab)
  local template = path and self:template(path)
  if not template then
    return nil
  end
  local key = instance .. "\0" .. path
  if not self.bases[key] then
    self.bases[key] = {}
    for inner, source in pairs(template.objects) do
      local member = inherit.inner_id(instance, template.top, inner)
      self.bases[key][member] = inherit.base(source, instance, template.top)
    end
  end
  return self.bases[key]
end

--- An object with what it inherits. Do not change it.
---@param objects editor.StoredObjects
---@param id string
---@return engine.StoredObject?
function Sources:object(objects, id)
  return inherit.merge((self:inherited(objects, id) or NONE)[id], objects[id])
end

--- Iterates over an object's ancestors, nearest first. The last may be one that is not there.
---@param objects editor.StoredObjects
---@param id string
---@return fun(): string?
function Sources:ancestors(objects, id)
  local seen = {}
  return function()
    local instance, parent = inherit.instance_of(id), (objects[id] or NONE).parent
    if instance then
      parent = ((self:inherited(objects, id) or NONE)[id] or NONE).parent or instance
    end
    seen[id] = true
    if parent and not seen[parent] then
      id = parent
      return parent
    end
  end
end

return Sources
