-- An asset as a Lua value: loading it, loading it again, unloading it, and counting its users.

local Load = require("engine.assets.load")
local bundle = require("engine.native.bundle")
local database = require("engine.assets.database")
local files = require("engine.core.files")
local kinds = require("engine.assets.kinds")
local log = require("engine.core.log")
local native_memory = require("engine.assets.native_memory")
local resources = require("engine.native.resources")
local script_monitor = require("engine.core.script_monitor")
local suggest = require("engine.core.suggest")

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
---@field width integer Of a texture.
---@field height integer
---@field duration number Of a sound, in seconds.
---@field channels integer
---@field sample_rate integer
---@field streams boolean Whether a sound is read from its file as it plays.
---@field package _state engine.AssetState
---@field [string] any

---@class engine.AssetState
---@field kind engine.AssetKind
---@field count integer
---@field members? table Nil while unloaded.
---@field load? engine.AssetLoad What the members rest on.
---@field held table<engine.Asset, string>
---@field followers table<engine.Asset, true>
---@field good? boolean The members are no placeholder.
---@field loading? boolean
---@field finalizer? userdata
---@field bytes? number Of native memory, for one made from Lua.

local asset = {}

--- Rises when a loaded asset changes.
asset.revision = 0

--- Every loaded asset that has a path.
---@type table<engine.Asset, true>
asset.loaded = {}

--- Assets made from Lua last while a variable, or this table, holds them.
---@type table<engine.Asset, true>
local retained = {} -- luacheck: ignore 241 (it is only there to hold them)

--- Several assets can fail for one cause, which is logged once.
---@type table<string, true>
local reported = {}

---@type table<engine.Asset, true>
local failed_parts = {}
local reloads_under_way = 0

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

---@param self engine.Asset
---@param members table?
local function set_members(self, members)
  local state = self._state
  for key in pairs(state.members or {}) do
    rawset(self, key, nil)
  end
  for key, value in pairs(members or {}) do
    rawset(self, key, value)
  end
  state.members = members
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

--- Points to a file of the same name in another folder or letter case, if there is one.
---@param path string
---@return string
local function namesake_hint(path)
  local name = files.name(path):lower()
  for _, entry in ipairs(database.entries) do
    if files.name(entry.path):lower() == name then
      return ("; did you mean '%s'?"):format(entry.path)
    end
  end
  return ""
end

---@param kind engine.AssetKind
---@param load engine.AssetLoad
---@return table? members
---@return string? problem
local function run_loader(kind, load)
  if load.builtin and not (kind.builtin or {})[load.builtin] then
    local hint = suggest(load.builtin, kind.builtin or {})
    return nil, ("there is no such built-in %s%s"):format(kind.name, hint)
  elseif not load.builtin and not load.entry then
    local path = load.asset.path --[[@as string]]
    local missing = database.packed and bundle.LEFT_OUT
      or database.is_ignored(path) and 'it is in the "ignore" list of project.json'
      or "there is no such file" .. namesake_hint(path)
    return nil, kinds.of_file(path) and missing or "Lluna cannot read this type of file"
  elseif not kind.load then
    return {}
  end

  local ok, members, problem = script_monitor.excuse(pcall, kind.load, load)
  if not ok then
    return nil, tostring(members)
  end
  return members, problem
end

--- Logs a problem unless it has been logged and not put right since.
---@param problem string
function asset.report(problem)
  if not reported[problem] then
    reported[problem] = true
    log.error(problem)
  end
end

--- Lets every problem be logged again.
function asset.forget_problems()
  reported = {}
end

