-- The project's folders and what each holds, as of the last scan.

local database = require("engine.assets.database")
local files = require("engine.core.files")
local meta = require("engine.assets.meta")
local text = require("engine.native.text")
local uv = require("luv")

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

---@param folder string
---@return editor.FileEntry[]
local function read_folder(folder)
  local entries, keys = {}, {}
  for _, name in ipairs(files.list(database.root .. "/" .. folder)) do
    local path = folder .. "/" .. name
    local asset = database.by_path[path]
    if asset or not (name:sub(1, 1) == "." or name:sub(-#meta.SUFFIX) == meta.SUFFIX) then
      local is_folder = not asset and files.kind(database.root .. "/" .. path) == "directory"
      local kind = asset and asset.kind or is_folder and "folder" or "file"
      local entry = { path = path, name = name, kind = kind }
      entries[#entries + 1], keys[entry] = entry, sort_key(entry)
    end
  end
  table.sort(entries, function(a, b)
    return keys[a] < keys[b]
  end)
  return entries
end

---@return editor.Listing
local function read()
  local result, entered = { tops = {}, contents = {}, by_path = {}, all = {} }, {}

  ---@param folder string
  local function visit(folder)
    -- A link may lead back to a folder above it.
    local real = uv.fs_realpath(database.root .. "/" .. folder) or folder
    local entries = entered[real] and {} or read_folder(folder)
    local was_entered = entered[real]
    result.contents[folder], entered[real] = entries, true
    for _, entry in ipairs(entries) do
      result.all[#result.all + 1], result.by_path[entry.path] = entry, entry
      if entry.kind == "folder" then
        visit(entry.path)
      end
    end
    entered[real] = was_entered
  end

  result.tops[1] = { path = "assets", name = "assets", kind = "folder" }
  for _, name in ipairs(files.list(database.root .. "/plugins")) do
    local path = "plugins/" .. name .. "/runtime"
    if files.kind(database.root .. "/" .. path) == "directory" then
      table.insert(result.tops, { path = path, name = name, kind = "folder" })
    end
  end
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

--- Whether `path` is `folder` or lies below it.
---@param path string
---@param folder string
---@return boolean
function listing.within(path, folder)
  return (path .. "/"):sub(1, #folder + 1) == folder .. "/"
end

return listing
