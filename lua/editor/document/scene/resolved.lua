-- A scene document's objects as plain data, with what they inherit. It starts from the blueprint
-- that they were built from, and asks that only about the objects that are looked at or edited.

local inherit = require("engine.scene.inherit")
local json = require("engine.core.json")
local kinds = require("engine.assets.kinds")
local prefabs = require("engine.scene.loader.prefabs")

---@class editor.Resolved
---@field private data engine.SceneData
---@field private blueprint engine.Blueprint
---@field private objects table<string, engine.StoredObject|false>
---@field private instances table<string, { reference: any, source?: engine.Blueprint }>
local Resolved = {}
Resolved.__index = Resolved

---@param data engine.SceneData
---@param blueprint engine.Blueprint Of the data as it is now.
---@return editor.Resolved
function Resolved.new(data, blueprint)
  local self = { data = data, blueprint = blueprint, objects = {}, instances = {} }
  return setmetatable(self, Resolved)
end

--- An object as it is, overrides and all, if there is one. Do not change it.
---@param id string
---@return engine.StoredObject?
function Resolved:find(id)
  if self.objects[id] == nil then
    local place = self.blueprint:place_of(id)
    self.objects[id] = place and self.blueprint:stored(place) or false
  end
  return self.objects[id] or nil
end

--- The same, for an id that is known to be a live object's.
---@param id string
---@return engine.StoredObject
function Resolved:object(id)
  return self:find(id) --[[@as engine.StoredObject]]
end

---@param id string
---@param stored engine.StoredObject
function Resolved:put(id, stored)
  self.objects[id] = stored
end

---@param id string
function Resolved:remove(id)
  self.objects[id] = false
end

--- What an id of the file's own was last expanded from.
---@private
---@param id string
---@return { reference: any, source?: engine.Blueprint }
function Resolved:instance(id)
  if not self.instances[id] then
    local entries = self.blueprint.entries
    local entry = entries:index_of(id)
    local reference = entry and entries.traits[entries.rows[entry].traits].prefab
    self.instances[id] = { reference = reference, source = self.blueprint.sources[entry] }
  end
  return self.instances[id]
end

--- Whether the data has made an object an instance, or one of something else, or none.
---@param id string
---@return boolean
function Resolved:has_new_source(id)
  local own = self.data.objects[id]
  return not json.equal(own and own.prefab, self:instance(id).reference)
end

--- Has an object inherit from what the data now says.
---@param id string
---@param path string The document's.
function Resolved:take_source(id, path)
  local own = self.data.objects[id]
  local reference = own and json.copy(own.prefab)
  local asset = reference and prefabs.source_of(own, own.name or id, path)
  self.instances[id] = { reference = reference, source = asset and prefabs.get(asset) }
end

--- The ids that an instance inherits, depth first, starting with its own.
---@param id string
---@return string[]
function Resolved:members(id)
  local source, members = self:instance(id).source, {}
  for place = 1, source and source.count or 0 do
    members[place] = inherit.inner_id(id, assert(source):id(1), assert(source):id(place))
  end
  return members
end

--- What an object inherits, whether or not it has been removed from its instance.
---@param id string
---@return engine.StoredObject?
function Resolved:base(id)
  local instance = inherit.instance_of(id) or id
  local source = self:instance(instance).source
  local place = source and source:source_place_of(id)
  return place and assert(source):inherited(instance, place)
end

--- An object as it shows when it cannot be under the parent that it names: under the instance that
--- held that parent, or else under a prefab's top object, or else at the top level.
---@private
---@param stored engine.StoredObject
---@return engine.StoredObject
function Resolved:rehomed(stored)
  local blueprint, copy = self.blueprint, inherit.overlay(stored)
  local has_top = kinds.at(blueprint.path).one_top and blueprint.count > 0
  copy.parent = inherit.nearest_home(stored.parent, function(id)
    return self:find(id)
  end) or has_top and blueprint:id(1) or nil
  return copy
end

--- What the data now says an object is; nil if it does not exist.
---@param id string
---@return engine.StoredObject?
function Resolved:wanted(id)
  local base, own = self:base(id), self.data.objects[id]
  if inherit.instance_of(id) then
    return base and self:find(base.parent) and inherit.merge(base, own) or nil
  end

  local wanted = own and inherit.merge(base, own)
  local parent = wanted and wanted.parent
  if parent and (parent == self.blueprint.strays[id] or not self:find(parent)) then
    return self:rehomed(wanted --[[@as engine.StoredObject]])
  end
  return wanted
end

return Resolved
