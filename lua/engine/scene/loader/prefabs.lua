-- The blueprints of the project's prefabs and models, and of files that hold instances of them.

local Entries = require("engine.scene.loader.entries")
local assets = require("engine.assets")
local entries_of_model = require("engine.scene.loader.model_entries")
local files = require("engine.core.files")
local json = require("engine.core.json")
local kinds = require("engine.assets.kinds")
local loading = require("engine.assets.loading")
local log = require("engine.core.log")
local resolve = require("engine.scene.loader.resolve")
local slices = require("engine.core.slices")
local warnings = require("engine.scene.loader.warnings")

local prefabs = {}

--- True keeps a prefab or a model as it was when its file goes, as a running game wants.
prefabs.outlast_files = false

local NONE = {}

local MAX_NESTING = 256

-- Prefabs that each hold many of the next multiply, and would fill the memory long before a scene.
local MAX_INHERITED = 1000000

--- By asset. They go stale together, because one may hold another.
---@type table<engine.Asset, engine.Blueprint>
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
---@type table<engine.Asset, engine.Blueprint>, string?
local last_good, last_root = {}, nil

--- The models that were still being imported when their blueprints were made, as in the editor.
---@type table<engine.Asset, true>
local awaited = {}

---@param write fun(message: string)
---@param message string
local function report(write, message)
  if not reported[message] then
    reported[message] = true
    write(message)
  end
end

--- The prefab or model that a path, a stored reference or an asset names. Raises if it is neither.
---@param reference any
---@return engine.Asset
function prefabs.source(reference)
  local asset = assets.get(reference)
  if not kinds.of(asset).placeable then
    error(("%s is a %s, not a prefab or a model"):format(asset.path or "that", asset.kind), 0)
  end
  return asset
end

---@param path string
---@return engine.Blueprint
local function placeholder(path)
  local missing = { type = "MeshRenderer", fields = { mesh = "builtin:missing" } }
  local top = { name = files.stem(path), components = { mesh = missing } }
  return prefabs.resolve(Entries.of({ top = top }, path))
end

