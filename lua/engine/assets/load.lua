-- What a kind's `read` and `commit` are given: the file, ways to wait without holding up a frame,
-- and ways to say what the result rests on.

local bundle = require("engine.native.bundle")
local database = require("engine.assets.database")
local files = require("engine.core.files")
local json = require("engine.core.json")
local kinds = require("engine.assets.kinds")
local scan = require("engine.assets.scan")
local suggest = require("engine.core.suggest")
local uv = require("luv")

--- What a `read` yields for: nothing, only an import, or anything and at its deadline too.
---@alias engine.LoadMode "now"|"unless_importing"|"background"

---@class engine.AssetLoad
---@field asset engine.Asset
---@field entry engine.AssetEntry Nil for a built-in, and for the placeholder of a missing file.
---@field file string The file's absolute path.
---@field part? string Which of the things in the file is wanted.
---@field builtin? string The name after "builtin:".
---@field previous table For `commit`: the last members, whose handle it is to fill again.
---@field held table<engine.Asset, "held"|"followed">
---@field stamps table<string, string|false> Of the files read, by absolute path.
---@field revision? integer Of the database, if another list of files may give another result.
---@field restless? boolean
---@field private converter? engine.Converter
---@field private converter_state? string
---@field mode engine.LoadMode It may be another after each yield.
---@field deadline number A value of `uv.hrtime`.
---@field thread? thread That of a `read` which may yield.
---@field needed? engine.Asset[] Those that it has waited for, which stay loaded until it ends.
---@field private endings? fun()[]
local Load = {}
Load.__index = Load

---@param asset engine.Asset
---@return engine.AssetLoad
function Load.new(asset)
  local path = rawget(asset, "path")
  local entry = database.find(rawget(asset, "id"), path)
  local self = setmetatable({
    asset = asset,
    entry = entry,
    part = rawget(asset, "part"),
    builtin = path and path:match("^builtin:(.*)"),
    mode = "now",
    deadline = math.huge,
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

--- Loads the asset again when the converter that failed it is in another state.
---@param converter engine.Converter
---@param state string?
function Load:watch_converter(converter, state)
  self.converter, self.converter_state = converter, state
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

--- Has a function called when the load ends, whether it is committed, fails or is cancelled.
---@param ending fun()
function Load:finally(ending)
  self.endings = self.endings or {}
  table.insert(self.endings, ending)
end

function Load:close()
  for _, ending in ipairs(self.endings or {}) do
    ending()
  end
  self.mode, self.thread, self.endings, self.needed, self.previous = "now", nil, nil, nil, nil
end

--- Lets the frame go on if the time for loading is up. Long loops in a `read` call it.
function Load:pause()
  if self.mode == "background" and uv.hrtime() >= self.deadline then
    coroutine.yield()
  end
end

--- Has a job done: by a worker, unless the asset is wanted at once. It lasts until the load ends.
---@param job engine.Job Not yet started.
---@param is_import? boolean It is as slow as one, so the editor does not wait for it either.
---@return engine.Job? job
---@return string? problem
function Load:wait(job, is_import)
  self:finally(function()
    job:cancel()
  end)
  while (self.mode == "background" or is_import and self.mode ~= "now") and not job:done() do
    job:start()
    coroutine.yield()
  end
  local ok, problem = job:wait()
  return ok and job, problem
end

--- The file's contents.
---@return string? contents
---@return string? problem
function Load:read()
  return files.read(self.file, self.mode == "background" and function(job)
    return self:wait(job)
  end or nil)
end

--- Points to a file of the same name in another folder or letter case, if there is one.
---@param path string
---@return string
local function namesake_hint(path)
  local name = files.name(path):lower()
  for _, entry in ipairs(database.entries) do
    if files.name(entry.path):lower() == name then
      return ("; did you mean '%s'?"):format(entry.path)
    end
  end
  return ""
end

--- Why there is nothing to read, if so.
---@param kind engine.AssetKind
---@return string?
function Load:absence(kind)
  if self.builtin and not (kind.builtin or {})[self.builtin] then
    local hint = suggest(self.builtin, kind.builtin or {})
    return ("there is no such built-in %s%s"):format(kind.name, hint)
  elseif not self.builtin and not self.entry then
    local path = self.asset.path --[[@as string]]
    local missing = database.packed and bundle.LEFT_OUT
      or database.is_ignored(path) and 'it is in the "ignore" list of project.json'
      or "there is no such file" .. namesake_hint(path)
    return kinds.of_file(path) and missing or "Lluna cannot read this type of file"
  end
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
  elseif self.converter and self.converter.state() ~= self.converter_state then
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
