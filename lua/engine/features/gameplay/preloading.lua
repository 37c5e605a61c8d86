-- Loading assets in the background, before a game needs them.

local Game = require("engine.runtime.game")
local Preparation = require("engine.features.gameplay.preparation")
local assets = require("engine.assets")
local background = require("engine.features.gameplay.background")
local base = require("engine.core.schema.base")
local collection = require("engine.assets.collection")
local kinds = require("engine.assets.kinds")
local log = require("engine.core.log")
local recorded_inputs = require("engine.core.recorded_inputs")

local preloading = {}

--- What each running preload was given.
---@type table<engine.Task, table<engine.Asset, true>>
local listed = setmetatable({}, { __mode = "k" })

--- Loads assets, and all that they use, over the next frames. They then outlast the next
--- `load_scene`. One that is broken is reported and becomes a placeholder, as it always does.
---@param sources (string|engine.Asset)[]
---@return engine.BackgroundTask
function preloading.preload(sources)
  local game = Game.running("engine.preload")
  if type(sources) ~= "table" or getmetatable(sources) then
    error("what is preloaded " .. select(2, base.refuse("a list of paths", sources)), 0)
  end
  local found, set = {}, {}
  for index, source in ipairs(sources) do
    found[index] = assets.find(source)
    set[found[index]] = true
  end

  local preparation = Preparation.new(game, function(self)
    for _, each in ipairs(found) do
      self.used:add(each)
      local is_scene = kinds.of(each).playable and assets.entry(each.path)
      local problem = is_scene and select(2, self:add_scene(each.path))
      if problem then
        log.error(problem)
      end
    end
  end)
  local task = background.start("engine.preload", preparation, {
    complete = function()
      preparation:adopt()
      for _, each in ipairs(preparation:assets()) do
        collection.spare(each)
      end
    end,
  })
  listed[task] = set
  return task
end

--- How far a headless game's work has got differs between runs, so that is kept from showing.
---@param game engine.Game
---@param found engine.Asset
---@return string
local function steady_state(game, found)
  for task, set in pairs(listed) do
    if set[found] and task:is_running() then
      return "pending"
    end
  end
  background.finish_work(game)
  return assets.state(found)
end

--- How an asset stands. Unlike `engine.asset`, this loads nothing.
---@param source string|engine.Asset
---@return "unloaded"|"pending"|"ready"|"failed"
function preloading.asset_state(source)
  local found, game = assets.find(source), Game.current
  if game and game.mode == "headless" then
    return recorded_inputs.ask("asset_state", steady_state, game, found)
  end
  return recorded_inputs.ask("asset_state", assets.state, found)
end

return preloading
