-- The undo history of the project's files, which every tab shares: what is made, moved and deleted,
-- and the steps of the assets that are saved as they are edited.

local History = require("editor.document.history")
local assets = require("engine.assets")
local database = require("engine.assets.database")
local project = require("engine.runtime.project")
local removal = require("editor.assets.removal")

---@class editor.FileChange: editor.Change
---@field before? string The path that it concerns once undone.
---@field after? string The same, once done.
---@field edited? string[] In place of those, the files whose import settings it changes.

---@class editor.FileStep: editor.Step
---@field changes editor.FileChange[]
---@field fingerprint? string Of the files that it made, as it left them.

--- What changing files needs of the editor around it.
---@class editor.FileHost
---@field opened fun(history: editor.FileHistory)
---@field refresh fun() Looks at the files again.
---@field deleted fun(path: string) Closes the documents that went with a file or a folder.
---@field reveal fun(history: editor.FileHistory) Shows what it has touched.
---@field dialog fun(options: editor.ui.DialogOptions): boolean False if there is no window.

---@class editor.FileHistory: editor.History
---@field root string The project's folder.
---@field touched string[] What the latest change, undo or redo left to look at.
local FileHistory = setmetatable({}, History)
FileHistory.__index = FileHistory

--- The shell gives it.
---@type editor.FileHost
FileHistory.host = nil

---@param step? editor.FileStep
---@param forwards boolean
function FileHistory:_settle(step, forwards)
  if step then
    self.touched = {}
    for _, change in ipairs(step.changes) do
      self.touched[#self.touched + 1] = change[forwards and "after" or "before"]
      table.move(change.edited or {}, 1, #(change.edited or {}), #self.touched + 1, self.touched)
    end
    self.host.refresh()
    step.fingerprint = step.fingerprint or removal.fingerprint(removal.paths(step, false))
  end
end

--- Runs `action` as one step, and returns its result. If it raises, its changes are taken back.
--- One called inside another joins it.
---@generic T
---@param name string
---@param action fun(): T?
---@return T
function FileHistory:edit(name, action)
  return History.within(self:_begin(name), action)
end

--- Adds a change that has just been made to the step under way.
---@param change editor.FileChange
function FileHistory:record(change)
  self:_record(change)
end

---@private
---@param forwards boolean
---@return boolean taken
function FileHistory:take_or_ask(forwards)
  local step = self:_next(forwards) --[[@as editor.FileStep?]]
  local removed = step and removal.paths(step, forwards) or {}
  if removed[1] then
    -- What uses them may have been saved by another program a moment ago.
    assets.scan(database.unannounced(removed))
    self.host.refresh()
  end
  local objection = step and removed[1] and removal.objection(step, removed, forwards)
  if not (step and objection) then
    return self:_take(forwards)
  end

  local function remove()
    -- A task may have made another step while the question was open.
    if self:_next(forwards) == step then
      self:_take(forwards)
      self.host.reveal(self)
    end
  end
  local function keep()
    self:_drop(step)
  end
  local asked = self.host.dialog({
    title = (forwards and "Redo %s?" or "Undo %s?"):format(step.name),
    text = objection .. ". Keep drops this step from the history, and leaves the files in place.",
    width = 460,
    buttons = {
      { text = "Move to Trash", on_click = remove },
      { text = "Cancel" },
      { text = "Keep", primary = true, on_click = keep },
    },
  })
  if not asked then
    self:_refuse(objection, forwards)
  end
  return false
end

--- Before it removes a file that is used or has been changed, it asks the user and returns false.
--- With no window it raises instead.
---@return boolean undone
function FileHistory:undo()
  return self:take_or_ask(false)
end

---@return boolean redone
function FileHistory:redo()
  return self:take_or_ask(true)
end

---@type editor.FileHistory?
local current

--- The open project's.
---@return editor.FileHistory
function FileHistory.current()
  if not current or current.root ~= project.root then
    current = History.new(FileHistory, { root = project.root, touched = {} })
    FileHistory.host.opened(current)
  end
  return current
end

return FileHistory
