-- Taking assets from unloaded through pending to ready or failed, loading them again, and unloading
-- them. A load is its kind's `read`, which may be spread over frames, and then its `commit`.

local Load = require("engine.assets.load")
local asset = require("engine.assets.asset")
local database = require("engine.assets.database")
local importer = require("engine.assets.importer")
local script_monitor = require("engine.core.script_monitor")
local uv = require("luv")

local loading = {}

--- The editor sets this. An asset that needs importing then stays pending, with its last members or
--- with stand-ins, until `step` or the reading of another member finishes it.
loading.defers_imports = false

--- The editor sets this too, and calls `settle_failed_parts` once its instances have been rebuilt.
loading.keeps_failed_parts = false

--- Rises whenever a load is committed.
loading.commits = 0

--- Rises when a file's assets are loaded again, or would be if they were loaded. By its id.
---@type table<string, integer>
loading.reloads = {}

---@type table<engine.Asset, true>
local pending = {}

--- Those of them that `step` is to finish, in turn.
---@type engine.Asset[], table<engine.Asset, true>
local deferred, is_deferred = {}, {}

---@type table<engine.Asset, true>
local failed_parts = {}

--- How many loads have led to the one that is running.
local depth = 0

--- "pending" is also for one that is being imported again, and still has its last members.
---@param self engine.Asset
---@return "unloaded"|"pending"|"ready"|"failed"
function loading.state(self)
  local state = self._state
  if state.pending or (state.waiters > 0 and not state.members) then
    return "pending"
  end
  return not state.members and "unloaded" or state.members.error and "failed" or "ready"
end

--- Ends an asset's pending load, if it has one.
---@param self engine.Asset
local function close(self)
  local load = self._state.pending
  if load then
    self._state.pending, pending[self] = nil, nil
    for _, other in ipairs(load.needed or {}) do
      loading.leave(other)
    end
    load:close()
  end
end

--- Keeps an asset, and its load, from being dropped until `leave` is called.
---@param self engine.Asset
function loading.await(self)
  self._state.waiters = self._state.waiters + 1
  asset.retain(self)
end

--- Cancels the asset's load if nobody else wants it.
---@param self engine.Asset
function loading.leave(self)
  local state = self._state
  state.waiters = state.waiters - 1
  asset.release(self)
  if state.waiters == 0 and not (state.members or state.loading) then
    close(self)
  end
end

