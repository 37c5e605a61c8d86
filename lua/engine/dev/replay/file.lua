-- A recording on disk: a line of JSON for its start, then one for each thing that happened. It only
-- ever grows, so the recording of a game that crashed reads up to the crash. See docs/testing.md.

local files = require("engine.core.files")
local formats = require("engine.core.formats")
local json = require("engine.core.json")
local kinds = require("engine.assets.kinds")
local scene_file = require("engine.scene.file")

local file = {}

local FORMAT = formats.define({ name = "recording", any_bytes = true })
local LONGEST_SIDE = 16384

local KEY, BUTTON = { key = "string" }, { button = "string" }
local GAMEPAD, GAMEPAD_BUTTON = { gamepad = "number" }, { gamepad = "number", button = "string" }

--- What each type of event cannot be without.
local EVENTS = {
  key_down = KEY,
  key_up = KEY,
  text = { text = "string" },
  composition = { text = "string" },
  mouse_down = BUTTON,
  mouse_up = BUTTON,
  mouse_move = { x = "number", y = "number" },
  gamepad_added = GAMEPAD,
  gamepad_removed = GAMEPAD,
  gamepad_down = GAMEPAD_BUTTON,
  gamepad_up = GAMEPAD_BUTTON,
  gamepad_axis = { gamepad = "number", axis = "string", value = "number" },
}

---@class engine.RecordedFrame
---@field line integer
---@field elapsed number
---@field events engine.Event[]
---@field width integer
---@field height integer
---@field reads table<string, { value: any }[]> The answers to `recorded_inputs.ask`, by name.
---@field state? string What it ended in. The frame of a crash has none.

---@class engine.RecordingStart
---@field seed number
---@field scene string
---@field unsaved? string The text that the first scene was made from, in place of its file's.
---@field unsaved_files? table<string, string> By path, the text of scenes and prefabs.
---@field size integer[]
---@field saves engine.StoredSave[]

---@class engine.Recording: engine.RecordingStart
---@field path string
---@field data? engine.SceneData What `unsaved` holds.
---@field frames engine.RecordedFrame[] The one at 0 is all that came before the first.
---@field error? string The first that the game reported.

---@param size any
---@return boolean
local function is_size(size)
  for index = 1, 2 do
    local side = type(size) == "table" and size[index]
    if type(side) ~= "number" or side % 1 ~= 0 or side < 1 or side > LONGEST_SIDE then
      return false
    end
  end
  return true
end

--- Whether every item of a list is a table whose keys hold these types.
---@param list any
---@param shape table<string, type>
---@return boolean
local function is_list_of(list, shape)
  if not json.is_array(list) then
    return false
  end
  for _, item in ipairs(list) do
    for key, kind in pairs(shape) do
      if type(item) ~= "table" or type(item[key]) ~= kind then
        return false
      end
    end
  end
  return true
end

---@param events any
---@return boolean
local function are_events(events)
  local whole = is_list_of(events, { type = "string" })
  for _, event in ipairs(whole and events or {}) do
    whole = whole and is_list_of({ event }, EVENTS[event.type] or {})
  end
  return whole
end

--- Whether a recording may hold the text of the file at a path.
---@param path string
---@return boolean
function file.can_hold(path)
  return kinds.at(path).objects == true
end

---@param start table
---@return string? cause
local function check_start(start)
  if type(start.seed) ~= "number" or type(start.scene) ~= "string" or not is_size(start.size) then
    return "a recording starts with its seed, scene and size"
  elseif type(start.unsaved or "") ~= "string" then
    return "the unsaved scene is damaged"
  elseif not json.is_map(start.unsaved_files or {}) then
    return "the unsaved files are damaged"
  elseif not is_list_of(start.saves, { name = "string", text = "string", time = "number" }) then
    return "the saves are damaged"
  end
  for path, text in pairs(start.unsaved_files or {}) do
    if type(text) ~= "string" or not file.can_hold(path) then
      return ("'%s' is not an unsaved scene or prefab"):format(path)
    end
  end
  for _, save in ipairs(start.saves) do
    if not save.name:find("^[^/%c]+%.save$") then
      return ("'%s' is not the name of a save"):format(save.name)
    end
  end
end

---@param recording engine.Recording
---@param entry any
---@param line integer
---@return string? cause
local function add(recording, entry, line)
  local frames = recording.frames
  local last = frames[#frames]
  if not json.is_map(entry) then
    return "this line is not part of a recording"
  elseif entry.elapsed then
    local size, events = entry.size or { last.width, last.height }, entry.events or {}
    local timed = type(entry.elapsed) == "number" and entry.elapsed >= 0
    if not (timed and is_size(size) and are_events(events)) then
      return ("frame %d is damaged"):format(#frames + 1)
    end
    frames[#frames + 1] = {
      line = line,
      elapsed = entry.elapsed,
      events = events,
      width = size[1],
      height = size[2],
      reads = {},
    }
  elseif type(entry.read) == "string" then
    last.reads[entry.read] = last.reads[entry.read] or {}
    table.insert(last.reads[entry.read], entry)
  elseif type(entry.state) == "string" then
    last.state = entry.state
  elseif type(entry.error) == "string" then
    recording.error = recording.error or entry.error
  else
    return "this line is not part of a recording"
  end
end

---@param text string
---@param path string
---@return engine.Recording? recording
---@return string? problem
local function decode_start(text, path)
  if not text:find('"lluna.recording"', 1, true) then
    return nil, path .. ":1: this is not a Lluna recording file"
  end
  local start, problem = FORMAT:decode(text, path)
  local cause = start and check_start(start)
  if not start or cause then
    return nil, problem or ("%s:1: %s"):format(path, cause)
  end

  if start.unsaved then
    start.data, problem = scene_file.format_of(start.scene):decode(start.unsaved, start.scene)
    if problem then
      return nil, ("%s:1: the unsaved scene is damaged: %s"):format(path, problem)
    end
  end
  local width, height = unpack(start.size)
  start.path, start.frames = path, { [0] = { width = width, height = height, reads = {} } }
  return start
end

---@param path string
---@return engine.Recording? recording
---@return string? problem
function file.read(path)
  local text, cause = files.read(path)
  if not text then
    return nil, ("%s: %s"):format(path, cause)
  end
  local first, rest = text:match("^([^\n]*)\n?(.*)$")
  local recording, problem = decode_start(first, path)
  if not recording then
    return nil, problem
  end

  local number = 1
  for line, ending in rest:gmatch("([^\n]*)(\n?)") do
    number = number + 1
    if line:find("%S") then
      local entry, invalid = json.decode(line, "")
      -- A crash may have cut the last line short.
      if invalid and ending == "" then
        break
      end
      cause = invalid and invalid:match(" (.*)") or add(recording, entry, number)
      if cause then
        return nil, ("%s:%d: %s"):format(path, number, cause)
      end
    end
  end

  if not recording.frames[1] then
    return nil, path .. ": the recording has no frames"
  end
  return recording
end

--- The first line of a recording.
---@param start engine.RecordingStart
---@return string
function file.start_line(start)
  local header = '{"format": "lluna.%s","version": %d,'
  return header:format(FORMAT.name, FORMAT:version()) .. json.encode_line(start):sub(2)
end

return file
