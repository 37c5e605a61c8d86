-- Unloading the assets that nothing retains.

local asset = require("engine.assets.asset")
local loading = require("engine.assets.loading")

local collection = {}

--- Retained until the next collection has ended.
---@type engine.Asset[]
local spared = {}

--- Has an asset outlast the next collection, even if nothing retains it.
---@param self engine.Asset
function collection.spare(self)
  spared[#spared + 1] = self
  asset.retain(self)
end

---@param last_change number What has been loaded or changed since this `asset.changes` stays.
---@param later? fun()[]
---@return integer count
local function unload_unused(last_change, later)
  local total = 0
  repeat
    local before = total
    for each in pairs(asset.loaded) do
      if each._state.count == 0 and each._state.change <= last_change then
        loading.unload(each, later)
        total = total + 1
      end
    end
  until total == before
  return total
end

---@param list engine.Asset[]
local function release_all(list)
  for _, each in ipairs(list) do
    asset.release(each)
  end
end

--- Unloads every asset that nothing retains.
---@return integer count
function collection.collect()
  local count = unload_unused(math.huge)
  release_all(spared)
  spared = {}
  return count
end

--- Does the same in two parts, for when some of what retains them has yet to be cleared away. The
--- second leaves alone whatever has been loaded, changed or spared since the first.
---@param later fun()[] As `loading.unload` takes it.
---@return fun() second
function collection.begin(later)
  unload_unused(math.huge, later)
  local last_change, spared_until_now = asset.changes, spared
  spared = {}
  return function()
    unload_unused(last_change, later)
    release_all(spared_until_now)
  end
end

return collection
