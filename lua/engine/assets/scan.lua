-- One look at a project's folders: every asset file with its id, and the .meta files put right.

local cjson = require("cjson")
local cooked = require("engine.native.cooked")
local files = require("engine.core.files")
local identity = require("engine.assets.identity")
local json = require("engine.core.json")
local kinds = require("engine.assets.kinds")
local meta = require("engine.assets.meta")
local uv = require("luv")

---@class engine.FoundFile
---@field stamp? string
---@field meta_text? string

local scan = {}

--- Text that changes whenever the file does; nil if there is no file.
---@param file string
---@return string?
function scan.stamp(file)
  local status = uv.fs_stat(file)
  return status
    and ("%d:%d:%d.%d"):format(status.ino, status.size, status.ctime.sec, status.ctime.nsec)
end

--- Whether a scan would list a file at `path`.
---@param path string
---@return boolean
function scan.covers(path)
  return (path:find("^assets/") or path:find("^plugins/[^/]+/runtime/")) ~= nil
    and not path:find("/%.")
    and kinds.of_file(path) ~= nil
end

--- Every file in the folders that hold assets, sorted.
---@param root string
---@param is_ignored fun(path: string): boolean
---@return string[]
local function all_paths(root, is_ignored)
  local folders = { "assets" }
  for _, name in ipairs(files.list(root .. "/plugins")) do
    folders[#folders + 1] = "plugins/" .. name .. "/runtime"
  end

  local paths = {}
  for _, folder in ipairs(folders) do
    for _, path in ipairs(files.walk(root .. "/" .. folder)) do
      path = folder .. "/" .. path
      paths[#paths + 1] = not is_ignored((path:gsub("%.meta$", ""))) and path or nil
    end
  end
  table.sort(paths)
  return paths
end

--- What the last scan saved. It is only a help, so whatever is wrong with it is left out.
---@param text string?
---@return table<string, engine.KnownFile>
local function remembered(text)
  local known, stored = {}, text and json.decode(text, "")
  for path, file in pairs(json.is_map(stored) and stored or {}) do
    if json.is_map(file) and json.is_map(file.meta) and meta.is_id(file.meta.id) then
      local hash = type(file.hash) == "string" and file.hash or nil
      known[path] = { path = path, hash = hash, stamp = file.stamp, meta = file.meta }
    end
  end
  return known
end

---@param root string
---@param path string
---@param before engine.KnownFile?
---@param has_meta boolean
---@return engine.FoundFile
local function examine(root, path, before, has_meta)
  local file = { path = path, stamp = scan.stamp(root .. "/" .. path) }
  file.hash = before and before.stamp == file.stamp and before.hash
    or cooked.hash_file(root .. "/" .. path)

  if has_meta then
    local data, text = meta.read(root, path)
    file.meta = data
    file[data and "meta_text" or "problem"] = text
  end
  return file
end

--- Lists the project's assets by path, writing the .meta files that are missing.
---@param root string
---@param memory string The file in which one scan tells the next what it saw.
---@param is_ignored fun(path: string): boolean
---@return engine.FoundFile[] found
---@return string? unwritten Why the first .meta that could not be written was not.
---@return table<string, engine.KnownFile> known What was at each path before.
function scan.run(root, memory, is_ignored)
  local memory_text = files.read(memory)
  local known = remembered(memory_text)
  for path in pairs(known) do
    known[path] = not is_ignored(path) and known[path] or nil
  end

  local paths, present = all_paths(root, is_ignored), {}
  for _, path in ipairs(paths) do
    present[path] = true
  end

  local found = {}
  for _, path in ipairs(paths) do
    local owner = path:sub(-#meta.SUFFIX) == meta.SUFFIX and path:sub(1, -#meta.SUFFIX - 1)
    if scan.covers(path) then
      found[#found + 1] = examine(root, path, known[path], present[path .. meta.SUFFIX])
    elseif owner and not present[owner] then
      local data = meta.read(root, owner)
      local hash = known[owner] and known[owner].hash
      known[owner] = data and { path = owner, hash = hash, meta = data, orphan = true }
    end
  end
  identity.assign(root, found, known)

  local seen, taken, unwritten = {}, {}, nil
  for _, file in ipairs(found) do
    if file.unsaved and not file.problem then
      local ok, problem = meta.write(root, file.path, file.meta)
      unwritten = unwritten or problem
      if ok and file.left_behind then
        files.remove(root .. "/" .. file.left_behind .. meta.SUFFIX)
      end
    end
    seen[file.path] = { hash = file.hash, stamp = file.stamp, meta = file.meta }
    taken[file.meta.id] = true
  end

  -- A scan may fall between a file's leaving and its arrival.
  for path, file in pairs(known) do
    if file.orphan and not taken[file.meta.id] then
      seen[path] = { hash = file.hash, meta = file.meta }
    end
  end

  local text = json.encode(seen)
  if text ~= memory_text then
    files.write(memory, text, { disposable = true })
  end
  return found, unwritten, known
end

--- Hashes some files that the last run listed, and lets the next know.
---@param root string
---@param memory string
---@param paths string[]
---@return table<string, string?> hashes By path.
function scan.rehash(root, memory, paths)
  local hashes, stored = {}, json.decode(files.read(memory) or "", "")
  for _, path in ipairs(paths) do
    local file = examine(root, path, nil, false)
    hashes[path] = file.hash
    if json.is_map(stored) and json.is_map(stored[path]) then
      stored[path].hash, stored[path].stamp = file.hash, file.stamp
    end
  end
  if paths[1] and json.is_map(stored) then
    -- Nobody reads it but a scan, and the tidy writer is many times slower.
    files.write(memory, cjson.encode(stored), { disposable = true })
  end
  return hashes
end

return scan
