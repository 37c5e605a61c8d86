-- What imports rest on that no watcher sees: files outside the project's folders of assets, and
-- the programs that convert files. They are looked at now and then instead.

local FileTree = require("engine.assets.file_tree")
local database = require("engine.assets.database")
local loading = require("engine.assets.loading")

local unwatched = {}

--- Seconds between looks.
local INTERVAL = 1

---@class engine.Unwatched
---@field stamps table<string, string|false> By absolute path.
---@field converter? engine.Converter One that failed.
---@field state? string Of that, at the time.

--- By the asset's id.
---@type table<string, engine.Unwatched>
local noted = {}

--- The ids of those that changed, and were imported again before the next look.
---@type table<string, boolean?>
local overtaken = {}

local looked = -math.huge

---@param note engine.Unwatched
---@param states table<engine.Converter, string?> Those that this look has asked for.
---@return boolean
local function has_changed(note, states)
  for file, stamp in pairs(note.stamps) do
    if (FileTree.stamp(file) or false) ~= stamp then
      return true
    end
  end
  if note.converter then
    states[note.converter] = states[note.converter] or note.converter.state()
  end
  return states[note.converter] ~= note.state
end

--- Replaces what an asset's import is known to rest on.
---@param entry engine.AssetEntry
---@param stamps table<string, string|false> Of all the files that it read or looked for.
---@param converter? engine.Converter If the import failed.
---@param state? string
function unwatched.note(entry, stamps, converter, state)
  local outside, root = {}, database.root .. "/"
  for file, stamp in pairs(stamps) do
    -- What has failed may be unloaded though it is in use, and then nothing follows its files.
    if converter or not (file:sub(1, #root) == root and FileTree.holds(file:sub(#root + 1))) then
      outside[file] = stamp
    end
  end
  overtaken[entry.id] = overtaken[entry.id] or noted[entry.id] and has_changed(noted[entry.id], {})
  local needs_looks = next(outside) or converter
  noted[entry.id] = needs_looks and { stamps = outside, converter = converter, state = state }
end

--- The paths of the assets that may now import otherwise, as a watcher gives them.
---@param now number In seconds.
---@return table<string, true>?
function unwatched.changes(now)
  if math.abs(now - looked) < INTERVAL then
    return nil
  end
  looked = now

  local changed, paths, states = overtaken, {}, {}
  overtaken = {}
  for id, note in pairs(noted) do
    if not database.by_id[id] or has_changed(note, states) then
      changed[id], noted[id] = true, nil
    end
  end
  for id, is_changed in pairs(changed) do
    if is_changed and database.by_id[id] then
      paths[database.by_id[id].path], loading.reloads[id] = true, (loading.reloads[id] or 0) + 1
    end
  end
  return next(paths) and paths
end

return unwatched
