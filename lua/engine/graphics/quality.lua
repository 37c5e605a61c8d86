-- The levels of quality, and the system that moves between them to hold a frame rate.

local Governor = require("engine.graphics.governor")
local curves = require("engine.graphics.curves")
local field = require("engine.schema.field")
local log = require("engine.log")
local project = require("engine.project")
local systems = require("engine.runtime.systems")
local window = require("engine.native.window")

local quality = {}

quality.settings = {
  auto_quality = field.boolean(true, { tooltip = "Gives up quality to hold the frame rate" }),
  target_frame_rate = field.number(25, { min = 1, max = 1000, unit = "fps" }),
}
project.add_settings(quality.settings)

local DEAREST = { ["builtin:ssao"] = true }
local DEAR = {
  ["builtin:ssao"] = true,
  ["builtin:bloom"] = true,
  ["builtin:outline"] = true,
  ["builtin:fxaa"] = true,
}

--- `mesh_error` is how many pixels a simpler mesh may stray from the real one. A curved line has
--- one segment for every `stride` that it would have.
local LEVELS = {
  {
    name = "full",
    mesh_error = 0,
    stride = 1,
    smooth = true,
    shadows = "full",
    dropped = {},
    scale = 1,
  },
  {
    name = "high",
    mesh_error = 0.5,
    stride = 1,
    smooth = true,
    shadows = "coarse",
    dropped = DEAREST,
    scale = 1,
  },
  { name = "medium", mesh_error = 1, stride = 2, shadows = "coarse", dropped = DEAR, scale = 1 },
  { name = "low", mesh_error = 1, stride = 3, shadows = "none", dropped = DEAR, scale = 0.75 },
  { name = "lowest", mesh_error = 1, stride = 4, shadows = "none", dropped = DEAR, scale = 0.5 },
}

---@type string[]
quality.NAMES = {}
for step, level in ipairs(LEVELS) do
  quality.NAMES[step] = level.name
end

---@class engine.QualityState
---@field governor engine.Governor
---@field auto_quality boolean
---@field target_frame_rate number
---@field drawn_at? number
---@field stride integer The one that the game's curved lines were made with.

---@param game engine.Game
local function fit_curves(game)
  local stride = LEVELS[game.quality.governor.step].stride
  if stride ~= game.quality.stride then
    game.quality.stride = stride
    for name, make in pairs(curves.makers) do
      systems.each_active(game, name, make)
    end
  end
end

--- Holds a game at a level, until `auto_quality` is set again.
---@param game engine.Game
---@param name string
function quality.pin(game, name)
  for step, level in ipairs(LEVELS) do
    if level.name == name then
      game.quality.governor, game.quality.auto_quality = Governor.new(#LEVELS, step), false
      fit_curves(game)
    end
  end
end

---@param game engine.Game
---@param view engine.View
function quality.apply(game, view)
  local level = LEVELS[game.quality.governor.step]
  view.antialiasing = view.antialiasing and level.smooth or false
  view.shadows, view.dropped_effects, view.mesh_error =
    level.shadows, level.dropped, level.mesh_error
  -- An overlay would blur what lies under it a second time.
  view.scale = view.background == "none" and 1 or level.scale
end

---@param game engine.Game
local function start(game)
  ---@type engine.QualityState
  game.quality = {
    governor = Governor.new(#LEVELS),
    stride = 1,
    auto_quality = project.settings.auto_quality and game.mode ~= "headless",
    target_frame_rate = project.settings.target_frame_rate,
  }
end

---@param game engine.Game
local function draw(game)
  local state = game.quality ---@type engine.QualityState
  local governor, before = state.governor, state.drawn_at
  state.drawn_at = state.auto_quality and window.clock() or nil
  local rate = before
    and state.drawn_at
    and governor:observe(state.drawn_at - before, state.target_frame_rate)
  if rate then
    local message =
      "lluna: graphics quality is now '%s', after %.1f frames a second (the target is %g)"
    log.warning(message:format(LEVELS[governor.step].name, rate, state.target_frame_rate))
    fit_curves(game)
  end
end

systems.register({ name = "quality", order = 90, start = start, draw = draw })

return quality
