-- The fields of one asset, to be edited: a material's or a data asset's values, or the import
-- settings of any other. A gesture stays in memory, and is saved as one step when it ends.

local Binding = require("editor.shell.binding")
local Journal = require("editor.assets.journal")
local Schema = require("engine.core.schema")
local asset = require("engine.assets.asset")
local assets = require("engine.assets")
local data = require("engine.assets.kinds.data")
local database = require("engine.assets.database")
local field = require("engine.assets.field")
local files = require("engine.core.files")
local json = require("engine.core.json")
local material = require("engine.assets.kinds.material")
local meta = require("engine.assets.meta")

local FORMATS = { material = material.format, data = data.format }

--- The kind of field whose items are inherited one by one.
local BY_NAME = "uniforms"

--- Stands for "not in the file" where nil cannot.
local ABSENT = json.null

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
---@field private format? engine.Format Nil for import settings.
---@field private draft table<engine.Field, any> Stored forms that a gesture has yet to save.
---@field private open table[] Transactions, outermost first.
---@field private read_at? engine.AssetEntry
---@field private file? table
local Sheet = {}
Sheet.__index = Sheet

--- Nil for an asset that has nothing to edit.
---@param path string
---@return editor.Sheet?
function Sheet.of(path)
  local entry = assets.entry(path)
  local format = entry and FORMATS[entry.kind]
  if not entry or not (format or assets.kind(entry.kind).settings) then
    return nil
  end

  local self = { id = entry.id, kind = entry.kind, format = format, draft = {}, open = {} }
  self.scene = NO_SCENE
  if format then
    self.base = field.asset(entry.kind, { tooltip = "Gives every value that is not set here" })
    self.base.name = "base"
  end
  return setmetatable(self, Sheet)
end

---@private
---@return engine.AssetEntry
function Sheet:entry()
  return database.by_id[self.id] or error("the asset is no longer in the project", 0)
end

---@private
---@return engine.Asset
function Sheet:asset()
  return assets.get({ id = self.id }, self.kind)
end

--- What the file or the .meta holds now.
---@private
---@return table? stored
---@return string? problem
function Sheet:read()
  local root = assert(assets.root())
  local path = self:entry().path
  if self.format then
    return self.format:read(root, path)
  end
  return meta.read(root, path)
end

--- The table in `file` that stores a field.
---@private
---@param file table
---@param of engine.Field
---@return table
function Sheet:holder(file, of)
  local key = self.format and "values" or "settings"
  if of ~= self.base and not json.is_map(file[key]) then
    file[key] = {}
  end
  return of == self.base and file or file[key]
end

--- A field's stored form as of the last scan, or ABSENT.
---@private
---@param of engine.Field
---@return any
function Sheet:saved(of)
  local entry = database.by_id[self.id]
  if entry and entry ~= self.read_at then
    self.read_at, self.file = entry, self:read()
  end
  local holder = self:holder(self.file or {}, of)
  local stored = holder[Schema.stored_key(of, holder)]
  return stored == nil and ABSENT or stored
end

---@private
---@param of engine.Field
---@return any
function Sheet:stored(of)
  if self.draft[of] ~= nil then
    return self.draft[of]
  end
  return self:saved(of)
end

--- The same array until a script declares the asset's type afresh; nil while that is unknown.
---@return engine.Field[]?
function Sheet:fields()
  local schema = assets.kind(self.kind).settings
  if self.kind == "data" then
    schema = database.by_id[self.id] and data.types[self:asset().type]
  elseif self.kind == "material" then
    schema = material.schema
  end
  return schema and schema.fields
end

--- Whether the asset has a value of its own, in place of its base's or the default.
---@param of engine.Field
---@return boolean
function Sheet:is_set(of)
  return self:stored(of) ~= ABSENT
end

--- A copy of what a field would be if the asset did not set it.
---@private
---@param of engine.Field
---@return any
function Sheet:inherited(of)
  local base = self.base and of ~= self.base and self:get(self.base)
  if base and not base.error then
    local value, problem = of:check(base.values[of.name])
    if not problem then
      return value
    end
  end
  return of:initial()
end

--- A copy of the value that a field has, wherever that comes from.
---@param of engine.Field
---@return any
function Sheet:get(of)
  local value, problem = nil, "it is not set" ---@type any, string?
  if self:is_set(of) then
    value, problem = of:decode(self:stored(of))
  end
  if problem then
    return self:inherited(of)
  end
  for name, item in pairs(of.kind == BY_NAME and self:inherited(of) or {}) do
    value[name] = value[name] == nil and item or value[name]
  end
  return value
end

--- Changes one key of the file as it is now, so that edits made elsewhere are kept.
---@private
---@param of engine.Field
---@param stored any
---@param expected? any Raises unless the key has this, or `stored` already.
---@return any replaced
function Sheet:write(of, stored, expected)
  local file, problem = self:read()
  if not file then
    error(problem, 0)
  end
  local holder = self:holder(file, of)
  local key = Schema.stored_key(of, holder)
  local replaced = holder[key] == nil and ABSENT or holder[key]
  if expected ~= nil and not (json.equal(replaced, expected) or json.equal(replaced, stored)) then
    error(("%s: %s has been changed since"):format(self:entry().path, of.name), 0)
  end

  holder[key] = nil
  if stored ~= ABSENT then
    holder[of.name] = stored
  end
  if holder ~= file and next(holder) == nil then
    file[self.format and "values" or "settings"] = nil
  end

  local root = assert(assets.root())
  local path = self:entry().path
  local ok, failure
  if self.format then
    ok, failure = self.format:write(root, path, file)
  else
    ok, failure = meta.write(root, path, file)
  end
  if not ok then
    error(failure, 0)
  end
  return replaced
