-- What one scan tells the next of the files that it saw. It is only a help, so whatever is wrong
-- with it is left out. A small change is saved in a small file beside the whole.

local files = require("engine.core.files")
local json = require("engine.core.json")
local meta = require("engine.assets.meta")

---@class engine.ScanMemory
---@field files table<string, engine.KnownFile> By path.
---@field private changes table<string, engine.KnownFile|false> Since the whole was saved.
---@field private count integer How often one of those was set.
---@field private unsaved? boolean
local ScanMemory = {}
ScanMemory.__index = ScanMemory

local WHOLE, CHANGES = "/files.json", "/changed_files.json"
local MOST_CHANGES = 256

---@param file string
---@return table
local function read_map(file)
  local stored = json.decode(files.read(file) or "", "")
  return json.is_map(stored) and stored or {}
end

---@param stored any
---@return engine.KnownFile?
local function checked(stored)
  if not (json.is_map(stored) and json.is_map(stored.meta) and meta.is_id(stored.meta.id)) then
    return nil
  end
  local hash = type(stored.hash) == "string" and stored.hash or nil
  local summary = json.is_map(stored.summary) and stored.summary or nil
  return { hash = hash, stamp = stored.stamp, meta = stored.meta, summary = summary }
end

---@param cache string The folder that it is kept in.
---@return engine.ScanMemory
function ScanMemory.read(cache)
  local self = setmetatable({ files = {}, changes = {}, count = 0 }, ScanMemory)
  for path, stored in pairs(read_map(cache .. WHOLE)) do
    self.files[path] = checked(stored)
  end
  for path, stored in pairs(read_map(cache .. CHANGES)) do
    self.files[path] = checked(stored)
    self.changes[path], self.count = self.files[path] or false, self.count + 1
  end
  return self
end

---@param path string
---@param file engine.KnownFile?
function ScanMemory:set(path, file)
  if not json.equal(self.files[path], file) then
    -- Its own copy, so that a later change to the .meta shows as one.
    self.files[path] = json.copy(file)
    self.changes[path], self.count, self.unsaved = self.files[path] or false, self.count + 1, true
  end
end

---@param cache string
function ScanMemory:save(cache)
  if self.count > MOST_CHANGES or not files.kind(cache .. WHOLE) then
    if files.write(cache .. WHOLE, json.encode(self.files), { disposable = true }) then
      files.remove_file(cache .. CHANGES)
    end
    self.changes, self.count = {}, 0
  elseif self.unsaved then
    files.write(cache .. CHANGES, json.encode(self.changes), { disposable = true })
  end
  self.unsaved = nil
end

return ScanMemory
