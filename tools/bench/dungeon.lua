-- The longest frames while a level loads in the background, in a small window:
-- build/lluna --lua tools/bench/dungeon.lua [MODELS [OBJECTS]]
-- MODELS is a folder of .glb files; by default, Foxlight's. Each becomes a piece with colliders.

local Entries = require("engine.scene.loader.entries")
local assets = require("engine.assets")
local engine = require("engine")
local files = require("engine.core.files")
local game_host = require("engine.launch.game_host")
local host = require("lluna.host")
local json = require("engine.core.json")
local log = require("engine.core.log")
local player = require("engine.dev.player")
local prefabs = require("engine.scene.loader.prefabs")
local project = require("engine.runtime.project")
local uv = require("luv")

local measure = dofile(files.folder(arg[0]) .. "/measure.lua")

local GRID, COLUMNS, PIECES_A_LAMP = 4, 40, 25
local FRAMES_AFTER = 120

local models = arg[1] or host.share .. "/projects/platformer/assets/models"
local wanted = tonumber(arg[2]) or 3000
local folder = assert(uv.fs_mkdtemp(uv.os_tmpdir() .. "/lluna-bench-XXXXXX"))

---@param path string
---@param objects table
local function write(path, objects)
  assert(files.write(folder .. "/" .. path, json.encode({ objects = objects })))
end

---@param name string
---@param fields? table
---@return table
local function only(name, fields)
  return { c = { type = name, fields = fields } }
end

--- A prefab for each model, with a collider on each of its meshes.
---@return engine.Blueprint[]
local function write_pieces()
  local pieces = {}
  for index, entry in ipairs(assets.list("model")) do
    local objects, model = { top = { prefab = entry.path } }, prefabs.of(entry.path)
    for place = 2, model.count do
      local has_mesh = model.shapes[place].components[1]
      objects["top/" .. model:id(place)] = has_mesh and { components = only("MeshCollider") }
    end
    local path = ("assets/pieces/%d.prefab"):format(index)
    write(path, objects)
    pieces[index] = prefabs.resolve(assert(Entries.read(folder, path)))
  end
  return pieces
end

---@param path string
---@param pieces engine.Blueprint[]
---@param level table What it has besides.
local function write_level(path, pieces, level)
  local count = 0
  for index = 0, math.huge do
    local piece = pieces[index % #pieces + 1]
    local position = { GRID * (index % COLUMNS), 0, -GRID * math.floor(index / COLUMNS) }
    level["piece" .. index] = { prefab = piece.path, position = position }
    if index % PIECES_A_LAMP == 0 then
      level["lamp" .. index] = { parent = "piece" .. index, position = { 0, 2, 0 } }
      level["lamp" .. index].components = only("PointLight", { shadows = index == 0 })
    end
    count = count + piece.count
    if count >= wanted then
      break
    end
  end
  write(path, level)
end

local function write_project()
  for _, name in ipairs(files.walk(models)) do
    local bytes = assert(files.read(models .. "/" .. name))
    assert(files.write(folder .. "/assets/models/" .. name, bytes, { disposable = true }))
  end
  assert(files.write(folder .. "/project.json", '{"auto_quality": false, "max_frame_rate": 60}'))
  assert(project.open(folder))
  assets.import_all({}):wait()

  local eye = { position = { 0, 3, GRID }, components = only("Camera", { far = 3 * GRID }) }
  local sun, pieces = { components = only("DirectionalLight") }, write_pieces()
  local glow = { components = only("PostEffects", { effects = { { shader = "builtin:bloom" } } }) }
  write("assets/main.scene", { eye = eye, sun = sun, cube = { components = only("MeshRenderer") } })
  write_level("assets/dungeon.scene", pieces, { eye = eye, sun = sun, glow = glow })
  local few = { unpack(pieces, 1, math.ceil(#pieces / 10)) }
  write_level("assets/crypt.scene", few, { eye = eye, sun = sun })
  assets.close()
end

--- One load, with the frames after it.
---@class bench.Load
---@field name string
---@field path string
---@field task? engine.SceneTask
---@field frames { cpu: number, wall: number, drawing: number, progress: number }[]
---@field ended? integer The frame that showed the scene.

---@type bench.Load[]
local loads = {
  { name = "A small scene to the level", path = "assets/dungeon.scene", frames = {} },
  { name = "The level to itself", path = "assets/dungeon.scene", frames = {} },
  { name = "To one with a tenth of its models", path = "assets/crypt.scene", frames = {} },
}

local function play()
  local inner = game_host({ width = 160, height = 90 })
  local own, current, count = { mode = inner.mode, open = inner.open }, 1, 0
  local began, cpu_began, stepped = 0, 0, 0

  function own.next_frame(game)
    local frame, load = inner.next_frame(game), loads[current]
    count, began, cpu_began = count + 1, uv.hrtime(), measure.cpu_now()
    if count > FRAMES_AFTER and not load.task then
      engine.keep(game.scene:create("Loading screen"))
      load.task = engine.load_scene(load.path, { background = true })
    end
    return frame
  end

  function own.stepped()
    stepped = measure.cpu_now()
  end

  function own.present(game, frame)
    local load, cpu = loads[current], measure.cpu_now()
    if load.task then
      local wall, progress = (uv.hrtime() - began) / 1e6, load.task.progress
      local sample =
        { cpu = cpu - cpu_began, drawing = cpu - stepped, wall = wall, progress = progress }
      table.insert(load.frames, sample)
      load.ended = load.ended or not load.task:is_running() and #load.frames or nil
      current = current + (load.ended == #load.frames - FRAMES_AFTER and 1 or 0)
    end
    return inner.present(game, frame) or not loads[current] or log.error_count > 0
  end
  assert(player({ project = folder }, own) == 0 and log.error_count == 0)
end

---@param frames table[]
---@param first integer
---@param last integer
---@return string
local function longest(frames, first, last)
  local cpu, wall = frames[first], frames[first]
  for index = first, last do
    cpu = frames[index].cpu > cpu.cpu and frames[index] or cpu
    wall = frames[index].wall > wall.wall and frames[index] or wall
  end
  return ("%.1f (%.1f drawing, at %.2f) / %.1f"):format(
    cpu.cpu,
    cpu.drawing,
    cpu.progress,
    wall.wall
  )
end

write_project()
play()
files.remove(folder)

print("The longest frame, in ms of the main thread / of the clock")
print("| | Frames | While loading | The one that shows it | The next | Later |")
print(("|---"):rep(6) .. "|")
for _, load in ipairs(loads) do
  local frames, ended = load.frames, assert(load.ended)
  print(
    ("| %s | %d | %s | %s | %s | %s |"):format(
      load.name,
      ended,
      longest(frames, 1, ended - 1),
      longest(frames, ended, ended),
      longest(frames, ended + 1, ended + 1),
      longest(frames, ended + 2, #frames)
    )
  )
end
