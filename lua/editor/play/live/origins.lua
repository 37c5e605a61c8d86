-- The game's side of Keep Changes: the scene or prefab that each object came from, and its id.

local component = require("engine.scene.component")
local kinds = require("engine.assets.kinds")
local slots = require("engine.scene.slots")

--- The objects that one use of a file made.
---@class editor.Batch
---@field path string
---@field made engine.Instance
---@field is_prefab? boolean
---@field places? table<engine.Object, integer>
---@field version? engine.Blueprint That `places` was made for.

---@class editor.Origins
---@field private first? editor.Batch Of the scene that the game began with.
---@field private scenes editor.Batch[]
---@field private ranks table<engine.ComponentRecord, integer> Among its object's of that type.
local Origins = {}
Origins.__index = Origins

---@return editor.Origins
function Origins.new()
  return setmetatable({ scenes = {}, ranks = setmetatable({}, { __mode = "k" }) }, Origins)
end

---@param record engine.ComponentRecord
---@return integer
local function rank_of(record)
  local rank = 0
  for _, other in ipairs(slots.components_of(record.object)) do
    rank = rank + (other.type == record.type and 1 or 0)
    if other == record then
      break
    end
  end
  return rank
end

---@param batch editor.Batch
---@return boolean
local function has_life(batch)
  for _, object in ipairs(batch.made) do
    if object and object.alive then
      return true
    end
  end
  return false
end

--- Call it when a scene's objects have been made, before any behaviour has started.
---@param made engine.Instance
function Origins:add_scene(made)
  local scenes = { { path = made[0].path, made = made } }
  for _, batch in ipairs(self.scenes) do
    scenes[#scenes + 1] = has_life(batch) and batch or nil
  end
  self.scenes, self.first = scenes, self.first or scenes[1]
  for _, object in ipairs(made) do
    for _, record in ipairs(slots.components_of(object)) do
      self.ranks[record] = rank_of(record)
    end
  end
end

--- A prefab that is saved while the game plays changes the blueprint, and so the places.
---@param batch editor.Batch
---@return table<engine.Object, integer>
local function places_in(batch)
  if not batch.places or batch.version ~= batch.made[0] then
    batch.places, batch.version = {}, batch.made[0]
    for place, object in ipairs(batch.made) do
      if object then
        batch.places[object] = place
      end
    end
  end
  return batch.places
end

---@private
---@param object engine.Object
---@return editor.Batch?
function Origins:batch_of(object)
  for _, batch in ipairs(self.scenes) do
    if places_in(batch)[object] then
      return batch
    end
  end

  local above = object ---@type engine.Object?
  while above do
    local made = slots.instances[above._index]
    local source = made and made[0].asset --[[@as engine.Asset?]]
    if source and kinds.of(source).one_top then
      local batch = { path = source.path, made = made, is_prefab = true }
      if places_in(batch)[object] then
        return batch
      end
    end
    above = above.parent
  end
end

--- Nil for an object that a script has made, or that came from a model.
---@param object engine.Object
---@return { path: string, id: string, is_prefab: boolean?, is_top: boolean? }?
function Origins:of(object)
  local batch = self:batch_of(object)
  if not batch then
    return nil
  end
  local place, is_prefab = places_in(batch)[object], batch.is_prefab
  local is_top = is_prefab and place == 1
  return { path = batch.path, id = batch.made[0]:id(place), is_prefab = is_prefab, is_top = is_top }
end

--- The object with an id among those made with `relative`, or else in the first scene.
---@param id string
---@param relative? engine.Object
---@return engine.Object?
function Origins:find(id, relative)
  local batch = relative and self:batch_of(relative) or self.first
  local place = batch and batch.made[0]:place_of(id)
  return place and assert(batch).made[place]
end

--- Which of its type a component is in its file. Nil if a scene's object was given it later.
---@param proxy engine.Component
---@return integer?
function Origins:rank(proxy)
  local record = component.record_of(proxy)
  local batch = self:batch_of(record.object)
  return batch and batch.is_prefab and rank_of(record) or self.ranks[record]
end

--- Calls `visit` with each object that the game began with.
---@param visit fun(object: engine.Object, id: string)
function Origins:each_first(visit)
  local first = assert(self.first)
  for place, object in ipairs(first.made) do
    if object then
      visit(object, first.made[0]:id(place))
    end
  end
end

return Origins
