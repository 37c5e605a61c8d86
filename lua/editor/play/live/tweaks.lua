-- Pairs what is in the game with what is in documents, so that changes can be carried back.

local Remote = require("editor.play.live.remote")
local Store = require("editor.document.scene.store")
local inherit = require("engine.scene.inherit")
local wire = require("editor.play.live.wire")
local workspace = require("editor.shell.workspace")

--- A value to give to an object, a transform or a component of a document.
---@class editor.Tweak
---@field document editor.Document The scene or prefab that the object came from.
---@field object engine.Object
---@field target any
---@field key string
---@field value any
---@field kept? boolean The user has dealt with it.

---@class editor.Tweaks
---@field private remote editor.Remote
---@field private documents table<string, editor.Document> By the paths that they had at the start.
---@field private named? boolean
local Tweaks = {}
Tweaks.__index = Tweaks

--- What a document stores when each of these is set.
local STORED = { world_position = "position", world_rotation = "rotation" }

---@param remote editor.Remote
---@return editor.Tweaks
function Tweaks.new(remote)
  local documents = {}
  for _, document in ipairs(workspace.documents) do
    documents[document.path] = document
  end
  return setmetatable({ remote = remote, documents = documents }, Tweaks)
end

--- Tells the game its objects' ids in the document, so that what is copied from one to the other
--- keeps its references.
function Tweaks:share_ids()
  if not self.named then
    self.remote:ask("name")
    self.named = true
  end
end

---@param original engine.Object
---@param relative? engine.Object One that the game made with it, if not from its first scene.
---@return engine.Object?
function Tweaks:in_game(original, relative)
  return self.remote:ask("find", select(2, Store.of(original)), relative)
end

---@private
---@param path string
---@param opens? boolean It is opened, behind the active one, if need be.
---@return editor.Document?
function Tweaks:document_at(path, opens)
  local known = self.documents[path]
  return known and not known._closed and known
    or workspace.find(path)
    or opens and workspace.open_behind(path)
    or nil
end

---@param document? editor.Document
---@param id string
---@return engine.Object?
local function object_in(document, id)
  return document and document._store:resolved(id) and document._store.mirror:object(id) or nil
end

--- Nil for one that came from no open scene.
---@param live engine.Object
---@return engine.Object?
---@return editor.Document?
function Tweaks:in_scene(live)
  local origin = self.remote:ask("origin", live)
  local document = origin and not origin.is_prefab and self:document_at(origin.path) or nil
  return document and object_in(document, origin.id), document
end

--- What stands in a document for an object, a transform or a component of the game.
---@private
---@param target any
---@param object? engine.Object In the document.
---@return any
function Tweaks:twin(target, object)
  local reference = assert(Remote.reference_of(target))
  if not object or reference.class ~= "component" then
    return object and reference.class == "transform" and object.transform or object
  end
  local rank = self.remote:ask("rank", target)
  for _, each in ipairs(rank and object:components() or {}) do
    rank = rank - (tostring(each) == reference.type and 1 or 0)
    if rank == 0 then
      return each
    end
  end
end

--- Finds the document that has a place for `target`. A scene does not show yet what an unsaved
--- prefab has gained, so that is looked for in the prefab.
---@private
---@param target any
---@param live engine.Object Its object.
---@return editor.Document? document
---@return engine.Object? object
---@return any twin
function Tweaks:locate(target, live)
  local origin = self.remote:ask("origin", live)
  local document, id = origin and self:document_at(origin.path, true), origin and origin.id
  while document do
    local object = object_in(document, id)
    local twin = self:twin(target, object)
    if twin then
      return document, object, twin
    end

    local inner = inherit.instance_of(id)
    local instance = object_in(document, inner or id)
    local source = instance and select(2, document:instance_of(instance))
    document = source and self:document_at(source)
    document = document and document:modified() and document or nil
    local top = document and document.scene:children()[1]
    id = inner and id:sub(#inner + 2) or top and select(2, Store.of(top))
  end
end

--- What `target[key]` is now, for a document. Nil if none has a place for it.
---@param target any
---@param key string
---@return editor.Tweak?
function Tweaks:tweak(target, key)
  local class = assert(Remote.reference_of(target)).class
  local live = class == "object" and target
    or class ~= "asset" and class ~= "scene" and target.object
  key = class == "transform" and STORED[key] or key
  -- Where a prefab is spawned is no part of it.
  local origin = live and self.remote:ask("origin", live)
  if not origin or origin.is_top and class == "transform" and key == "position" then
    return nil
  end
  local document, object, twin = self:locate(target, live)
  if not (document and object) then
    return nil
  end

  local stand_ins, fits = {}, true
  local packed = wire.pack(target[key], function(value)
    local reference = Remote.reference_of(value)
    stand_ins[reference or stand_ins] = value
    return reference
  end)
  local value = wire.unpack(packed, function(reference)
    local other = stand_ins[reference]
    if reference.class == "asset" then
      fits = fits and other.path ~= nil
      return other.path
    end
    local home, carried = self:locate(other, other)
    fits = fits and home == document
    return carried
  end)
  return fits and { document = document, object = object, target = twin, key = key, value = value }
    or nil
end

--- One tweak for each target and key: the last.
---@param tweaks editor.Tweak[]
---@return editor.Tweak[]
function Tweaks.latest(tweaks)
  local latest, places = {}, {}
  for _, tweak in ipairs(tweaks) do
    places[tweak.target] = places[tweak.target] or {}
    local own = places[tweak.target]
    own[tweak.key] = own[tweak.key] or #latest + 1
    latest[own[tweak.key]] = tweak
  end
  return latest
end

return Tweaks
