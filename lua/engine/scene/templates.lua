-- Resolves a file's objects: expands its instances of prefabs and models, applies their overrides,
-- and puts everything in hierarchy order.

local arrange = require("engine.scene.arrange")
local assets = require("engine.assets")
local file = require("engine.scene.file")
local files = require("engine.core.files")
local inherit = require("engine.scene.inherit")
local json = require("engine.core.json")
local log = require("engine.core.log")
local new_table = require("table.new")

local templates = {}

--- True keeps a prefab or a model as it was when its file goes, as a running game wants.
templates.outlast_files = false

---@class engine.Resolved: engine.Template
---@field bases table<string, engine.StoredObject> What instances' objects inherit.
---@field members table<string, string[]> Each instance's ids, depth first.
---@field strays table<string, string> The parent named by each object that cannot be under it.
---@field top? string Of a prefab.
---@field sources table<string, true>

local NONE = {}

local MAX_NESTING = 256

-- Prefabs that each hold many of the next multiply, and would fill the memory long before a scene.
local MAX_INHERITED = 1000000

--- By asset. They go stale together, because one may hold another.
---@type table<engine.Asset, engine.Template>
local cache = {}
local cached_revision

--- What each of their files was when it was read.
---@type table<engine.Asset, any[]>
local stamps = {}

--- What the paths that scripts gave have led to, at this revision.
---@type table<string, engine.Asset>
local by_path = {}

--- A file is resolved again and again, but each of its problems is told once.
---@type table<string, true>
local reported = {}

--- What stands in for a prefab of this project that has been saved with an error.
---@type table<engine.Asset, engine.Template>, string?
local last_good, last_root = {}, nil

--- The prefabs being resolved, outermost first.
---@type string[]
local trail = {}

---@param write fun(message: string)
---@param message string
local function report(write, message)
  if not reported[message] then
    reported[message] = true
    write(message)
  end
end

