-- Looking at a project's folders: every asset file with its id, and the .meta files put right. The
-- first look is at everything. A later one is at the paths that have changed, and at the files
-- whose ids those bear on, and comes to what a look at everything would.

local FileTree = require("engine.assets.file_tree")
local ScanMemory = require("engine.assets.scan_memory")
local cooked = require("engine.native.cooked")
local files = require("engine.core.files")
local formats = require("engine.core.formats")
local identity = require("engine.assets.identity")
local kinds = require("engine.assets.kinds")
local meta = require("engine.assets.meta")
local saved_references = require("engine.assets.saved_references")

---@class engine.FoundFile
---@field stamp? string
---@field meta_text? string
---@field summary? engine.TextSummary

--- What is worth knowing of a text file without reading it again.
---@class engine.TextSummary
---@field references? string[] Each id that it refers to, and then the path that it gives.
---@field marked? boolean It may hold a merge conflict.

--- What one look came to.
---@class engine.ScanResult
---@field paths table<string, true> All that were looked at.
---@field found engine.FoundFile[] The assets among them, sorted.
---@field known table<string, engine.KnownFile> What was there before, and the orphans.
---@field written table<string, true> The .meta files that it wrote or deleted.

---@class engine.Scan
---@field root string
---@field tree engine.FileTree
---@field unwritten? string Why a .meta could not be written at the last try.
---@field private is_ignored fun(path: string): boolean
---@field private memory engine.ScanMemory
---@field private found table<string, engine.FoundFile> By path.
---@field private holders table<string, string> By id, the path that has it.
---@field private orphans table<string, engine.Meta> By the path that has no file.
---@field private unsettled table<string, true> The paths whose ids no .meta of their own holds, so
--- that any change may bear on them.
---@field private started? boolean
local scan = {}
scan.__index = scan

scan.stamp = FileTree.stamp

--- Whether a scan would list a file at `path`.
---@param path string
---@return boolean
function scan.covers(path)
  return FileTree.holds(path) and kinds.of_file(path) ~= nil
end

