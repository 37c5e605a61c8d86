-- Changes a set of settings in named steps that can be undone, as a document changes its objects.

local Binding = require("editor.document.binding")
local History = require("editor.document.history")
local json = require("engine.core.json")

---@class editor.SettingsStore
---@field field fun(key: string): engine.Field Raises if there is no such setting.
---@field get fun(key: string): any With what the open transaction has set.
---@field set fun(editor: editor.SettingsEditor, key: string, value: any) In a transaction.
---@field begin fun(editor: editor.SettingsEditor, name: string): editor.Transaction
---@field is_busy? fun(): boolean Whether a transaction is open, if that is not the editor's own.

---@class editor.SettingsEditor: editor.History
---@field private store editor.SettingsStore
local SettingsEditor = setmetatable({}, History)
SettingsEditor.__index = SettingsEditor

---@param store editor.SettingsStore
---@return editor.SettingsEditor
function SettingsEditor.new(store)
  return History.new(SettingsEditor, { store = store })
end

--- A setting's value. A table is a copy.
---@param key string
---@return any
function SettingsEditor:get(key)
  local field, value = self.store.field(key), self.store.get(key)
  return field.mutable and field:check(value) or value
end

---@private
---@param key string
---@param value any
---@return boolean
function SettingsEditor:has(key, value)
  local field = self.store.field(key)
  return json.equal(field:encode(self:get(key)), field:encode(value))
end

---@param key string
---@return boolean
function SettingsEditor:is_default(key)
  return self:has(key, self.store.field(key):initial())
end

--- Starts a step, which is saved at its `commit`. One begun inside another joins it.
---@param name string
---@return { commit: fun(), cancel: fun() }
function SettingsEditor:begin(name)
  return History.functions_of(self.store.begin(self, name))
end

--- Changes some settings as one step. Raises, having changed none, if a value does not fit.
---@param name string
---@param changes table<string, any>
function SettingsEditor:edit(name, changes)
  History.within(self.store.begin(self, name), function()
    for key, value in pairs(changes) do
      local checked, problem = self.store.field(key):check(value)
      if problem then
        error(("the setting '%s' %s"):format(key, problem), 0)
      elseif not self:has(key, checked) then
        self.store.set(self, key, checked)
      end
    end
  end)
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

---@param forwards boolean
---@return boolean taken
function SettingsEditor:_take(forwards)
  local is_busy = self:_is_busy() or self.store.is_busy and self.store.is_busy()
  return not is_busy and History._take(self, forwards)
end

return SettingsEditor
