-- From launching the editor to its first frame that shows a scene of one cube, as JSON:
-- xvfb-run build/lluna --lua tools/bench/start.lua

local cjson = require("cjson")
local files = require("engine.core.files")
local templates = require("editor.launcher.templates")
local uv = require("luv")

local measure = dofile(files.folder(arg[0]) .. "/measure.lua")

local LAUNCHES = 5

--- A plugin of the user's. The turn after the first that drew anything begins once that is shown.
local QUIT = [[
local editor = require("editor")
local ffi, turns = require("ffi"), 0
ffi.cdef("void _exit(int)")
return { activate = function(ctx)
  ctx:on("frame", function()
    turns = turns + 1
    editor.request_frame()
    if turns == 2 then
      assert(editor.active().scene:find("Cube"))
      ffi.C._exit(0)
    end
  end)
end }
]]

local CUBE = [[
local document = require("editor").open("assets/main.scene")
document:edit("Add", function(scene) scene:create("Cube"):add("MeshRenderer") end)
document:save()
]]

local folder = assert(uv.fs_mkdtemp(uv.os_tmpdir() .. "/lluna-start-XXXXXX"))
uv.os_setenv("XDG_CONFIG_HOME", folder)
uv.os_setenv("XDG_STATE_HOME", folder)
assert(templates.create(folder .. "/game", "default"))
assert(files.write(folder .. "/cube.lua", CUBE))
measure.spawn(uv.exepath(), { "script", folder .. "/game", folder .. "/cube.lua" })
assert(files.write(folder .. "/lluna/plugins/quit/plugin.json", '{"id": "quit", "api": 1}'))
assert(files.write(folder .. "/lluna/plugins/quit/init.lua", QUIT))

local times = {}
for launch = 0, LAUNCHES do
  local began = uv.hrtime()
  measure.spawn(uv.exepath(), { folder .. "/game" })
  times[launch] = (uv.hrtime() - began) / 1e6
end
table.sort(times)
files.remove(folder)
print(cjson.encode({
  median_ms = math.floor(times[math.ceil(LAUNCHES / 2)]),
  peak_rss_mb = math.floor(measure.children_peak_kib() / 1024),
}))
