-- Keeps a live scene in step with a document's data, which is the only thing that commands change.

local Builder = require("engine.scene.loader.builder")
local Entries = require("engine.scene.loader.entries")
local Resolved = require("editor.document.scene.resolved")
local components = require("editor.document.scene.mirror_components")
local exclusive = require("engine.scene.exclusive")
local formats = require("engine.core.formats")
local inherit = require("engine.scene.inherit")
local log = require("engine.core.log")
local native = require("engine.native.scene")
local objects = require("engine.scene.objects")
local prefabs = require("engine.scene.loader.prefabs")
local proxy_types = require("engine.scene.proxy_types")
local slots = require("engine.scene.slots")

--- The Lua values that stand for an object and its parts.
---@class editor.Proxies
---@field object engine.Object
---@field transform engine.Transform
---@field components table<string, engine.Component> By id.
---@field component_ids? string[] Those it had when last brought into line.
---@field neighbour? engine.Object A sibling that it was beside before it last moved or went.

--- An object was made or moved, and stood then under `parent` in front of `before`; or it went.
---@class editor.Move
---@field item engine.Object
---@field parent? engine.Object
---@field before? engine.Object
---@field gone? true

---@class editor.Mirror
---@field scene engine.Scene
---@field resolved editor.Resolved It has exactly the live objects.
---@field origin engine.Origin
---@field ids table<engine.Object, string>
---@field structure_revision integer Rises when objects or components come, go or change places.
---@field private recent table<integer, editor.Move|false> By revision; false moved nothing.
---@field latest? engine.Object The one placed last, or one that the next will be placed beside.
---@field private data engine.SceneData
---@field private proxies table<string, editor.Proxies>
local Mirror = {}
Mirror.__index = Mirror

local NONE = {}

local POSITION, ROTATION, SCALE = unpack(Entries.POSE)

local MOVES_KEPT = 16

---@param scene engine.Scene
---@param data engine.SceneData
---@param path string
---@return editor.Mirror
function Mirror.new(scene, data, path)
  local self = setmetatable({ scene = scene, data = data, proxies = {}, ids = {} }, Mirror)
  self.structure_revision, self.recent = 0, {}
  self.origin = {
    path = path,
    reported = {},
    object_of = function(id)
      return self:object(id)
    end,
    id_of = function(object)
      return self.ids[object] or error("a field can only refer to an object of its own scene", 0)
    end,
  }
  return self
end

--- The Lua value for an id, alive or not. It is the same through deletion, undo and rebuilding.
---@param id string
---@return engine.Object
function Mirror:object(id)
  if not self.proxies[id] then
    local types = proxy_types.document
    self.proxies[id] = { object = types.object(), transform = types.transform(), components = {} }
    self.ids[self.proxies[id].object] = id
  end
  return self.proxies[id].object
end

--- Has `new_id` take over the Lua value of `id`, for an object that is about to change its id.
---@param id string
---@param new_id string
function Mirror:alias(id, new_id)
  self.proxies[new_id] = self.proxies[id]
end

---@private
---@param move editor.Move|false|nil Nil if anything may have changed.
function Mirror:restructured(move)
  local revision = self.structure_revision + 1
  self.structure_revision, self.recent[revision], self.recent[revision - MOVES_KEPT] =
    revision, move, nil
end

