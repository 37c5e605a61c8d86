-- Resolves a file's objects: expands its instances of prefabs and models, applies their overrides,
-- and puts everything in hierarchy order.

local assets = require("engine.assets")
local file = require("engine.scene.file")
local files = require("engine.files")
local inherit = require("engine.scene.inherit")
local log = require("engine.log")

local templates = {}

---@class engine.Resolved: engine.Template
---@field bases table<string, engine.StoredObject> What instances' objects inherit.
---@field members table<string, string[]> Each instance's ids, depth first.
---@field strays table<string, string> The unreachable parent of each object put at the top instead.
---@field sources table<string, true>

local NONE = {}

--- By asset. They go stale together, because one may hold another.
---@type table<engine.Asset, engine.Template>
local cache = {}
local cached_revision

--- The prefabs being resolved, outermost first.
---@type string[]
local trail = {}

---@param name string
---@param nodes engine.ModelNode[]
---@return table<string, engine.StoredObject>
local function model_objects(name, nodes)
  local objects = { model = { name = name } }
  for order, node in ipairs(nodes) do
    objects[node.id] = {
      name = node.name,
      parent = node.parent or "model",
      order = order,
      position = node.position,
      rotation = node.rotation,
      scale = node.scale,
      components = node.mesh
        and { mesh = { type = "MeshRenderer", fields = { mesh = node.mesh } } },
    }
  end
  return objects
end

