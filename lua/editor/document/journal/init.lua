-- A document's unsaved work on disk. The file is made at the first change and goes with a save, and
-- its editor holds a lock on it meanwhile. docs/formats.md gives the records.

local MirroredFile = require("editor.document.journal.mirrored_file")
local formats = require("engine.core.formats")
local ids = require("engine.core.ids")
local json = require("engine.core.json")
local log = require("engine.core.log")
local records = require("editor.document.journal.records")
local uv = require("luv")

---@class editor.EditJournal
---@field private document editor.Document
---@field private file? editor.MirroredFile Nil while nothing is unsaved.
---@field private backlog string[] Records that the disk has not taken yet.
---@field private failing? boolean
---@field private syncing? integer When the sync under way was asked for.
---@field private unsynced? boolean
local Journal = {}
Journal.__index = Journal

Journal.FOLDER = "journal"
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
  return setmetatable({ document = document, backlog = {} }, Journal)
end

--- Carries on in a journal that was recovered.
---@param file editor.MirroredFile
---@param text string As much of it as was sound.
function Journal:resume(file, text)
  self:discard()
  self.file = file
  file:restart(text)
end

--- Queues what a journal opens with: the document as it was last saved.
---@private
function Journal:start()
  local disk, history = self.document._disk, self.document._store.history
  local head = { path = self.document.path, id = disk.id, position = history.position }
  self.file = MirroredFile.new(("%s/%s.journal"):format(Journal.FOLDER, ids.new()))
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
  if self.file and not self.unsynced then
    self.syncing = now
    self.file:sync(function()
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
  local ok, cause = assert(self.file):append(table.concat(self.backlog))
  if not ok then
    return nil, cause
  end
  self.backlog = {}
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
    local message = "%s: unsaved changes would not survive a crash: cannot write in .lluna/%s: %s"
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
  if self.file then
    self.file:close()
  end
  self.file, self.backlog = nil, {}
end

--- Deletes the file, as its work is saved or not wanted.
function Journal:discard()
  if self.file then
    self.file:remove()
  end
  self:abandon()
end

return Journal
