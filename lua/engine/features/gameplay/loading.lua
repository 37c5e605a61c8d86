-- Loading scenes while a game runs: in place of what is there, or beside it.

local Entries = require("engine.scene.loader.entries")
local Game = require("engine.runtime.game")
local assets = require("engine.assets")
local base = require("engine.core.schema.base")
local object_api = require("engine.scene.object")
local objects = require("engine.scene.objects")
local proxy_types = require("engine.scene.proxy_types")

---@class engine.Game
---@field kept table<engine.Object, true>
---@field next_scene? engine.Entries

local loading = {}

--- Raises if the scene cannot be read, so that the game stays in the one it has.
---@param source any
---@return engine.Entries
local function read(source)
  local path = assets.is_asset(source) and source.path or source
  if type(path) ~= "string" then
    error("the scene " .. select(2, base.refuse("a path or an asset", source)), 0)
  end

  local entry = assets.entry(path) or { path = path, kind = "scene" }
  if entry.kind ~= "scene" then
    error(("%s is a %s, not a scene"):format(entry.path, entry.kind), 0)
  end
  local found, problem = Entries.read(assert(assets.root()), entry.path)
  return found or error(problem, 0)
end

--- At the end of this frame, destroys every object that is not kept and makes another scene's.
---@param source string|engine.Asset
function loading.load_scene(source)
  Game.running("engine.load_scene").next_scene = read(source)
end

--- Makes a scene's objects now, beside those that are there, and returns its top ones.
---@param source string|engine.Asset
---@param parent? engine.Object Holds them, so that destroying it unloads the scene.
---@return engine.Object[]
function loading.add_scene(source, parent)
  local game = Game.running("engine.add_scene")
  return game:add(read(source), object_api.expect_parent(game.scene, parent))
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

--- Destroys all but what is kept, which moves to the top level if its parent goes.
---@param game engine.Game
local function clear(game)
  local safe = {}
  for _, object in ipairs(next(game.kept) and game.scene:objects() or {}) do
    safe[object] = game.kept[object] or safe[object.parent]
    if safe[object] and not safe[object.parent] then
      object.parent = nil
    end
  end

  -- A destroy hook may make more.
  repeat
    local cleared = true
    for _, object in ipairs(game.scene:children()) do
      if object.alive and not game.kept[object] then
        objects.destroy(object)
        cleared = false
      end
    end
  until cleared
end

---@type engine.System
loading.system = {
  name = "loading",
  start = function(game)
    game.kept = setmetatable({}, { __mode = "k" })
  end,
  end_frame = function(game)
    local next_scene = game.next_scene
    if next_scene then
      game.next_scene = nil
      clear(game)
      game:enter(next_scene.path)
      game:add(next_scene)
      game:settle()
      -- Only now, so that what both scenes use stays loaded.
      assets.collect()
    end
  end,
}

return loading
