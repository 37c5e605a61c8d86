-- Making, moving and deleting the project's files. Each call is a step of their history, or part of
-- the one under way. Nothing is overwritten, and failures raise.

local FileHistory = require("editor.assets.history")
local Studio = require("editor.assets.studio")
local assets = require("engine.assets")
local database = require("engine.assets.database")
local descriptors = require("editor.assets.descriptors")
local disk = require("editor.assets.disk")
local files = require("engine.core.files")
local listing = require("editor.assets.listing")
local meta = require("engine.assets.meta")
local open = require("editor.document.open")
local project = require("engine.runtime.project")
local scan = require("engine.assets.scan")

local changes = {}

---@param path string
---@return string
local function absolute(path)
  return assets.root() .. "/" .. path
end

--- Raises unless `ok`.
---@param path string
---@param verb string
---@param ok any
---@param cause? string
---@return any ok
local function expect(path, verb, ok, cause)
  return ok or error(("%s: cannot %s: %s"):format(path, verb, cause), 0)
end

--- A path in its plain form. Raises unless it is inside a folder of assets.
---@param path string
---@return string
local function inside(path)
  path = database.normalize(path)
  if not (scan.covers(path .. "/any.lua") and scan.covers(files.folder(path) .. "/any.lua")) then
    error(path .. ": files go under assets/, and their names cannot start with a dot", 0)
  end
  return path
end

--- A document with unsaved changes stays open when its file is deleted, and keeps the name.
---@param path string
---@return boolean
local function is_open(path)
  return open.find(path) ~= nil
end

--- The two halves of a deletion: sending something to the trash with its .meta, and fetching it.
---@param path string
---@return fun() discard
---@return fun() restore
local function trashing(path)
  local file, sidecar
  local function discard()
    file = expect(path, "move to the trash", disk.trash(absolute(path)))
    sidecar = disk.exists(absolute(path) .. meta.SUFFIX)
      and disk.trash(absolute(path) .. meta.SUFFIX)
    FileHistory.host.deleted(path)

    -- An asset that is still loaded is reported as missing, which is news only if it is in use.
    Studio.vacate(path)
    assets.collect()
  end
  local function restore()
    expect(path, "bring back", disk.restore(file))
    if sidecar then
      disk.restore(sidecar)
    end
  end
  return discard, restore
end

--- Makes something as a step. Undoing that uses the trash, as it may have been worked on since.
---@param verb string
---@param path string
---@param make fun()
---@return string path
local function add(verb, path, make)
  local history = FileHistory.current()
  history:edit(verb, function()
    make()
    assets.mark_copy(path)
    local discard, restore = trashing(path)
    history:record({ undo = discard, redo = restore, after = path })
  end)
  return path
end

--- `path`, or if that is taken the same with a number before its extension.
---@param path string
---@return string
function changes.free_path(path)
  local stem, extension = path:match("^(.*[^/])(%.[^./]*)$")
  if not stem or files.kind(absolute(path)) == "directory" then
    stem, extension = path, ""
  end
  local bare, digits = stem:match("^(.*)_([1-9]%d?%d?)$")
  local number = tonumber(digits) or 1
  while disk.exists(absolute(path)) or is_open(path) do
    number = number + 1
    path = ("%s_%d%s"):format(bare or stem, number, extension)
  end
  return path
end

--- Adds an asset.
---@param path string
---@param contents string
function changes.create(path, contents)
  path = database.normalize(path)
  add("Create " .. files.name(path), path, function()
    expect(path, "create", not is_open(path), disk.TAKEN)
    local entry, problem = assets.create(path, contents)
    if not entry then
      error(problem, 0)
    end
  end)
end

---@param path string
function changes.create_folder(path)
  path = inside(path)
  add("Create " .. files.name(path), path, function()
    expect(path, "make the folder", not disk.exists(absolute(path)), disk.TAKEN)
    expect(path, "make the folder", files.make_folders(absolute(path)))
  end)
end

