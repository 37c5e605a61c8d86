-- A document's unsaved work on disk. The file is made at the first change and goes with a save, and
-- its editor holds a lock on it meanwhile. docs/formats.md gives the records.

local assets = require("engine.assets")
local files = require("engine.files")
local formats = require("engine.formats")
local ids = require("engine.ids")
local json = require("engine.json")
local lock = require("engine.native.lock")
local log = require("engine.log")
local records = require("editor.document.journal.records")
local uv = require("luv")

---@class editor.EditJournal
---@field private document editor.Document
---@field private file? string Nil while nothing is unsaved.
---@field private descriptor? integer
---@field private size integer How many bytes are written.
---@field private backlog string[] Records that the disk has not taken yet.
---@field private failing? boolean
---@field private syncing? integer When the sync under way was asked for.
---@field private unsynced? boolean
local Journal = {}
Journal.__index = Journal

Journal.FOLDER = ".lluna/journal"
Journal.FORMAT = formats.define({ name = "journal", keys = { "path" } })

local SYNC_NANOSECONDS = 250e6

--- Each save starts a journal with the whole history, so a step is encoded only once.
---@type table<editor.Step, string>
local encoded = setmetatable({}, { __mode = "k" })

---@param step editor.Step
---@return string
local function encode(step)
  encoded[step] = encoded[step] or json.encode_line(step)
  return encoded[step]
end

---@param document editor.Document
---@return editor.EditJournal
function Journal.new(document)
  return setmetatable({ document = document, size = 0, backlog = {} }, Journal)
end

--- Carries on in a journal that was recovered, after its first `size` bytes.
---@param file string
---@param descriptor integer
---@param size integer
function Journal:resume(file, descriptor, size)
  self:discard()
  uv.fs_ftruncate(descriptor, size)
  self.file, self.descriptor, self.size = file, descriptor, size
end

--- Queues what a journal opens with: the document as it was last saved.
---@private
function Journal:start()
  local disk, history = self.document._disk, self.document._store.history
  local head = { path = self.document.path, id = disk.id, position = history.position }
  self.file = ("%s/%s/%s.journal"):format(assets.root(), Journal.FOLDER, ids.new())
  self.backlog = { records.encode("head", Journal.FORMAT:encode(head)) }
  for _, step in ipairs(history.steps) do
    table.insert(self.backlog, records.encode("past", encode(step)))
  end
  table.insert(self.backlog, records.encode("start", disk.text or ""))
end

--- Has a worker put what is written beyond the reach of a power cut.
---@private
function Journal:sync()
  local now = uv.hrtime()
  -- A script never turns the loop, so it never hears that a sync has ended.
  self.unsynced = self.syncing and now - self.syncing < SYNC_NANOSECONDS
  if self.descriptor and not self.unsynced then
    self.syncing = now
    uv.fs_fsync(self.descriptor, function()
      self.syncing = nil
      if self.unsynced then
        self:sync()
      end
    end)
  end
end

---@private
---@return true? ok
---@return string? cause
function Journal:flush()
  local file = assert(self.file)
  if not self.descriptor then
    local cause = select(2, files.make_folders(files.folder(file)))
    if not cause then
      self.descriptor, cause = lock(file, "w")
    end
    if not self.descriptor then
      return nil, cause or "the journal is in use"
    end
  end

  local bytes = table.concat(self.backlog)
  local ok, cause = files.write_at(self.descriptor, bytes, self.size)
  if not ok then
    return nil, cause
  end
  self.size, self.backlog = self.size + #bytes, {}
  self:sync()
  return true
end

--- Writes what is about to happen to the history. If the disk will not take it, the user is told,
--- and it is tried again with the next.
---@param kind "step"|"undo"|"redo"|"base"
---@param body? editor.Step|string
function Journal:write(kind, body)
  if not self.file then
    self:start()
  end
  local text = type(body) == "table" and encode(body) or tostring(body or "")
  table.insert(self.backlog, records.encode(kind, text))

  local ok, cause = self:flush()
  if not ok and not self.failing then
    local message = "%s: unsaved changes would not survive a crash: cannot write in %s: %s"
    log.warning(message:format(self.document.path, Journal.FOLDER, cause))
  end
  self.failing = not ok
end

--- Whether everything given to it is in the file.
---@return boolean
function Journal:whole()
  return not self.backlog[1]
end

--- Lets go of the file, and leaves it to be recovered.
function Journal:abandon()
  if self.descriptor then
    uv.fs_close(self.descriptor)
  end
  self.file, self.descriptor, self.size, self.backlog = nil, nil, 0, {}
end

--- Deletes the file, as its work is saved or not wanted.
function Journal:discard()
  if self.file then
    files.remove(self.file)
  end
  self:abandon()
end

return Journal
