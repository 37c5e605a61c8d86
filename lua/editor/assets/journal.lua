-- The undo history of changes to the project's files, which no document holds.

local commands = require("editor.shell.commands")
local inspection = require("editor.shell.inspection")
local play = require("editor.play")
local project = require("engine.runtime.project")
local removal = require("editor.assets.removal")
local timeline = require("editor.shell.timeline")
local workspace = require("editor.shell.workspace")

--- One change that has been made. Either function raises, having changed nothing, if it cannot.
---@class editor.FileChange
---@field undo fun()
---@field redo fun()
---@field before? string The path that it concerns once undone.
---@field after? string The same, once done.

---@class editor.FileStep
---@field name string
---@field changes editor.FileChange[]
---@field made? string The fingerprint of the files that it made, as it left them.

---@class editor.FileHistory: editor.Undoable
---@field root string The project's folder.
---@field touched string[] What the latest change, undo or redo left to look at.
---@field private list editor.FileStep[]
---@field private position integer How many of the steps are done.
---@field private pending? editor.FileChange[]
local Journal = {}
Journal.__index = Journal

---@param root string
---@return editor.FileHistory
function Journal.new(root)
  return setmetatable({ root = root, list = {}, position = 0, touched = {} }, Journal)
end

--- Undoes or redoes all of the changes or, if one fails, none.
---@param changes editor.FileChange[]
---@param forwards boolean
---@return string? problem
local function replay(changes, forwards)
  local first, last, step = #changes, 1, -1
  if forwards then
    first, last, step = 1, #changes, 1
  end
  for index = first, last, step do
    local ok, problem = pcall(changes[index][forwards and "redo" or "undo"])
    if not ok then
      for done = index - step, first, -step do
        pcall(changes[done][forwards and "undo" or "redo"])
      end
      return problem
    end
  end
end

---@param cause string
---@param step editor.FileStep
---@param forwards boolean
local function refuse(cause, step, forwards)
  error(("%s, so '%s' cannot be %sdone"):format(cause, step.name, forwards and "re" or "un"), 0)
end

---@private
---@param changes editor.FileChange[]
---@param side "before"|"after"
function Journal:settle(changes, side)
  self.touched = {}
  for _, change in ipairs(changes) do
    self.touched[#self.touched + 1] = change[side]
  end
  workspace.refresh()
end

--- Runs `action` as one step, and returns its result. If it raises, its changes are taken back.
--- One called inside another joins it.
---@generic T
---@param name string
---@param action fun(): T?
---@return T
function Journal:edit(name, action)
  if self.pending then
    return action()
  end

  local changes = {}
  self.pending = changes
  local ok, result = pcall(action)
  self.pending = nil
  if not ok then
    replay(changes, false)
    self:settle(changes, "before")
    error(result, 0)
  end

  local step = { name = name, changes = changes } ---@type editor.FileStep
  if changes[1] then
    for index = #self.list, self.position + 1, -1 do
      self.list[index] = nil
    end
    self.position = self.position + 1
    self.list[self.position] = step
    timeline.mark(step, true)
  end
  self:settle(changes, "after")
  step.made = removal.fingerprint(removal.paths(step, false))
  return result
end

--- Adds a change that has just been made to the step under way.
---@param change editor.FileChange
function Journal:record(change)
  table.insert(assert(self.pending, "a file changed outside an edit"), change)
end

--- Has the explorer show what the latest step touched.
---@package
function Journal:reveal()
  local subject = inspection.current(play.world() --[[@as any]] or workspace.active)
  local is_wanted = self.touched[1] or subject and subject.kind == "asset"
  if is_wanted and commands.menu_items({ "assets.reveal" })[1] then
    commands.run("assets.reveal", self.touched)
  end
end

---@private
---@param step editor.FileStep
---@param forwards boolean
function Journal:apply(step, forwards)
  local problem = replay(step.changes, forwards)
  self:settle(step.changes, forwards and "after" or "before")
  if problem then
    refuse(problem, step, forwards)
  end
  self.position = self.position + (forwards and 1 or -1)
  timeline.mark(step)
end

--- Forgets a step, if it is the next to be undone or redone. The files stay as they are.
---@param step editor.FileStep
function Journal:_drop(step)
  if self.list[self.position] == step then
    self.position = self.position - 1
  end
  if self.list[self.position + 1] == step then
    table.remove(self.list, self.position + 1)
  end
end

---@private
---@param forwards boolean
---@return boolean taken
function Journal:take(forwards)
  local position = self.position
  local index = position + (forwards and 1 or 0)
  local step = self.list[index]
  if not step then
    return false
  end
  local objection = removal.objection(step, forwards)
  if not objection then
    self:apply(step, forwards)
    return true
  end

  local asked = removal.ask((forwards and "Redo %s?" or "Undo %s?"):format(step.name), objection, {
    keep = function()
      self:_drop(step)
    end,
    remove = function()
      -- A task may have made another step while the question was open.
      if self.position == position and self.list[index] == step then
        self:apply(step, forwards)
        self:reveal()
      end
    end,
  })
  if not asked then
    refuse(objection, step, forwards)
  end
  return false
end

--- Before it removes a file that is used or has been changed, it asks the user and returns false.
--- With no window it raises instead.
---@return boolean undone
function Journal:undo()
  return self:take(false)
end

---@return boolean redone
function Journal:redo()
  return self:take(true)
end

---@return string? undo
---@return string? redo
function Journal:step_names()
  local done, undone = self.list[self.position], self.list[self.position + 1]
  return done and done.name, undone and undone.name
end

---@return string[] names
---@return integer done
function Journal:steps()
  local names = {}
  for index, step in ipairs(self.list) do
    names[index] = step.name
  end
  return names, self.position
end

---@return editor.FileStep[] steps
---@return integer done
function Journal:_line()
  return self.list, self.position
end

---@type editor.FileHistory?
local current

--- The open project's.
---@return editor.FileHistory
function Journal.current()
  if not current or current.root ~= project.root then
    local journal = Journal.new(project.root)
    timeline.share(journal --[[@as editor.StampedHistory]], function()
      journal:reveal()
    end)
    current = journal
  end
  return current
end

return Journal
