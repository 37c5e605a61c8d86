-- The open project's assets. docs/assets.md describes the whole.

local Request = require("engine.assets.request")
local asset = require("engine.assets.asset")
local batch = require("engine.assets.batch")
local cache = require("engine.assets.cache")
local collection = require("engine.assets.collection")
local cooking = require("engine.assets.cooking")
local database = require("engine.assets.database")
local editing = require("engine.assets.editing")
local kinds = require("engine.assets.kinds")
local loading = require("engine.assets.loading")
local patterns = require("engine.assets.patterns")
local texture = require("engine.assets.kinds.texture")

for _, name in ipairs(kinds.MODULES) do
  kinds.register(require("engine.assets.kinds." .. name))
end

local assets = {
  get = cache.get,
  find = cache.find,
  reference = cache.reference,
  is_asset = asset.is,
  retain = asset.retain,
  release = asset.release,
  collect = collection.collect,
  state = loading.state,
  is_standing_in = loading.is_standing_in,
  reload_unreadable = texture.reload_unreadable,
  request = Request.new,
  import_all = batch.start,
  kind = kinds.get,
  create = editing.create,
  mark_copy = editing.mark_copy,
  move = editing.move,
  set_settings = editing.set_settings,
}

--- Unloads the project's assets and forgets its files.
function assets.close()
  cooking.cancel_all()
  cache.clear()
  database.close()
  for _, kind in ipairs(kinds.all()) do
    if kind.declared then
      kinds.remove(kind.name)
    end
  end
end

--- Makes `root` the open project, and gives each of its asset files an id.
---@param root string
---@param ignored? string[] The files, folders and patterns that are not assets.
function assets.open(root, ignored)
  assets.close()
  database.is_ignored = patterns.matcher(ignored or {})
  database.open(root)
end

--- Changes what `open` was told to ignore.
---@param ignored string[]
function assets.set_ignored(ignored)
  database.is_ignored = patterns.matcher(ignored)
  cache.refresh()
end

--- The open project's folder, as an absolute path.
---@return string?
function assets.root()
  return database.root
end

--- Looks at the project's folders again, and reloads the loaded assets whose files have changed.
---@param changed? table<string, true> Spares a look at all but these, and what Lluna has written.
function assets.scan(changed)
  cache.refresh(nil, changed)
end

--- Looks at `path` again, and reloads whatever was read from it even if it looks unchanged.
---@param path string
function assets.invalidate(path)
  path = database.normalize(path)
  cache.refresh(path, { [path] = true })
end

--- A number that rises when the list of files or a loaded asset changes.
---@return integer
function assets.revision()
  return database.revision + asset.revision
end

--- The project's files, sorted by path: all of them, or those that can be used as `kind`.
---@param kind? string
---@return engine.AssetEntry[]
function assets.list(kind)
  local entries = {}
  local wanted = kind and kinds.find(kind)
  local container = wanted and wanted.whole and wanted.inside
  for _, entry in ipairs(database.entries) do
    if not kind or entry.kind == kind or entry.kind == container then
      entries[#entries + 1] = entry
    end
  end
  return entries
end

---@param path_or_id string
---@param path? string The one that a reference gives beside the id.
---@return engine.AssetEntry?
function assets.entry(path_or_id, path)
  return cache.entry(path_or_id, path or path_or_id)
end

--- The references of the built-in assets of a kind, sorted.
---@param kind string
---@return string[]
function assets.builtins(kind)
  local references = {}
  for name in pairs(kinds.get(kind).builtin or {}) do
    references[#references + 1] = name ~= "missing" and "builtin:" .. name or nil
  end
  table.sort(references)
  return references
end

--- Adds a kind of asset, or replaces the one of its name.
---@param kind engine.AssetKind
---@return fun() unregister
function assets.register_kind(kind)
  ---@param name string
  ---@return boolean
  local function is_of_kind(name)
    return kinds.at(name).name == kind.name
  end
  ---@param change function
  ---@param argument any
  local function rescan_around(change, argument)
    local tree = database.tree
    local changed = tree and tree:find(is_of_kind)
    change(argument)
    for path in pairs(tree and tree:find(is_of_kind) or {}) do
      assert(changed)[path] = true
    end
    cache.refresh(nil, changed)
  end

  rescan_around(kinds.register, kind)
  return function()
    if kind.format then
      cache.forget(kind.name)
    end
    rescan_around(kinds.remove, kind.name)
  end
end

return assets
