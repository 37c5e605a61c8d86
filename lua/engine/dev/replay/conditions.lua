-- What has to hold for a game to play the same way twice, besides its inputs and its seed.

local Saves = require("engine.features.gameplay.saves")
local files = require("engine.core.files")
local order = require("engine.dev.replay.order")
local recorded_inputs = require("engine.core.recorded_inputs")
local scripts = require("engine.runtime.scripts")
local uv = require("luv")

local conditions = {}

---@param format? string
---@param time? integer
---@return any
local function date(format, time)
  -- Even with a time given, the answer depends on the time zone.
  return recorded_inputs.ask("os.date", os.date, format, time)
end

local GLOBALS = {
  pairs = order.pairs,
  next = order.next,
  os = setmetatable({
    date = date,
    time = function(when)
      return recorded_inputs.ask("os.time", os.time, when)
    end,
    clock = function()
      return recorded_inputs.ask("os.clock", os.clock)
    end,
  }, { __index = os }),
}

---@class engine.StoredSave
---@field name string Of its file.
---@field text string
---@field time number When it was written.

--- The saves of a game as they are now.
---@param settings table<string, any> The project's.
---@return engine.StoredSave[]
function conditions.saves_of(settings)
  local folder, saves = Saves._folder or Saves._folder_of(settings), {}
  for _, file in ipairs(files.list(folder)) do
    local path = folder .. "/" .. file
    local text = files.extension(file) == "save" and files.read(path)
    if text then
      saves[#saves + 1] = { name = file, text = text, time = uv.fs_stat(path).mtime.sec }
    end
  end
  return saves
end

---@param saves engine.StoredSave[]
---@return string folder
local function make_saves_folder(saves)
  local folder = assert(uv.fs_mkdtemp(uv.os_tmpdir() .. "/lluna-saves-XXXXXX"))
  for _, save in ipairs(saves) do
    local path = folder .. "/" .. save.name
    assert(files.write(path, save.text, { disposable = true }))
    uv.fs_utime(path, save.time, save.time)
  end
  return folder
end

--- Imposes them on the project that is opened next, until the function returned is called.
---@param answer? fun(name: string, read: function, ...: any): any For `recorded_inputs.ask`.
---@param saves? engine.StoredSave[] Take the place of the player's, in a folder of their own.
---@return fun() lift
function conditions.impose(answer, saves)
  local globals, folder, was_repeatable =
    scripts.replaced, Saves._folder, recorded_inputs.repeatable
  local temporary = saves and make_saves_folder(saves)
  scripts.replaced, Saves._folder = GLOBALS, temporary or folder
  recorded_inputs.repeatable, recorded_inputs.answer = true, answer
  order.reset()

  return function()
    scripts.replaced, Saves._folder = globals, folder
    recorded_inputs.repeatable, recorded_inputs.answer = was_repeatable, nil
    if temporary then
      files.remove(temporary)
    end
  end
end

return conditions
