-- Finding the image that a model names, by a path that may only ever have worked elsewhere.

local database = require("engine.assets.database")
local files = require("engine.core.files")
local fold = require("engine.native.text").fold
local kinds = require("engine.assets.kinds")

---@param path string
---@return string[]
local function lower_parts(path)
  local parts = {}
  for part in fold(path):gmatch("[^/]+") do
    parts[#parts + 1] = part
  end
  return parts
end

--- How many parts two paths share at their start (`step` 1) or their end (-1).
---@param a string[]
---@param b string[]
---@param step integer
---@return integer
local function shared(a, b, step)
  local in_a, in_b, count = step > 0 and 1 or #a, step > 0 and 1 or #b, 0
  while a[in_a] and a[in_a] == b[in_b] do
    in_a, in_b, count = in_a + step, in_b + step, count + 1
  end
  return count
end

--- The image of the same name that is nearest to the model and then has most of `wanted`'s
--- folders. Failing that, one converted to another format: "wood.psd" finds "wood.png".
---@param model_path string
---@param wanted string
---@return engine.AssetEntry?
local function nearest(model_path, wanted)
  local model_parts, wanted_folders = lower_parts(model_path), lower_parts(files.folder(wanted))
  local stem, extension = fold(files.stem(wanted)), files.extension(wanted)

  local best, best_score = nil, -math.huge
  for _, entry in ipairs(database.entries) do
    if kinds.of(entry).image and fold(files.stem(entry.path)) == stem then
      local folders = lower_parts(files.folder(entry.path))
      local score = (files.extension(entry.path) == extension and 1e9 or 0)
        + (fold(entry.path) == fold(wanted) and 1e8 or 0)
        + shared(folders, model_parts, 1) * 1e6
        + shared(folders, wanted_folders, -1) * 1e3
        - #folders
      if score > best_score then
        best, best_score = entry, score
      end
    end
  end
  return best
end

---@param entry engine.AssetEntry?
---@return engine.AssetEntry?
local function only_image(entry)
  return entry and kinds.of(entry).image and entry or nil
end

--- The image with this id or, for a model that was copied along with it, the image's copy.
---@param model engine.AssetEntry
---@param id string?
---@return engine.AssetEntry?
local function remembered(model, id)
  local best, model_parts = database.by_id[id], lower_parts(model.path)
  for _, entry in ipairs(best and model.meta.copied and database.entries or {}) do
    if (entry.meta.copied or {}).id == id then
      local nearness = shared(lower_parts(entry.path), model_parts, 1)
      best = nearness > shared(lower_parts(best.path), model_parts, 1) and entry or best
    end
  end
  return best
end

---@param model engine.AssetEntry
---@param written string The path as the model has it.
---@param last_id string? Of the image that it led to before.
---@return engine.AssetEntry?
return function(model, written, last_id)
  local plain = written:gsub("^file://", ""):gsub('^%s*"?(.-)"?%s*$', "%1")
  local decoded = plain:gsub("%%(%x%x)", function(code)
    return string.char(tonumber(code, 16))
  end)

  local folder = files.folder(model.path)
  plain = database.normalize(folder .. "/" .. plain)
  decoded = database.normalize(folder .. "/" .. decoded)
  return only_image(database.by_path[plain])
    or only_image(database.by_path[decoded])
    or only_image(remembered(model, last_id))
    or nearest(model.path, plain)
    or nearest(model.path, decoded)
end
