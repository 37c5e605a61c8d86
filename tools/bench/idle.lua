-- The share of one core that an untouched editor uses, as JSON:
-- xvfb-run build/lluna --lua tools/bench/idle.lua [SECONDS]

local cjson = require("cjson")
local files = require("engine.core.files")
local templates = require("editor.launcher.templates")
local uv = require("luv")

--- Long enough for the sample's imports and thumbnails to be done.
local SETTLE_SECONDS = 15

--- The time that every thread of a process has spent running.
---@param process integer
---@return number seconds
local function time_used(process)
  local threads, nanoseconds = ("/proc/%d/task"):format(process), 0
  for _, thread in ipairs(files.list(threads)) do
    local file = assert(io.open(("%s/%s/schedstat"):format(threads, thread)))
    nanoseconds = nanoseconds + file:read("*n")
    file:close()
  end
  return nanoseconds / 1e9
end

local seconds = tonumber(arg[1] or "") or 30
local folder = assert(uv.fs_mkdtemp(uv.os_tmpdir() .. "/lluna-idle-XXXXXX"))
uv.os_setenv("XDG_STATE_HOME", folder)
assert(templates.create(folder .. "/game", "sample"))
uv.os_setenv("XDG_CONFIG_HOME", folder)

local handle, process, ended
local options = { args = { folder .. "/game" }, stdio = { nil, 1, 2 } }
handle, process = assert(uv.spawn(uv.exepath(), options, function()
  ended = true
  handle:close()
end))

uv.sleep(SETTLE_SECONDS * 1000)
local before = time_used(process)
uv.sleep(seconds * 1000)
local used = time_used(process) - before

uv.run("nowait")
local measured = not ended
if measured then
  handle:kill("sigkill")
end
uv.run()
files.remove(folder)
assert(measured, "the editor did not stay open")
print(
  cjson.encode({ seconds = seconds, percent_of_a_core = math.floor(used / seconds * 1e4) / 100 })
)
