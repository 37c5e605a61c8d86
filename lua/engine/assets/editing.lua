-- Changes that tools make to a project's asset files. Each gives nil and a message if it fails.

local access = require("engine.core.file_access")
local cache = require("engine.assets.cache")
local copies = require("engine.assets.copies")
local database = require("engine.assets.database")
local files = require("engine.core.files")
local ids = require("engine.core.ids")
local json = require("engine.core.json")
local kinds = require("engine.assets.kinds")
local meta = require("engine.assets.meta")
local scan = require("engine.assets.scan")

local editing = {}

---@param path string
---@return string
local function absolute(path)
  return database.root .. "/" .. path
end

--- Why nothing can be put at `path`, if that is so.
---@param path string
---@param is_folder? boolean
---@return string?
local function obstacle(path, is_folder)
  if not scan.covers(is_folder and path .. "/any.lua" or path) then
    return path .. ": an asset goes under assets/, with an extension that Lluna knows"
  elseif database.is_ignored(path) then
    return path .. ': it is in the "ignore" list of project.json'
  elseif files.kind(absolute(path)) then
    return path .. ": there is already something of that name"
  end
end

--- Adds a file. Its id is random, since two people may well both make an "untitled" one.
---@param path string
---@param contents string
---@param id? string The one it had, for a file that is made again.
---@return engine.AssetEntry? entry
---@return string? problem
function editing.create(path, contents, id)
  path = database.normalize(path)
  local problem = obstacle(path)
  if problem then
    return nil, problem
  end

  local ok, cause = files.write(absolute(path), contents)
  if not ok then
    return nil, ("%s: cannot save: %s"):format(path, cause)
  end
  meta.write(database.root, path, { id = id or ids.new() })
  cache.refresh(nil, {})
  return database.by_path[path]
end

--- Says that a file or a folder, which no scan has seen yet, is a copy. Each .meta in it that has
--- another file's id gets a new one.
---@param path string
function editing.mark_copy(path)
  local paths = { path }
  for _, name in ipairs(files.walk(absolute(path))) do
    paths[#paths + 1] = kinds.of_file(name) and path .. "/" .. name or nil
  end
  local place = ("%s/%s"):format(files.real_path(files.folder(absolute(path))), files.name(path))
  for _, copy in ipairs(paths) do
    local linked = copies.real_meta(database.root, copy)
      ~= place .. copy:sub(#path + 1) .. meta.SUFFIX
    local data = not linked and meta.read(database.root, copy)
    local original = data and database.by_id[data.id]
    if data and original and original.path ~= copy then
      data.id, data.path, data.copied = ids.new(), nil, { id = data.id, path = copy }
      meta.write(database.root, copy, data)
    end
  end
end

--- Moves or renames a file with its .meta, or a folder. Nothing is overwritten.
---@param from string
---@param to string
---@param options? { scan?: boolean } With `scan` false the caller scans, once for many moves.
---@return true? ok
---@return string? problem
function editing.move(from, to, options)
  from, to = database.normalize(from), database.normalize(to)
  local is_folder = files.kind(absolute(from)) == "directory"
  local problem = obstacle(to, is_folder)
  if not (is_folder and scan.covers(from .. "/any.lua")) and not cache.entry(nil, from) then
    problem = from .. ": there is no such asset"
  elseif not problem and not is_folder and kinds.of_file(from) ~= kinds.of_file(to) then
    problem = to .. ": that extension is for another kind of asset"
  elseif to:sub(1, #from + 1) == from .. "/" then
    problem = from .. ": a folder cannot move into itself"
  end
  if problem then
    return nil, problem
  end

  local refusal = access.refusal(files.folder(absolute(from)))
    or select(2, files.make_folders(files.folder(absolute(to))))
  if refusal then
    return nil, ("%s: cannot move: %s"):format(from, refusal)
  end
  local ok, cause = files.rename(absolute(from), absolute(to))
  if not ok then
    return nil, ("%s: cannot move: %s"):format(from, cause)
  end
  files.rename(absolute(from) .. meta.SUFFIX, absolute(to) .. meta.SUFFIX)
  for _, entry in ipairs(is_folder and database.entries or { database.by_path[from] }) do
    if (entry.path .. "/"):sub(1, #from + 1) == from .. "/" then
      database.moved[entry.id] = true
    end
  end
  if not (options and options.scan == false) then
    cache.refresh(nil, {})
  end
  return true
end

--- Changes some import settings of a file. `json.null` takes a setting out of the .meta.
---@param path string
---@param changes table<string, any>
---@return true? ok
---@return string? problem
function editing.set_settings(path, changes)
  cache.refresh(nil, { [database.normalize(path)] = true })
  local entry = cache.entry(nil, path)
  local schema = entry and kinds.get(entry.kind).settings
  if not (entry and schema) then
    return nil, path .. ": there is no such asset with import settings"
  end

  local settings = json.copy(entry.meta.settings or {})
  for key, value in pairs(changes) do
    settings[key] = nil
    if value ~= json.null then
      local checked, problem = schema:check_field(key, value)
      if problem then
        return nil, ("%s: %s"):format(path, problem)
      end
      settings[key] = schema.by_name[key]:encode(checked)
    end
  end

  local ok, problem = database.remember(entry, "settings", settings)
  cache.refresh(nil, { [entry.path] = true })
  return ok, problem
end

return editing
