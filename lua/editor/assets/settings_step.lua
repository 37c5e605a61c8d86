-- Changes the import settings of any number of files as one step of the project's history. Their
-- .meta files are written together, and either all change or none does.

local FileHistory = require("editor.assets.history")
local assets = require("engine.assets")
local database = require("engine.assets.database")
local json = require("engine.core.json")
local meta = require("engine.assets.meta")

--- By asset id and then by key, the stored form of a setting, or `json.null` for none.
---@alias editor.SettingChanges table<string, table<string, any>>

--- Changes the data of one .meta. Raises if a setting is neither as expected nor as wanted.
---@param entry engine.AssetEntry
---@param data engine.Meta
---@param wanted table<string, any>
---@param expected? table<string, any>
---@return table<string, any> former Of those that have changed.
local function change(entry, data, wanted, expected)
  local settings, former = data.settings or {}, {}
  for key, stored in pairs(wanted) do
    local present = settings[key] == nil and json.null or settings[key]
    if not json.equal(present, stored) then
      if expected and not json.equal(present, expected[key]) then
        error(("%s%s: %s has been changed since"):format(entry.path, meta.SUFFIX, key), 0)
      end
      former[key], settings[key] = present, stored
      if stored == json.null then
        settings[key] = nil
      end
    end
  end
  data.settings = next(settings) and settings or nil
  return former
end

--- Passes over the files that are no longer in the project.
---@param wanted editor.SettingChanges
---@param expected? editor.SettingChanges
---@return editor.SettingChanges former
local function write(wanted, expected)
  local root, old, new, former = assert(database.root), {}, {}, {}
  for id, settings in pairs(wanted) do
    local entry = database.by_id[id]
    if entry then
      local data, problem = meta.read(root, entry.path)
      local changed = json.copy(data or error(problem, 0))
      local before = change(entry, changed, settings, expected and expected[id])
      if next(before) then
        old[entry.path], new[entry.path], former[id] = data, changed, before
      end
    end
  end

  local problems = meta.write_all(root, new)
  for path in pairs(problems) do
    old[path] = nil
  end
  if next(problems) then
    meta.write_all(root, old)
    error(select(2, next(problems)), 0)
  end
  -- At once, so that the rest of the step finds unused whatever the settings no longer name.
  assets.scan({})
  return former
end

--- Raises if a .meta cannot be read or written.
---@param name string
---@param wanted editor.SettingChanges
return function(name, wanted)
  local history = FileHistory.current()
  history:edit(name, function()
    local former, latter, paths = write(wanted), {}, {}
    for id, settings in pairs(former) do
      latter[id], paths[#paths + 1] = {}, database.by_id[id] and database.by_id[id].path
      for key in pairs(settings) do
        latter[id][key] = wanted[id][key]
      end
    end
    table.sort(paths)

    if next(former) then
      history:record({
        edited = paths,
        undo = function()
          write(former, latter)
        end,
        redo = function()
          write(latter, former)
        end,
      })
    end
  end)
end
