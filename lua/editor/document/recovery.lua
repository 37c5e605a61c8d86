-- The unsaved work that crashed editors have left in the project: journals that nobody holds.

local Journal = require("editor.document.journal")
local assets = require("engine.assets")
local file = require("engine.scene.file")
local files = require("engine.files")
local json = require("engine.json")
local lock = require("engine.native.lock")
local log = require("engine.log")
local records = require("editor.document.journal.records")
local replay = require("editor.document.journal.replay")
local uv = require("luv")

---@class editor.UnsavedWork
---@field path string Where its document is now.
---@field time integer Of its last change, in seconds since 1970.
---@field changed boolean The file is no longer the one that the work started from.

---@class editor.Leftover: editor.UnsavedWork
---@field replay editor.Replay
---@field base engine.SceneData
---@field file string
---@field descriptor integer Holds the journal's lock.
---@field written number

local recovery = {}

--- Reads a journal that is locked. One with nothing to give back is deleted.
---@param name string Within the project.
---@param descriptor integer
---@return editor.Leftover?
local function examine(name, descriptor)
  local root = assert(assets.root())
  local journal = root .. "/" .. name
  local text = files.read(journal) or ""
  local work, problem = replay(text, name)
  if problem then
    log.warning(problem)
  elseif not work and text ~= "" then
    -- An empty one is about to be locked by its editor.
    log.warning(("%s: nothing can be recovered from this journal"):format(name))
    uv.fs_rename(journal, journal .. ".damaged")
  end
  if not work then
    return nil
  end

  local modified = uv.fs_fstat(descriptor).mtime
  if records.any_after(text, work.size) then
    log.warning(("%s: it is damaged, so only its earlier changes can be recovered"):format(name))
    files.write(journal .. ".damaged", text)
    uv.fs_ftruncate(descriptor, work.size)
  end

  local entry = work.id and assets.entry(work.id, work.path)
  local path = entry and entry.path or work.path
  local base = assert(file.format_of(work.path):decode(work.base or "{}", path))
  local now = file.read(root, path)
  if json.equal(work.data, now) or json.equal(work.data, base) then
    files.remove(journal)
    return nil
  end

  return {
    path = path,
    time = modified.sec,
    changed = files.kind(root .. "/" .. path) ~= nil and not json.equal(base, now),
    replay = work,
    base = base,
    file = journal,
    descriptor = descriptor,
    written = modified.sec + modified.nsec / 1e9,
  }
end

--- Calls `use` with every leftover, newest first, and then lets go of those that it has not taken
--- the descriptor of.
---@generic T
---@param use fun(leftovers: editor.Leftover[]): T?
---@return T
function recovery.with_leftovers(use)
  local leftovers = {}
  for _, name in ipairs(files.list(assets.root() .. "/" .. Journal.FOLDER)) do
    name = Journal.FOLDER .. "/" .. name
    local descriptor = files.extension(name) == "journal"
      and lock(assets.root() .. "/" .. name, "r+")
    local leftover = descriptor and examine(name, descriptor)
    if leftover then
      leftovers[#leftovers + 1] = leftover
    elseif descriptor then
      uv.fs_close(descriptor)
    end
  end
  table.sort(leftovers, function(a, b)
    return a.written > b.written
  end)

  local ok, result = pcall(use, leftovers)
  for _, leftover in ipairs(leftovers) do
    if leftover.descriptor then
      uv.fs_close(leftover.descriptor)
    end
  end
  return (ok and { result } or error(result, 0))[1]
end

--- Calls `use` with the newest leftover of a document, or with nil.
---@generic T
---@param path string
---@param use fun(leftover?: editor.Leftover): T?
---@return T
function recovery.with_newest(path, use)
  return recovery.with_leftovers(function(leftovers)
    for _, leftover in ipairs(leftovers) do
      if leftover.path == path then
        return use(leftover)
      end
    end
    return use(nil)
  end)
end

--- Newest first.
---@return editor.UnsavedWork[]
function recovery.list()
  return recovery.with_leftovers(function(leftovers)
    local listed = {}
    for index, each in ipairs(leftovers) do
      listed[index] = { path = each.path, time = each.time, changed = each.changed }
    end
    return listed
  end)
end

--- Deletes the newest unsaved work on a document.
---@param path string
function recovery.discard(path)
  recovery.with_newest(path, function(leftover)
    if leftover then
      files.remove(leftover.file)
    end
  end)
end

--- Gives a document its work back. If it has changed meanwhile, that is done only on request, and
--- as one step.
---@param document editor.Document
---@param leftover editor.Leftover
---@param merging boolean
function recovery.restore(document, leftover, merging)
  local disk, store, work = document._disk, document._store, leftover.replay
  store.history:refuse_in_transaction("recover")

  local untouched = json.equal(store.data, leftover.base)
    or not (disk.text or store.history.steps[1])
  if untouched and not leftover.changed then
    store.history:restore(work.data, work.steps, work.position)
    store.history.saved = (disk.text and { work.saved } or {})[1]
    disk.journal:resume(leftover.file, leftover.descriptor, work.size)
    leftover.descriptor, disk.recovered = nil, true
  elseif merging then
    disk:merge("Recover unsaved work", leftover.base, work.data, store.data)
    disk.recovered = true
    if disk.journal:whole() then
      files.remove(leftover.file)
    end
  else
    local message = "%s: it has changed since the crash, so the unsaved work was not applied; "
      .. 'the editor offers to merge it, as does `recover = "merge"`'
    log.warning(message:format(document.path))
  end
end

return recovery
