-- `editor.assets`: the project's files, as tools see and change them. Failures raise.
-- docs/explorer.md is its manual.

local AssetFields = require("editor.assets.asset_fields")
local FileHistory = require("editor.assets.history")
local Studio = require("editor.assets.studio")
local assets = require("engine.assets")
local audition = require("editor.assets.audition")
local changes = require("editor.assets.changes")
local data = require("engine.assets.kinds.data")
local database = require("engine.assets.database")
local descriptors = require("editor.assets.descriptors")
local file_host = require("editor.app.file_host")
local kinds = require("engine.assets.kinds")
local listing = require("editor.assets.listing")
local readiness = require("editor.assets.readiness")
local references = require("editor.assets.references")
local thumbnails = require("editor.assets.thumbnails")
local workspace = require("editor.shell.workspace")

FileHistory.host = file_host

local api = {
  builtins = assets.builtins,
  revision = assets.revision,
  listing = listing.get,
  search = listing.search,
  references = references.to,
  history = FileHistory.current,
  free_path = changes.free_path,
  create = changes.create,
  create_folder = changes.create_folder,
  import = changes.import,
  start_import = require("editor.assets.importing"),
  duplicate = changes.duplicate,
  move = changes.move,
  delete = changes.delete,
  sheet = AssetFields.of,
  parts = require("editor.assets.parts").list,
  extract_materials = require("editor.assets.material_extraction"),
  launch = require("editor.shell.launch"),
  thumbnail = thumbnails.get,
  studio = Studio.new,
  type = descriptors.of,
  types = descriptors.all,
  audition = audition,
}

--- Looks at the files again now. With a window, that happens by itself.
function api.refresh()
  assets.scan()
  workspace.refresh()
end

--- The files, sorted by path: all of them, or those that can be used as `kind`.
---@param kind? string
---@return { path: string, kind: string }[]
function api.list(kind)
  local listed = {}
  for index, entry in ipairs(assets.list(kind)) do
    listed[index] = { path = entry.path, kind = entry.kind }
  end
  return listed
end

--- Makes one undo step of the changes to files that `action` makes. If it raises, none is kept.
---@generic T
---@param name string
---@param action fun(): T?
---@return T
function api.edit(name, action)
  return FileHistory.current():edit(name, action)
end

--- Adds a material, a data asset of a `type` or a plugin's document, with `values`
--- in the form that its file has.
---@param path string
---@param options? { type?: string, base?: string, values?: table }
function api.create_values(path, options)
  local kind = kinds.of_file(path) ---@type any
  options = options or {}
  local base = options.base
  if not (kind and kind.format) then
    error(path .. ": only a .material, a .data file or a plugin's document holds values", 0)
  end
  local reference = base and assets.reference(assets.get(base, kind.name))
  local stored = { type = options.type, base = reference, values = options.values }
  changes.create(path, kind.format:encode(stored))
end

--- An asset's id, which stays the same when it moves.
---@param path string
---@return string?
function api.id(path)
  return database.by_path[path] and database.by_path[path].id
end

--- Text that changes with the look of an asset. Nil while loading it would wait for the importer.
---@param path string
---@return string? fingerprint
---@return string? problem Why it, or something that it uses, cannot be imported.
function api.fingerprint(path)
  return readiness(database.by_path[path] or error(path .. ": there is no such asset", 0))
end

--- The icon of a kind of asset, if it has its own.
---@param kind string
---@return string?
function api.icon(kind)
  return descriptors.of(kind).icon
end

--- The names that scripts have declared with `engine.data_type`, sorted.
---@return string[]
function api.data_types()
  local names = {}
  for name in pairs(data.types) do
    names[#names + 1] = name
  end
  table.sort(names)
  return names
end

return api
