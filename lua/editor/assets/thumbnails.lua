-- Small pictures of assets. They are made between frames, for whatever was last asked about, and
-- kept in the project's cache.

local asset_types = require("editor.assets.types")
local assets = require("engine.assets")
local database = require("engine.assets.database")
local descriptors = require("editor.assets.descriptors")
local files = require("engine.core.files")
local log = require("engine.core.log")
local readiness = require("editor.assets.readiness")
local resources = require("engine.native.resources")
local thumbnail_renderer = require("editor.assets.thumbnail_renderer")
local uv = require("luv")

---@class editor.Thumbnail
---@field texture? integer
---@field key? string What `texture` was made from.
---@field checked? engine.AssetEntry[] Each scan makes a new one, so this says if `key` still holds.
---@field used integer When it was last asked for.

local thumbnails = {}

--- Raise it when the same asset gets another picture.
local VERSION = 3
local SIZE = 128
local MOST_KEPT = 1024
local MOST_WAITING = 256
local NANOSECONDS_A_TURN = 4e6
local DRAWN_BETWEEN_UNLOADS = 16
local SAMPLING = { color_space = "srgb", filter = "trilinear", wrap_u = "clamp", wrap_v = "clamp" }

--- By id.
---@type table<string, editor.Thumbnail>
local kept = {}
local kept_count, clock, drawn = 0, 0, 0

--- Ids in the order asked for, and the same as a set.
---@type string[], table<string, true>
local queue, waiting = {}, {}

---@param thumbnail editor.Thumbnail
local function free(thumbnail)
  if thumbnail.texture then
    resources.destroy("texture", thumbnail.texture)
  end
  thumbnail.texture = nil
end

--- Frees the half that was asked for longest ago.
local function evict()
  local ids = {}
  for id in pairs(kept) do
    ids[#ids + 1] = id
  end
  table.sort(ids, function(a, b)
    return kept[a].used < kept[b].used
  end)
  for index = 1, math.floor(#ids / 2) do
    free(kept[ids[index]])
    kept[ids[index]], kept_count = nil, kept_count - 1
  end
end

--- The asset's picture as it was last made, if it has one yet.
---@param path string
---@return integer? texture
function thumbnails.get(path)
  local entry = database.by_path[path]
  local of = descriptors.of(entry and entry.kind)
  if not (of.thumbnail or of.stage) then
    return nil
  end

  local id = entry.id
  if not kept[id] then
    kept[id], kept_count = { used = 0 }, kept_count + 1
  end
  clock = clock + 1
  kept[id].used = clock
  if kept[id].checked ~= database.entries and not waiting[id] and #queue < MOST_WAITING then
    queue[#queue + 1], waiting[id] = id, true
  end
  return kept[id].texture
end

--- The pixels from the cache, or else drawn and put there.
---@param entry engine.AssetEntry
---@param key string
---@param size integer
---@return string? pixels
---@return boolean? too_soon
local function pixels_of(entry, key, size)
  local file = ("%s/thumbnails/%s.rgba"):format(database.cache, entry.id)
  local stored = files.read(file) or ""
  if #stored == #key + size * size * 4 and stored:sub(1, #key) == key then
    return stored:sub(#key + 1)
  end

  local paint = asset_types.painter(entry)
  local pixels = paint and paint(size)
    or not paint and thumbnail_renderer.of_stage(entry, size)
    or nil
  drawn = drawn + 1
  -- Loading it may have shown that a map has yet to be cooked for its use, or cooked again.
  if assets.reload_unreadable() or pixels and not readiness(entry) then
    return nil, true
  elseif pixels then
    files.write(file, key .. pixels, { disposable = true })
  end
  return pixels
end

---@param entry engine.AssetEntry
---@param thumbnail editor.Thumbnail
---@param size integer
---@return boolean done False while it waits for the importer.
local function update(entry, thumbnail, size)
  local fingerprint, problem = readiness(entry)
  local _, version = asset_types.painter(entry)
  local key = fingerprint and ("%d %d %s%s\n"):format(VERSION, size, fingerprint, version)
  if key and key ~= thumbnail.key then
    thumbnail.key = key
    local pixels, too_soon
    if not problem then
      pixels, too_soon = pixels_of(entry, key, size)
    end
    if too_soon then
      thumbnail.key = nil
      return false
    end
    local image = { width = size, height = size, pixels = pixels }
    local texture = pixels and resources.store_texture(nil, image, SAMPLING) or nil
    free(thumbnail)
    thumbnail.texture = texture
  end
  return key ~= nil
end

--- Gets on with the pictures that are wanted, for a few milliseconds or for one picture. What is
--- still in view is asked for again, so the rest are dropped.
---@param scale number Pixels to a unit.
---@return boolean wanted Some were, so the interface should ask again.
---@return boolean progress Not all of them are waiting for the importer.
function thumbnails.work(scale)
  local wanted, deadline, progress = queue, uv.hrtime() + NANOSECONDS_A_TURN, false
  queue, waiting = {}, {}
  for _, id in ipairs(wanted) do
    local entry, thumbnail = database.by_id[id], kept[id]
    if entry and thumbnail and thumbnail.checked ~= database.entries then
      local ok, done = pcall(update, entry, thumbnail, scale > 1 and 2 * SIZE or SIZE)
      if not ok then
        log.warning(("%s: it has no thumbnail: %s"):format(entry.path, done))
      end
      if done then
        thumbnail.checked, progress = database.entries, true
      end
    end
    if uv.hrtime() > deadline then
      break
    end
  end

  if drawn >= DRAWN_BETWEEN_UNLOADS or (drawn > 0 and not wanted[1]) then
    drawn = 0
    assets.collect()
  end
  if kept_count > MOST_KEPT then
    evict()
  end
  return wanted[1] ~= nil, progress
end

function thumbnails.clear()
  for _, thumbnail in pairs(kept) do
    free(thumbnail)
  end
  kept, kept_count, queue, waiting = {}, 0, {}, {}
end

return thumbnails