--- Whether a problem starts with the asset's own file, or with a line of a shader's include.
---@param problem string
---@param path string
---@return boolean
local function names_a_file(problem, path)
  return problem:sub(1, #path + 1) == path .. ":" or problem:find("^[^:\n]+%.glsl:%d+:") ~= nil
end

--- Loads the asset, whether or not it is loaded. A failure leaves the last good version while
--- the file is there, and otherwise a placeholder.
---@param self engine.Asset
local function load_now(self)
  local state = self._state
  local previous, load = state.members, Load.new(self, state.members)

  state.loading = true
  local members, problem = run_loader(state.kind, load)
  state.loading = false

  if members then
    state.good = true
  elseif previous and state.good and load.entry then
    members = previous
    for other, how in pairs(state.held) do
      load.held[other] = load.held[other] or how
    end
  else
    members, state.good = state.kind.placeholder and state.kind.placeholder(load) or {}, false
  end

  if problem and not names_a_file(problem, self.path) then
    problem = self.path .. ": " .. problem
  end
  if previous and previous.error and previous.error ~= problem then
    reported[previous.error] = nil
  end

  set_members(self, nil)
  members.error = problem
  set_members(self, members)
  asset.set_held(self, load.held)
  state.load, asset.loaded[self] = load, true
  if problem and previous and self.part then
    failed_parts[self] = true
  elseif problem then
    asset.report(problem)
  end
end

--- A part that a file no longer has is only a problem if something still uses it.
local function settle_failed_parts()
  repeat
    local settled = true
    for part in pairs(failed_parts) do
      if part._state.count == 0 then
        asset.unload(part)
        failed_parts[part], settled = nil, false
      end
    end
  until settled

  for part in pairs(failed_parts) do
    failed_parts[part] = nil
    if part.error then
      asset.report(part.error)
    end
  end
end

--- Notes that what some asset looks like has changed.
function asset.touch()
  asset.revision = asset.revision + 1
end

---@param self engine.Asset
local function reload_followers(self)
  local followers = {}
  for follower in pairs(self._state.followers) do
    followers[#followers + 1] = follower
  end

  for _, follower in ipairs(followers) do
    if asset.loaded[follower] then
      asset.reload(follower)
    elseif not follower.path and follower.set then
      follower:set({}) -- What was made from Lua has no file to load, but its values.
    end
  end
end

--- Loads the asset unless it is loaded, or on its way.
---@param self engine.Asset
function asset.ensure(self)
  local state = self._state
  if not state.members and not state.loading then
    load_now(self)
  end
end

--- Loads the asset again, and then those that follow it, unless that is under way.
---@param self engine.Asset
function asset.reload(self)
  if self._state.loading then
    return
  end

  reloads_under_way = reloads_under_way + 1
  load_now(self)
  asset.touch()
  reload_followers(self)
  reloads_under_way = reloads_under_way - 1
  if reloads_under_way == 0 then
    settle_failed_parts()
  end
end

--- What a loaded asset rests on.
---@param self engine.Asset
---@return engine.AssetLoad?
function asset.last_load(self)
  return self._state.load
end

---@param self engine.Asset
function asset.unload(self)
  local state = self._state
  if state.members and state.kind.unload then
    state.kind.unload(state.members)
  end
  set_members(self, nil)
  asset.set_held(self, {})
  state.load, state.good, asset.loaded[self] = nil, nil, nil
end

--- Unloads every asset that nothing retains.
---@return integer count
function asset.collect()
  local total = 0
  repeat
    local before = total
    for each in pairs(asset.loaded) do
      if each._state.count == 0 then
        asset.unload(each)
        total = total + 1
      end
    end
  until total == before
  return total
end

--- Unloads an asset of a project that is closing, whoever still retains it.
---@param self engine.Asset
function asset.drop(self)
  asset.unload(self)
  self._state.count, retained[self] = 0, nil
end

--- An unloaded asset.
---@param kind engine.AssetKind
---@param id string?
---@param path string?
---@param part string?
---@return engine.Asset
function asset.new(kind, id, path, part)
  local state = { kind = kind, count = 0, held = {}, followers = setmetatable({}, WEAK_KEYS) }
  return setmetatable(
    { kind = kind.name, id = id, path = path, part = part, _state = state },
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
  local self = asset.new(kind)
  local state = self._state
  set_members(self, members)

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

--- Changes some members of a loaded asset.
---@param self engine.Asset
---@param members table
function asset.update(self, members)
  for key, value in pairs(members) do
    self._state.members[key] = value
    rawset(self, key, value)
  end
end

---@param self engine.Asset
---@param key string
---@return any
function Asset.__index(self, key)
  if IDENTITY[key] then
    return nil
  end
  local methods = self._state.kind.methods
  if methods and methods[key] then
    return methods[key]
  end

  asset.ensure(self)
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
