-- An asset as a Lua value: its members, the assets that it rests on, and the count of its users.

local log = require("engine.core.log")
local native_memory = require("engine.assets.native_memory")
local resources = require("engine.native.resources")

--- Every member but `kind`, `path`, `id` and `part` loads it when read.
---@class engine.Asset
---@field kind string
---@field path? string Nil for one made from Lua.
---@field id? string
---@field part? string Which of the things in its file it is.
---@field error? string Why it is a placeholder, or still its last good version.
---@field handle integer Of a texture or a font, for the editor's painter.
---@field values table<string, any> Of a material or data asset. Each is also a member.
---@field type string Of a data asset.
---@field text string Of a text.
---@field warnings string[] Of a model: what its import left out.
---@field variants string[] Of a model: the names of its material variants.
---@field extras any Of a model, or a material in one: what the artist's tool attached.
---@field width integer Of a texture.
---@field height integer
---@field duration number Of a sound, in seconds.
---@field channels integer
---@field sample_rate integer
---@field streams boolean Whether a sound is read from its file as it plays.
---@field _state engine.AssetState
---@field [string] any

---@class engine.AssetState
---@field kind engine.AssetKind
---@field count integer
---@field members? table Nil while unloaded.
---@field change? integer What `asset.changes` was when it last got any.
---@field load? engine.AssetLoad What the members rest on.
---@field held table<engine.Asset, string>
---@field followers table<engine.Asset, true>
---@field good? boolean The members are no placeholder.
---@field loading? boolean Its kind's `read` or `commit` is running at this moment.
---@field pending? engine.AssetLoad What is to give it new members.
---@field standing_in? boolean The members are only those of its kind's `stand_in`.
---@field waiters integer How many batches and loads are waiting for it.
---@field fetch? fun(self: engine.Asset, key?: string) Loads it, at least as far as that member.
---@field finalizer? userdata
---@field bytes? number Of native memory, for one made from Lua.

local asset = {}

--- Rises when a loaded asset changes.
asset.revision = 0

--- Rises when any asset is loaded or changed.
asset.changes = 0

--- Every loaded asset that has a path.
---@type table<engine.Asset, true>
asset.loaded = {}

--- Assets made from Lua last while a variable, or this table, holds them.
---@type table<engine.Asset, true>
local retained = {} -- luacheck: ignore 241 (it is only there to hold them)

--- Several assets can fail for one cause, which is logged once.
---@type table<string, true>
local reported = {}

local Asset = {}
local IDENTITY = { id = true, path = true, part = true }
local WEAK_KEYS = { __mode = "k" }

---@param value any
---@return boolean
function asset.is(value)
  return getmetatable(value) == Asset
end

---@param self engine.Asset
function asset.retain(self)
  local state = self._state
  state.count = state.count + 1
  if state.count == 1 then
    retained[self] = true
  end
end

---@param self engine.Asset
function asset.release(self)
  local state = self._state
  if state.count <= 1 then
    state.count, retained[self] = 0, nil
  else
    state.count = state.count - 1
  end
end

--- The assets that this one rests on.
---@param self engine.Asset
---@return table<engine.Asset, string>
function asset.held(self)
  return self._state.held
end

--- Replaces the assets that this one rests on.
---@param self engine.Asset
---@param held table<engine.Asset, string>
function asset.set_held(self, held)
  local state = self._state
  for other in pairs(state.held) do
    other._state.followers[self] = nil
    asset.release(other)
  end
  for other, how in pairs(held) do
    other._state.followers[self] = how == "followed" or nil
    asset.retain(other)
  end
  state.held = held
end

--- Changes some members of a loaded asset.
---@param self engine.Asset
---@param members table
function asset.update(self, members)
  for key, value in pairs(members) do
    self._state.members[key] = value
    rawset(self, key, value)
  end
  asset.changes = asset.changes + 1
  self._state.change = asset.changes
end

---@param self engine.Asset
---@param members table?
function asset.set_members(self, members)
  local state = self._state
  for key in pairs(state.members or {}) do
    rawset(self, key, nil)
  end
  state.members = members
  if members then
    asset.update(self, members)
  end
end

--- Whether `self` follows `other`, however indirectly, or is it.
---@param self engine.Asset
---@param other engine.Asset
---@return boolean
function asset.follows(self, other)
  for held, how in pairs(self._state.held) do
    if how == "followed" and asset.follows(held, other) then
      return true
    end
  end
  return self == other or self._state.loading == true
end

--- Logs a problem unless it has been logged and not put right since.
---@param problem string
function asset.report(problem)
  if not reported[problem] then
    reported[problem] = true
    log.error(problem)
  end
end

--- Lets a problem be logged again, or with none all of them.
---@param problem? string
function asset.forget_problems(problem)
  if problem then
    reported[problem] = nil
  else
    reported = {}
  end
end

--- Notes that what some asset looks like has changed.
function asset.touch()
  asset.revision = asset.revision + 1
end

--- What a loaded asset rests on, or what a pending one is to.
---@param self engine.Asset
---@return engine.AssetLoad?
function asset.last_load(self)
  return self._state.pending or self._state.load
end

--- An unloaded asset.
---@param kind engine.AssetKind
---@param name engine.StoredReference
---@param fetch? fun(self: engine.Asset, key?: string) Called when a member is first read.
---@return engine.Asset
function asset.new(kind, name, fetch)
  local followers = setmetatable({}, WEAK_KEYS)
  local state =
    { kind = kind, count = 0, waiters = 0, held = {}, followers = followers, fetch = fetch }
  return setmetatable(
    { kind = kind.name, id = name.id, path = name.path, part = name.part, _state = state },
    Asset
  )
end

--- Tells the garbage collector how large an asset made from Lua now is.
---@param self engine.Asset
function asset.count_memory(self)
  local state = self._state
  local before = state.bytes or 0
  state.bytes = resources.bytes(self.kind, self.handle)
  native_memory.add(state.bytes - before)
end

--- An asset that no file holds. It is unloaded when it becomes garbage.
---@param kind engine.AssetKind
---@param members table
---@return engine.Asset
function asset.make(kind, members)
  local self = asset.new(kind, {})
  local state = self._state
  asset.set_members(self, members)

  state.finalizer = newproxy(true)
  getmetatable(state.finalizer).__gc = function()
    kind.unload(state.members)
    native_memory.add(-state.bytes)
    for other in pairs(state.held) do
      asset.release(other)
    end
  end
  asset.count_memory(self)
  return self
end

---@param self engine.Asset
---@param key string
---@return any
function Asset.__index(self, key)
  if IDENTITY[key] then
    return nil
  end
  local state = self._state
  local method = state.kind.methods and state.kind.methods[key]
  if not state.members or state.standing_in then
    state.fetch(self, not method and key or nil)
  end
  if method then
    return method
  end

  local value, values = rawget(self, key), rawget(self, "values")
  if value == nil and values then
    return values[key]
  end
  return value
end

---@param self engine.Asset
---@param key string
---@param value any
function Asset.__newindex(self, key, value)
  if not (self.values and self.set) then
    error(("'%s' of the %s cannot be assigned"):format(tostring(key), tostring(self)), 2)
  end
  self:set({ [key] = value or false })
end

---@param self engine.Asset
---@return string
function Asset.__tostring(self)
  return ("%s %s"):format(self.kind, self.path or "made from Lua")
end

return asset
