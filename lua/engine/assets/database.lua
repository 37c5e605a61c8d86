-- The open project's asset files, by path and by id.

local access = require("engine.core.file_access")
local cooked = require("engine.native.cooked")
local files = require("engine.core.files")
local formats = require("engine.core.formats")
local json = require("engine.core.json")
local kinds = require("engine.assets.kinds")
local log = require("engine.core.log")
local meta = require("engine.assets.meta")
local patterns = require("engine.assets.patterns")
local project_folder = require("engine.core.project_folder")
local scan = require("engine.assets.scan")
local uv = require("luv")

---@class engine.AssetEntry
---@field id string
---@field path string
---@field kind string
---@field hash? string Of the file's contents at the last scan.
---@field marked? boolean Its text may hold a merge conflict.
---@field meta engine.Meta
---@field settings table<string, any> Every import setting, with defaults filled in.
---@field borrows_meta? boolean Through a link, its .meta keeps another id than its own.
---@field error? string What is wrong with its .meta.

---@class engine.AssetDatabase
---@field root? string Wherever the project's folder is by now.
---@field cache? string The folder of cooked files.
---@field packed? boolean It is a shipped game's: nothing changes, and everything is cooked.
---@field tree? engine.FileTree The names of its files, assets or not. A shipped game has none.
---@field entries engine.AssetEntry[] Sorted by path. Each scan makes a new array, and a new
--- entry for each file that it looked at.
---@field by_path table<string, engine.AssetEntry>
---@field by_id table<string, engine.AssetEntry>
---@field former_ids table<string, string> Of the files that have left a path, by that path.
---@field moved table<string, true> The ids of the files that Lluna has moved since the last scan.
---@field unwritten? string Why a .meta could not be written at the last scan.
---@field revision integer Rises when a file comes, goes or changes its id.
local database =
  { entries = {}, by_path = {}, by_id = {}, former_ids = {}, moved = {}, revision = 0 }

--- Where the cache was when it was chosen; nil while no project is open.
---@type string?
local chosen_cache

--- What the open project's folders held at the last look.
---@type engine.Scan?
local scanned

--- The paths that this process has changed since then.
---@type table<string, true>
local pending = {}

--- While `remember_together` runs: by path, the keys that its .meta is to get, or with false lose.
---@type table<string, table<string, any>>?
local deferred

local function write_deferred()
  local wanted = {}
  for path, keys in pairs(deferred or {}) do
    wanted[path] = meta.read(database.root, path)
    for key, value in pairs(wanted[path] and keys or {}) do
      wanted[path][key] = value or nil
    end
  end
  deferred = deferred and {}
  meta.write_all(database.root, wanted)
end

