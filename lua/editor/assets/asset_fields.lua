-- The fields of one asset, to be edited: the values of a kind that has a schema, or the import
-- settings of any other. They are a view of the autosaved document of its file, or of its .meta.

local Binding = require("editor.document.binding")
local FileHistory = require("editor.assets.history")
local History = require("editor.document.history")
local Schema = require("engine.core.schema")
local SharedSettings = require("editor.assets.shared_settings")
local asset = require("engine.assets.asset")
local assets = require("engine.assets")
local commands = require("editor.document.commands")
local database = require("engine.assets.database")
local field = require("engine.assets.field")
local files = require("engine.core.files")
local json = require("engine.core.json")
local kinds = require("engine.assets.kinds")
local meta = require("engine.assets.meta")
local open = require("editor.document.open")
local suggest = require("engine.core.suggest")

--- The kinds of field whose items are inherited one by one, and what a file stores to be without
--- one that its base has.
local BY_NAME = { uniforms = {}, map_uvs = { absent = false } }

local NONE = {}

--- What an object picker sees: an asset is in no scene.
local NO_SCENE = {
  objects = function()
    return {}
  end,
}

---@class editor.Sheet
---@field id string The asset's.
---@field kind string
---@field scene table
---@field base? engine.Field What it inherits from, if its kind can.
---@field private document editor.AutosavedDocument
---@field private seen table The entry that the document was last read for.
local AssetFields = {}
AssetFields.__index = AssetFields

--- The values or import settings of an asset, or the import settings of all the files that are at
--- some paths or in a folder. Nil if there is nothing to edit. Its fields can be given by name.
---@param path string|string[]
---@param only? string A kind of asset. It is needed where the files are of several.
---@return editor.Sheet?
function AssetFields.of(path, only)
  if type(path) == "table" or files.kind(database.root .. "/" .. path) == "directory" then
    local paths = type(path) == "table" and path or { path }
    return SharedSettings.of(paths, only) --[[@as editor.Sheet?]]
  end

  local entry = assets.entry(path)
  local kind = entry and kinds.of(entry)
  if not (entry and kind and (kind.format or kind.settings)) then
    return nil
  end

  local self = { id = entry.id, kind = entry.kind, scene = NO_SCENE, seen = {} }
  self.document = open.autosaved(entry.path .. (kind.format and "" or meta.SUFFIX))
  if kind.format then
    self.base = field.asset(entry.kind, { tooltip = "Gives every value that is not set here" })
    self.base.name = "base"
  end
  function self.document._on_change()
    self:show()
  end
  return setmetatable(self, AssetFields)
end

---@private
---@return engine.AssetEntry
function AssetFields:entry()
  return database.by_id[self.id] or error("the asset is no longer in the project", 0)
end

---@private
---@return engine.Asset
function AssetFields:asset()
  return assets.get({ id = self.id }, self.kind)
end

--- A plugin declares its kinds afresh when it reloads.
---@private
---@return engine.AssetKind|{}
function AssetFields:descriptor()
  return database.by_id[self.id] and kinds.of(self) or NONE
end

--- The table that stores a field as of the last scan, and the keys that lead to it.
---@private
---@param of engine.Field
---@return table holder
---@return string ...
function AssetFields:holder(of)
  local entry, seen = database.by_id[self.id], self.seen
  if entry and (entry.hash ~= seen.hash or entry.meta ~= seen.meta) then
    self.seen = self.document:_is_busy() and seen or { hash = entry.hash, meta = entry.meta }
    self.document:_take_in()
  end
  local data, key = self.document._data, self.base and "values" or "settings"
  if of == self.base then
    return data
  end
  return json.is_map(data[key]) and data[key] or NONE, key
end

--- A field's stored form; nil if it has none.
---@private
---@param of engine.Field
---@return any
function AssetFields:stored(of)
  local holder = self:holder(of)
  local stored = holder[Schema.stored_key(of, holder)]
  if stored ~= json.null then
    return stored
  end
end

--- Whether what it inherits from is still being imported.
---@private
---@return boolean
function AssetFields:awaits_base()
  local base = self.base
    and database.by_id[self.id]
    and self:is_set(self.base)
    and self:get(self.base)
  return base and assets.is_standing_in(base) or false
end

--- The same array until a script declares the asset's type afresh; nil while that is unknown.
---@return engine.Field[]?
function AssetFields:fields()
  local kind = self:descriptor()
  local schema = kind.schema or not kind.format and kind.settings
  if self:awaits_base() then
    return nil
  elseif kind.schema_of then
    schema = kind.schema_of(self:asset())
  end
  return schema and schema.fields or nil
end

--- Raises if there is none of that name.
---@private
---@param of engine.Field|string
---@return engine.Field
function AssetFields:field(of)
  if type(of) ~= "string" then
    return of
  end
  local by_name = { base = self.base }
  for _, each in ipairs(self:fields() or NONE) do
    by_name[each.name] = each
  end
  local message = "%s: it has no field '%s'%s"
  return by_name[of] or error(message:format(self:entry().path, of, suggest(of, by_name)), 0)
end

--- Whether the asset has a value of its own, in place of its base's or the default.
---@param of engine.Field|string
---@return boolean
function AssetFields:is_set(of)
  return self:stored(self:field(of)) ~= nil