---@param path string
---@return engine.Template? template
---@return string? problem
local function read_prefab(path)
  for index, outer in ipairs(trail) do
    if outer == path then
      local chain = table.concat(trail, " > ", index)
      return nil, ("%s: a prefab cannot hold itself (%s > %s)"):format(path, chain, path)
    end
  end
  local data, problem = file.read(assert(assets.root()), path)
  if not data then
    return nil, problem
  end

  trail[#trail + 1] = path
  local template = templates.resolve(data.objects, path)
  trail[#trail] = nil

  local tops = 0
  for _, stored in pairs(template.objects) do
    tops = tops + (stored.parent and 0 or 1)
  end
  if tops ~= 1 or next(template.strays) then
    return nil, ("%s: a prefab must have exactly one top object"):format(path)
  end
  return template
end

---@param asset engine.Asset
---@return engine.Template
local function load(asset)
  local name = files.stem(asset.path)
  local template, problem
  if asset.kind == "model" then
    template = templates.resolve(model_objects(name, asset.nodes), asset.path)
  elseif not asset.error then
    template, problem = read_prefab(asset.path)
  end
  if problem then
    log.error(problem)
  end

  local missing = { type = "MeshRenderer", fields = { mesh = "builtin:missing" } }
  template = template
    or { order = { "top" }, objects = { top = { name = name, components = { mesh = missing } } } }
  template.broken = (problem or asset.error) ~= nil
  return template
end

--- The prefab or model that a path, a stored reference or an asset names. Raises if it is neither.
---@param reference any
---@return engine.Asset
function templates.source(reference)
  local asset = assets.get(reference)
  if asset.kind ~= "prefab" and asset.kind ~= "model" then
    error(("%s is a %s, not a prefab or a model"):format(asset.path or "that", asset.kind), 0)
  end
  return asset
end

--- The resolved objects of a prefab or a model. A broken one is reported once, and shows as a
--- placeholder.
---@param asset engine.Asset
---@return engine.Template
function templates.get(asset)
  if cached_revision ~= assets.revision() then
    templates.forget()
  end
  if not cache[asset] then
    local template = load(asset)
    cache[asset], cached_revision = template, assets.revision()
  end
  return cache[asset]
end

--- Whether a prefab is the file at `path`, or holds an instance of it at any depth.
---@param asset engine.Asset
---@param path string
---@return boolean
function templates.holds(asset, path)
  return asset.path == path or (templates.get(asset).sources or NONE)[path] == true
end

--- Has every prefab read again when next needed.
function templates.forget()
  cache = {}
end

--- Adds to `resolved` what the instance `id` inherits.
---@param id string
---@param stored engine.StoredObject
---@param resolved engine.Resolved
---@param path string
---@return boolean broken
function templates.expand(id, stored, resolved, path)
  local ok, asset = pcall(templates.source, stored.prefab)
  if not ok then
    log.error(("%s: the instance '%s' has no source: %s"):format(path, stored.name or id, asset))
    resolved.members[id] = { id }
    return true
  end
  local template = templates.get(asset)
  resolved.members[id] = inherit.expand(id, template, resolved.bases)
  resolved.sources[asset.path] = true
  for source in pairs(template.sources or NONE) do
    resolved.sources[source] = true
  end
  return template.broken
end

---@param resolved engine.Resolved
---@param children table<string|false, string[]>
---@param tops string[]
local function append_subtrees(resolved, children, tops)
  local stack = {}
  for index = #tops, 1, -1 do
    stack[#stack + 1] = tops[index]
  end
  while stack[1] do
    local id = table.remove(stack)
    resolved.order[#resolved.order + 1] = id
    local below = inherit.sort(children[id] or NONE, resolved.objects)
    children[id] = nil
    for index = #below, 1, -1 do
      stack[#stack + 1] = not resolved.strays[below[index]] and below[index] or nil
    end
  end
end

--- Of the parents that no walk from the top came to, the first that is gone, or else the first.
---@param children table<string, string[]>
---@param objects table<string, engine.StoredObject>
---@return string
local function first_unreached(children, objects)
  local gone, looped
  for id in pairs(children) do
    if objects[id] then
      looped = (not looped or id < looped) and id or looped
    else
      gone = (not gone or id < gone) and id or gone
    end
  end
  return gone or looped
end

--- Orders the objects. One whose parent is gone, or below itself, goes to the top: nothing is lost.
---@param resolved engine.Resolved
---@param path string
local function arrange(resolved, path)
  local objects, children = resolved.objects, { [false] = {} }
  for id, stored in pairs(objects) do
    local siblings = children[stored.parent or false] or {}
    siblings[#siblings + 1] = id
    children[stored.parent or false] = siblings
  end
  local tops = inherit.sort(children[false], objects)
  children[false] = nil
  append_subtrees(resolved, children, tops)

  while next(children) do
    local parent = first_unreached(children, objects)
    local strays = inherit.sort(children[parent], objects)
    children[parent] = nil
    for _, id in ipairs(strays) do
      resolved.strays[id] = parent
      local message = "%s: the parent of '%s' is %s, so it is at the top level"
      log.warning(
        message:format(path, objects[id].name or id, objects[parent] and "in a loop" or "gone")
      )
    end
    append_subtrees(resolved, children, strays)
  end
end

---@param objects table<string, engine.StoredObject> As a file stores them.
---@param path string The file, for messages.
---@return engine.Resolved
function templates.resolve(objects, path)
  local resolved = { objects = {}, order = {}, bases = {}, members = {}, strays = {}, sources = {} }
  local broken = {}
  for id, stored in pairs(objects) do
    if stored.prefab and not inherit.instance_of(id) then
      broken[id] = templates.expand(id, stored, resolved, path)
    end
  end

  for _, members in pairs(resolved.members) do
    for index, id in ipairs(members) do
      local base = resolved.bases[id]
      if index == 1 or resolved.objects[base.parent] then
        resolved.objects[id] = inherit.merge(base, objects[id])
      end
    end
  end
  for id, stored in pairs(objects) do
    local instance = inherit.instance_of(id)
    if not instance then
      resolved.objects[id] = resolved.objects[id] or stored
    elseif not resolved.bases[id] and not broken[instance] then
      local message = "%s: the changes to '%s' are kept, but its source no longer has that object"
      log.warning(message:format(path, stored.name or id))
    end
  end

  arrange(resolved, path)
  return resolved
end

return templates
