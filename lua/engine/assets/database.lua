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
local saved_references = require("engine.assets.saved_references")
local scan = require("engine.assets.scan")
local uv = require("luv")

---@class engine.AssetEntry
---@field id string
---@field path string
---@field kind string
---@field hash? string Of the file's contents at the last scan.
---@field meta engine.Meta
---@field settings table<string, any> Every import setting, with defaults filled in.
---@field borrows_meta? boolean Through a link, its .meta keeps another id than its own.
---@field error? string What is wrong with its .meta.

---@class engine.AssetDatabase
---@field root? string Wherever the project's folder is by now.
---@field cache? string The folder of cooked files.
---@field packed? boolean It is a shipped game's: nothing changes, and everything is cooked.
---@field entries engine.AssetEntry[] Sorted by path.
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

---@param entries engine.AssetEntry[]
local function set_entries(entries)
  local changed = #entries ~= #database.entries
  local by_path, by_id = {}, {}
  for _, entry in ipairs(entries) do
    local before = database.by_path[entry.path]
    changed = changed or not before or before.id ~= entry.id
    if entry.error and entry.error ~= (before and before.error) then
      log.error(entry.error)
    end
    by_path[entry.path], by_id[entry.id] = entry, entry
  end

  database.entries, database.by_path, database.by_id = entries, by_path, by_id
  index_copies(entries)
  database.revision = database.revision + (changed and 1 or 0)
end

---@param file engine.FoundFile
---@return engine.AssetEntry
local function entry_of(file)
  local kind = assert(kinds.of_file(file.path))
  local entry = {
    id = file.meta.id,
    path = file.path,
    kind = kind.name,
    hash = file.hash,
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
    found[#found + 1] = kinds.of_file(path) and { path = path, meta = data } or nil
  end
  table.sort(found, function(a, b)
    return a.path < b.path
  end)
  return found
end

--- The listed files among `changed`; nil if any asset, .meta or folder has come, gone or moved.
---@param changed table<string, true>
---@return string[]?
local function edited_among(changed)
  local edited = {}
  for path in pairs(changed) do
    local kind = files.kind(database.root .. "/" .. path)
    if database.by_path[path] and kind == "file" then
      edited[#edited + 1] = path
    elseif kind == "directory" or scan.covers(path) or path:sub(-#meta.SUFFIX) == meta.SUFFIX then
      return nil
    end
    for _, entry in ipairs(not kind and database.entries or {}) do
      if entry.path:sub(1, #path + 1) == path .. "/" then
        return nil
      end
    end
  end
  return edited
end

--- As after any scan, every entry is a new table.
---@param edited string[]
local function rehash(edited)
  local hashes = scan.rehash(assert(database.root), database.cache .. "/files.json", edited)
  local entries = {}
  for index, entry in ipairs(database.entries) do
    entries[index] = {}
    for key, value in pairs(entry) do
      entries[index][key] = value
    end
    entries[index].hash = hashes[entry.path] or entry.hash
  end
  set_entries(entries)
end

--- Has a moved file's .meta say where it is, for as long as references give another path. That
--- tells it from a later copy in any clone.
---@param root string
local function record_moves(root)
  local references = next(database.moved) and saved_references(root, database.entries) or {}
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

--- Looks at the project's folders again.
---@param changed? table<string, true> Every path that has changed, if that is known.
function database.scan(changed)
  local root = database.root
  local edited = root and changed and not database.packed and edited_among(changed)
  if edited then
    rehash(edited)
  end
  if edited or not root then
    return
  end

  local found, unwritten, known
  if database.packed then
    found = packed_files(root)
  else
    local choosing = files.kind(root) and not access.is_stashed()
    chosen_cache = choosing and cache_folder(root) or chosen_cache
    found, unwritten, known = scan.run(root, database.cache .. "/files.json", database.is_ignored)
  end
  if unwritten and unwritten ~= database.unwritten and uv.fs_access(root, "W") then
    log.warning(unwritten)
  end
  database.unwritten = unwritten

  local entries = {}
  for index, file in ipairs(found) do
    entries[index] = entry_of(file)
  end
  set_entries(entries)
  record_moves(root)
  for path, file in pairs(known or {}) do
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
  set_entries({})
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

--- Whether `path` is an asset file that has appeared since the last scan.
---@param path string
---@return boolean
function database.is_new(path)
  return database.root ~= nil
    and not database.packed
    and scan.covers(path)
    and not database.is_ignored(path)
    and files.kind(database.root .. "/" .. path) == "file"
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

  local data, problem = meta.read(database.root, entry.path)
  if not data then
    return nil, problem
  end
  data[key] = stored
  return meta.write(database.root, entry.path, data)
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
