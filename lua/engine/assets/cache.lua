-- From references to assets: one Lua value for each thing in the project, however it is named.

local asset = require("engine.assets.asset")
local base = require("engine.core.schema.base")
local collection = require("engine.assets.collection")
local database = require("engine.assets.database")
local kinds = require("engine.assets.kinds")
local loading = require("engine.assets.loading")

---@class engine.StoredReference
---@field id? string
---@field path? string
---@field part? string

---@alias engine.AssetReference string|engine.StoredReference|engine.Asset

local cache = {}

local WEAK_VALUES = { __mode = "v" }

---@type table<string, engine.Asset>
local by_key = setmetatable({}, WEAK_VALUES)

--- Every asset with a path. Two can turn out to be one file, and then only one has the key.
---@type table<engine.Asset, true>
local known = setmetatable({}, { __mode = "k" })

local lazy = false

---@param kind string
---@param name string? An id, or the path of what has none.
---@param part string?
---@return string
local function key_of(kind, name, part)
  return kind .. "\0" .. name .. "\0" .. (part or "")
end

--- Rescans, and points each asset at where its file is now.
---@param changed? table<string, true>
local function rescan(changed)
  database.scan(changed)
  for each in pairs(known) do
    local entry = database.find(each.id, each.path)
    if entry and entry.id ~= each.id then
      local key = key_of(each.kind, entry.id, each.part)
      by_key[key_of(each.kind, each.id or each.path, each.part)] = nil
      by_key[key] = by_key[key] or each
      rawset(each, "id", entry.id)
    end
    rawset(each, "path", entry and entry.path or each.path)
  end
end

--- Loads again each loaded asset that `chosen` picks.
---@param chosen fun(load: engine.AssetLoad): boolean
local function reload(chosen)
  local picked = {}
  for each in pairs(asset.loaded) do
    local load = assert(asset.last_load(each))
    picked[each] = chosen(load) and load or nil
  end

  -- Whole files go first, and take their parts with them.
  for _, parts in ipairs({ false, true }) do
    for each, load in pairs(picked) do
      if (each.part ~= nil) == parts and asset.last_load(each) == load then
        loading.reload(each)
      end
    end
  end
end

--- Rescans, then reloads what has changed, and whatever was read from `path` in any case.
---@param path? string
---@param changed? table<string, true>
function cache.refresh(path, changed)
  rescan(changed)
  loading.review_pending()
  local file = path and database.root and database.root .. "/" .. path
  reload(function(load)
    return load.stamps[file] ~= nil or load:is_stale()
  end)
  reload(function(load)
    return load.restless == true
  end)
end

--- The entry with this id or else this path, even if its file is newer than the last scan.
---@param id string?
---@param path string?
---@return engine.AssetEntry?
function cache.entry(id, path)
  local entry = database.find(id, path)
  if entry or not path or path:sub(1, #"builtin:") == "builtin:" then
    return entry
  end

  path = database.normalize(path)
  local arrivals = not database.by_path[path] and database.arrivals(path)
  if arrivals then
    cache.refresh(nil, arrivals)
  end
  return database.find(id, path)
end

---@param reference any
---@return string? id
---@return string path
---@return string? part
local function parse(reference)
  if type(reference) == "string" and reference ~= "" then
    return nil, reference
  elseif type(reference) == "table" then
    local id, path, part = reference.id, reference.path or reference.id, reference.part
    if type(path) == "string" and type(id or "") == "string" and type(part or "") == "string" then
      return id or nil, path, part or nil
    end
  end
  error("an asset is named by its path, not by " .. base.describe(reference), 0)
end

---@param what string
---@param actual string
---@param wanted string
local function refuse_kind(what, actual, wanted)
  local message = ("is a %s, not a %s"):format(actual, wanted):gsub(" a ([aeiou])", " an %1")
  error(what .. " " .. message, 0)
end

--- The kind to load a file as. Raises if it cannot be the one wanted.
---@param path string
---@param part string?
---@param wanted string?
---@return engine.AssetKind
local function choose_kind(path, part, wanted)
  local builtin = path:match("^builtin:(.*)")
  local natural = builtin and kinds.of_builtin(builtin, wanted or "mesh") or kinds.of_file(path)
  local name = part and part:match("^[^/]*") or natural and natural.name
  wanted = wanted or builtin and not name and "mesh" or nil
  if not (wanted or name) then
    error(path .. ": Lluna cannot read this type of file", 0)
  end

  local kind = kinds.get(wanted or name)
  local whole_file_serves = not part and kind.inside == name and kind.whole
  if name and name ~= kind.name and not whole_file_serves then
    refuse_kind(path, name, kind.name)
  elseif natural and natural.name ~= kind.name and natural.name ~= kind.inside then
    refuse_kind(path, natural.name, kind.name)
  end
  return kind
end

--- The asset whose file was at `path` until it was deleted.
---@param kind string
---@param path string
---@param part string?
---@return engine.Asset?
local function find_deleted(kind, path, part)
  for each in pairs(known) do
    if each.path == path and each.kind == kind and each.part == part then
      return each
    end
  end
end

--- The asset that a reference names, not yet loaded if it was not.
---@param reference engine.AssetReference
---@param wanted? string A kind; by default, the file's own.
---@return engine.Asset
function cache.find(reference, wanted)
  if asset.is(reference) then
    ---@cast reference engine.Asset
    if not wanted or reference.kind == wanted then
      return reference
    elseif not kinds.has_parts(kinds.of(reference)) then
      refuse_kind(reference.path or "what was made from Lua", reference.kind, wanted)
    end
  end

  local id, path, part = parse(reference)
  local entry = cache.entry(id, path)
  if entry then
    id, path = entry.id, entry.path
  end

  local found = wanted and by_key[key_of(wanted, id or path, part)]
  if not found then
    local kind = choose_kind(path, part, wanted)
    local key = key_of(kind.name, id or path, part)
    found = by_key[key] or not id and find_deleted(kind.name, path, part)
    if not found then
      found = asset.new(kind, { id = id, path = path, part = part }, loading.fetch)
      by_key[key], known[found] = found, true
    end
  end
  return found
end

--- The loaded asset that a reference names. One that is missing or broken is a placeholder. In
--- the editor, one that is being imported is still pending.
---@param reference engine.AssetReference
---@param wanted? string A kind; by default, the file's own.
---@return engine.Asset
function cache.get(reference, wanted)
  local found = cache.find(reference, wanted)
  if not lazy then
    loading.open(found)
  end
  return found
end

--- Calls `action`, during which `get` leaves loading until an asset is used. That lets files
--- refer to each other.
---@param action fun()
function cache.lazily(action)
  local was_lazy = lazy
  lazy = true
  local ok, failure = pcall(action)
  lazy = was_lazy
  if not ok then
    error(failure, 0)
  end
end

--- What a file stores to name an asset; nil for one made from Lua.
---@param value engine.Asset
---@return string|engine.StoredReference|nil
function cache.reference(value)
  if not value.id and not value.part then
    return value.path
  end
  return { id = value.id, path = value.path, part = value.part }
end

--- Forgets the project's assets of a kind whose descriptor is going, or of every kind.
---@param kind? string
function cache.forget(kind)
  for each in pairs(known) do
    if not each.path:find("^builtin:") and each.kind == (kind or each.kind) then
      loading.drop(each)
      known[each], by_key[key_of(each.kind, each.id or each.path, each.part)] = nil, nil
    end
  end
end

--- Forgets the project's assets. Built-in ones stay for as long as they are retained.
function cache.clear()
  cache.forget()
  collection.collect()
  asset.forget_problems()
end

return cache
