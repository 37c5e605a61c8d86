-- Plays a game, and writes down all that it would take to play it the same way again.

local conditions = require("engine.dev.replay.conditions")
local file = require("engine.dev.replay.file")
local files = require("engine.core.files")
local json = require("engine.core.json")
local log = require("engine.core.log")
local project = require("engine.runtime.project")
local state = require("engine.dev.replay.state")
local unsaved = require("engine.runtime.unsaved")
local uv = require("luv")

---@class engine.Recorder
---@field path string
---@field stream? file*
---@field pending string[] Lines that are not in the file yet.
---@field size integer[] The last one written.
---@field frames integer
---@field state? string After the last frame.
---@field ended? boolean
local Recorder = {}
Recorder.__index = Recorder

---@param entry table
function Recorder:add(entry)
  if not self.ended then
    table.insert(self.pending, json.encode_line(entry) .. "\n")
  end
end

function Recorder:flush()
  if not self.stream or self.ended then
    return
  end
  local ok, cause = self.stream:write(table.concat(self.pending))
  if ok then
    ok, cause = self.stream:flush()
  end
  self.pending, self.ended = {}, not ok
  if not ok then
    log.error(("%s: the recording ends at frame %d: %s"):format(self.path, self.frames, cause))
  end
end

---@param start engine.RecordingStart
---@return string? problem
function Recorder:open(start)
  local held = files.read(self.path) or ""
  if held ~= "" and not held:find('"lluna.recording"', 1, true) then
    return self.path .. ": cannot record: the file exists, and is not a recording"
  end

  local made, cause = files.make_folders(files.folder(self.path))
  if made then
    self.stream, cause = io.open(self.path, "wb")
  end
  if not self.stream then
    return ("%s: cannot record: %s"):format(self.path, assert(cause):gsub("^.*: ", ""))
  end
  self.size = start.size
  table.insert(self.pending, 1, file.start_line(start) .. "\n")
  self:flush()
end

--- Writes a frame's inputs before it runs, as it may never end.
---@param frame engine.Frame
function Recorder:begin(frame)
  local resized = frame.width ~= self.size[1] or frame.height ~= self.size[2]
  self.frames, self.size = self.frames + 1, { frame.width, frame.height }
  self:add({
    elapsed = frame.elapsed,
    events = frame.events[1] and frame.events or nil,
    size = resized and self.size or nil,
  })
  self:flush()
end

--- Ends the recording if something other than a frame has changed the game, as the inspector can.
---@param game engine.Game
---@param report fun(text: string)
function Recorder:expect_untouched(game, report)
  if not self.ended and self.state and self.state ~= state.of(game) then
    local message = "%s: the recording ends at frame %d, after which the game was edited"
    report(message:format(self.path, self.frames))
    self:flush()
    self.ended = true
  end
end

--- The texts of the unsaved scenes and prefabs. Scripts are left out: a recording holds no code.
---@param given? engine.UnsavedFiles
---@return table<string, string>?
local function unsaved_texts(given)
  local texts = {}
  for path, contents in pairs(given or {}) do
    texts[path] = file.can_hold(path) and unsaved.text(path, contents) or nil
  end
  return next(texts) and texts
end

---@param recorder engine.Recorder
---@param options engine.PlayOptions
---@param game_host engine.GameHost
---@return engine.GameHost
local function watching(recorder, options, game_host)
  local settings = project.read_settings(options.project)
  local saves = settings and conditions.saves_of(settings)
  local watched = setmetatable({}, { __index = game_host })
  watched.seed = game_host.seed or game_host.mode == "headless" and 0 or uv.hrtime()

  watched.open = function(opened)
    local width, height = game_host.open(opened)
    local scene = options.scene and project.relative(options.scene) or opened.start_scene
    local problem = width
      and recorder:open({
        seed = watched.seed,
        scene = scene,
        unsaved_files = unsaved_texts(options.unsaved),
        size = {
          width,
          height --[[@as integer]],
        },
        saves = saves or {},
      })
    return not problem and width or nil, problem or height
  end

  watched.next_frame = function(game)
    local frame = game_host.next_frame(game)
    if game_host.mode == "editor" or game_host.tested and frame then
      recorder:expect_untouched(game, game_host.tested and log.error or log.warning)
    end
    if frame then
      frame.changed = nil
      recorder:begin(frame)
    end
    return frame
  end

  watched.stepped = function(game)
    recorder.state = not recorder.ended and state.of(game) or nil
    recorder:add({ state = recorder.state })
    recorder:flush()
  end
  return watched
end

--- Changes to the project's files wait, as a replay could not repeat them.
---@param player engine.Player
---@param options engine.PlayOptions
---@param game_host engine.GameHost
---@param path string
---@return integer status
return function(player, options, game_host, path)
  local recorder, failed = setmetatable({ path = path, pending = {}, frames = 0 }, Recorder), false
  local lift = conditions.impose(function(name, read, ...)
    local value = read(...)
    recorder:add({ read = name, value = value })
    return value
  end)
  local stop_listening = log.listen(function(entry)
    if entry.level == "error" and not failed then
      failed = true
      recorder:add({ error = entry.text })
    end
  end)

  local status = player(options, watching(recorder, options, game_host))
  recorder:flush()
  stop_listening()
  lift()
  if recorder.stream then
    recorder.stream:close()
  end
  return status
end
