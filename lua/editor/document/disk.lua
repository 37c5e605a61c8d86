-- A document and its file: saving without overwriting anyone's work, and taking in what other
-- programs have done to it.

local Journal = require("editor.document.journal")
local assets = require("engine.assets")
local duplicate_keys = require("engine.core.duplicate_keys")
local file = require("engine.scene.file")
local files = require("engine.core.files")
local json = require("engine.core.json")
local log = require("engine.core.log")
local merge = require("editor.document.merge")
local wording = require("editor.document.merge.wording")

---@class editor.Disk
---@field text? string What the file held when it was last read or saved; nil if it never was.
---@field id? string Of its asset.
---@field journal editor.EditJournal
---@field recovered? boolean The document holds work from before a crash.
---@field notify fun(event: "saved"|"changed_on_disk", document: editor.Document)
---@field private document editor.Document
---@field private noticed? string The outside change that `follow` saw last.
local Disk = {}
Disk.__index = Disk

--- Where the sides of a merge come from.
local UNSAVED = { yours = "your unsaved changes", theirs = "the file on disk" }
local RECOVERED = { yours = "your recovered work", theirs = "the later version" }

---@param document editor.Document
---@param text? string
---@return editor.Disk
function Disk.new(document, text)
  local self = setmetatable({ document = document, journal = Journal.new(document) }, Disk)
  self.notify = function() end
  document._store.history.on_change = function(kind, step)
    self.journal:write(kind, step)
  end
  if text then
    self:mark_saved(text)
    self:locate()
    self:warn_of_duplicates()
  end
  return self
end

---@private
---@param text string
function Disk:mark_saved(text)
  local history = self.document._store.history
  self.text, history.saved = text, history.steps[history.position] or false
  self.journal:discard()
end

--- The next save would drop all but the last.
---@private
function Disk:warn_of_duplicates()
  for _, problem in ipairs(duplicate_keys(self.text, self.document.path)) do
    log.warning(problem)
  end
end

--- Follows the file to where the last scan found it.
---@private
function Disk:locate()
  local entry = assets.entry(self.id or self.document.path, self.document.path)
  if entry then
    self.id = entry.id
    self.document:moved(entry.path)
  end
end

---@private
---@param text? string
---@return engine.SceneData? data
---@return string? problem
function Disk:decode(text)
  local path = self.document.path
  local data, problem = file.format_of(path):decode(text or "{}", path)
  return data, problem
end

--- The file's text, if another program has changed what it says.
---@return string?
function Disk:changed()
  local text = files.read(assets.root() .. "/" .. self.document.path)
  if text and text ~= self.text and not json.equal(self:decode(text), (self:decode(self.text))) then
    return text
  end
end

--- Raises if it cannot, leaving both the old file and the document whole.
---@param overwrite boolean
function Disk:save(overwrite)
  local document, root = self.document, assert(assets.root())
  if self.id and not files.kind(root .. "/" .. document.path) then
    assets.scan()
    self:locate()
  end

  local path = document.path
  local exists, changed = files.kind(root .. "/" .. path), self:changed()
  if exists and not document:modified() and not (changed and overwrite) then
    return
  elseif changed and not overwrite then
    self.notify("changed_on_disk", document)
    error(path .. ": cannot save: another program has changed it; reload, merge or overwrite", 0)
  end

  local text = file.format_of(path):encode(document._store.data)
  if not exists or changed or text ~= self.text then
    local ok, cause = files.write(root .. "/" .. path, text)
    if not ok then
      error(("%s: cannot save: %s"):format(path, cause), 0)
    end
  end
  self:mark_saved(text)
  self.notify("saved", document)
end

--- Makes the document the merge of the user's work and another version, as one step.
---@param name string
---@param base engine.SceneData
---@param yours engine.SceneData
---@param theirs engine.SceneData
function Disk:merge(name, base, yours, theirs)
  local document = self.document
  local from = yours == document._store.data and UNSAVED or RECOVERED
  local options = { kind = file.format_of(document.path).name, from = from, root = assets.root() }
  local merged, found, scene = merge(base, yours, theirs, options)
  document._store.history:replace(name, merged)
  for _, conflict in ipairs(found) do
    log.warning(("%s: %s"):format(document.path, wording.message(conflict, scene)))
  end
end

--- Takes the file as it is now, as one step. Raises if it cannot be read.
---@param merging boolean Keeps the unsaved changes too.
function Disk:reload(merging)
  local document = self.document
  local store = document._store
  local data, text = file.read(assert(assets.root()), document.path)
  if not data then
    error(text, 0)
  elseif merging and document:modified() then
    self:merge("Merge from disk", assert(self:decode(self.text)), store.data, data)
    self.journal:write("base", text)
    self.text, store.history.saved = text, nil
  else
    store.history:replace("Reload", data)
    self:mark_saved(text)
  end
  self:warn_of_duplicates()
end

--- After a scan: follows the file if it has moved, and reloads it if that loses nothing.
function Disk:follow()
  self:locate()
  local text, noticed = self:changed(), self.noticed
  self.noticed = text
  if not text or text == noticed then
    return
  end

  local data, problem = self:decode(text)
  if not data then
    log.error(problem --[[@as string]])
  elseif self.document:modified() or self.document._store.history:in_transaction() then
    self.notify("changed_on_disk", self.document)
  else
    self:reload(false)
  end
end

return Disk
