-- A document that has no tab, and is saved with each step: a material, data, import settings or a
-- plugin's asset. It takes in outside changes unasked, and its steps go to a history that others
-- share. Its own steps are those that the disk has not taken yet.

local Document = require("editor.document")
local History = require("editor.document.history")
local assets = require("engine.assets")
local commands = require("editor.document.commands")
local files = require("engine.core.files")
local json = require("engine.core.json")
local values = require("editor.document.merge.values")
local wording = require("editor.document.merge.wording")

---@class editor.AutosavedDocument: editor.FileDocument
---@field private shared? editor.History Where the open transaction's step goes.
---@field private unreadable? string Why the file could not be read when that began.
local Autosaved = setmetatable({}, Document)
Autosaved.__index = Autosaved

--- Those with edits that could not be written.
---@type table<editor.AutosavedDocument, true>
Autosaved.unsaved = {}

--- Told that the data is what the file holds, after the file has been read or written.
---@type fun(self: any)
Autosaved._on_saved = function() end

---@param text string
function Autosaved:_mark_saved(text)
  self._steps, self._position, Autosaved.unsaved[self] = {}, 0, nil
  Document._mark_saved(self, text)
  self:_on_saved()
end

---@return boolean
function Autosaved:modified()
  return self._position > 0
end

--- Joins the open transaction, if there is one.
---@param name string
---@param data table
function Autosaved:_replace(name, data)
  History.within(self:_begin(name), function()
    for _, command in ipairs(commands.between(self._data, data)) do
      self:_do(command)
    end
  end)
end

--- Takes the file as it is now, merged with any unsaved edits. A drag is left to end first.
---@return string? problem Why it cannot be read.
function Autosaved:_take_in()
  self:_locate()
  if self:_is_busy() or files.read(assets.root() .. "/" .. self.path) == (self._text or false) then
    return nil
  elseif self:modified() then
    return select(2, pcall(self.reload, self, { merge = true }))
  end

  local data, text = self:_read()
  if not data then
    return text
  end
  self._data = data
  self:_mark_saved(text)
end

--- Saves what is unsaved, merged with what others have saved meanwhile.
---@param wanted? string An earlier text of the file, which is given back if it says the same.
---@return string? problem Why the edits are still only in the journal.
function Autosaved:_flush(wanted)
  if self:_is_busy() or not self:modified() then
    return nil
  end
  Autosaved.unsaved[self] = true
  local problem, same = self:_take_in(), nil
  for _, text in ipairs({ self._text, wanted }) do
    same = json.equal(self._data, (self:_decode(text))) and text or same
  end
  return problem or select(2, pcall(self._save, self, false, same))
end

--- Undoes or redoes a step, as a merge that keeps what others have changed since.
---@private
---@param from table
---@param to table
---@param text? string Of `to`.
function Autosaved:revisit(from, to, text)
  self:_refuse_in_transaction("undo or redo")
  local problem, was_saved, found = self:_take_in(), not self:modified(), {}
  local merged = values.merge(from, to, self._data, {}, found)
  if problem or found[1] then
    local changed = "%s: %s has been changed since"
    error(problem or changed:format(self.path, wording.subject(found[1].at)), 0)
  end

  self:_replace("Undo", merged)
  problem = self:_flush(text)
  if problem and was_saved then
    self:_take(false)
    self:_mark_saved(self._text)
    error(problem, 0)
  end
end

--- Starts a step that is saved when it is committed, and that `shared` undoes.
---@param shared editor.History
---@param name string
---@return editor.Transaction
function Autosaved:_begin_in(shared, name)
  if not self._open[1] then
    self.unreadable = self:_take_in()
    self.shared = shared
  end
  return self:_begin(name)
end

---@param changes editor.Command[]
---@return editor.Command[]
function Autosaved:_seal(changes)
  if changes[1] and self.unreadable then
    error(self.unreadable, 0)
  end
  return Document._seal(self, changes)
end

--- Saves a step that has been made, and hands it on. If it cannot be saved that raises, but the
--- step stands, and is in the journal.
---@private
---@param step editor.Step
---@param shared editor.History
function Autosaved:publish(step, shared)
  local before, after = json.copy(self._data), json.copy(self._data)
  for command in commands.each(step.changes, false) do
    commands.apply(before, command)
  end
  local original, problem = self._text, self:_flush()

  if not json.equal(before, after) then
    local path = (self._id and assets.entry(self._id) or {}).path
    History.within(shared:_begin(step.name), shared._record, shared, {
      before = path,
      after = path,
      undo = function()
        self:revisit(after, before, original)
      end,
      redo = function()
        self:revisit(before, after)
      end,
    })
  end
  if problem then
    error(problem .. "; the change is kept, to be saved when it can be", 0)
  end
end

---@param step? editor.Step
---@param forwards boolean
function Autosaved:_settle(step, forwards)
  if not step then
    self:_journal_gesture()
    return
  end
  Document._settle(self, step)
  local shared = self.shared
  self.shared, self.unreadable = nil, nil
  if shared and forwards and step.changes[1] then
    self:publish(step, shared)
  end
end

return Autosaved
