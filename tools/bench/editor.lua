-- Times what a user does in a scene of many cubes, apart from drawing the scene itself.
-- build/lluna --lua tools/bench/editor.lua [COUNT]

local App = require("editor.app")
local editor = require("editor")
local files = require("engine.core.files")
local templates = require("editor.launcher.templates")
local uv = require("luv")
local window = require("engine.native.window")
local workspace = require("editor.shell.workspace")

require("editor.built_in")

local measure = dofile(files.folder(arg[0]) .. "/measure.lua")

local SAMPLES = 21

local count = tonumber(arg[1]) or 100000
local folder = assert(uv.fs_mkdtemp(uv.os_tmpdir() .. "/lluna-bench-XXXXXX"))
uv.os_setenv("XDG_CONFIG_HOME", folder)
uv.os_setenv("XDG_STATE_HOME", folder)
assert(templates.create(folder, "bench"))
measure.spawn(
  uv.exepath(),
  { "script", folder, folder .. "/tools/write_cubes.lua", tostring(count) }
)
assert(window.open({ title = "Bench", width = 1280, height = 720, offscreen = true }))
assert(workspace.open_project(folder))
local app = App.new({ width = 1280, height = 720 })

---@param name string
---@param samples integer
---@param action fun(index: integer)
local function time(name, samples, action)
  local times = {}
  for index = 1, samples do
    local began = uv.hrtime()
    action(index)
    if app:turn() then
      app.root:draw()
    end
    require("engine.native.render").finish()
    times[index] = (uv.hrtime() - began) / 1e6
  end
  table.sort(times)
  print(
    ("%-28s %8.1f ms median %8.1f worst"):format(
      name,
      times[math.ceil(samples / 2)],
      times[samples]
    )
  )
end

---@param kind string
---@param fields table
local function send(kind, fields)
  local x, y = app.root:locate("hierarchy")
  local event = { type = kind, x = x, y = y, dx = 0, dy = 0, button = "left", clicks = 1 }
  for key, value in pairs(fields) do
    event[key] = value
  end
  app:handle(event)
end

---@param index integer
local function click_row(index)
  local _, y = app.root:locate("hierarchy")
  send("mouse_down", { y = y + index % 4 * 24 })
  send("mouse_up", { y = y + index % 4 * 24 })
end

local document
time("open", 1, function()
  document = editor.open("assets/cubes.scene")
end)
time("expand", 1, function()
  document.selection:set({ document.scene:find("Cube0") })
end)
time("scroll", SAMPLES, function()
  send("wheel", { dy = -50 })
end)
time("select", SAMPLES, click_row)

editor.show_panel("game")
time("select, no scene view", SAMPLES, click_row)
time("edit, no scene view", SAMPLES, function(index)
  document:edit("Rename", function()
    assert(document.selection:primary()).name = "Renamed " .. index
  end)
end)
time("create, no scene view", SAMPLES, function()
  editor.run("create.empty")
end)

app:close()
workspace.close_project()
files.remove(folder)
