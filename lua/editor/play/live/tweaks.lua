-- Pairs what is in the game with what is in its document, so that changes can be carried back.

local Remote = require("editor.play.live.remote")
local Store = require("editor.document.store")
local wire = require("editor.play.live.wire")

--- A value to give to an object, a transform or a component of a document.
---@class editor.Tweak
---@field object engine.Object
---@field target any
---@field key string
---@field value any
---@field kept? boolean The user has dealt with it.

---@class editor.Tweaks
---@field private remote editor.Remote
---@field private originals engine.Object[] The document's, in the order that the game made them.
---@field private places table<engine.Object, integer>
---@field private named? boolean
local Tweaks = {}
Tweaks.__index = Tweaks

--- What a document stores when each of these is set.
local STORED = { world_position = "position", world_rotation = "rotation" }

---@param remote editor.Remote
---@param document? editor.Document
---@return editor.Tweaks
function Tweaks.new(remote, document)
  local originals, places = document and document.scene:objects() or {}, {}
  for place, object in ipairs(originals) do
    places[object] = place
  end
  return setmetatable({ remote = remote, originals = originals, places = places }, Tweaks)
end

--- Tells the game its objects' ids in the document, so that what is copied from one to the other
--- keeps its references.
function Tweaks:share_ids()
  if self.named then
    return
  end
  local ids = {}
  for place, original in ipairs(self.originals) do
    ids[place] = original.alive and select(2, Store.of(original)) or nil
  end
  self.remote:ask("name", ids)
  self.named = true
end

---@param original engine.Object
---@return engine.Object?
function Tweaks:in_game(original)
  return self.remote:ask("first", self.places[original] or 0)
end

--- Nil for one that the game has made.
---@param live engine.Object
---@return engine.Object?
function Tweaks:in_document(live)
  return self.originals[self.remote:ask("place", live) or 0]
end

--- What `target[key]` is now, for the document. Nil if the document has no place for it.
---@param target any
---@param key string
---@return editor.Tweak?
function Tweaks:tweak(target, key)
  local class = assert(Remote.reference_of(target)).class
  local object = class == "object" and target or class ~= "asset" and target.object
  object = object and self:in_document(object)
  if not (object and object.alive) then
    return nil
  end

  local twin = class == "object" and object
    or class == "transform" and object.transform
    or object:components()[self.remote:ask("place", target) or 0]
  local stand_ins, fits = {}, twin ~= nil
  key = class == "transform" and STORED[key] or key
  local packed = wire.pack(target[key], function(value)
    local reference = Remote.reference_of(value)
    stand_ins[reference or stand_ins] = value
    return reference
  end)
  local value = wire.unpack(packed, function(reference)
    local live = stand_ins[reference]
    local carried = reference.class == "asset" and live.path or self:in_document(live)
    fits = fits and carried ~= nil
    return carried
  end)
  return fits and { object = object, target = twin, key = key, value = value } or nil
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