--- Nil if there have been too many.
---@param revision integer
---@return editor.Move[]?
function Mirror:moves_since(revision)
  local moves = {}
  for later = revision + 1, self.structure_revision do
    if self.recent[later] == nil then
      return nil
    end
    moves[#moves + 1] = self.recent[later] or nil
  end
  return moves
end

---@private
---@param id string
---@return engine.Object?
function Mirror:parent_of(id)
  local parent = self.resolved:object(id).parent
  return parent and self:object(parent)
end

--- The first sibling that `id` comes in front of, found by walking from `start`.
---@private
---@param id string
---@param start engine.Object?
---@return engine.Object?
function Mirror:successor(id, start)
  local live, before = self.resolved, nil
  local sibling, step = start, nil
  while sibling do
    local sibling_id = self.ids[sibling]
    if sibling_id ~= id then
      local is_earlier = inherit.precedes(live:object(sibling_id), sibling_id, live:object(id), id)
      step = step or is_earlier and native.next_sibling or native.previous_sibling
      before = not is_earlier and sibling or before
      if is_earlier == (step == native.previous_sibling) then
        break
      end
    end
    sibling = slots.object_at((step or native.previous_sibling)(sibling._handle))
  end
  return before
end

--- Where to start looking for an object's place. That is nearly always last, beside the one placed
--- before it or, in an undo, where it was.
---@private
---@param id string
---@param parent? engine.Object
---@return engine.Object?
function Mirror:nearest(id, parent)
  local live, best, least = self.resolved, nil, math.huge
  local last = slots.object_at(native.last_child(parent and parent._handle or self.scene._root))
  local own = self:object(id)
  last = last == own and slots.object_at(native.previous_sibling(own._handle)) or last
  for _, other in ipairs({ last or false, self.latest or false, self.proxies[id].neighbour }) do
    if other and other ~= own and other.alive and other.parent == parent then
      local distance =
        math.abs((live:object(self.ids[other]).order or 0) - (live:object(id).order or 0))
      best, least = distance < least and other or best, math.min(distance, least)
    end
  end
  return best
end

---@private
---@param id string
function Mirror:leaving(id)
  local handle = self:object(id)._handle
  self.proxies[id].neighbour = slots.object_at(native.previous_sibling(handle))
    or slots.object_at(native.next_sibling(handle))
end

--- Puts a live object where its parent and order say.
---@private
---@param id string
function Mirror:place(id)
  local object, parent = self:object(id), self:parent_of(id)
  local before = self:successor(id, self:nearest(id, parent))
  self.latest = object
  if parent ~= object.parent or before ~= slots.object_at(native.next_sibling(object._handle)) then
    self:leaving(id)
    objects.set_parent(object, parent, before)
    self:restructured({ item = object, parent = parent, before = before })
  end
end

---@private
---@param id string
function Mirror:sync_values(id)
  local stored, object = self.resolved:object(id), self:object(id)
  native.set_name(object._handle, stored.name or "Object")
  local position, rotation =
    stored.position or POSITION.default, stored.rotation or ROTATION.default
  local scale = stored.scale or SCALE.default
  native.set_position(object._handle, position[1], position[2], position[3])
  native.set_rotation(object._handle, rotation[1], rotation[2], rotation[3], rotation[4])
  native.set_scale(object._handle, scale[1], scale[2], scale[3])
  objects.set_enabled(object, stored.enabled ~= false)
  objects.set_labels(object, stored.layer, stored.tags)
end

---@private
---@param id string
---@param only? string The one component whose values may have changed.
function Mirror:sync_components(id, only)
  if components.sync(self.proxies[id], self.resolved:object(id), id, self.origin, only) then
    self:restructured(false)
  end
end

---@private
---@param id string
function Mirror:create(id)
  local object, parent = self:object(id), self:parent_of(id)
  self.ids[object] = id
  objects.create(self.scene, "", parent, object, self.proxies[id].transform)
  self:sync_values(id)
  self:sync_components(id)
  self:restructured({ item = object, parent = parent })
end

---@private
---@param id string
function Mirror:destroy(id)
  local object = self:object(id)
  for _, each in ipairs(slots.descendants(object._handle, { object })) do
    self.resolved:remove(self.ids[each])
  end
  self:leaving(id)
  objects.destroy(object)
  self:restructured({ item = object, gone = true })
end

--- Makes, destroys or wholly updates one object.
---@private
---@param id string
function Mirror:sync_object(id)
  local existed, wanted = self.resolved:find(id), self.resolved:wanted(id)
  if existed and not wanted then
    self:destroy(id)
  elseif wanted then
    self.resolved:put(id, wanted)
    if existed then
      self:sync_values(id)
      self:sync_components(id)
    else
      self:create(id)
    end
    self:place(id)
  end
end

--- Takes away what an object inherited, if it is no longer an instance of the same source.
---@private
---@param id string
function Mirror:sync_source(id)
  if self.resolved:has_new_source(id) then
    for _, member in ipairs(self.resolved:members(id)) do
      if member ~= id and self.resolved:find(member) then
        self:destroy(member)
      end
    end
    self.resolved:take_source(id, self.origin.path)
  end
end

--- Brings the scene into line after the data changed at `path`.
---@param path string[]
function Mirror:sync(path)
  local id, key, live = path[2], path[3], self.resolved
  local instance = inherit.instance_of(id)

  if not key or key == "prefab" or key == "removed" then
    if not instance then
      self:sync_source(id)
    end
    local existed = live:find(id)
    self:sync_object(id)
    for _, member in ipairs((existed and instance) and NONE or live:members(instance or id)) do
      if not live:find(member) then
        self:sync_object(member)
      end
    end
    return
  elseif not live:find(id) then
    return
  end

  live:put(id, assert(live:wanted(id)))
  if key == "parent" or key == "order" then
    self:place(id)
  elseif key == "components" then
    self:sync_components(id, path[4])
  else
    self:sync_values(id)
  end
end

--- A change to a prefab, or a merge, can give an object two bodies where nobody is looking.
---@private
---@param blueprint engine.Blueprint
function Mirror:warn_of_rivals(blueprint)
  local reported, sound = self.origin.reported, {}
  for place = 1, blueprint.count do
    local row, shape = blueprint.rows[place], blueprint.shapes[place]
    if row.entry > 0 and shape.components[2] and not sound[shape] then
      local stored = blueprint:stored(place)
      local added = exclusive.added(stored, blueprint:base_of_row(row))
      sound[shape] = not added[1]
      for _, rivals in ipairs(added) do
        local message = exclusive.message(stored.name or blueprint:id(place), rivals)
        if not reported[message] then
          reported[message] = true
          log.warning(("%s: %s"):format(self.origin.path, message))
        end
      end
    end
  end
end

--- Makes every live object afresh, as is needed when scripts, prefabs or models have changed.
---@param text? string The file's text, to give problems their line.
function Mirror:rebuild(text)
  self.scene:_clear()
  local blueprint = prefabs.resolve(Entries.of(self.data.objects, self.origin.path, text))
  blueprint.reported, self.resolved = self.origin.reported, Resolved.new(self.data, blueprint)

  local built = {}
  Builder.make(blueprint, self.scene, nil, {
    outside = self.origin.object_of,
    revive = function(place)
      local id = blueprint:id(place)
      local object = self:object(id)
      self.ids[object], built[place] = id, self.proxies[id]
      return object, built[place].transform
    end,
  })
  for place, proxies in ipairs(built) do
    components.adopt_all(proxies, blueprint:component_ids(place), blueprint.shapes[place])
  end

  self:restructured()
  -- Those of a merge are among its conflicts, until they are settled.
  if not self.data[formats.CONFLICTS_KEY] then
    self:warn_of_rivals(blueprint)
  end
end

return Mirror
