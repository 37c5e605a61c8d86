-- How the editor's work grows with a scene or a project, in milliseconds of the processor:
-- build/lluna --lua tools/bench/scaling.lua [level] [COUNT...]
-- The scene holds that many cubes or, with `level`, instances of prefabs that have three objects.

local App = require("editor.app")
local editor = require("editor")
local engine = require("engine")
local files = require("engine.core.files")
local merge = require("editor.cli.merge")
local templates = require("editor.launcher.templates")
local uv = require("luv")
local window = require("engine.native.window")
local workspace = require("editor.shell.workspace")

require("editor.built_in")

local measure = dofile(files.folder(arg[0]) .. "/measure.lua")

local IS_LEVEL = arg[1] == "level"
local NAME, ROOT, ITEM = "cubes", "Cubes", "Cube"
if IS_LEVEL then
  NAME, ROOT, ITEM = table.remove(arg, 1), "Level", "Piece"
end

local SCENE = ("assets/%s.scene"):format(NAME)
local EDIT_SAMPLES = 101
local OBJECTS_PER_ASSET = 10

local counts = arg[1] and { unpack(arg) } or { "1000", "10000", "100000" }
local scratch = assert(uv.fs_mkdtemp(uv.os_tmpdir() .. "/lluna-bench-XXXXXX"))
uv.os_setenv("XDG_CONFIG_HOME", scratch)
uv.os_setenv("XDG_STATE_HOME", scratch)
assert(window.open({ title = "Bench", width = 1280, height = 720, offscreen = true }))

local names, rows = {}, {} ---@type string[], table<string, string[]>

--- Adds the median time of `action` to a row.
---@param name string
---@param samples integer
---@param action fun(index: integer)
local function time(name, samples, action)
  collectgarbage()
  local times = {}
  for index = 1, samples do
    local began = os.clock()
    action(index)
    times[index] = (os.clock() - began) * 1e3
  end
  table.sort(times)
  names[#names + 1], rows[name] = not rows[name] and name or nil, rows[name] or {}
  table.insert(rows[name], ("%.1f"):format(times[math.ceil(samples / 2)]))
end

--- Each takes the document, a cube and the sample's number.
---@type { [1]: string, [2]: fun(document: editor.Document, cube: engine.Object, index: integer) }[]
local EDITS = {
  {
    "Move an object",
    function(_, cube, index)
      cube.transform.position = engine.vec3(index, 0, 0)
    end,
  },
  {
    "Add a component",
    function(_, cube)
      cube:add("PointLight")
    end,
  },
  {
    "Duplicate an object",
    function(document, cube)
      document:duplicate(cube)
    end,
  },
  {
    "Delete an object",
    function(_, cube)
      cube:destroy()
    end,
  },
}

--- With every panel brought up to date, but not painted.
---@param document editor.Document
local function time_edits(document)
  local app = App.new({ width = 1280, height = 720 })
  local cubes = assert(document.scene:find(ROOT)):children()
  document.selection:set({ cubes[1] })
  app:turn()
  for _, edit in ipairs(EDITS) do
    time(edit[1], EDIT_SAMPLES, function(index)
      document:edit(edit[1], function()
        edit[2](document, cubes[math.floor(#cubes * index / (EDIT_SAMPLES + 1))], index)
      end)
      app:turn()
    end)
  end
  time("Undo deleting an object", EDIT_SAMPLES, function()
    document:undo()
    app:turn()
  end)
  app:close()
end

---@param folder string
local function time_merge(folder)
  local text, paths = assert(files.read(folder .. "/" .. SCENE)), {}
  for side, renamed in pairs({ base = "Nothing", ours = ITEM .. 1, theirs = ITEM .. 2 }) do
    paths[side] = folder .. "/" .. side
    assert(files.write(paths[side], (text:gsub('"' .. renamed .. '"', '"Renamed"'))))
  end
  time("Merge", 1, function()
    assert(merge(paths) == 0)
  end)
end

---@param folder string
---@param count string
local function time_scene(folder, count)
  measure.spawn(
    uv.exepath(),
    { "script", folder, ("%s/tools/write_%s.lua"):format(folder, NAME), count }
  )
  time_merge(folder)
  assert(workspace.open_project(folder))
  local document
  time("Open the scene", 1, function()
    document = editor.open(SCENE)
  end)
  local function enter_play()
    editor.play.start(document)
    require("editor.play")._frame()
  end
  document:edit("Delete", function(scene)
    assert(scene:find(ROOT)):destroy()
  end)
  time("Undo deleting every object", 1, function()
    document:undo()
  end)
  document:edit("Create", function(scene)
    scene:create("New")
  end)
  time("Enter Play, with unsaved changes", 1, enter_play)
  editor.play.stop()
  time("Save", 1, function()
    document:save()
  end)
  time("Enter Play", 1, enter_play)
  editor.play.stop()
  time_edits(document)
  workspace.close_project()
end

---@param folder string
---@param count integer
local function time_project(folder, count)
  for index = 1, count do
    local path = ("%s/assets/many/%d/%d.material"):format(folder, index / 100, index)
    assert(files.write(path, "{}", { disposable = true }))
  end
  assert(workspace.open_project(folder)) -- The first time writes their ids.
  workspace.close_project()
  time("Open a project of a tenth as many assets", 3, function()
    assert(workspace.open_project(folder))
    workspace.close_project()
  end)
end

for _, count in ipairs(counts) do
  local folder = scratch .. "/" .. count
  assert(templates.create(folder, "bench"))
  time_scene(folder, count)
  if not IS_LEVEL then
    time_project(folder, assert(tonumber(count)) / OBJECTS_PER_ASSET)
  end
end
files.remove(scratch)

print(("| Objects | %s |\n|%s"):format(table.concat(counts, " | "), ("---|"):rep(#counts + 1)))
for _, name in ipairs(names) do
  print(("| %s | %s |"):format(name, table.concat(rows[name], " | ")))
end
