-- One scene that is loading in the background. Once it is prepared, its objects are made out of
-- sight, a fixed number in each frame so that a replay makes the same, and then shown together.

local HiddenBuild = require("engine.scene.loader.hidden_build")
local Preparation = require("engine.features.gameplay.preparation")
local background = require("engine.features.gameplay.background")
local in_bulk = require("engine.core.in_bulk")
local leftovers = require("engine.features.gameplay.leftovers")
local types = require("engine.scene.component_types")
local without_compiling = require("engine.core.without_compiling")

---@class engine.SceneTask: engine.BackgroundTask
---@field objects? engine.Object[] The scene's top objects, once it has loaded.

---@class engine.SceneLoadOptions
---@field path string
---@field parent? engine.Object
---@field kept? engine.Object[] If it replaces the running scene: what outlasts that.
---@field after? engine.Task It is not shown while this runs.
---@field before_showing? fun()
---@field after_showing? fun()

---@class engine.SceneLoad
---@field task engine.SceneTask
---@field options engine.SceneLoadOptions
---@field package game engine.Game
---@field package preparation engine.Preparation
---@field package blueprint engine.Blueprint Once it is prepared.
---@field package builder? engine.HiddenBuild While its objects are out of sight.
---@field package versions any[] Of the scripts and of the prefabs, when it began.
local SceneLoad = {}
SceneLoad.__index = SceneLoad

--- Objects, or what takes as long. So many take about three milliseconds, with their colliders.
local MADE_A_FRAME = 300

--- The frame that shows it, and the one in which physics takes it in.
local BUSY_FRAMES = 2

---@package
function SceneLoad:discard()
  for _, top in ipairs(self.builder and self.builder.tops or {}) do
    if top.alive then
      leftovers.destroy(self.game, top)
    end
  end
  self.builder = nil
end

--- Whether a script or a prefab has been edited since it began.
---@package
---@return boolean
function SceneLoad:is_outdated()
  return self.versions[1] ~= types.revision or self.versions[2] ~= self.game.sources
end

---@package
function SceneLoad:show()
  local game, options, builder = self.game, self.options, self.builder
  -- From here on it is too late, as for a loading screen that cancels it when it is destroyed.
  self.task.cancel = function() end
  game.collector:rest(BUSY_FRAMES)
  if options.before_showing then
    options.before_showing()
  end

  if builder then
    self.builder = nil
    self.task.objects = builder:show(options.parent)
    game:adopt(builder.made)
    self.preparation:adopt(self.task.objects)
  else
    self.task.objects = game:add(self.blueprint.entries, options.parent)
  end
end

--- Takes one frame's step, once it is prepared.
---@package
---@return number? done The share of the objects that are made; nil once they are shown.
function SceneLoad:build()
  if self.options.after and self.options.after:is_running() then
    return 0
  elseif self:is_outdated() then
    self:discard()
    return self:show()
  end

  local builder = self.builder or HiddenBuild.new(self.blueprint, self.game.scene)
  self.builder = builder
  if builder.done == builder.total then
    return self:show()
  end
  without_compiling(builder.step, builder, MADE_A_FRAME)
  return builder.done / (builder.total + MADE_A_FRAME)
end

---@param game engine.Game
---@param what string What was called.
---@param options engine.SceneLoadOptions
---@return engine.SceneLoad
function SceneLoad.start(game, what, options)
  local self = setmetatable({ game = game, options = options }, SceneLoad)
  self.versions = { types.revision, game.sources }
  self.preparation = Preparation.new(game, function(preparation)
    local blueprint, problem = preparation:add_scene(options.path)
    self.blueprint = blueprint or error(problem, 0)
  end, options.kept)

  self.task = background.start(what, self.preparation, {
    owner = options.parent,
    complete = function()
      local done = in_bulk(self.build, self)
      if not done and options.after_showing then
        options.after_showing()
      end
      return done
    end,
    on_end = function()
      self:discard()
    end,
  }) --[[@as engine.SceneTask]]
  return self
end

return SceneLoad
