-- A versioned JSON file that is open: its data, which only commands change, with their undo history
-- and their journal. It is saved without overwriting anyone's work, and takes in what other
-- programs do to the file. `scene/` adds live objects to it, and `autosaved` a save for each step.

local Codec = require("editor.document.merge.codec")
local History = require("editor.document.history")
local Journal = require("editor.document.journal")
local assets = require("engine.assets")
local commands = require("editor.document.commands")
local duplicate_keys = require("engine.core.duplicate_keys")
local files = require("engine.core.files")
local json = require("engine.core.json")
local log = require("engine.core.log")
local merge = require("editor.document.merge")
local meta = require("engine.assets.meta")
local uv = require("luv")
local wording = require("editor.document.merge.wording")

---@class editor.FileDocument: editor.History
---@field path string Within the project.
---@field _data table
---@field _text? string What the file held when it was last read or saved; nil if it never was.
---@field _saved editor.Step|false|nil The last step done at that time; nil if none gives `_text`.
---@field _id? string Of its asset.
---@field _codec editor.MergeCodec
---@field _journal editor.EditJournal
---@field _recovered? boolean It holds work from before a crash.
---@field _notify fun(event: "saved"|"changed_on_disk", document: any)
---@field _on_change fun(self: any, command?: editor.Command) Of a command, or of anything at all.
---@field _on_prefab fun(change: editor.PrefabChange, backwards: boolean)
---@field private noticed? string The outside change that `_follow` saw last.
---@field private gesture? { changes: table[], count: integer, last: table? } As last journalled.
local Document = setmetatable({}, History)
Document.__index = Document

--- Where the sides of a merge come from.
local UNSAVED = { yours = "your unsaved changes", theirs = "the file on disk" }
local RECOVERED = { yours = "your recovered work", theirs = "the later version" }

--- A drag of many objects is too much to write with every frame.
local GESTURE_NANOSECONDS = 250e6

local function ignore() end

Document._notify, Document._on_change, Document._on_prefab = ignore, ignore, ignore

---@generic T
---@param class T One that extends Document.
---@param path string
---@param data table
---@return T
function Document.new(class, path, data)
  local self = History.new(class, { path = path, _data = data, _codec = Codec.of(path, {}) })
  self._journal = Journal.new(self)
  return self
end

