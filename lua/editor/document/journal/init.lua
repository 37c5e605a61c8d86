-- A document's unsaved work on disk. The file is made at the first change, or ahead of it for a
-- large document, and goes with a save. Its editor holds a lock on it meanwhile.
-- docs/formats.md gives the records.

local MirroredFile = require("editor.document.journal.mirrored_file")
local formats = require("engine.core.formats")
local ids = require("engine.core.ids")
local json = require("engine.core.json")
local log = require("engine.core.log")
local records = require("editor.document.journal.records")
local uv = require("luv")

---@class editor.EditJournal
---@field private document editor.FileDocument
---@field private file? editor.MirroredFile
---@field private head? string Its first record.
---@field private backlog string[] Records that the disk has not taken yet.
---@field private has_work? boolean It has more than a drag that is under way.
---@field private failing? boolean
---@field private syncing? integer When the sync under way was asked for.
---@field private unsynced? boolean
local Journal = {}
Journal.__index = Journal

Journal.FOLDER = "journal"
Journal.FORMAT = formats.define({ name = "journal", keys = { "path" } })

local SYNC_NANOSECONDS = 250e6

--- Writing this many bytes takes about a millisecond.
local LARGE = 256 * 1024

--- Each save starts a journal with the whole history, so a step is encoded only once.
---@type table<editor.Step, string>
local encoded = setmetatable({}, { __mode = "k" })

---@param step editor.Step
---@return string
local function encode(step)
  if not encoded[step] then
    local stored = { name = step.name, whole = step.whole, commands = {}, prefabs = {} }
    for _, change in ipairs(step.changes) do
      table.insert(change.op and stored.commands or stored.prefabs, change)
    end
    stored.prefabs = stored.prefabs[1] and stored.prefabs
    encoded[step] = json.encode_line(stored)
  end
  return encoded[step]
end

---@param document editor.FileDocument
---@return editor.EditJournal
function Journal.new(document)
  return setmetatable({ document = document, backlog = {} }, Journal)
end

--- Carries on in a journal that was recovered.
---@param file editor.MirroredFile
---@param text string As much of it as was sound.
function Journal:resume(file, text)
  self:discard()
  self.file, self.has_work = file, true
  file:restart(text)
end

--- Queues what a journal opens with, the document as it was last saved, unless it has that.
---@private
function Journal:start()
  local document = self.document
  if self.has_work then
    return
  end
  local about = { path = document.path, id = document._id, position = document._position }
  local head = Journal.FORMAT:encode(about)
  if self.file and head == self.head then
    return
  end

  self:discard()
  self.file, self.head = MirroredFile.new(("%s/%s.journal"):format(Journal.FOLDER, ids.new())), head
  self.backlog = { records.encode("head", head) }
  for _, step in ipairs(document._steps) do
    table.insert(self.backlog, records.encode("past", encode(step)))
  end
  table.insert(self.backlog, records.encode("start", document._text or ""))
end

--- Starts the journal of a large document that has just been read or saved, so that its first edit
--- costs no more than any other. A failure is met again, and told, at that edit.
function Journal:prepare()
  if #(self.document._text or "") >= LARGE then
    self:start()
    if self.file:append(table.concat(self.backlog)) then
      self.backlog = {}
    else
      self:discard()
    end
  end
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

--- If the disk will not take the backlog, the user is told, and it is tried again with the next.
---@private
---@param tail? string
function Journal:flush(tail)
  local ok, cause = assert(self.file):append(table.concat(self.backlog), tail)
  if ok then
    self.backlog = {}
    self:sync()
  elseif not self.failing then
    local message = "%s: unsaved changes would not survive a crash: cannot write in .lluna/%s: %s"
    log.warning(message:format(self.document.path, Journal.FOLDER, cause))
  end
  self.failing = not ok
end

--- Writes what is happening to the history, before the history says so.
---@param kind "step"|"undo"|"redo"|"base"
---@param body? editor.Step|string
function Journal:write(kind, body)
  self:start()
  local text = type(body) == "table" and encode(body) or tostring(body or "")
  self.backlog[#self.backlog + 1], self.has_work = records.encode(kind, text), true
  self:flush()
end

--- Ends the journal with the step that a drag has come to. Whatever is written next replaces it.
---@param step editor.Step
function Journal:write_gesture(step)
  self:start()
  self:flush(step.changes[1] and records.encode("step", encode(step)))
end

function Journal:end_gesture()
  if self.has_work or self.file and #(self.document._text or "") >= LARGE then
    self:flush()
  else
    self:discard()
  end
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
  self.file, self.backlog, self.has_work = nil, {}, nil
end

--- Deletes the file, as its work is saved or not wanted.
function Journal:discard()
  if self.file then
    self.file:remove()
  end
  self:abandon()
end

return Journal
