-- The unsaved work that crashed editors have left in the project: journals that nobody holds.

local Document = require("editor.document")
local History = require("editor.document.history")
local Journal = require("editor.document.journal")
local MirroredFile = require("editor.document.journal.mirrored_file")
local assets = require("engine.assets")
local commands = require("editor.document.commands")
local files = require("engine.core.files")
local json = require("engine.core.json")
local log = require("engine.core.log")
local private = require("editor.document.private_folders")
local records = require("editor.document.journal.records")
local replay = require("editor.document.journal.replay")

---@class editor.UnsavedWork
---@field path string Where its document is now.
---@field time integer Of its last change, in seconds since 1970.
---@field changed boolean The file is no longer the one that the work started from.

---@class editor.Leftover: editor.UnsavedWork
---@field replay editor.Replay
---@field base table
---@field file? editor.MirroredFile Nil once a document has taken it over.
---@field text string As much of it as is sound.
---@field written number

local recovery = {}

local STEP = "Recover unsaved work"

--- The copy of a journal that goes furthest. Another may be torn, or have come back from a stash.
---@param journal editor.MirroredFile
---@return string text
---@return number written
local function fullest(journal)
  local copies = journal:read()
  table.sort(copies, function(a, b)
    local lead = a.text == b.text and 0 or records.sound_size(a.text) - records.sound_size(b.text)
    return lead > 0 or lead == 0 and #a.text > #b.text
  end)
  return copies[1].text, copies[1].written
end

---@param journal editor.MirroredFile
---@param text string
---@return boolean kept
local function keep_damaged(journal, text)
  for _, folder in ipairs(private.folders()) do
    if files.write(("%s/%s.damaged"):format(folder, journal.name), text) then
      return true
    end
  end
  return false
end

--- Reads a journal that is locked. One with nothing to give back is deleted.
---@param journal editor.MirroredFile
---@return editor.Leftover?
local function examine(journal)
  local root, name = assert(assets.root()), ".lluna/" .. journal.name
  local text, written = fullest(journal)
  local work, problem = replay(text, name)
  if problem then
    log.warning(problem)
  elseif not work and text ~= "" then
    -- An empty one is about to be locked by its editor.
    log.warning(("%s: nothing can be recovered from this journal"):format(name))
    if keep_damaged(journal, text) then
      journal:remove()
    end
  end
  if not work then
    return nil
  end

  if records.any_after(text, work.size) then
    log.warning(("%s: it is damaged, so only its earlier changes can be recovered"):format(name))
    keep_damaged(journal, text)
    journal:restart(text:sub(1, work.size))
  end

  local path = work.id and Document.locate(work.path, work.id) or work.path
  local base = assert(work.codec:decode(work.base or "{}", path))
  local now = work.codec:read(root, path)
  if json.equal(work.data, now) or json.equal(work.data, base) then
    journal:remove()
    return nil
  end

  return {
    path = path,
    time = math.floor(written),
    changed = files.kind(root .. "/" .. path) ~= nil and not json.equal(base, now),
    replay = work,
    base = base,
    file = journal,
    text = text:sub(1, work.size),
    written = written,
  }
end

--- Puts every leftover out of git's reach, whether or not it is ever offered.
function recovery.back_up()
  for _, name in ipairs(private.list(Journal.FOLDER)) do
    local journal = files.extension(name) == "journal" and MirroredFile.claim(name, "r")
    if journal then
      journal:back_up()
      journal:close()
    end
  end
end

--- Calls `use` with every leftover, newest first, and then lets go of those that it has not taken
--- the file of.
---@generic T
---@param use fun(leftovers: editor.Leftover[]): T?
---@return T
function recovery.with_leftovers(use)
  local leftovers = {}
  for _, name in ipairs(private.list(Journal.FOLDER)) do
    local journal = files.extension(name) == "journal" and MirroredFile.claim(name, "r+")
    local leftover = journal and examine(journal)
    if leftover then
      leftovers[#leftovers + 1] = leftover
    elseif journal then
      journal:close()
    end
  end
  table.sort(leftovers, function(a, b)
    return a.written > b.written
  end)

  local ok, result = pcall(use, leftovers)
  for _, leftover in ipairs(leftovers) do
    if leftover.file then
      leftover.file:close()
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
      assert(leftover.file):remove()
    end
  end)
end

--- Its file is made again if it has gone. Work that still cannot be written moves to a new journal.
---@param document editor.AutosavedDocument
---@param leftover editor.Leftover
---@param shared editor.History
local function restore_autosaved(document, leftover, shared)
  if not files.kind(assets.root() .. "/" .. document.path) then
    document:_write(leftover.replay.base or "{}")
  end
  local problem = document:_take_in()
    or select(
      2,
      pcall(History.within, document:_begin_in(shared, STEP), function()
        document:_merge(STEP, leftover.base, leftover.replay.data, document._data)
      end)
    )
  local is_kept = (document:_next(false) or {}).name == STEP
  if not problem or is_kept and document._journal:whole() then
    assert(leftover.file):remove()
  end
  if problem then
    error(problem, 0)
  end
end

--- Gives a document its work back: one in a tab with its history, and an autosaved one as a step of
--- `shared`. If the file has changed meanwhile, that is done only on request, and as one step.
---@param document editor.FileDocument
---@param leftover editor.Leftover
---@param merging boolean
---@param shared? editor.History
function recovery.restore(document, leftover, merging, shared)
  local work, file = leftover.replay, assert(leftover.file)
  document:_refuse_in_transaction("recover")

  local untouched = json.equal(document._data, leftover.base)
    or not (document._text or document._steps[1])
  if shared and (merging or not leftover.changed) then
    restore_autosaved(document --[[@as editor.AutosavedDocument]], leftover, shared)
  elseif untouched and not leftover.changed then
    local changes = commands.between(document._data, work.data)
    document._steps, document._position = work.steps, work.position
    document._saved = (document._text and { work.saved } or {})[1]
    document:_apply({ name = STEP, changes = changes, whole = true }, true)
    document._journal:resume(file, leftover.text)
    leftover.file, document._recovered = nil, true
  elseif merging then
    document:_merge(STEP, leftover.base, work.data, document._data)
    document._recovered = true
    if document._journal:whole() then
      file:remove()
    end
  else
    local message = "%s: it has changed since the crash, so the unsaved work was not applied; "
      .. 'the editor offers to merge it, as does `recover = "merge"`'
    log.warning(message:format(document.path))
  end
end

return recovery