---@param self engine.Asset
---@param later? fun()[] Gets what frees its native memory, in place of that being called now.
function loading.unload(self, later)
  local state = self._state
  local members, free = state.members, state.kind.unload
  close(self)
  if members and free and later then
    later[#later + 1] = function()
      free(members)
    end
  elseif members and free then
    free(members)
  end
  asset.set_members(self, nil)
  asset.set_held(self, {})
  state.load, state.good, state.standing_in, asset.loaded[self] = nil, nil, nil, nil
end

--- A part that a file no longer has is only a problem if something still uses it.
function loading.settle_failed_parts()
  repeat
    local settled = true
    for part in pairs(failed_parts) do
      if part._state.count == 0 then
        loading.unload(part)
        failed_parts[part], settled = nil, false
      end
    end
  until settled

  for part in pairs(failed_parts) do
    failed_parts[part] = nil
    if rawget(part, "error") then
      asset.report(part.error)
    end
  end
end

--- Has whatever follows an asset take up its new members.
---@param self engine.Asset
local function reload_followers(self)
  local followers = {}
  for follower in pairs(self._state.followers) do
    followers[#followers + 1] = follower
  end

  asset.touch()
  for _, follower in ipairs(followers) do
    if asset.loaded[follower] then
      loading.reload(follower)
    elseif not follower.path and follower.set then
      follower:set({}) -- What was made from Lua has no file to load, but its values.
    end
  end
end

--- Whether a problem starts with the asset's own file, or with a line of a shader's include.
---@param problem string
---@param path string
---@return boolean
local function names_a_file(problem, path)
  return problem:sub(1, #path + 1) == path .. ":" or problem:find("^[^:\n]+%.glsl:%d+:") ~= nil
end

--- Gives the asset its new members. A failure leaves the last good version while the file is there,
--- and otherwise a placeholder.
---@param self engine.Asset
---@param load engine.AssetLoad
---@param members table?
---@param problem string?
local function settle(self, load, members, problem)
  local state = self._state
  local previous = state.members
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
    asset.forget_problems(previous.error)
  end

  asset.set_members(self, nil)
  members.error = problem
  asset.set_members(self, members)
  asset.set_held(self, load.held)
  state.load, state.standing_in, asset.loaded[self] = load, nil, true
  loading.commits = loading.commits + 1
  close(self)

  if problem and previous and self.part then
    failed_parts[self] = true
  elseif problem then
    asset.report(problem)
  end
  if previous then
    reload_followers(self)
  end
end

---@param kind engine.AssetKind
---@param load engine.AssetLoad
---@return any read
---@return string? problem
local function read(kind, load)
  local absence = load:absence(kind)
  if absence or not kind.read then
    return not absence and {} or nil, absence
  end
  return kind.read(load)
end

--- Goes on with a load, as far as its mode lets it.
---@param state engine.AssetState
---@param load engine.AssetLoad
---@return boolean done
---@return table? members
---@return string? problem
local function run(state, load)
  local kind = state.kind
  local ok, result, problem
  if load.mode == "now" and not load.thread then
    ok, result, problem = pcall(read, kind, load)
  else
    load.thread = load.thread or coroutine.create(read)
    ok, result, problem = coroutine.resume(load.thread, kind, load)
    if coroutine.status(load.thread) == "suspended" then
      return false
    end
  end

  load.mode, load.previous = "now", state.members or {}
  if ok and result and kind.commit then
    ok, result, problem = pcall(kind.commit, load, result)
  end
  if not ok then
    return true, nil, tostring(result)
  end
  return true, result, problem
end

---@param self engine.Asset
local function begin(self)
  close(self)
  self._state.pending, pending[self] = Load.new(self), true
end

--- Gets on with loading an asset, unless it is loaded or that is what has led here.
---@param self engine.Asset
---@param mode engine.LoadMode
---@param deadline? number
---@return boolean done
function loading.advance(self, mode, deadline)
  local state = self._state
  if state.loading or (state.members and not state.pending) then
    return true
  elseif not state.pending then
    begin(self)
  end

  local load = state.pending --[[@as engine.AssetLoad]]
  load.mode, load.deadline, state.loading = mode, deadline or math.huge, true
  depth = depth + 1
  local done, members, problem = script_monitor.excuse(run, state, load)
  state.loading = false
  if done then
    settle(self, load, members, problem)
  end
  depth = depth - 1
  if depth == 0 and next(failed_parts) and not loading.keeps_failed_parts then
    loading.settle_failed_parts()
  end
  return done
end

--- Loads the asset now, whatever that has to wait for.
---@param self engine.Asset
function loading.finish(self)
  loading.advance(self, "now")
end

---@param self engine.Asset
local function finish_or_defer(self)
  if loading.advance(self, loading.defers_imports and "unless_importing" or "now") then
    return
  end

  local state = self._state
  if not state.members then
    asset.set_members(self, state.kind.stand_in and state.kind.stand_in() or {})
    state.standing_in, asset.loaded[self] = true, true
  end
  if not is_deferred[self] then
    deferred[#deferred + 1], is_deferred[self] = self, true
  end
end

--- Makes an asset usable: loaded, or in the editor perhaps a stand-in.
---@param self engine.Asset
function loading.open(self)
  if not self._state.members then
    finish_or_defer(self)
  end
end

--- Whether reading any but a stand-in's members would wait for the importer. Never so in a game.
---@param self engine.Asset
---@return boolean
function loading.is_standing_in(self)
  loading.open(self)
  return self._state.standing_in == true
end

--- Loads an asset as far as it takes to read one of its members, or with none any of them.
---@param self engine.Asset
---@param key? string
function loading.fetch(self, key)
  loading.open(self)
  if self._state.standing_in and rawget(self, key) == nil then
    loading.finish(self)
  end
end

--- Loads the asset again, and then those that follow it, unless that is under way.
---@param self engine.Asset
function loading.reload(self)
  if not self._state.loading then
    if self.id and not self.part then
      loading.reloads[self.id] = (loading.reloads[self.id] or 0) + 1
    end
    begin(self)
    finish_or_defer(self)
  end
end

--- The same, for one whose last version is lost, and so cannot be kept should this fail.
---@param self engine.Asset
function loading.replace(self)
  self._state.good = false
  loading.reload(self)
end

--- In a `read`, waits until other assets are loaded, which they do side by side.
---@param load engine.AssetLoad
---@param others engine.Asset[]
---@param whole boolean Stand-ins will not do.
local function wait_for(load, others, whole)
  if load.thread then
    load.needed = load.needed or {}
    for _, other in ipairs(others) do
      table.insert(load.needed, other)
      loading.await(other)
    end
  end

  while true do
    local done = true
    for _, other in ipairs(others) do
      if whole or load.mode == "background" then
        load:pause()
        done = loading.advance(other, load.mode, load.deadline) and done
      else
        loading.open(other)
      end
    end
    if done then
      load:pause()
      return
    end
    coroutine.yield()
  end
end

--- In a `read`, waits until any member of another asset can be read.
---@param load engine.AssetLoad
---@param other engine.Asset
function loading.need(load, other)
  wait_for(load, { other }, true)
end

--- In a `read`, waits until other assets have their handles.
---@param load engine.AssetLoad
---@param others engine.Asset[]
function loading.use(load, others)
  wait_for(load, others, false)
end

--- Whether any load is deferred; or given a file's id, any from that file.
---@param id? string
---@return boolean
function loading.has_deferred(id)
  for _, each in ipairs(deferred) do
    if each._state.pending and (not id or each.id == id) then
      return true
    end
  end
  return false
end

--- Gets on with the loads that were deferred.
---@param deadline number A value of `uv.hrtime`.
function loading.step(deadline)
  if not deferred[1] then
    return
  end
  importer.poll()

  -- Those whose turn has not come go first next time.
  local queue, waiting = deferred, {}
  deferred = {}
  for index, each in ipairs(queue) do
    if index > 1 and uv.hrtime() >= deadline then
      deferred[#deferred + 1] = each
    else
      if each._state.pending then
        loading.advance(each, "background", deadline)
      end
      is_deferred[each] = each._state.pending and true or nil
      waiting[#waiting + 1] = is_deferred[each] and each
    end
  end
  table.move(waiting, 1, #waiting, #deferred + 1, deferred)
end

--- After a scan, has first loads that it has outdated start again.
function loading.review_pending()
  for each in pairs(pending) do
    local state = each._state
    local load = state.pending --[[@as engine.AssetLoad]]
    if not load:is_stale() then
      load.entry = database.find(each.id, each.path) --[[@as engine.AssetEntry]]
    elseif not (state.members or state.loading) then
      close(each)
    end
  end
end

--- Unloads an asset of a project that is closing, whoever still retains it.
---@param self engine.Asset
function loading.drop(self)
  loading.unload(self)
  self._state.count = 1
  asset.release(self)
end

return loading