--- The path of the file that a .meta is for; any other path as it is.
---@param path string
---@return string
local function owner_of(path)
  return path:sub(-#meta.SUFFIX) == meta.SUFFIX and path:sub(1, -#meta.SUFFIX - 1) or path
end

--- One that has not looked at anything yet.
---@param root string
---@param cache string The folder in which one scan tells the next what it saw.
---@param is_ignored fun(path: string): boolean
---@return engine.Scan
function scan.new(root, cache, is_ignored)
  local self = { root = root, tree = FileTree.new(root), is_ignored = is_ignored }
  self.memory = ScanMemory.read(cache)
  self.found, self.holders, self.orphans, self.unsettled = {}, {}, {}, {}
  return setmetatable(self, scan)
end

--- Fills in a file's hash and summary. It is read only if it has changed.
---@param root string
---@param file engine.FoundFile
---@param before engine.KnownFile?
local function digest(root, file, before)
  local absolute, is_text = root .. "/" .. file.path, kinds.is_text(file.path)
  file.stamp = scan.stamp(absolute)
  if before and before.stamp == file.stamp and before.hash and (before.summary or not is_text) then
    file.hash, file.summary = before.hash, before.summary
    return
  end

  local text = is_text and files.read_saved(absolute)
  file.hash = text and cooked.hash(text) or cooked.hash_file(absolute)
  if text then
    local marked = text:find("\n>>>>>>>", 1, true) or text:find(formats.CONFLICTS_KEY, 1, true)
    local references = saved_references.read(file.path, text)
    file.summary = { references = references[1] and references, marked = marked and true }
  end
end

--- Looks at a path and its .meta.
---@private
---@param path string
---@param result engine.ScanResult
---@param others table<string, true> Gains the paths whose ids it bears on.
function scan:examine(path, result, others)
  if self.found[path] then
    self.holders[self.found[path].meta.id] = nil
  end
  self.found[path], self.orphans[path], self.unsettled[path] = nil, nil, nil
  if self.is_ignored(path) then
    return
  end

  local before, is_file = self.memory.files[path], self.tree:kind(path) == "file"
  local has_meta = self.tree:kind(path .. meta.SUFFIX) == "file"
  result.known[path] = before and { path = path, hash = before.hash, meta = before.meta }
  if is_file and scan.covers(path) then
    local file = { path = path, kind = kinds.of_file(path) }
    digest(self.root, file, before)
    if has_meta then
      local data, text = meta.read(self.root, path)
      file.meta, file[data and "meta_text" or "problem"] = data, text
    end
    result.found[#result.found + 1] = file
    if file.meta and self.holders[file.meta.id] then
      others[self.holders[file.meta.id]] = true
    end
  elseif has_meta and not is_file then
    self.orphans[path], result.known[path] = meta.read(self.root, path), nil
  end
end

--- Examines the paths that have changed, and then those that they bear on.
---@private
---@param changed table<string, true>
---@return engine.ScanResult
function scan:examine_all(changed)
  local result = { paths = {}, found = {}, known = {}, written = {} }
  repeat
    local both, others = {}, {}
    for path in pairs(changed) do
      both[owner_of(path)], both[owner_of(path) .. meta.SUFFIX] = true, true
    end
    local touched = self.tree:update(both)
    for path in pairs(self.started and {} or self.memory.files) do
      touched[path] = true
    end
    self.started = true

    for each in pairs(touched) do
      local path = owner_of(each)
      if not result.paths[path] then
        result.paths[path] = true
        self:examine(path, result, others)
      end
    end

    changed = {}
    for _, paths in ipairs({ others, next(result.paths) and self.unsettled }) do
      for path in pairs(paths) do
        changed[path] = not result.paths[path] or nil
      end
    end
  until not next(changed)

  table.sort(result.found, function(a, b)
    return a.path < b.path
  end)
  return result
end

--- The ids that the saved files refer to. No asset is read for it.
---@param more? engine.FoundFile[] Files that are not in the lists yet.
---@return engine.SavedReferences
function scan:references(more)
  return saved_references.gather(self.root, self.found, more or {})
end

--- Writes the .meta files that are missing or wrong, and deletes those that were taken over.
---@private
---@param result engine.ScanResult
function scan:write_metas(result)
  local wanted = {}
  for _, file in ipairs(result.found) do
    wanted[file.path] = file.unsaved and not file.problem and file.meta or nil
  end
  local problems = meta.write_all(self.root, wanted)

  self.unwritten = nil
  for _, file in ipairs(result.found) do
    self.unwritten = self.unwritten or problems[file.path]
    self.unsettled[file.path] = (file.problem or file.borrows_meta or problems[file.path]) and true
    if wanted[file.path] and not problems[file.path] then
      result.written[file.path .. meta.SUFFIX] = true
      if file.left_behind then
        files.remove(self.root .. "/" .. file.left_behind .. meta.SUFFIX)
        result.written[file.left_behind .. meta.SUFFIX] = true
        self.orphans[file.left_behind] = nil
        self.memory:set(file.left_behind, nil)
      end
    end
  end
  -- The tree may find that more has changed, which the next look must not miss.
  for path in pairs(self.tree:update(result.written)) do
    if not (result.written[path] or result.paths[owner_of(path)]) then
      self.unsettled[owner_of(path)] = true
    end
  end
end

---@private
---@param result engine.ScanResult
function scan:record(result)
  for _, file in ipairs(result.found) do
    self.found[file.path], self.holders[file.meta.id] = file, file.path
  end
  for path in pairs(result.paths) do
    local file = self.found[path]
    if not self.orphans[path] then
      local seen = file
        and { hash = file.hash, stamp = file.stamp, meta = file.meta, summary = file.summary }
      self.memory:set(path, seen)
    end
  end
  -- A scan may fall between a file's leaving and its arrival.
  for path, data in pairs(self.orphans) do
    local seen = { hash = result.known[path].hash, meta = data }
    self.memory:set(path, not self.holders[data.id] and seen or nil)
  end
end

--- Looks at some files and folders, and gives each asset among them an id.
---@param changed table<string, true>
---@param cache string
---@return engine.ScanResult
function scan:update(changed, cache)
  local result = self:examine_all(changed)
  if next(result.paths) then
    for path, data in pairs(self.orphans) do
      local hash = self.memory.files[path] and self.memory.files[path].hash
      result.known[path] = { path = path, hash = hash, meta = data, orphan = true }
    end
    identity.assign(self.root, result.found, result.known, self.holders, function()
      return self:references(result.found)
    end)
    self:write_metas(result)
    self:record(result)
  end
  self.memory:save(cache)
  return result
end

return scan
