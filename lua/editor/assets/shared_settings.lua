-- The import settings of many files of one kind, as one sheet. Edits wait in memory until their
-- transaction ends, so a drag has nothing imported again before it is let go.

local Binding = require("editor.document.binding")
local History = require("editor.document.history")
local Schema = require("engine.core.schema")
local database = require("engine.assets.database")
local files = require("engine.core.files")
local json = require("engine.core.json")
local kinds = require("engine.assets.kinds")
local listing = require("editor.assets.listing")
local settings_step = require("editor.assets.settings_step")

local NONE = {}

--- One file of the sheet.
---@class editor.SettingsTarget
---@field id string
---@field edits table<string, any> By key, a stored form or `json.null` that is not written yet.

---@class editor.SharedSettings
---@field id string Of the first file.
---@field kind string
---@field private targets editor.SettingsTarget[]
---@field private history editor.History It has transactions, and hands their steps on.
local SharedSettings = {}
SharedSettings.__index = SharedSettings

--- Nil if there are no such files. Without a kind, it raises if they are of several.
---@param paths string[] Of files and folders.
---@param kind? string
---@return editor.SharedSettings?
function SharedSettings.of(paths, kind)
  local targets, first = {}, nil
  for _, entry in ipairs(listing.assets_in(paths, kind)) do
    if kinds.of(entry).settings then
      first = first or entry
      if entry.kind ~= first.kind then
        error(("%s and %s have different settings: name a kind"):format(first.path, entry.path), 0)
      end
      targets[#targets + 1] = { id = entry.id, edits = {} }
    end
  end
  if not first then
    return nil
  end

  local self = { id = first.id, kind = first.kind, targets = targets }
  self.history = History.new(History, {})
  function self.history._seal()
    self:save()
    return {}
  end
  return setmetatable(self, SharedSettings)
end

---@package
function SharedSettings:save()
  local wanted = {}
  for _, target in ipairs(self.targets) do
    wanted[target.id], target.edits = next(target.edits) and target.edits or nil, {}
  end
  if next(wanted) then
    settings_step(self.history._open[1]._name, wanted)
  end
end

--- The same array until a plugin declares the kind afresh; nil while that is unknown.
---@return engine.Field[]?
function SharedSettings:fields()
  local schema = (kinds.find(self.kind) or NONE).settings
  return schema and schema.fields
end

--- Raises if there is none of that name.
---@private
---@param of engine.Field|string
---@return engine.Field
function SharedSettings:field(of)
  local schema = assert(kinds.get(self.kind).settings)
  return type(of) ~= "string" and of or schema.by_name[of] or error(schema:unknown(of), 0)
end

--- The table that holds a setting's stored form for a file.
---@param target editor.SettingsTarget
---@param of engine.Field
---@return table<string, any>
local function holder(target, of)
  local entry = database.by_id[target.id]
  return target.edits[of.name] ~= nil and target.edits or entry and entry.meta.settings or NONE
end

--- Whether any of the files has a value of its own, in place of the default.
---@param of engine.Field|string
---@return boolean
function SharedSettings:is_set(of)
  local field = self:field(of)
  for _, target in ipairs(self.targets) do
    local stored = holder(target, field)
    local value = stored[Schema.stored_key(field, stored)]
    if value ~= nil and value ~= json.null then
      return true
    end
  end
  return false
end

--- Nil if the files differ.
---@param of engine.Field|string
---@return any
function SharedSettings:get(of)
  return self:bind(of, ""):shared()
end

---@param name string
---@return { commit: fun(), cancel: fun() }
function SharedSettings:begin(name)
  return History.functions_of(self.history:_begin(name))
end

---@private
---@param verb string
---@param of engine.Field
---@return string
function SharedSettings:step_name(verb, of)
  local only = not self.targets[2] and database.by_id[self.id]
  local what = only and files.name(only.path) or #self.targets .. " files"
  return ("%s %s of %s"):format(verb, of.name:gsub("_", " "), what)
end

---@private
---@param target editor.SettingsTarget
---@param of engine.Field
---@param stored any
function SharedSettings:put(target, of, stored)
  local before = target.edits
  target.edits = json.copy(before)
  for _, key in ipairs(of:earlier_names()) do
    target.edits[key] = json.null
  end
  target.edits[of.name] = stored
  self.history:_record({
    undo = function()
      target.edits = before
    end,
  })
end

---@param of engine.Field|string
---@param value any
function SharedSettings:set(of, value)
  self:bind(of, ""):set(value)
end

---@param of engine.Field|string
function SharedSettings:revert(of)
  local field = self:field(of)
  History.within(self.history:_begin(self:step_name("Revert", field)), function()
    for _, target in ipairs(self.targets) do
      self:put(target, field, json.null)
    end
  end)
end

---@param of engine.Field|string
---@param id string For the widget that edits it.
---@return editor.Binding
function SharedSettings:bind(of, id)
  local field = self:field(of)
  return Binding.new({
    id = id,
    step = self:step_name("Set", field),
    document = self --[[@as editor.Document]],
    targets = self.targets,
    read = function(target)
      return (Schema.decode_field(field, holder(target, field)))
    end,
    write = function(target, value)
      local checked, problem = field:check(value)
      if problem then
        error(("%s %s"):format(field.name, problem), 0)
      end
      local stored = field:encode(checked)
      local is_empty = json.equal(stored, NONE) and json.equal(field.default, NONE)
      self:put(target, field, is_empty and json.null or stored)
    end,
  })
end

return SharedSettings