end

--- A copy of what a field would be if the asset did not set it.
---@private
---@param of engine.Field
---@return any
function AssetFields:inherited(of)
  local base = self.base and of ~= self.base and self:get(self.base)
  if base and not base.error then
    local value, problem = of:check(base.values[of.name])
    if not problem then
      return value
    end
  end
  return of:initial()
end

--- A copy of the value that a field has, wherever that comes from. Nil if files differ.
---@param of engine.Field|string
---@return any
function AssetFields:get(of)
  of = self:field(of)
  local value, problem = nil, "it is not set" ---@type any, string?
  if self:is_set(of) then
    value, problem = of:decode(self:stored(of))
  end
  if problem then
    return self:inherited(of)
  end
  for name, item in pairs(BY_NAME[of.kind] and self:inherited(of) or {}) do
    value[name] = value[name] == nil and item or value[name]
  end
  return value
end

--- Has everything that uses the asset show what is not saved yet, if its kind can be changed so.
---@package
function AssetFields:show()
  local shown = (self:descriptor().methods or NONE).set and self:asset()
  if shown and not self:awaits_base() then
    local values = {}
    for _, of in ipairs(self:fields() or NONE) do
      values[of.name] = self:get(of) or false
    end
    shown:set(values)
  end
end

--- Starts an undo step that spans several calls. One begun inside another joins it.
---@param name string
---@return { commit: fun(), cancel: fun() }
function AssetFields:begin(name)
  return History.functions_of(self.document:_begin_in(FileHistory.current(), name))
end

---@private
---@param verb string
---@param of engine.Field
---@return string
function AssetFields:step_name(verb, of)
  return ("%s %s of %s"):format(verb, of.name:gsub("_", " "), files.name(self:entry().path))
end

---@private
---@param verb string
---@param of engine.Field
---@param stored any
function AssetFields:put(verb, of, stored)
  local document = self.document
  History.within(document:_begin_in(FileHistory.current(), self:step_name(verb, of)), function()
    local holder, above = self:holder(of)
    local key = Schema.stored_key(of, holder)
    if key ~= of.name then
      document:_do(commands.put(document._data, { above, key }, nil, 0))
    end
    local path = above and { above, of.name } or { of.name }
    document:_do(commands.put(document._data, path, stored, 0))
  end)
end

--- Raises unless the asset can inherit from `base`.
---@private
---@param base? engine.Asset
function AssetFields:check_base(base)
  local path, own = self:entry().path, self:asset()
  if base and assets.is_standing_in(base) then
    return -- Whatever is wrong with it is reported when its import ends.
  elseif base and base.error then
    error(("%s: it cannot inherit from %s, which is broken"):format(path, base.path), 0)
  elseif base and asset.follows(base, own) then
    error(("%s: it cannot inherit from %s, which leads back to it"):format(path, base.path), 0)
  elseif base and own.type and base.type ~= own.type then
    error(("%s: it is a %s, but %s is a %s"):format(path, own.type, base.path, base.type), 0)
  elseif not base and own.type and not self:holder(self.base).type then
    error(path .. ': it has no "type" of its own, so it needs a base', 0)
  end
end

--- Raises if the value does not fit. With no base, a value that is the default is not stored.
---@param of engine.Field|string
---@param value any
function AssetFields:set(of, value)
  of = self:field(of)
  local checked, problem = of:check(value)
  if problem then
    error(("%s: %s %s"):format(self:entry().path, of.name, problem), 0)
  elseif of == self.base then
    self:check_base(checked)
  end

  local stored = of:encode(checked)
  for name, item in pairs(BY_NAME[of.kind] and of:encode(self:inherited(of)) or {}) do
    if json.equal(stored[name], item) then
      stored[name] = nil
    elseif stored[name] == nil and item then
      stored[name] = BY_NAME[of.kind].absent
    end
  end
  local inherits = self.base and of ~= self.base and self:is_set(self.base) and not BY_NAME[of.kind]
  local is_optional = self.base or json.equal(stored, NONE)
  if is_optional and not inherits and json.equal(stored, of:encode(of:initial())) then
    stored = nil
  end
  self:put("Set", of, stored)
end

--- Takes a field out of the file, so that it is the base's or the default again.
---@param of engine.Field|string
function AssetFields:revert(of)
  self:put("Revert", self:field(of), nil)
end

---@param of engine.Field|string
---@param id string For the widget that edits it.
---@return editor.Binding
function AssetFields:bind(of, id)
  of = self:field(of)
  -- A field's editor may read the fields beside it.
  local values = setmetatable({}, {
    __index = function(_, name)
      for _, other in ipairs(self:fields() or {}) do
        if other.name == name then
          return self:get(other)
        end
      end
    end,
  })
  local whole = Binding.new({
    id = id,
    step = self:step_name("Set", of),
    document = self --[[@as editor.Document]],
    targets = { self },
    read = function()
      return values
    end,
    write = function(_, value)
      self:set(of, value)
    end,
  })
  return whole:part(nil, function()
    return self:get(of)
  end, function(_, value)
    return value
  end)
end

return AssetFields
