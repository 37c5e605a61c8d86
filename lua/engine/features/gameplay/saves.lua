-- Saved games: one file a slot, in the user's data folder. docs/formats.md gives the format.

local errors = require("engine.runtime.scripts.errors")
local expect = require("engine.core.expect")
local files = require("engine.core.files")
local formats = require("engine.core.formats")
local json = require("engine.core.json")
local project = require("engine.runtime.project")
local recorded_inputs = require("engine.core.recorded_inputs")
local saved_values = require("engine.features.gameplay.saved_values")
local uv = require("luv")

---@class engine.Saves
---@field package _upgrades fun(data: table)[]
local Saves = {}
Saves.__index = Saves

--- Takes the place of the user's folder, so that tests leave real saves alone.
---@type string?
Saves._folder = nil

local FORMAT = formats.define({ name = "save", keys = { "game_version" }, any_bytes = true })
local EXTENSION = ".save"

--- Any text as the name of one visible file.
---@param text string
---@return string
local function file_name(text)
  ---@param character string
  ---@return string
  local function escape(character)
    return ("%%%02X"):format(character:byte())
  end
  return (text:gsub("[%c/\\%%]", escape):gsub("^%.", escape))
end

--- Where the player's own saves of a game are.
---@param settings table<string, any> The project's.
---@return string
function Saves._folder_of(settings)
  local name = settings.game_id ~= "" and settings.game_id or settings.name
  local data_home = (os.getenv("XDG_DATA_HOME") or ""):match("^/.*")
    or uv.os_homedir() .. "/.local/share"
  return data_home .. "/lluna/saves/" .. file_name(name)
end

---@return string
local function folder()
  return Saves._folder or Saves._folder_of(project.settings)
end

---@param self any
---@param slot any
---@return string path
local function path_of(self, slot)
  if getmetatable(self) ~= Saves then
    error("call the methods of engine.saves() with a colon, as in saves:read(slot)", 0)
  elseif expect("the slot", "string", slot) == "" then
    error("the slot must have a name", 0)
  end
  return folder() .. "/" .. file_name(slot) .. EXTENSION
end

--- The game's saves. Each upgrade changes the data of one version into the next, so the version
--- that is written is one more than their number.
---@param upgrades? fun(data: table)[]
---@return engine.Saves
function Saves.new(upgrades)
  for _, upgrade in ipairs(expect("the upgrades", "table", upgrades or {})) do
    expect("an upgrade", "function", upgrade)
  end
  return setmetatable({ _upgrades = upgrades or {} }, Saves)
end

--- A save as it was written, if this version of the game can read it.
---@param self engine.Saves
---@param path string
---@return table? data
---@return any version_or_problem
local function open(self, path)
  local stored, text = FORMAT:read(files.folder(path), files.name(path))
  if not stored then
    return nil, files.folder(path) .. "/" .. text
  end

  local version, latest = stored.game_version or 1, #self._upgrades + 1
  local ok, data = pcall(saved_values.decode, stored.data)
  if type(version) ~= "number" or version < 1 or version % 1 ~= 0 or type(data) ~= "table" then
    return nil, ("%s: the save is damaged%s"):format(path, ok and "" or ": " .. tostring(data))
  elseif version > latest then
    local message = "%s:%d: saved by a newer version of the game (%d; this one reads up to %d)"
    return nil, message:format(path, json.line_of(text, { "game_version" }), version, latest)
  end
  return data, version
end

--- A slot's data, upgraded. An empty slot gives nil alone.
---@param slot string
---@return table? data
---@return string? problem
function Saves:read(slot)
  local path = path_of(self, slot)
  if not files.kind(path) then
    return nil
  end
  local data, version = open(self, path)
  if not data then
    return nil, version
  end

  for step = version, #self._upgrades do
    local ok, failure = errors.call(self._upgrades[step], data)
    if not ok then
      error(failure.message .. (" (upgrading %s)"):format(path), 0)
    end
  end
  return data
end

--- Replaces a slot in one step. Raises if `data` holds what cannot be saved.
---@param slot string
---@param data table
---@return true? ok
---@return string? problem
function Saves:write(slot, data)
  local path, stored = path_of(self, slot), saved_values.encode(expect("the data", "table", data))
  local text = FORMAT:encode({ game_version = #self._upgrades + 1, data = stored })

  -- A game that could not read a save starts afresh, and must not wipe out what may be rescued.
  local ok, cause = true, nil ---@type boolean?, string?
  if files.kind(path) == "file" and not open(self, path) then
    ok, cause = uv.fs_copyfile(path, path .. ".unreadable")
  end
  if ok then
    ok, cause = files.write(path, text)
  end
  return ok or nil, not ok and ("%s: cannot save: %s"):format(path, cause) or nil
end

--- Empties a slot. One that is empty already is no error.
---@param slot string
---@return true? ok
---@return string? problem
function Saves:delete(slot)
  local path = path_of(self, slot)
  if not uv.fs_unlink(path) and files.kind(path) then
    return nil, path .. ": cannot be deleted"
  end
  return true
end

---@return { slot: string, time: number }[]
local function list()
  local found = {}
  for _, name in ipairs(files.list(folder())) do
    local status = name:sub(-#EXTENSION) == EXTENSION and uv.fs_stat(folder() .. "/" .. name)
    if status then
      local slot = name:sub(1, -#EXTENSION - 1):gsub("%%(%x%x)", function(code)
        return string.char(tonumber(code, 16))
      end)
      found[#found + 1] = { slot = slot, time = status.mtime.sec + status.mtime.nsec / 1e9 }
    end
  end
  table.sort(found, function(a, b)
    return a.time > b.time or (a.time == b.time and a.slot < b.slot)
  end)
  return found
end

--- The slots in use, newest first, each with when it was written, as `os.time` counts.
---@return { slot: string, time: number }[]
function Saves:list()
  return recorded_inputs.ask("saves.list", list)
end

return Saves
