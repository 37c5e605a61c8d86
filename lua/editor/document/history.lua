-- The undo stack, and the transactions that make its steps. Documents, the project's files, the
-- settings and the running game each extend it, and say what a change is to them.

local commands = require("editor.document.commands")
local errors = require("engine.runtime.scripts.errors")
local guard_methods = require("engine.core.methods")
local log = require("engine.core.log")

--- A change that has been made. Either function raises, having changed nothing, if it cannot.
---@class editor.Change
---@field undo fun()
---@field redo fun()

--- Its stamps put the steps of separate histories in one order. One from before a crash has none.
---@class editor.Step
---@field name string
---@field changes table[] Each an editor.Change, unless the history has its own `_apply`.
---@field whole? true The data makes sense only once all its changes are applied.
---@field made? integer
---@field taken? integer When it was last made, undone or redone.

---@class editor.History: editor.Undoable
---@field _steps editor.Step[]
---@field _position integer How many of the steps are done.
---@field _pending table[] The changes of the open transactions.
---@field _open editor.Transaction[] Outermost first.
---@field _taking? boolean A step is being undone or redone.
---@field _on_stamp? fun(step: editor.Step) A step has been made, undone or redone.
local History = {}
History.__index = History

--- Changes that become one undo step. One begun inside another joins it.
---@class editor.Transaction
---@field package history editor.History
---@field _name string
---@field package mark integer How many changes were pending when it began.
---@field package depth integer
---@field package began integer
local Transaction = {}
Transaction.__index = Transaction

local clock = 0

--- When the newest step of any history was made.
History.last_made = 0

--- Those that have a transaction open.
---@type table<editor.History, true>
History.busy = {}

---@generic T
---@param class T One that extends History.
---@param self table
---@return T
function History.new(class, self)
  self._steps, self._position, self._pending, self._open = {}, 0, {}, {}
  return setmetatable(self, class)
end