end

--- The absolute path of the file or the .meta that stores the fields.
---@private
---@return string
function Sheet:location()
  return assets.root() .. "/" .. self:entry().path .. (self.format and "" or meta.SUFFIX)
end

--- Stores a field. Undoing that gives back the file's very text, unless it has changed since.
---@private
---@param of engine.Field
---@param after any
---@return editor.FileChange
function Sheet:change(of, after)
  local path, original = self:entry().path, files.read(self:location())
  local before = self:write(of, after)
  local written = files.read(self:location())
  return {
    before = path,
    after = path,
    undo = function()
      local is_untouched = files.read(self:location()) == written
      if not (original and is_untouched and files.write(self:location(), original)) then
        self:write(of, before, after)
      end
    end,
    redo = function()
      self:write(of, after, before)
    end,
  }
end

--- Has everything that uses a material show the draft.
---@private
---@param changed table<engine.Field, any>
function Sheet:show(changed)
  for of in pairs(self.kind == "material" and database.by_id[self.id] and changed or {}) do
    if of ~= self.base then
      self:asset():set({ [of.name] = self:get(of) or false })
    end
  end
end

---@private
---@param name string
function Sheet:save(name)
  local draft, journal = self.draft, Journal.current()
  self.draft = {}
  self:show(draft)
  journal:edit(name, function()
    for of, after in pairs(draft) do
      if not json.equal(self:saved(of), after) then
        journal:record(self:change(of, after))
      end
    end
  end)
end

--- Starts an undo step that spans several calls. One begun inside another joins it.
---@param name string
---@return { commit: fun(), cancel: fun() }
function Sheet:begin(name)
  local transaction, depth, before = {}, #self.open + 1, {}
  self.open[depth] = transaction
  for of, stored in pairs(self.draft) do
    before[of] = stored
  end

  ---@return boolean was_open
  local function close()
    local was_open = self.open[depth] == transaction
    for index = was_open and #self.open or 0, depth, -1 do
      self.open[index] = nil
    end
    return was_open
  end
  function transaction.commit()
    if close() and depth == 1 and next(self.draft) then
      self:save(name)
    end
  end
  function transaction.cancel()
    if close() then
      local dropped = self.draft
      self.draft = before
      self:show(dropped)
    end
  end
  return transaction
end

---@private
---@param verb string
---@param of engine.Field
---@return string
function Sheet:step_name(verb, of)
  return ("%s %s of %s"):format(verb, of.name:gsub("_", " "), files.name(self:entry().path))
end

---@private
---@param verb string
---@param of engine.Field
---@param stored any
function Sheet:put(verb, of, stored)
  local transaction = self:begin(self:step_name(verb, of))
  self.draft[of] = stored
  self:show(self.draft)
  transaction.commit()
end

--- Raises unless the asset can inherit from `base`.
---@private
---@param base? engine.Asset
function Sheet:check_base(base)
  local path, own = self:entry().path, self:asset()
  if base and base.error then
    error(("%s: it cannot inherit from %s, which is broken"):format(path, base.path), 0)
  elseif base and asset.follows(base, own) then
    error(("%s: it cannot inherit from %s, which leads back to it"):format(path, base.path), 0)
  elseif base and own.type and base.type ~= own.type then
    error(("%s: it is a %s, but %s is a %s"):format(path, own.type, base.path, base.type), 0)
  elseif not base and self.kind == "data" and not (self:read() or {}).type then
    error(path .. ': it has no "type" of its own, so it needs a base', 0)
  end
end

--- Raises if the value does not fit. With no base, a value that is the default is not stored.
---@param of engine.Field
---@param value any
function Sheet:set(of, value)
  local checked, problem = of:check(value)
  if problem then
    error(("%s: %s %s"):format(self:entry().path, of.name, problem), 0)
  elseif of == self.base then
    self:check_base(checked)
  end

  local stored = of:encode(checked)
  for name, item in pairs(of.kind == BY_NAME and of:encode(self:inherited(of)) or {}) do
    if json.equal(stored[name], item) then
      stored[name] = nil
    end
  end
  local inherits = self.base and of ~= self.base and self:is_set(self.base) and of.kind ~= BY_NAME
  if self.format and not inherits and json.equal(stored, of:encode(of:initial())) then
    stored = ABSENT
  end
  self:put("Set", of, stored)
end

--- Takes a field out of the file, so that it is the base's or the default again.
---@param of engine.Field
function Sheet:revert(of)
  self:put("Revert", of, ABSENT)
end

---@param of engine.Field
---@param id string For the widget that edits it.
---@return editor.Binding
function Sheet:bind(of, id)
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

return Sheet