--- Copies a file or a folder from outside into `folder`, under a name that is free.
---@param source string
---@param folder string
---@return string path
function changes.import(source, folder)
  local path = changes.free_path(inside(folder .. "/" .. files.name(source)))
  return add("Import " .. files.name(source), path, function()
    expect(source, "copy", disk.copy(source, absolute(path)))
  end)
end

--- Moves a copy that was made elsewhere to `path`, or to the first free name like it.
---@param copy string An absolute path.
---@param path string
---@return string path
function changes.adopt(copy, path)
  path = changes.free_path(inside(path))
  return add("Import " .. files.name(path), path, function()
    expect(path, "import", disk.move(copy, absolute(path)))
  end)
end

--- Copies a file or a folder beside itself. The copy keeps the import settings, and has a new id.
---@param original string
---@return string path
function changes.duplicate(original)
  original = inside(original)
  local path = changes.free_path(original)
  return add("Duplicate " .. files.name(original), path, function()
    expect(original, "copy", disk.copy(absolute(original), absolute(path)))
    local entry = database.by_path[original]
    if entry then
      disk.copy(absolute(original) .. meta.SUFFIX, absolute(path) .. meta.SUFFIX)
    end
    local adapt = entry and descriptors.of(entry.kind).duplicate
    if adapt then
      local contents = expect(original, "copy", files.read(absolute(path)))
      local ok, adapted = pcall(adapt, contents, path)
      local problem = not ok and adapted
        or type(adapted) ~= "string" and "'duplicate' gave no string"
      problem = problem or select(2, files.write(absolute(path), adapted))
      if problem then
        files.remove(absolute(path))
        files.remove(absolute(path) .. meta.SUFFIX)
      end
      expect(original, "copy", not problem, problem)
    end
  end)
end

--- Sends a file or a folder to the desktop's trash.
---@param path string
function changes.delete(path)
  path = inside(path)
  local history = FileHistory.current()
  history:edit("Delete " .. files.name(path), function()
    local discard, restore = trashing(path)
    discard()
    history:record({ undo = restore, redo = discard, before = path })
  end)
end

---@param from string
---@param to string
local function relocate(from, to)
  if files.kind(absolute(from)) == "file" and not assets.entry(from) then
    expect(from, "move to " .. to, disk.move(absolute(from), absolute(inside(to))))
    -- It may be an asset of a kind whose script or plugin has an error just now.
    if disk.exists(absolute(from) .. meta.SUFFIX) then
      disk.move(absolute(from) .. meta.SUFFIX, absolute(to) .. meta.SUFFIX)
    end
    return
  end
  expect(from, "move to " .. to, not is_open(to), disk.TAKEN)
  local ok, problem = assets.move(from, to, { scan = false })
  if not ok then
    error(problem, 0)
  end

  ---@param path string
  ---@return string? moved
  local function follow(path)
    return listing.within(path, from) and to .. path:sub(#from + 1) or nil
  end
  for _, document in ipairs(open.documents) do
    document:moved(follow(document.path) or document.path)
  end
  local settings = project.settings
  local moved = { start_scene = follow(settings.start_scene), icon = follow(settings.icon) }
  for _, key in ipairs({ "include", "ignore" }) do
    local list = {}
    for index, path in ipairs(settings[key]) do
      list[index] = follow(path) or path
      moved[key] = follow(path) and list or moved[key]
    end
  end
  if next(moved) then
    assert(project.update(moved))
  end
end

--- Moves or renames a file or a folder. References and open documents follow.
---@param from string
---@param to string
function changes.move(from, to)
  from, to = inside(from), database.normalize(to)
  local history, renames = FileHistory.current(), files.folder(from) == files.folder(to)
  history:edit((renames and "Rename " or "Move ") .. files.name(from), function()
    relocate(from, to)
    history:record({
      before = from,
      after = to,
      undo = function()
        relocate(to, from)
      end,
      redo = function()
        relocate(from, to)
      end,
    })
  end)
end

return changes