--- Where the last scan found a file, which may be an asset's .meta, and the id of its asset.
---@param path string
---@param id? string
---@return string path
---@return string? id
function Document.locate(path, id)
  local suffix = path:sub(-#meta.SUFFIX) == meta.SUFFIX and meta.SUFFIX or ""
  local of_asset = path:sub(1, #path - #suffix)
  local entry = assets.entry(id or of_asset, of_asset)
  return entry and entry.path .. suffix or path, entry and entry.id or id
end

--- Tells it that its file has been moved or renamed to `path`.
---@param path string
function Document:moved(path)
  self.path = path
end

function Document:_locate()
  local path, id = Document.locate(self.path, self._id)
  self._id = id
  self:moved(path)
end

--- Applies a command as part of the open transaction. Raises if there is none.
---@param command? editor.Command
function Document:_do(command)
  if not self._open[1] then
    error("a document can only be changed inside doc:edit(name, function)", 0)
  elseif command then
    self:_record(command)
    commands.apply(self._data, command)
    self:_on_change(command)
  end
end

---@param step editor.Step
---@param forwards boolean
function Document:_apply(step, forwards)
  for change in commands.each(step.changes, forwards) do
    if not change.op then
      self._on_prefab(change, not forwards)
    else
      commands.apply(self._data, change)
      if not step.whole then
        self:_on_change(change)
      end
    end
  end
  if step.whole then
    self:_on_change()
  end
end

---@param changes table[]
---@return table[]
function Document:_seal(changes)
  return commands.compact(changes)
end

---@param kind "step"|"undo"|"redo"
---@param step editor.Step
function Document:_note(kind, step)
  self._journal:write(kind, kind == "step" and step or nil)
end

---@param step? editor.Step
function Document:_settle(step)
  if step and self.gesture then
    self.gesture = nil
    self._journal:end_gesture()
  end
end

--- Has the journal end with what the open transaction has come to. Only what is new is compacted.
function Document:_journal_gesture()
  local pending, before = self._pending, self.gesture or { changes = {}, count = 0 }
  if #pending == before.count and pending[#pending] == before.last then
    return
  elseif pending[before.count] ~= before.last then
    before = { changes = {}, count = 0 }
  end
  table.move(pending, before.count + 1, #pending, #before.changes + 1, before.changes)
  local changes = commands.compact(before.changes)
  self.gesture = { changes = changes, count = #pending, last = pending[#pending] }
  self._journal:write_gesture({ name = self._open[1]._name, changes = changes })
end

local gestures_due = 0

--- Journals the drags under way, if that is due. Call it between edits.
function Document.journal_gestures()
  if next(History.busy) and uv.hrtime() >= gestures_due then
    gestures_due = uv.hrtime() + GESTURE_NANOSECONDS
    for history in pairs(History.busy) do
      local document = history --[[@as editor.FileDocument]]
      if document._journal then
        document:_journal_gesture()
      end
    end
  end
end

--- Makes the data the same as `data`, as one step unless it is so already.
---@param name string
---@param data table
function Document:_replace(name, data)
  self:_refuse_in_transaction(name:lower())
  local step = { name = name, changes = commands.between(self._data, data), whole = true }
  if step.changes[1] then
    self:_push(step)
    self:_apply(step, true)
  end
end

--- Whether it differs from what was last saved.
---@return boolean
function Document:modified()
  return self._saved ~= (self:_next(false) or false)
end

--- Notes that the data is what the file's text says.
---@param text string
function Document:_mark_saved(text)
  self._text, self._saved = text, self:_next(false) or false
  self._journal:discard()
end

--- The next save would drop all but the last.
function Document:_warn_of_duplicates()
  for _, problem in ipairs(duplicate_keys(self._text, self.path)) do
    log.warning(problem)
  end
end

---@param text? string
---@return table? data
---@return string? problem
function Document:_decode(text)
  return self._codec:decode(text or "{}", self.path)
end

--- The file's text, if another program has changed what it says.
---@private
---@return string?
function Document:outside_text()
  local text = files.read(assets.root() .. "/" .. self.path)
  if text and text ~= self._text then
    return not json.equal(self:_decode(text), (self:_decode(self._text))) and text or nil
  end
end

--- Whether another program has changed the file since it was last read or saved.
---@return boolean
function Document:changed_on_disk()
  return self:outside_text() ~= nil
end

---@param text string
---@return true? ok
---@return string? cause
function Document:_write(text)
  return files.write(assets.root() .. "/" .. self.path, text)
end

--- Raises if it cannot, leaving both the old file and the document whole.
---@param overwrite boolean
---@param text? string A text of the data, to be written as it is.
function Document:_save(overwrite, text)
  local root = assert(assets.root())
  if self._id and not files.kind(root .. "/" .. self.path) then
    assets.scan()
    self:_locate()
  end

  local path = self.path
  local exists, changed = files.kind(root .. "/" .. path), self:outside_text()
  if exists and not self:modified() and not (changed and overwrite) then
    self._journal:discard()
    self._journal:prepare()
    return
  elseif changed and not overwrite then
    self._notify("changed_on_disk", self)
    error(path .. ": cannot save: another program has changed it; reload, merge or overwrite", 0)
  end

  text = text or self._codec:encode(self._data)
  if not exists or changed or text ~= self._text then
    local ok, cause = self:_write(text)
    if not ok then
      error(("%s: cannot save: %s"):format(path, cause), 0)
    end
  end
  self:_mark_saved(text)
  self._notify("saved", self)
end

--- Writes the file in one step, if anything has changed. Raises if it cannot, leaving both the old
--- file and the document whole, or if that would overwrite what another program has saved.
---@param options? { overwrite?: boolean }
---@return true saved So that it can be asserted, as other writes are.
function Document:save(options)
  self:_refuse_in_transaction("save")
  self:_save(options ~= nil and options.overwrite == true)
  return true
end

--- Makes the document the merge of the user's work and another version, as one step.
---@param name string
---@param base table
---@param yours table
---@param theirs table
function Document:_merge(name, base, yours, theirs)
  local from = yours == self._data and UNSAVED or RECOVERED
  local options = { kind = self._codec.kind, from = from, root = assets.root() }
  local merged, found, scene = merge(base, yours, theirs, options)
  self:_replace(name, merged)
  for _, conflict in ipairs(found) do
    log.warning(("%s: %s"):format(self.path, wording.message(conflict, scene)))
  end
end

---@return table? data
---@return string text_or_problem
function Document:_read()
  return self._codec:read(assert(assets.root()), self.path)
end

--- Takes the file as it is now, as one undo step. `merge` keeps the unsaved changes too.
---@param options? { merge?: boolean }
function Document:reload(options)
  local data, text = self:_read()
  if not data then
    error(text, 0)
  elseif options and options.merge == true and self:modified() then
    self:_merge("Merge from disk", assert(self:_decode(self._text)), self._data, data)
    self._journal:write("base", text)
    self._text, self._saved = text, nil
  else
    self:_replace("Reload", data)
    self:_mark_saved(text)
  end
  self:_warn_of_duplicates()
end

--- After a scan: follows the file if it has moved, and reloads it if that loses nothing.
function Document:_follow()
  self:_locate()
  local text, noticed = self:outside_text(), self.noticed
  self.noticed = text
  if not text or text == noticed then
    return
  end

  local data, problem = self:_decode(text)
  if not data then
    log.error(problem --[[@as string]])
  elseif self:modified() or self:_is_busy() then
    self._notify("changed_on_disk", self)
  else
    self:reload()
  end
end

return Document