---@param file string
local function note_change(file)
  local root = scanned and scanned.root .. "/"
  if root and file:sub(1, #root) == root and not file:find("^%.lluna/", #root + 1) then
    local path = file:sub(#root + 1)
    pending[path:find("/[/.]") and database.normalize(path) or path] = true
  end
end
files.on_change = note_change

--- The cache of a project whose own cannot be written.
---@param root string
---@return string
local function user_cache(root)
  local caches = os.getenv("XDG_CACHE_HOME") or uv.os_homedir() .. "/.cache"
  return caches .. "/lluna/" .. cooked.hash(root)
end

setmetatable(database, {
  __index = function(_, key)
    if chosen_cache and key == "root" then
      return project_folder.path()
    elseif chosen_cache and key == "cache" then
      return access.is_stashed() and user_cache(database.root)
        or project_folder.follow(chosen_cache)
    end
  end,
})

--- Whether the project's `ignore` list covers a path.
database.is_ignored = patterns.matcher({})

database.PACK_FOLDER = "cooked"
database.PACK_INDEX = database.PACK_FOLDER .. "/index.json"
database.PACK_FORMAT = formats.define({ name = "pack" })

--- By the path that they were copied to, and then by the id that they came with.
---@type table<string, table<string, engine.AssetEntry>>
local copies = {}

---@param entries engine.AssetEntry[]
local function index_copies(entries)
  copies = {}
  for _, entry in ipairs(entries) do
    local copied = entry.meta.copied
    if copied and copied.id and copied.path then
      local there = copies[copied.path] or {}
      there[copied.id] = entry.path ~= copied.path and there[copied.id] or entry
      copies[copied.path] = there
    end
  end
end

--- Puts `fresh` in the place of the entries at some paths.
---@param paths table<string, any>
---@param fresh engine.AssetEntry[] Sorted.
local function replace_entries(paths, fresh)
  local by_path, by_id, arrivals = database.by_path, database.by_id, 0
  local changed, has_copies = false, false
  for _, entry in ipairs(fresh) do
    local before = by_path[entry.path]
    changed = changed or not before or before.id ~= entry.id
    has_copies = has_copies or entry.meta.copied ~= nil
    if entry.error and entry.error ~= (before and before.error) then
      log.error(entry.error)
    end
  end

  local entries = {}
  for _, entry in ipairs(database.entries) do
    while fresh[arrivals + 1] and fresh[arrivals + 1].path < entry.path do
      arrivals = arrivals + 1
      entries[#entries + 1] = fresh[arrivals]
    end
    if paths[entry.path] then
      by_path[entry.path], by_id[entry.id] = nil, nil
      has_copies = has_copies or entry.meta.copied ~= nil
    else
      entries[#entries + 1] = entry
    end
  end
  table.move(fresh, arrivals + 1, #fresh, #entries + 1, entries)
  for _, entry in ipairs(fresh) do
    by_path[entry.path], by_id[entry.id] = entry, entry
  end

  changed = changed or #entries ~= #database.entries
  database.entries, database.revision = entries, database.revision + (changed and 1 or 0)
  if has_copies then
    index_copies(entries)
  end
end

---@param file engine.FoundFile
---@return engine.AssetEntry
local function entry_of(file)
  local kind = file.kind
  local entry = {
    id = file.meta.id,
    path = file.path,
    kind = kind.name,
    hash = file.hash,
    marked = file.summary and file.summary.marked,
    meta = file.meta,
    settings = {},
    borrows_meta = file.borrows_meta,
    error = file.problem,
  }

  if kind.settings then
    local settings, problems = kind.settings:decode(file.meta.settings or {})
    entry.settings = settings
    if problems and not entry.error then
      local line = json.line_of(file.meta_text or "", { "settings", problems[1].key })
      entry.error = ("%s%s:%d: %s"):format(file.path, meta.SUFFIX, line, problems[1].message)
    end
  end
  return entry
end

--- The project's own cache folder or, if that cannot be written, one in the user's.
---@param root string
---@return string
local function cache_folder(root)
  local folder = root .. "/.lluna/cache"
  if files.make_folders(folder) and uv.fs_access(folder, "W") then
    -- The project may have come into a repository with a .gitignore of its own.
    if not files.kind(root .. "/.lluna/.gitignore") then
      files.write(root .. "/.lluna/.gitignore", "*\n", { disposable = true })
    end
    return folder
  end
  return user_cache(root)
end

---@param root string
---@return engine.FoundFile[]
local function packed_files(root)
  local index, problem = database.PACK_FORMAT:read(root, database.PACK_INDEX)
  local found = {}
  for path, data in pairs(index and index.files or error(problem, 0)) do
    local kind = kinds.of_file(path)
    found[#found + 1] = kind and { path = path, kind = kind, meta = data }
  end
  table.sort(found, function(a, b)
    return a.path < b.path
  end)
  return found
end

--- Has a moved file's .meta say where it is, for as long as references give another path. That
--- tells it from a later copy in any clone.
local function record_moves()
  local references = next(database.moved) and assert(scanned):references() or {}
  for id in pairs(database.moved) do
    local entry, stale = database.by_id[id], false
    for path in pairs(entry and references[id] or {}) do
      stale = stale or path ~= entry.path and path ~= files.name(entry.path)
    end
    if entry and not entry.borrows_meta then
      database.remember(entry, "path", stale and entry.path or nil)
    end
  end
  database.moved = {}
end

---@param paths table<string, any>
---@param found engine.FoundFile[]
local function list_files(paths, found)
  local entries = {}
  for index, file in ipairs(found) do
    entries[index] = entry_of(file)
  end
  replace_entries(paths, entries)
end

--- Looks again at all of the project's folders or, given `changed`, only at those paths and at
--- what this process has changed itself.
---@param changed? table<string, true>
function database.scan(changed)
  local root = database.root
  if not root then
    return
  elseif database.packed then
    list_files(database.by_path, packed_files(root))
    return
  end

  write_deferred()
  local exists = files.kind(root)
  chosen_cache = exists and not access.is_stashed() and cache_folder(root) or chosen_cache
  local paths, is_whole = pending, not (changed and exists and scanned and scanned.root == root)
  if is_whole then
    scanned = scan.new(root, database.cache, database.is_ignored)
    paths, database.tree = { assets = true, plugins = true }, scanned.tree
  else
    for path in pairs(assert(changed)) do
      paths[path] = true
    end
  end
  pending = {}

  local result = assert(scanned):update(paths, database.cache)
  local unwritten = assert(scanned).unwritten
  for path in pairs(result.written) do
    pending[path] = nil
  end
  if unwritten and unwritten ~= database.unwritten and uv.fs_access(root, "W") then
    log.warning(unwritten)
  end
  database.unwritten = unwritten

  list_files(is_whole and database.by_path or result.paths, result.found)
  record_moves()
  for path, file in pairs(result.known) do
    database.former_ids[path] = not database.by_path[path] and file.meta.id or nil
  end
end

---@param root string
function database.open(root)
  local real = files.real_path(root)
  if not real or files.kind(real) ~= "directory" then
    error(root .. ": there is no such folder", 0)
  end
  project_folder.open(real)
  database.packed = files.kind(real .. "/" .. database.PACK_INDEX) == "file"
  chosen_cache = database.packed and real .. "/" .. database.PACK_FOLDER or cache_folder(real)
  database.scan()
end

function database.close()
  project_folder.close()
  chosen_cache, database.packed, database.unwritten = nil, nil, nil
  database.former_ids, database.moved = {}, {}
  scanned, pending, database.tree = nil, {}, nil
  replace_entries(database.by_path, {})
end

--- The entry with this id or, failing that, this path. A copy that came to this path with this id
--- goes before the file that kept the id.
---@param id string?
---@param path string?
---@return engine.AssetEntry?
function database.find(id, path)
  local holder = database.by_id[id]
  if holder and holder.path == path then
    return holder
  end
  return copies[path] and copies[path][id] or holder or database.by_path[path]
end

--- What to scan so as to be sure of some paths, and of whatever has come or gone anywhere.
---@param paths string[]
---@return table<string, true> changed
function database.unannounced(paths)
  local changed = assert(database.tree):unannounced()
  for _, path in ipairs(paths) do
    changed[path] = true
  end
  return changed
end

--- If `path` is an asset file that has appeared since the last scan, what to scan for it.
---@param path string
---@return table<string, true>? changed
function database.arrivals(path)
  if not (database.tree and scan.covers(path)) or database.is_ignored(path) then
    return nil
  elseif files.kind(database.root .. "/" .. path) ~= "file" then
    return nil
  end
  -- What another program has put there may have moved from elsewhere, or have brought more along.
  return pending[path] and {} or database.unannounced({ path })
end

--- Sets one key of an entry's .meta, on top of whatever the file holds by now.
---@param entry engine.AssetEntry
---@param key string
---@param value table|string|nil An empty table also removes the key.
---@return true? ok
---@return string? problem
function database.remember(entry, key, value)
  local stored = (type(value) ~= "table" or next(value) ~= nil) and value or nil
  if json.equal(entry.meta[key], stored) then
    return true
  end
  entry.meta[key] = stored
  if deferred then
    deferred[entry.path] = deferred[entry.path] or {}
    deferred[entry.path][key] = stored or false
    return true
  end

  local data, problem = meta.read(database.root, entry.path)
  if not data then
    return nil, problem
  end
  data[key] = stored
  return meta.write(database.root, entry.path, data)
end

--- Calls `action`, and writes what it has had `remember`ed as one batch. It must save nothing that
--- rests on those, since they are not on the disk until it ends.
---@param action fun()
function database.remember_together(action)
  deferred = {}
  local ok, failure = pcall(action)
  write_deferred()
  deferred = nil
  if not ok then
    error(failure, 0)
  end
end

--- A path with forward slashes and no "." or ".." that can be resolved.
---@param path string
---@return string
function database.normalize(path)
  local parts = {}
  for part in path:gmatch("[^/\\]+") do
    if part == ".." and parts[1] and parts[#parts] ~= ".." then
      parts[#parts] = nil
    elseif part ~= "." then
      parts[#parts + 1] = part
    end
  end
  return (path:sub(1, 1) == "/" and "/" or "") .. table.concat(parts, "/")
end

return database
