-- Deciding which id each file has, after whatever was copied, moved or deleted since the last scan.

local cooked = require("engine.native.cooked")
local files = require("engine.files")
local json = require("engine.json")
local kinds = require("engine.assets.kinds")
local meta = require("engine.assets.meta")
local uv = require("luv")

--- A file as a scan finds it.
---@class engine.FoundFile
---@field path string
---@field hash? string Of its contents.
---@field meta? engine.Meta
---@field problem? string Why its .meta cannot be used.
---@field unsaved? boolean Its .meta has yet to be written.
---@field left_behind? string The path whose .meta it took over.

--- A file as the last scan left it, or a .meta that is beside nothing.
---@class engine.KnownFile
---@field path string
---@field hash? string
---@field stamp? string
---@field meta engine.Meta
---@field orphan? boolean

local identity = {}

--- The id of a new file. It comes from the path and the contents, so that every clone picks the
--- same one, and two different files that once had the same name do not.
---@param root string
---@param file engine.FoundFile
---@param path? string Where to suppose that it is.
---@return string
local function derived_id(root, file, path)
  local contents = file.hash or ""
  if not assert(kinds.of_file(file.path)).binary then
    local text = files.read(root .. "/" .. file.path) or ""
    contents = cooked.hash((text:gsub("\r\n", "\n")))
  end
  return cooked.hash((path or file.path) .. "\0" .. contents)
end

--- Of two files with one id, the one that had it first.
---@param root string
---@param a engine.FoundFile
---@param b engine.FoundFile
---@param known table<string, engine.KnownFile>
---@return engine.FoundFile
local function original(root, a, b, known)
  local id = a.meta.id

  ---@param file engine.FoundFile
  ---@return number[] Lower is likelier, earlier items first.
  local function evidence(file)
    local status = uv.fs_stat(root .. "/" .. file.path .. meta.SUFFIX)
    return {
      known[file.path] and known[file.path].meta.id == id and 0 or 1,
      derived_id(root, file) == id and 0 or 1,
      status and status.birthtime.sec or math.huge,
      #file.path,
    }
  end

  local for_b = evidence(b)
  for index, for_a in ipairs(evidence(a)) do
    if for_a ~= for_b[index] then
      return for_a < for_b[index] and a or b
    end
  end
  return a
end

--- What tells that a file without a .meta is one that was known before, strongest first.
---@type (fun(file: engine.FoundFile|engine.KnownFile): string?)[]
local LIKENESSES = {
  function(file)
    return file.path
  end,
  function(file)
    return file.hash and file.hash .. files.name(file.path)
  end,
  function(file)
    return file.hash and file.hash .. files.extension(file.path)
  end,
  function(file)
    return files.name(file.path)
  end,
}

--- A fresh clone remembers no contents, but the id in a .meta that was left behind may tell them.
---@param root string
---@param found engine.FoundFile[]
---@param orphan engine.KnownFile
local function recall_contents(root, found, orphan)
  for _, file in ipairs(found) do
    local candidate = not file.meta and files.extension(file.path) == files.extension(orphan.path)
    if candidate and derived_id(root, file, orphan.path) == orphan.meta.id then
      orphan.hash = file.hash
      return
    end
  end
end

--- Gives files without a usable .meta the one of a file that has vanished, where the pairing is
--- the only one possible.
---@param found engine.FoundFile[]
---@param known table<string, engine.KnownFile>
---@param owners table<string, engine.FoundFile>
local function follow_moves(found, known, owners)
  for _, likeness in ipairs(LIKENESSES) do
    local vanished, arrived = {}, {}
    for _, file in pairs(known) do
      local key = not owners[file.meta.id] and likeness(file)
      if key then
        vanished[key] = vanished[key] == nil and file
      end
    end
    for _, file in ipairs(found) do
      local key = not file.meta and likeness(file)
      if key then
        arrived[key] = arrived[key] == nil and file
      end
    end

    for _, file in ipairs(found) do
      local key = not file.meta and likeness(file)
      local before = key and arrived[key] and vanished[key]
      if before and not owners[before.meta.id] then
        file.meta, file.unsaved = json.copy(before.meta), true
        file.left_behind = before.orphan and before.path or nil
        owners[file.meta.id] = file
      end
    end
  end
end

--- Gives every file a `meta` with an id of its own.
---@param root string
---@param found engine.FoundFile[]
---@param known table<string, engine.KnownFile> By path.
function identity.assign(root, found, known)
  local owners, all_have_one = {}, true
  for _, file in ipairs(found) do
    if file.meta then
      local rival = owners[file.meta.id]
      owners[file.meta.id] = rival and original(root, rival, file, known) or file
    else
      all_have_one = false
    end
  end

  if not all_have_one then
    for _, file in pairs(known) do
      if file.orphan and not file.hash then
        recall_contents(root, found, file)
      end
    end
    follow_moves(found, known, owners)
  end

  for _, file in ipairs(found) do
    if not file.meta or owners[file.meta.id] ~= file then
      local id = derived_id(root, file)
      while owners[id] do
        id = cooked.hash(id)
      end
      file.meta = file.meta or { id = id }
      file.meta.id, file.unsaved = id, true
      owners[id] = file
    end
  end
end

return identity
