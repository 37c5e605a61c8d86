-- A batch of assets that load in the background, with all that they depend on.

local asset = require("engine.assets.asset")
local cache = require("engine.assets.cache")
local cooking = require("engine.assets.cooking")
local database = require("engine.assets.database")
local importer = require("engine.assets.importer")
local loading = require("engine.assets.loading")
local uv = require("luv")

--- Enough to keep the workers busy from one frame to the next, and few enough to poll.
local MOST_AT_ONCE = 128

--- What a frame's share of loading is reckoned to get through.
local BYTES_A_FRAME, ASSETS_A_FRAME = 2 ^ 20, 8

---@class engine.RequestItem
---@field reference engine.AssetReference
---@field asset? engine.Asset Once it has been looked up.
---@field share number Of the progress, where each asset that was added has 1.

---@class engine.AssetRequest: engine.BackgroundWork
---@field assets table<engine.Asset, true> Those that it has come to. It keeps them loaded.
---@field private queue engine.RequestItem[]
---@field private next integer In the queue.
---@field private active engine.RequestItem[]
---@field private total number
---@field private done number
---@field private shown number
---@field private sizes table<string, number> Of files, by id.
local Request = {}
Request.__index = Request

--- Nothing is loaded until `step` or `finish`. Always `cancel` it in the end.
---@param list? engine.Asset[] As `assets.find` gives them, since `assets.get` would load each.
---@return engine.AssetRequest
function Request.new(list)
  local self = setmetatable(
    { assets = {}, queue = {}, next = 1, active = {}, total = 0, done = 0, shown = 0, sizes = {} },
    Request
  )
  for _, each in ipairs(list or {}) do
    self:add(each)
  end
  return self
end

--- Whether it is new to the batch.
---@private
---@param found engine.Asset
---@return boolean
function Request:take(found)
  if self.assets[found] then
    return false
  end
  self.assets[found] = true
  loading.await(found)
  return true
end

--- It may be called at any time, and for the same asset again.
---@param found engine.Asset
function Request:add(found)
  if self:take(found) then
    self.total = self.total + 1
    table.insert(self.queue, { reference = found, asset = found, share = 1 })
  end
end

--- Counts an asset that has loaded, and queues what it leads to, which gets most of its share.
---@private
---@param item engine.RequestItem
function Request:count(item)
  local found = item.asset --[[@as engine.Asset]]
  local kind = found._state.kind
  local others = kind.parts and kind.parts(found) or {}

  local share = item.share / (#others + 1)
  self.done = self.done + share
  for _, reference in ipairs(others) do
    table.insert(self.queue, { reference = reference, share = share })
  end
end

--- The next in the queue that is not in the batch already, if any.
---@private
---@return engine.RequestItem?
function Request:dequeue()
  while self.queue[self.next] do
    local item = self.queue[self.next]
    self.next = self.next + 1
    if item.asset then
      return item
    end
    item.asset = cache.find(item.reference)
    if self:take(item.asset) then
      return item
    end
    self.done = self.done + item.share
  end
end

--- Gives each asset under way a turn, and starts more.
---@private
---@param mode engine.LoadMode
---@param deadline number
function Request:turn(mode, deadline)
  local active, index = self.active, 1
  repeat
    local item = active[index] or index <= MOST_AT_ONCE and self:dequeue()
    if not item then
      return
    end
    active[index] = item
    if loading.advance(assert(item.asset), mode, deadline) then
      table.remove(active, index)
      self:count(item)
    else
      index = index + 1
    end
  until uv.hrtime() >= deadline
end

---@private
---@return boolean
function Request:is_done()
  return not (self.active[1] or self.queue[self.next])
end

--- Gets on until the deadline, or until all that is left waits for workers or for the importer.
---@param deadline number A value of `uv.hrtime`. It does a little even if that has passed.
---@return boolean done Every asset is ready or has failed.
function Request:step(deadline)
  if not self:is_done() then
    importer.poll()
    repeat
      local commits = loading.commits
      self:turn("background", deadline)
    until commits == loading.commits or uv.hrtime() >= deadline
  end
  return self:is_done()
end

--- Loads the rest now.
function Request:finish()
  self:turn("now", math.huge)
end

--- From 0 to 1. It never falls, though it stands still for a while after more are added.
---@return number
function Request:progress()
  self.shown = math.max(self.shown, self.total > 0 and math.min(self.done / self.total, 1) or 0)
  return self:is_done() and 1 or self.shown
end

--- The size of an asset's file, as it is read.
---@private
---@param found engine.Asset
---@return number bytes
function Request:size_of(found)
  if not self.sizes[found.id] then
    local entry = database.by_id[found.id]
    local status = entry
      and (uv.fs_stat(cooking.file(entry)) or uv.fs_stat(database.root .. "/" .. entry.path))
    self.sizes[found.id] = status and status.size or 0
  end
  return self.sizes[found.id]
end

--- How many frames the assets that it knows of so far are reckoned to take, loaded already or not.
---@return number
function Request:frames()
  local seen, count, bytes = {}, 0, 0
  ---@param found engine.Asset
  local function weigh(found)
    if found.id and not seen[found] then
      count, bytes = count + 1, bytes + (seen[found.id] and 0 or self:size_of(found))
      seen[found], seen[found.id] = true, true
      local load = asset.last_load(found)
      for other in pairs(load and load.held or {}) do
        weigh(other)
      end
    end
  end
  for found in pairs(self.assets) do
    weigh(found)
  end
  return count / ASSETS_A_FRAME + bytes / BYTES_A_FRAME
end

--- Stops what is under way, and lets go of the assets. Those that are loaded stay so until the next
--- collection.
function Request:cancel()
  for found in pairs(self.assets) do
    loading.leave(found)
  end
  self.assets, self.queue, self.next, self.active = {}, {}, 1, {}
end

return Request
