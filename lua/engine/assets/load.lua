-- What a kind's `load` is given: the file to read, and ways to say what the result rests on.

local database = require("engine.assets.database")
local files = require("engine.core.files")
local json = require("engine.core.json")
local scan = require("engine.assets.scan")

---@class engine.AssetLoad
---@field asset engine.Asset
---@field entry engine.AssetEntry Nil for a built-in, and for the placeholder of a missing file.
---@field file string The file's absolute path.
---@field part? string Which of the things in the file is wanted.
---@field builtin? string The name after "builtin:".
---@field previous table The members until now. Fill its handle again, so that users keep it.
---@field held table<engine.Asset, "held"|"followed">
---@field stamps table<string, string|false> Of the files read, by absolute path.
---@field revision? integer Of the database, if another list of files may give another result.
---@field restless? boolean
local Load = {}
Load.__index = Load

---@param asset engine.Asset
---@param previous table?
---@return engine.AssetLoad
function Load.new(asset, previous)
  local path = rawget(asset, "path")
  local entry = database.find(rawget(asset, "id"), path)
  local self = setmetatable({
    asset = asset,
    entry = entry,
    part = rawget(asset, "part"),
    builtin = path and path:match("^builtin:(.*)"),
    previous = previous or {},
    held = {},
    stamps = {},
  }, Load)

  if entry then
    self.file = database.root .. "/" .. entry.path
    self:watch(self.file)
  end
  return self
end

--- Loads the asset again when this file changes.
---@param file string An absolute path.
function Load:watch(file)
  self.stamps[file] = scan.stamp(file) or false
end

--- Loads the asset again when a file is added to the project, moved or removed.
function Load:watch_list()
  self.revision = database.revision
end

--- Loads the asset again at every scan, after the others.
function Load:watch_all()
  self.restless = true
end

--- Keeps another asset loaded for as long as this one is.
---@param other engine.Asset
---@return engine.Asset other
function Load:hold(other)
  self.held[other] = self.held[other] or "held"
  return other
end

--- Holds another asset, and loads this one again whenever that one is.
---@param other engine.Asset
---@return engine.Asset other
function Load:follow(other)
  self.held[other] = "followed"
  return other
end

--- The file's contents.
---@return string? contents
---@return string? problem
function Load:read()
  return files.read(self.file)
end

--- Whether loading again might give another result.
---@return boolean
function Load:is_stale()
  local before, now =
    self.entry, database.find(rawget(self.asset, "id"), rawget(self.asset, "path"))
  if not before or not now then
    return before ~= now
  elseif before.path ~= now.path or not json.equal(before.meta.settings, now.meta.settings) then
    return true
  elseif self.revision and self.revision ~= database.revision then
    return true
  end

  for file, stamp in pairs(self.stamps) do
    if (scan.stamp(file) or false) ~= stamp then
      return true
    end
  end
  return false
end

return Load
