-- Changes a set of settings in named steps that can be undone, as a document changes its objects.

local Binding = require("editor.shell.binding")
local json = require("engine.core.json")

---@class editor.SettingsStore
---@field field fun(key: string): engine.Field Raises if there is no such setting.
---@field read fun(key: string): any
---@field write fun(changes: table<string, any>) Raises if it cannot, having changed nothing.
---@field reload? fun() Takes up what others have saved, which Undo must not overwrite.
---@field on_step? fun(step: table, is_new?: boolean) One has been made, undone or redone.

---@alias editor.SettingsStep { name: string, before: table, after: table }

---@class editor.SettingsEditor: editor.Undoable
---@field private store editor.SettingsStore
---@field private list editor.SettingsStep[]
---@field private position integer How many of the steps are done.
---@field private pending? table<string, any> What the open transactions have set.
local SettingsEditor = {}
SettingsEditor.__index = SettingsEditor

---@param store editor.SettingsStore
---@return editor.SettingsEditor
function SettingsEditor.new(store)
  return setmetatable({ store = store, list = {}, position = 0 }, SettingsEditor)
end

--- A setting's value. A table is a copy.
---@param key string
---@return any
function SettingsEditor:get(key)
  local field, value = self.store.field(key), self.pending and self.pending[key]
  if value == nil then
    value = self.store.read(key)
  end
  return field.mutable and field:check(value) or value
end

---@private
---@param key string
---@param a any
---@param b any
---@return boolean
function SettingsEditor:same(key, a, b)
  local field = self.store.field(key)
  return json.equal(field:encode(a), field:encode(b))
end

---@param key string
---@return boolean
function SettingsEditor:is_default(key)
  return self:same(key, self:get(key), self.store.field(key):initial())
end

---@private
---@param name string
function SettingsEditor:save_step(name)
  local step, pending = { name = name, before = {}, after = {} }, assert(self.pending)
  self.pending = nil
  for key, value in pairs(pending) do
    local before = self:get(key)
    if not self:same(key, before, value) then
      step.before[key], step.after[key] = before, value
    end
  end
  if next(step.after) then
    self.store.write(step.after)
    self.list, self.position = { unpack(self.list, 1, self.position) }, self.position + 1
    self.list[self.position] = step
    if self.store.on_step then
      self.store.on_step(step, true)
    end
  end
end

--- Starts a step, which is saved at its `commit`. One begun inside another joins it.
---@param name string
---@return { commit: fun(), cancel: fun() }
function SettingsEditor:begin(name)
  local outer = self.pending
  self.pending = {}
  for key, value in pairs(outer or {}) do
    self.pending[key] = value
  end
  return {
    commit = function()
      if not outer then
        self:save_step(name)
      end
    end,
    cancel = function()
      self.pending = outer
    end,
  }
end

--- Changes some settings as one step. Raises, having changed none, if a value does not fit.
---@param name string
---@param changes table<string, any>
function SettingsEditor:edit(name, changes)
  local checked = {}
  for key, value in pairs(changes) do
    local problem
    checked[key], problem = self.store.field(key):check(value)
    if problem then
      error(("the setting '%s' %s"):format(key, problem), 0)
    end
  end

  local transaction = self:begin(name)
  for key, value in pairs(checked) do
    self.pending[key] = value
  end
  transaction.commit()
end

--- A binding for `editor.field_widget`.
---@param key string
---@return editor.Binding
function SettingsEditor:bind(key)
  local field = self.store.field(key)
  local step = "Set " .. (field.label or field.name):lower():gsub("_", " ")
  return Binding.new({
    id = key,
    step = step,
    document = self --[[@as any]],
    targets = { key },
    read = function()
      return self:get(key)
    end,
    write = function(_, value)
      self:edit(step, { [key] = value })
    end,
  })
end

--- Raises if another program has given one of a step's settings a third value.
---@private
---@param step editor.SettingsStep
function SettingsEditor:expect_unchanged(step)
  self.store.reload()
  for _, values in ipairs({ step.before, step.after }) do
    for key in pairs(values) do
      local now = self:get(key)
      if not (self:same(key, now, step.before[key]) or self:same(key, now, step.after[key])) then
        error(("the setting '%s' has been changed since"):format(key), 0)
      end
    end
  end
end

---@private
---@param forwards boolean
---@return boolean
function SettingsEditor:take(forwards)
  local step = not self.pending and self.list[self.position + (forwards and 1 or 0)]
  if step then
    if self.store.reload then
      self:expect_unchanged(step)
    end
    self.store.write(forwards and step.after or step.before)
    self.position = self.position + (forwards and 1 or -1)
    if self.store.on_step then
      self.store.on_step(step)
    end
  end
  return step and true or false
end

---@return boolean undone
function SettingsEditor:undo()
  return self:take(false)
end

---@return boolean redone
function SettingsEditor:redo()
  return self:take(true)
end

---@return string? undo
---@return string? redo
function SettingsEditor:step_names()
  local done, undone = self.list[self.position], self.list[self.position + 1]
  return done and done.name, undone and undone.name
end

---@return editor.SettingsStep[] steps
---@return integer done
function SettingsEditor:_line()
  return self.list, self.position
end

--- Forgets the step that is next to be undone or redone.
---@param step editor.SettingsStep
function SettingsEditor:_drop(step)
  if self.list[self.position + 1] == step then
    table.remove(self.list, self.position + 1)
  elseif self.list[self.position] == step then
    table.remove(self.list, self.position)
    self.position = self.position - 1
  end
end

return SettingsEditor
