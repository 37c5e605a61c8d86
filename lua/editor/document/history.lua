-- Transactions, undo and redo over a document's data.

local commands = require("editor.document.commands")
local guard_methods = require("engine.core.methods")
local stamps = require("editor.document.stamps")

--- What a step did to a prefab's file, besides its own document.
---@class editor.PrefabChange
---@field id string
---@field path string
---@field old? string The file's text before; nil if the step made it.
---@field new string

---@class editor.Step
---@field name string
---@field commands editor.Command[]
---@field prefabs? editor.PrefabChange[]
---@field whole? true The data makes sense only once all its commands are applied.

---@class editor.History
---@field steps editor.Step[]
---@field position integer How many of the steps are done.
---@field saved editor.Step|false|nil The last step done when the file was written; nil if none was.
---@field on_change fun(kind: "step"|"undo"|"redo", step?: editor.Step) Told beforehand.
---@field on_prefab fun(change: editor.PrefabChange, backwards: boolean) Redoes or undoes one.
---@field private data table
---@field private on_apply fun(command?: editor.Command)
---@field package pending editor.Command[]
---@field package prefabs editor.PrefabChange[] Those pending.
---@field package open editor.Transaction[] Outermost first.
local History = {}
History.__index = History

--- Changes that become one undo step. One begun inside another joins it.
---@class editor.Transaction
---@field package history editor.History
---@field package name string
---@field package mark integer How many commands were pending when it began.
---@field package prefab_mark integer
---@field package depth integer
local Transaction = {}
Transaction.__index = Transaction

---@param data table
---@param on_apply fun(command?: editor.Command) Called after each command, or after a whole step.
---@return editor.History
function History.new(data, on_apply)
  local self =
    { data = data, on_apply = on_apply, steps = {}, position = 0, pending = {}, open = {} }
  self.prefabs, self.on_change, self.on_prefab = {}, function() end, function() end
  return setmetatable(self, History)
end

---@package
---@param command editor.Command
function History:apply(command)
  commands.apply(self.data, command)
  self.on_apply(command)
end

---@private
---@param step editor.Step
---@param backwards? boolean
function History:take(step, backwards)
  local count = #step.commands
  for index = 1, count do
    local command = backwards and commands.inverse(step.commands[count + 1 - index])
      or step.commands[index]
    if step.whole then
      commands.apply(self.data, command)
    else
      self:apply(command)
    end
  end
  if step.whole then
    self.on_apply()
  end
end

--- Makes `step` the last one done, in place of any that were undone.
---@package
---@param step editor.Step
function History:push(step)
  self.on_change("step", step)
  for index = #self.steps, self.position + 1, -1 do
    self.steps[index] = nil
  end
  self.position = self.position + 1
  self.steps[self.position] = step
  stamps.mark(step, true)
end

--- Makes the data the same as `data`, as one step unless it is so already.
---@param name string
---@param data engine.SceneData
function History:replace(name, data)
  self:refuse_in_transaction(name:lower())
  local step = { name = name, commands = commands.between(self.data, data), whole = true }
  if step.commands[1] then
    self:push(step)
    self:take(step)
  end
end

--- Takes over other steps, with the data as they have left it.
---@param data engine.SceneData
---@param steps editor.Step[]
---@param position integer
function History:restore(data, steps, position)
  self.steps, self.position = steps, position
  self:take({ name = "Restore", commands = commands.between(self.data, data), whole = true })
end

---@return boolean
function History:in_transaction()
  return self.open[1] ~= nil
end

--- Returns a function that takes back whatever has been begun since, and is still open.
---@return fun()
function History:checkpoint()
  local depth = #self.open + 1
  return function()
    if self.open[depth] then
      self.open[depth]:cancel()
    end
  end
end

--- Raises unless a transaction is open.
function History:expect_transaction()
  if not self.open[1] then
    error("a document can only be changed inside doc:edit(name, function)", 0)
  end
end

--- Applies a command as part of the open transaction.
---@param command? editor.Command
function History:record(command)
  self:expect_transaction()
  if command then
    self.pending[#self.pending + 1] = command
    self:apply(command)
  end
end

--- Makes a change to a prefab's file, already made, part of the open transaction.
---@param change editor.PrefabChange
function History:record_prefab(change)
  self:expect_transaction()
  table.insert(self.prefabs, change)
end

---@param name string
---@return editor.Transaction
function History:begin(name)
  local transaction = { history = self, name = name, mark = #self.pending, depth = #self.open + 1 }
  transaction.prefab_mark = #self.prefabs
  self.open[transaction.depth] = setmetatable(transaction, Transaction)
  return transaction
end

--- Ends it, with any begun inside it. False if it had ended already.
---@private
---@return boolean
function Transaction:close()
  local open = self.history.open
  if open[self.depth] ~= self then
    return false
  end
  for depth = #open, self.depth, -1 do
    open[depth] = nil
  end
  return true
end

--- Keeps the changes. If they come to nothing, there is no step.
function Transaction:commit()
  local history = self.history
  if not self:close() or history.open[1] then
    return
  end

  local effective, prefabs = commands.compact(history.pending), history.prefabs
  history.pending, history.prefabs = {}, {}
  if effective[1] then
    history:push({ name = self.name, commands = effective, prefabs = prefabs[1] and prefabs })
  end
end

--- Takes the changes back.
function Transaction:cancel()
  local history = self.history
  if self:close() then
    for index = #history.pending, self.mark + 1, -1 do
      history:apply(commands.inverse(table.remove(history.pending, index)))
    end
    for index = #history.prefabs, self.prefab_mark + 1, -1 do
      history.on_prefab(table.remove(history.prefabs, index), true)
    end
  end
end

guard_methods("transaction", Transaction, function(value)
  return getmetatable(value) == Transaction
end)

---@param what string
function History:refuse_in_transaction(what)
  if self.open[1] then
    error(("cannot %s in the middle of '%s'"):format(what, self.open[1].name), 0)
  end
end

---@return boolean undone
function History:undo()
  self:refuse_in_transaction("undo")
  local step = self.steps[self.position]
  if step then
    self.on_change("undo")
    self.position = self.position - 1
    stamps.mark(step)
    self:take(step, true)
    for index = step.prefabs and #step.prefabs or 0, 1, -1 do
      self.on_prefab(step.prefabs[index], true)
    end
  end
  return step ~= nil
end

---@return boolean redone
function History:redo()
  self:refuse_in_transaction("redo")
  local step = self.steps[self.position + 1]
  if step then
    for _, change in ipairs(step.prefabs or {}) do
      self.on_prefab(change, false)
    end
    self.on_change("redo")
    self.position = self.position + 1
    stamps.mark(step)
    self:take(step)
  end
  return step ~= nil
end

return History
