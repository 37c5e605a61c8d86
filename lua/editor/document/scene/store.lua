-- A document's data, and the one door through which it changes. A value that equals what would be
-- inherited, or the default, is left out.

local Mirror = require("editor.document.scene.mirror")
local commands = require("editor.document.commands")
local inherit = require("engine.scene.inherit")
local json = require("engine.core.json")
local slots = require("engine.scene.slots")

---@class editor.Store
---@field data engine.SceneData
---@field document editor.FileDocument
---@field mirror editor.Mirror
---@field overrides table<string, table<string, true>> The ids stored for inside each instance.
---@field pinning? boolean What is set on an instance is stored, even if it would be inherited.
---@field revision integer Rises with every change.
local Store = {}
Store.__index = Store

local NONE = {}

---@param scene engine.Scene
---@param document editor.FileDocument
---@return editor.Store
function Store.new(scene, document)
  local self = setmetatable({ data = document._data, document = document, revision = 0 }, Store)
  self:index_all()
  self.mirror = Mirror.new(scene, self.data, document.path)
  rawset(scene, "_store", self)
  return self
end

--- Brings the live objects up to date with a command or, with none, with anything at all.
---@param command? editor.Command
function Store:follow(command)
  self.revision = self.revision + 1
  if command then
    self:index(command.path[2])
    self.mirror:sync(command.path)
  else
    self:index_all()
    self.mirror:rebuild()
  end
end

--- Brings `overrides` up to date for one id.
---@package
---@param id string
function Store:index(id)
  local instance = inherit.instance_of(id)
  if instance then
    self.overrides[instance] = self.overrides[instance] or {}
    self.overrides[instance][id] = self.data.objects[id] and true
  end
end

---@package
function Store:index_all()
  self.overrides = {}
  for id in pairs(self.data.objects) do
    self:index(id)
  end
end

--- The store behind a live object or transform, and that object's id. Raises if it is destroyed.
---@param proxy engine.Object|engine.Transform
---@return editor.Store
---@return string id
function Store.of(proxy)
  local index = slots.index_of(proxy)
  local self = Store.of_scene(slots.scenes[index])
  return self, self.mirror.ids[slots.objects[index]]
end

---@param scene engine.Scene
---@return editor.Store
function Store.of_scene(scene)
  return rawget(scene, "_store")
end

--- The document's path within the project.
---@return string
function Store:path()
  return self.mirror.origin.path
end

--- A live object as it is, overrides and all. Do not change it.
---@param id string
---@return engine.StoredObject
function Store:resolved(id)
  return self.mirror.resolved:object(id)
end

--- What an object's prefab or model has at `keys`, if anything.
---@param id string
---@param keys string[]
---@return any
function Store:inherited(id, keys)
  local value = self.mirror.resolved:base(id)
  for _, key in ipairs(keys) do
    value = (value or NONE)[key]
  end
  return value
end

--- Stores `value` at `keys` within an object, or with no keys as the object. Nil removes it.
---@param id string
---@param keys string[]
---@param value any
function Store:put(id, keys, value)
  -- An entry that only holds overrides goes with the last of them.
  local kept = inherit.instance_of(id) and 1 or 2
  self.document:_do(commands.put(self.data, { "objects", id, unpack(keys) }, value, kept))
end

--- As `put`, but stores nothing if the value is what the object would have anyway.
---@param id string
---@param keys string[]
---@param value any
---@param default any
function Store:set(id, keys, value, default)
  local inherited = self:inherited(id, keys)
  local is_pinned = self.pinning and self:inherited(id, keys[2] and { keys[1], keys[2] } or NONE)
  if not is_pinned and json.equal(value, inherited == nil and default or inherited or false) then
    value = nil
  end
  self:put(id, keys, value)
end

return Store
