-- `editor.profiler`: the timings of a played game's latest frames. docs/debugging.md is its manual.

local files = require("engine.core.files")
local json = require("engine.core.json")

local profile = {}

local MOST_FRAMES = 600

---@type engine.FrameProfile[]
local frames = {}

local recording = false

--- Starts or stops timing the frames of Play. Starting forgets those from before.
---@param wanted boolean
function profile.record(wanted)
  frames = wanted and not recording and {} or frames
  recording = wanted
end

---@return boolean
function profile.recording()
  return recording
end

--- Oldest first.
---@return engine.FrameProfile[]
function profile.frames()
  return frames
end

function profile.clear()
  frames = {}
end

---@param frame engine.FrameProfile
function profile._add(frame)
  frames[#frames + 1] = frame
  if #frames > MOST_FRAMES then
    table.remove(frames, 1)
  end
end

---@param seconds number
---@return integer
local function microseconds(seconds)
  return math.floor(seconds * 1e6 + 0.5)
end

--- Writes the frames in Chrome's trace event format. Raises if it cannot.
---@param file string
function profile.export(file)
  local lines, origin = {}, frames[1] and frames[1].start
  ---@param event table
  ---@param start number
  ---@param seconds? number Without it, the event is a counter.
  local function add(event, start, seconds)
    event.pid, event.tid, event.ph, event.ts =
      1, 1, seconds and "X" or "C", microseconds(start - origin)
    event.dur = seconds and microseconds(start + seconds - origin) - event.ts
    lines[#lines + 1] = json.encode_line(event)
  end

  for _, frame in ipairs(frames) do
    add({ name = "Frame", cat = "frame" }, frame.start, frame.seconds)
    add({ name = "Draw calls", args = { count = frame.draw_calls } }, frame.start)
    add({ name = "Lua memory", args = { kilobytes = math.floor(frame.kilobytes) } }, frame.start)
    for _, span in ipairs(frame.spans) do
      local name = span.hook and span.name .. ":" .. span.hook or span.name
      local args = span.draw_calls and { draw_calls = span.draw_calls }
      add({ name = name, cat = span.kind, args = args }, span.start, span.seconds)
    end
  end

  local ok, cause =
    files.write(file, '{"traceEvents": [\n' .. table.concat(lines, ",\n") .. "\n]}\n")
  if not ok then
    error(("%s: cannot be written: %s"):format(file, cause), 0)
  end
end

return profile