--- Redoes or undoes all of a step's changes or, if it raises, none.
---@param step editor.Step
---@param forwards boolean
function History:_apply(step, forwards)
  local taken = {}
  for change in commands.each(step.changes, forwards) do
    local ok, problem = pcall(change[forwards and "redo" or "undo"])
    if not ok then
      for earlier in commands.each(taken, false) do
        pcall(earlier[forwards and "undo" or "redo"])
      end
      error(problem, 0)
    end
    taken[#taken + 1] = change
  end
end

--- What a step keeps of a transaction's changes. Raising takes them all back.
---@param changes table[]
---@return table[]
function History:_seal(changes)
  return changes
end

--- Told what has been done, before `_steps` and `_position` say so.
---@type fun(self: editor.History, kind: "step"|"undo"|"redo", step: editor.Step)
History._note = function() end

--- Told last, and may raise: a step has been taken one way or the other, or a transaction has
--- ended. There is no step while an outer one is open.
---@type fun(self: editor.History, step: editor.Step?, forwards: boolean)
History._settle = function() end

---@private
---@param step editor.Step
---@param is_new? boolean
function History:stamp(step, is_new)
  clock = clock + 1
  step.taken = clock
  if is_new then
    step.made, History.last_made = clock, clock
  end
  if self._on_stamp then
    self._on_stamp(step)
  end
end

--- Makes a step that has been applied the last one done, in place of any that were undone.
---@param step editor.Step
function History:_push(step)
  self:_note("step", step)
  for index = #self._steps, self._position + 1, -1 do
    self._steps[index] = nil
  end
  self._position = self._position + 1
  self._steps[self._position] = step
  self:stamp(step, true)
end

--- Whether a transaction is open, or a step half taken.
---@return boolean
function History:_is_busy()
  return self._open[1] ~= nil or self._taking == true
end

---@param what string
function History:_refuse_in_transaction(what)
  if self._open[1] then
    error(("cannot %s in the middle of '%s'"):format(what, self._open[1]._name), 0)
  end
end

--- Adds a change to the open transaction.
---@param change table
function History:_record(change)
  assert(self._open[1], "a change was made outside a transaction")
  self._pending[#self._pending + 1] = change
end

---@param name string
---@return editor.Transaction
function History:_begin(name)
  clock = clock + 1
  local depth = #self._open + 1
  local transaction =
    { history = self, _name = name, mark = #self._pending, depth = depth, began = clock }
  self._open[depth], History.busy[self] = setmetatable(transaction, Transaction), true
  return transaction
end

--- Ends it, with any begun inside it.
---@private
function Transaction:close()
  local open = self.history._open
  for depth = #open, self.depth, -1 do
    open[depth] = nil
  end
  History.busy[self.history] = open[1] and true
end

--- Keeps the changes. If they come to nothing, there is no step.
function Transaction:commit()
  local history = self.history
  if history._open[self.depth] ~= self then
    return
  elseif self.depth > 1 then
    self:close()
    history:_settle(nil, true)
    return
  end

  local ok, sealed = pcall(history._seal, history, history._pending)
  if not ok then
    self:cancel()
    error(sealed, 0)
  end
  self:close()
  history._pending = {}
  local step = { name = self._name, changes = sealed }
  if sealed[1] then
    history:_push(step)
  end
  history:_settle(step, true)
end

--- Takes the changes back.
function Transaction:cancel()
  local history = self.history
  if history._open[self.depth] ~= self then
    return
  end

  local pending = history._pending
  local step = { name = self._name, changes = table.move(pending, self.mark + 1, #pending, 1, {}) }
  for index = #pending, self.mark + 1, -1 do
    pending[index] = nil
  end
  local ok, problem = pcall(history._apply, history, step, false)
  self:close()
  if not ok then
    log.error(("%s, so '%s' cannot be taken back"):format(problem, self._name))
  end
  history:_settle(self.depth == 1 and step or nil, false)
end

guard_methods("transaction", Transaction, function(value)
  return getmetatable(value) == Transaction
end)

--- A transaction whose methods may also be called with a dot.
---@param transaction editor.Transaction
---@return { commit: fun(), cancel: fun() }
function History.functions_of(transaction)
  return {
    commit = function()
      transaction:commit()
    end,
    cancel = function()
      transaction:cancel()
    end,
  }
end

---@param problem any
---@return any
local function locate(problem)
  return type(problem) == "string" and errors.capture(problem).message or problem
end

--- Calls `change`, and commits the transaction or, if that raises, cancels it.
---@generic T
---@param transaction editor.Transaction
---@param change fun(...): T?
---@param ... any
---@return T
function History.within(transaction, change, ...)
  local ok, result = xpcall(change, locate, ...)
  if not ok then
    transaction:cancel()
    error(result, 0)
  end
  transaction:commit()
  return result
end

--- Returns a function that takes back whatever any history has begun since, and is still open.
---@param since? integer By default, now.
---@return fun()
function History.checkpoint(since)
  since = since or clock
  return function()
    local left = {}
    for history in pairs(History.busy) do
      for _, transaction in ipairs(history._open) do
        left[#left + 1] = transaction.began > since and transaction or nil
      end
    end
    for _, transaction in ipairs(left) do
      transaction:cancel()
    end
  end
end

--- The step that redo, or else undo, would take.
---@param forwards boolean
---@return editor.Step?
function History:_next(forwards)
  return self._steps[self._position + (forwards and 1 or 0)]
end

---@param cause any
---@param forwards boolean
function History:_refuse(cause, forwards)
  local name = assert(self:_next(forwards)).name
  error(("%s, so '%s' cannot be %sdone"):format(cause, name, forwards and "re" or "un"), 0)
end

--- Redoes or undoes the next step. Raises, having changed nothing, if it cannot.
---@param forwards boolean
---@return boolean taken
function History:_take(forwards)
  local step, kind = self:_next(forwards), forwards and "redo" or "undo"
  self:_refuse_in_transaction(kind)
  if not step then
    return false
  end

  self._taking = true
  local ok, problem = pcall(self._apply, self, step, forwards)
  self._taking = false
  if not ok then
    self:_settle(step, not forwards)
    self:_refuse(problem, forwards)
  end
  self:_note(kind, step)
  self._position = self._position + (forwards and 1 or -1)
  self:stamp(step)
  self:_settle(step, forwards)
  return true
end

--- Forgets a step, if it is the next to be undone or redone. Nothing is changed.
---@param step editor.Step
function History:_drop(step)
  if self:_next(false) == step then
    self._position = self._position - 1
  end
  if self:_next(true) == step then
    table.remove(self._steps, self._position + 1)
  end
end

---@return boolean undone False if there was nothing to undo.
function History:undo()
  return self:_take(false)
end

---@return boolean redone
function History:redo()
  return self:_take(true)
end

--- The names of the steps that undo and redo would take, where there are any.
---@return string? undo
---@return string? redo
function History:step_names()
  local done, undone = self:_next(false), self:_next(true)
  return done and done.name, undone and undone.name
end

--- The name of every step, oldest first, and how many of them are done.
---@return string[] names
---@return integer done
function History:steps()
  local names = {}
  for index, step in ipairs(self._steps) do
    names[index] = step.name
  end
  return names, self._position
end

return History