---@param name string
---@param model engine.Asset
---@return table<string, engine.StoredObject>
local function model_objects(name, model)
  local animator = { type = "Animator", fields = { model = assets.reference(model) } }
  local objects =
    { model = { name = name, components = model.clips[1] and { animator = animator } } }
  for order, node in ipairs(model.nodes) do
    objects[node.id] = {
      name = node.name,
      parent = node.parent or "model",
      order = order,
      position = node.position,
      rotation = node.rotation,
      scale = node.scale,
      components = node.mesh
        and {
          mesh = { type = "MeshRenderer", fields = { mesh = node.mesh } },
          deformer = node.deformer and { type = "MeshDeformer", order = 1, fields = node.deformer },
        },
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
  if #trail >= MAX_NESTING then
    return nil, ("%s: prefabs nest too deep here: the limit is %d"):format(path, MAX_NESTING)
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
  if tops ~= 1 then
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
    template = templates.resolve(model_objects(name, asset), asset.path)
  elseif not asset.error then
    template, problem = read_prefab(asset.path)
  end
  if problem then
    report(log.error, problem)
  end

  if last_root ~= assets.root() then
    last_good, last_root = {}, assets.root()
  end
  if last_good[asset] and (problem or asset.error and templates.outlast_files) then
    -- A copy, as the blueprint of that one may hold classes that have since been replaced.
    local good = last_good[asset]
    return { objects = good.objects, order = good.order, sources = good.sources }
  end
  last_good[asset] = not asset.error and template or nil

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

---@param asset engine.Asset
---@return any[]
local function stamp_of(asset)
  local entry = asset.id and assets.entry(asset.id) or NONE
  return { entry.path, entry.hash, entry.settings }
end

--- Empties the cache if any of its files has changed. Most revisions are of other assets.
local function drop_stale()
  cached_revision, by_path = assets.revision(), {}
  for asset, template in pairs(cache) do
    if template.broken or not json.equal(stamps[asset], stamp_of(asset)) then
      cache, stamps = {}, {}
      return
    end
  end
end

--- The resolved objects of a prefab or a model. A broken one is reported once, and shows as a
--- placeholder.
---@param asset engine.Asset
---@return engine.Template
function templates.get(asset)
  if cached_revision ~= assets.revision() then
    drop_stale()
  end
  if not cache[asset] then
    local template = load(asset)
    cache[asset], stamps[asset] = template, stamp_of(asset)
  end
  return cache[asset]
end

--- `get` for anything that `source` takes, and the path of the file.
---@param reference any
---@return engine.Template template
---@return string path
function templates.of(reference)
  local asset = cached_revision == assets.revision() and by_path[reference]
  if not asset then
    asset = templates.source(reference)
  end
  local template = templates.get(asset)
  if type(reference) == "string" then
    by_path[reference] = asset
  end
  return template, asset.path
end

--- Raises if a prefab is the file at `path`, or holds an instance of it at any depth.
---@param asset engine.Asset
---@param path string
function templates.refuse_cycle(asset, path)
  if asset.path == path or (templates.get(asset).sources or NONE)[path] then
    error(("%s cannot go inside %s: it would hold itself"):format(asset.path, path), 0)
  end
end

--- Text that changes when the file of any prefab or model does.
---@return string
function templates.summary()
  local parts = {}
  for _, entry in ipairs(assets.list()) do
    if entry.kind == "prefab" or entry.kind == "model" then
      parts[#parts + 1] = entry.path .. tostring(entry.hash) .. json.encode(entry.settings)
    end
  end
  return table.concat(parts, "\n")
end

--- Has every prefab read again when next needed.
function templates.forget()
  cache, stamps, by_path, reported = {}, {}, {}, {}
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
    local message = "%s: the instance '%s' has no source: %s"
    report(log.error, message:format(path, stored.name or id, asset))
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

--- Warns of the overrides under one id that match nothing in the instance's source.
---@param resolved engine.Resolved
---@param id string
---@param stored engine.StoredObject
---@param path string
local function report_unmatched(resolved, id, stored, path)
  local message = "%s: the changes to %s of '%s' are kept, but its source no longer has it (%s): %s"
  local base = resolved.bases[id]
  if not base then
    local name = (resolved.objects[inherit.instance_of(id)] or NONE).name or "?"
    report(log.warning, message:format(path, "an object", name, id, changes_in(stored)))
    return
  end

  for component_id, component in pairs(stored.components or NONE) do
    if not (component.type or component.removed or (base.components or NONE)[component_id]) then
      local name, changes = stored.name or base.name or id, changes_in(component)
      report(log.warning, message:format(path, "a component", name, component_id, changes))
    end
  end
end

---@param resolved engine.Resolved
---@param id string
---@param path string
---@return string
function templates.stray_message(resolved, id, path)
  local objects = resolved.objects
  local home = objects[objects[id].parent]
  return ("%s: the parent of '%s' is %s, so it is %s"):format(
    path,
    objects[id].name or id,
    objects[resolved.strays[id]] and "in a loop" or "gone",
    home and ("under '%s'"):format(home.name or objects[id].parent) or "at the top level"
  )
end

--- How many objects a file's instances come to.
---@param objects table<string, engine.StoredObject>
---@return integer inherited
---@return integer own How many entries the file has.
local function count_inherited(objects)
  local count, own = 0, 0
  for _, stored in pairs(objects) do
    own = own + 1
    if stored.prefab then
      local ok, asset = pcall(templates.source, stored.prefab)
      count = count + (ok and #templates.get(asset).order or 0)
    end
  end
  return count, own
end

---@param objects table<string, engine.StoredObject> As a file stores them.
---@param path string The file.
---@return engine.Resolved
function templates.resolve(objects, path)
  local resolved = { order = {}, bases = {}, members = {}, strays = {}, sources = {} }
  local broken, overrides = {}, {}
  local inherited, own = count_inherited(objects)
  local too_many = inherited > MAX_INHERITED
  resolved.objects = new_table(0, too_many and own or own + inherited)
  if too_many then
    local message =
      "%s: its instances are left empty, as they hold more than the limit of %d objects"
    report(log.error, message:format(path, MAX_INHERITED))
  end
  for id, stored in pairs(objects) do
    local is_inner = inherit.instance_of(id)
    if is_inner then
      overrides[id] = stored
    elseif stored.prefab and too_many then
      broken[id], resolved.members[id] = true, { id }
    elseif stored.prefab then
      broken[id] = templates.expand(id, stored, resolved, path)
      overrides[id] = resolved.bases[id] and stored
    end
    resolved.objects[id] = not is_inner and stored or nil
  end

  for _, members in pairs(resolved.members) do
    for index, id in ipairs(members) do
      local base = resolved.bases[id]
      if index == 1 or resolved.objects[base.parent] then
        resolved.objects[id] = inherit.merge(base, objects[id])
      end
    end
  end
  arrange.order(resolved, files.extension(path) == "prefab")

  -- What a broken source lacks is no news: it has been reported itself.
  for id, stored in pairs(overrides) do
    if not (broken[inherit.instance_of(id) or id] or stored.removed) then
      report_unmatched(resolved, id, stored, path)
    end
  end
  for id, parent in pairs(resolved.strays) do
    if not broken[inherit.instance_of(parent)] then
      report(log.warning, templates.stray_message(resolved, id, path))
    end
  end
  return resolved
end

return templates
