-- Loading scenes while a game runs: in place of what is there, or beside it.

local Entries = require("engine.scene.loader.entries")
local Game = require("engine.runtime.game")
local SceneLoad = require("engine.features.gameplay.scene_load")
local assets = require("engine.assets")
local base = require("engine.core.schema.base")
local expect = require("engine.core.expect")
local kinds = require("engine.assets.kinds")
local leftovers = require("engine.features.gameplay.leftovers")
local object_api = require("engine.scene.object")
local proxy_types = require("engine.scene.proxy_types")
local suggest = require("engine.core.suggest")

---@class engine.Game
---@field kept table<engine.Object, true>
---@field next_scene? { entries: engine.Entries, overtaken: engine.SceneLoad[] }
---@field scene_loads engine.SceneLoad[] In the background. Some may have ended.

---@class engine.LoadOptions
---@field background? boolean Loads it over the next frames, and returns a task.

local loading = {}

local OPTIONS = { background = true }

---@param options any
---@return boolean
local function is_background(options)
  for key in pairs(expect("the options", "table", options or {})) do
    if not OPTIONS[key] then
      error(("there is no option '%s'%s"):format(tostring(key), suggest(key, OPTIONS)), 0)
    end
  end
  return expect("background", "boolean", options and options.background or false)
end

---@param source any
---@return string
local function path_of(source)
  local path = assets.is_asset(source) and source.path or source
  if type(path) ~= "string" then
    error("the scene " .. select(2, base.refuse("a path or an asset", source)), 0)
  end

  local entry = assets.entry(path)
  if entry and not kinds.of(entry).playable then
    error(("%s is a %s, not a scene"):format(entry.path, entry.kind), 0)
  end
  return entry and entry.path or path
end

--- Raises if the scene cannot be read, so that the game stays in the one it has.
---@param path string
---@return engine.Entries
local function read(path)
  local found, problem = Entries.read(assert(assets.root()), path)
  return found or error(problem, 0)
end

--- Moves to the top level, in order, each kept object whose parent is about to go.
---@param game engine.Game
local function lift_kept(game)
  local orphans = {}
  for object in pairs(game.kept) do
    local above = object.alive and object.parent
    while above and not game.kept[above] and above.parent do
      above = above.parent
    end
    orphans[object] = above and not game.kept[above] or nil
  end
  for _, object in ipairs(next(orphans) and game.scene:objects() or {}) do
    if orphans[object] then
      object.parent = nil
    end
  end
end

--- Destroys all but what is kept. What was asked for beside the old scene does not come either,
--- unless its parent is kept.
---@param game engine.Game
---@param overtaken engine.SceneLoad[]
local function clear(game, overtaken)
  for _, load in ipairs(overtaken) do
    if not load.options.parent then
      load.task:cancel()
    end
  end

  lift_kept(game)

  -- A destroy hook may make more.
  repeat
    local cleared = true
    for _, object in ipairs(game.scene:children()) do
      if object.alive and not game.kept[object] then
        leftovers.destroy(game, object)
        cleared = false
      end
    end
  until cleared
end

--- The loads that are still under way, in a new array.
---@param game engine.Game
---@return engine.SceneLoad[]
local function running_loads(game)
  local running = {}
  for _, load in ipairs(game.scene_loads) do
    running[#running + 1] = load.task:is_running() and load or nil
  end
  return running
end

--- The one of them that is to replace the running scene, if any.
---@param game engine.Game
---@return engine.SceneLoad?
local function replacing_load(game)
  for _, load in ipairs(running_loads(game)) do
    if load.options.kept then
      return load
    end
  end
end

---@param game engine.Game
---@param what string
---@param options engine.SceneLoadOptions
---@return engine.SceneTask
local function start(game, what, options)
  local load = SceneLoad.start(game, what, options)
  game.scene_loads = running_loads(game)
  table.insert(game.scene_loads, load)
  return load.task
end

--- At the end of this frame, destroys every object that is not kept and makes another scene's. In
--- the background, the game plays on until that scene is ready. It overrules any earlier call.
---@param source string|engine.Asset
---@param options? engine.LoadOptions
---@return engine.SceneTask? task In the background.
function loading.load_scene(source, options)
  local game, path = Game.running("engine.load_scene"), path_of(source)
  local entries = not is_background(options) and read(path)
  local earlier = replacing_load(game)
  if earlier then
    earlier.task:cancel()
  end
  local overtaken = running_loads(game)
  game.next_scene = entries and { entries = entries, overtaken = overtaken } or nil
  if entries then
    return nil
  end

  local kept = {}
  for object in pairs(game.kept) do
    kept[#kept + 1] = object
  end
  return start(game, "engine.load_scene", {
    path = path,
    kept = kept,
    before_showing = function()
      clear(game, overtaken)
      game:enter(path)
    end,
    after_showing = function()
      game:settle()
      leftovers.collect_assets(game)
    end,
  })
end

--- Makes a scene's objects now, beside those that are there, and returns its top ones. In the
--- background it returns a task, whose `objects` are those once it has ended.
---@param source string|engine.Asset
---@param parent? engine.Object|engine.LoadOptions Holds them, so that destroying it unloads the
--- scene. With none, the options may come here.
---@param options? engine.LoadOptions
---@return engine.Object[]|engine.SceneTask
function loading.add_scene(source, parent, options)
  local game, path = Game.running("engine.add_scene"), path_of(source)
  if type(parent) == "table" and not getmetatable(parent) and options == nil then
    parent, options = nil, parent --[[@as engine.LoadOptions]]
  end
  parent = object_api.expect_parent(game.scene, parent)
  if is_background(options) then
    -- It is meant for the scene that is on its way, whichever of the two is ready first.
    local next_load = not parent and replacing_load(game)
    local after = next_load and next_load.task or nil
    return start(game, "engine.add_scene", { path = path, parent = parent, after = after })
  end
  return game:add(read(path), parent)
end

--- Has an object, with its descendants, outlast `load_scene`.
---@param object engine.Object
---@param kept? boolean False takes that back.
function loading.keep(object, kept)
  if not proxy_types.is_object(object) then
    error("what is kept " .. select(2, base.refuse("an object", object)), 0)
  end
  Game.running("engine.keep").kept[object] = kept ~= false or nil
end

---@type engine.System
loading.system = {
  name = "loading",
  start = function(game)
    game.kept, game.scene_loads = setmetatable({}, { __mode = "k" }), {}
  end,
  end_frame = function(game)
    local next_scene = game.next_scene
    if next_scene then
      game.next_scene = nil
      clear(game, next_scene.overtaken)
      game:enter(next_scene.entries.path)
      game:add(next_scene.entries)
      game:settle()
      -- Only now, so that what both scenes use stays loaded.
      leftovers.clear_all(game)
      assets.collect()
    end
  end,
}

return loading
