-- The project's folders and what each holds, as of the last scan.

local assets = require("engine.assets")
local database = require("engine.assets.database")
local files = require("engine.core.files")
local meta = require("engine.assets.meta")
local text = require("engine.native.text")

---@class editor.FileEntry
---@field path string
---@field name string
---@field kind string A kind of asset, "folder", or "file" for what Lluna does not load itself.

---@class editor.Listing
---@field tops editor.FileEntry[] The folders that hold assets.
---@field contents table<string, editor.FileEntry[]> By folder: folders first, then by name.
---@field by_path table<string, editor.FileEntry>
---@field all editor.FileEntry[] Depth first.

local listing = {}

--- Each scan makes a new array of entries, so that array tells whether this is up to date.
---@type editor.Listing, engine.AssetEntry[]
local current, scanned

local NUMBER_WIDTH = 12

--- Sorts "rock2" before "Rock10".
---@param entry editor.FileEntry
---@return string
local function sort_key(entry)
  local padded = text.fold(entry.name):gsub("%d+", function(digits)
    return ("0"):rep(NUMBER_WIDTH - #digits) .. digits
  end)
  return (entry.kind == "folder" and "0" or "1") .. padded .. "\1" .. entry.name
end

--- What each folder held at one of its revisions.
---@type table<engine.Folder, { revision: integer, entries: editor.FileEntry[] }>
local sorted = setmetatable({}, { __mode = "k" })

---@param path string
---@return editor.FileEntry[]
local function contents_of(path)
  local folder = assert(database.tree).folders[path]
  if not folder then
    return {}
  elseif sorted[folder] and sorted[folder].revision == folder.revision then
    return sorted[folder].entries
  end

  local entries, keys = {}, {}
  for name, listed in pairs(folder.names) do
    local asset = database.by_path[path .. "/" .. name]
    if asset or name:sub(-#meta.SUFFIX) ~= meta.SUFFIX then
      local kind = asset and asset.kind or listed == "directory" and "folder" or "file"
      local entry = { path = path .. "/" .. name, name = name, kind = kind }
      entries[#entries + 1], keys[entry] = entry, sort_key(entry)
    end
  end
  table.sort(entries, function(a, b)
    return keys[a] < keys[b]
  end)
  sorted[folder] = { revision = folder.revision, entries = entries }
  return entries
end

---@return editor.Listing
local function read()
  local result = { tops = {}, contents = {}, by_path = {}, all = {} }

  ---@param folder string
  local function visit(folder)
    result.contents[folder] = contents_of(folder)
    for _, entry in ipairs(result.contents[folder]) do
      result.all[#result.all + 1], result.by_path[entry.path] = entry, entry
      if entry.kind == "folder" then
        visit(entry.path)
      end
    end
  end

  local folders = assert(database.tree).folders
  for name in pairs(folders.plugins and folders.plugins.names or {}) do
    local path = "plugins/" .. name .. "/runtime"
    result.tops[#result.tops + 1] = folders[path] and { path = path, name = name, kind = "folder" }
  end
  table.sort(result.tops, function(a, b)
    return a.name < b.name
  end)
  table.insert(result.tops, 1, { path = "assets", name = "assets", kind = "folder" })
  for _, top in ipairs(result.tops) do
    result.by_path[top.path] = top
    visit(top.path)
  end
  return result
end

--- The same table until the files are next looked at. Do not change it.
---@return editor.Listing
function listing.get()
  if scanned ~= database.entries then
    current, scanned = read(), database.entries
  end
  return current
end

--- Everything whose name holds each word of the query. A word may also be the name of a kind.
---@param query string
---@return editor.FileEntry[]
function listing.search(query)
  local found, words = {}, {}
  for word in text.fold(query):gmatch("%S+") do
    words[#words + 1] = word
  end
  for _, entry in ipairs(listing.get().all) do
    local name, matches = text.fold(entry.name), true
    for _, word in ipairs(words) do
      matches = matches and (entry.kind == word or name:find(word, 1, true) ~= nil)
    end
    found[#found + 1] = matches and entry or nil
  end
  return found
end

--- The assets at some paths, and in the folders among them, sorted by path. Raises if there is
--- nothing at one.
---@param paths string[]
---@param kind? string Leaves out those of any other.
---@return engine.AssetEntry[]
function listing.assets_in(paths, kind)
  local given, entries = {}, {}
  for _, path in ipairs(paths) do
    path = database.normalize(path)
    given[path] = true
    if not (assets.entry(path) or files.kind(database.root .. "/" .. path)) then
      error(path .. ": there is no such file or folder", 0)
    end
  end

  for _, entry in ipairs(database.entries) do
    local path = (kind or entry.kind) == entry.kind and entry.path or nil
    while path and not given[path] do
      path = path:match("^(.*)/")
    end
    entries[#entries + 1] = path and entry
  end
  return entries
end

--- Whether `path` is `folder` or lies below it.
---@param path string
---@param folder string
---@return boolean
function listing.within(path, folder)
  return (path .. "/"):sub(1, #folder + 1) == folder .. "/"
end

return listing