---@param path string
---@param trail string[] The prefabs that are being resolved, outermost first.
---@return engine.Blueprint? blueprint
---@return string? problem
local function read_prefab(path, trail)
  for index, outer in ipairs(trail) do
    if outer == path then
      local chain = table.concat(trail, " > ", index)
      return nil, ("%s: a prefab cannot hold itself (%s > %s)"):format(path, chain, path)
    end
  end
  if #trail >= MAX_NESTING then
    return nil, ("%s: prefabs nest too deep here: the limit is %d"):format(path, MAX_NESTING)
  end
  local entries, problem = Entries.read(assert(assets.root()), path)
  if not entries then
    return nil, problem
  end

  trail[#trail + 1] = path
  local blueprint = prefabs.resolve(entries, trail)
  trail[#trail] = nil

  local tops = 0
  for place = 1, blueprint.count do
    tops = tops + (blueprint.rows[place].parent == 0 and 1 or 0)
  end
  if tops ~= 1 then
    return nil, ("%s: a prefab must have exactly one top object"):format(path)
  end
  return blueprint
end

---@param asset engine.Asset
---@param trail string[]
---@return engine.Blueprint
local function load(asset, trail)
  local blueprint, problem
  awaited[asset] = awaited[asset] or loading.has_deferred(asset.id or "") or nil
  if assets.is_standing_in(asset) then
    blueprint =
      prefabs.resolve(Entries.of({ model = { name = files.stem(asset.path) } }, asset.path))
    blueprint.importing, awaited[asset] = true, true
  elseif not kinds.of(asset).objects then
    blueprint = prefabs.resolve(entries_of_model(asset))
  elseif not asset.error then
    blueprint, problem = read_prefab(asset.path, trail)
  end
  if problem then
    report(log.error, problem)
  end

  if blueprint and blueprint.importing then
    blueprint.asset, blueprint.broken = asset, true
    return blueprint
  elseif last_root ~= assets.root() then
    last_good, last_root = {}, assets.root()
  end
  if last_good[asset] and (problem or asset.error and prefabs.outlast_files) then
    return last_good[asset]
  end
  last_good[asset] = not asset.error and blueprint or nil

  blueprint = blueprint or placeholder(asset.path)
  blueprint.asset, blueprint.broken = asset, (problem or asset.error) ~= nil
  return blueprint
end

--- A model also changes with the other files that its import reads, and with its converter.
---@param entry engine.AssetEntry
---@return integer
local function imports_of(entry)
  return kinds.of(entry).importer and loading.reloads[entry.id] or 0
end

---@param asset engine.Asset
---@return any[]
local function stamp_of(asset)
  local entry = asset.id and assets.entry(asset.id) or NONE
  return { entry.path, entry.hash, entry.settings, entry.id and imports_of(entry) }
end

--- Empties the cache if any of its files has changed. Most revisions are of other assets.
local function drop_stale()
  cached_revision, by_path = assets.revision(), {}
  for asset, blueprint in pairs(cache) do
    if blueprint.broken or not json.equal(stamps[asset], stamp_of(asset)) then
      cache, stamps = {}, {}
      return
    end
  end
end

--- The blueprint of a prefab or a model. A broken one is reported once, and shows as a placeholder.
---@param asset engine.Asset
---@param trail? string[]
---@return engine.Blueprint
function prefabs.get(asset, trail)
  if cached_revision ~= assets.revision() then
    drop_stale()
  end
  if not cache[asset] then
    local stamp = stamp_of(asset)
    local blueprint = load(asset, trail or {})
    cache[asset], stamps[asset] = blueprint, stamp
  end
  return cache[asset]
end

--- `get` for anything that `source` takes.
---@param reference any
---@return engine.Blueprint
function prefabs.of(reference)
  local asset = cached_revision == assets.revision() and by_path[reference]
  if not asset then
    asset = prefabs.source(reference)
  end
  local blueprint = prefabs.get(asset)
  if type(reference) == "string" then
    by_path[reference] = asset
  end
  return blueprint
end

--- What an instance is of. If that is no prefab or model, it reports so and gives nil.
---@param stored engine.StoredObject
---@param name string The instance's.
---@param path string Its file's.
---@return engine.Asset?
function prefabs.source_of(stored, name, path)
  local ok, asset = pcall(prefabs.source, stored.prefab)
  if not ok then
    report(log.error, ("%s: the instance '%s' has no source: %s"):format(path, name, asset))
  end
  return ok and asset or nil
end

--- The prefabs and models that a file has instances of, and how many of each, by traits.
---@param entries engine.Entries
---@return table<integer, engine.Asset> assets
---@return table<integer, integer> counts
local function find_instances(entries)
  local found, counts = {}, {}
  slices.each(entries.count, function(entry)
    local number = entries.rows[entry].traits
    if found[number] then
      counts[number] = counts[number] + 1
    elseif entries.traits[number].prefab and not entries:has(entry, "inner") then
      local stored = entries:stored(entry)
      found[number] = prefabs.source_of(stored, stored.name or entries:id(entry), entries.path)
      counts[number] = found[number] and 1
      slices.pause()
    end
  end)
  return found, counts
end

--- The blueprint of a file's entries. What they have lost with a change to a source is reported.
---@param entries engine.Entries
---@param trail? string[]
---@return engine.Blueprint
function prefabs.resolve(entries, trail)
  local found, counts = find_instances(entries)
  local sources, paths, inherited = {}, {}, 0
  slices.each(#entries.traits, function(number)
    if found[number] then
      sources[number] = prefabs.get(found[number], trail)
      paths[sources[number]] = found[number].path
      inherited = inherited + counts[number] * sources[number].count
    end
  end)
  if inherited > MAX_INHERITED then
    local message =
      "%s: its instances are left empty, as they hold more than the limit of %d objects"
    report(log.error, message:format(entries.path, MAX_INHERITED))
    sources, paths = {}, {}
  end

  local blueprint, unmatched = resolve(entries, sources)
  for source, path in pairs(paths) do
    blueprint.source_paths[path] = true
    blueprint.importing = blueprint.importing or source.importing
    for inner in pairs(source.source_paths) do
      blueprint.source_paths[inner] = true
    end
  end
  for _, message in ipairs(warnings.of(blueprint, unmatched)) do
    report(log.warning, message)
  end
  return blueprint
end

--- Raises if a prefab is the file at `path`, or holds an instance of it at any depth.
---@param asset engine.Asset
---@param path string
function prefabs.refuse_cycle(asset, path)
  if asset.path == path or prefabs.get(asset).source_paths[path] then
    error(("%s cannot go inside %s: it would hold itself"):format(asset.path, path), 0)
  end
end

--- Waits for the imports that a prefab's or a model's objects would otherwise be left without.
---@param asset engine.Asset
function prefabs.complete(asset)
  local inside = prefabs.get(asset).source_paths
  for model in pairs(awaited) do
    if model == asset or inside[model.path] then
      loading.finish(model)
      cache, stamps = {}, {}
    end
  end
end

--- Whether an import has ended that objects were made without. Then they are to be made again.
---@return boolean
function prefabs.has_new_imports()
  for model in pairs(awaited) do
    if assets.state(model) ~= "pending" then
      return true
    end
  end
  return false
end

--- Text that changes when the file of any prefab or model does.
---@return string
function prefabs.summary()
  local parts = {}
  for _, entry in ipairs(assets.list()) do
    if kinds.of(entry).placeable then
      local file = entry.path .. tostring(entry.hash) .. json.encode(entry.settings)
      parts[#parts + 1] = file .. imports_of(entry)
    end
  end
  return table.concat(parts, "\n")
end

--- Has every prefab read again when next needed.
function prefabs.forget()
  cache, stamps, by_path, reported, awaited = {}, {}, {}, {}, {}
end

return prefabs
