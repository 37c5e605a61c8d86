-- The levels of quality, and the system that moves between them to hold a frame rate.

local Governor = require("engine.graphics.governor")
local curves = require("engine.graphics.curves")
local field = require("engine.schema.field")
local log = require("engine.log")
local project = require("engine.project")
local render = require("engine.native.render")
local systems = require("engine.runtime.systems")
local window = require("engine.native.window")

local quality = {}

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
    name = "ultra",
    mesh_error = 0,
    stride = 1,
    smooth = true,
    shadows = "full",
    dropped = {},
    scale = 2,
  },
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

--- Smoother edges are not worth a rate under this, whatever the target.
local ULTRA_RATE = 50

---@type string[], table<string, integer>
local NAMES, STEPS = {}, {}
for step, level in ipairs(LEVELS) do
  NAMES[step], STEPS[level.name] = level.name, step
end
quality.NAMES = NAMES

quality.settings = {
  quality = field.enum("auto", { "auto", unpack(NAMES) }, {
    label = "Starting level",
    tooltip = "The level to start at. Auto is ultra on a GPU, and otherwise full",
  }),
  auto_quality = field.boolean(true, { tooltip = "Gives up quality to hold the frame rate" }),
  target_frame_rate = field.number(25, { min = 1, max = 1000, unit = "fps" }),
}
project.add_settings(quality.settings)

---@param name string
---@return engine.Governor
local function governor_at(name)
  return Governor.new(#LEVELS, STEPS[name], ULTRA_RATE)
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
  game.quality.governor, game.quality.auto_quality = governor_at(name), false
  fit_curves(game)
end

---@param game engine.Game
---@param view engine.View
function quality.apply(game, view)
  local level = LEVELS[game.quality.governor.step]
  view.antialiasing = view.antialiasing and level.smooth or false
  view.shadows, view.dropped_effects, view.mesh_error =
    level.shadows, level.dropped, level.mesh_error
  -- An overlay would blur what lies under it a second time.
  local as_it_is = view.background == "none" or (level.scale > 1 and not view.antialiasing)
  view.scale = as_it_is and 1 or level.scale
end

---@type string?
local held

--- Pins every game that starts from now on, whatever its project says. Nil lets go.
---@param name string?
---@return true? ok
---@return string? problem
function quality.hold(name)
  if name and not STEPS[name] then
    return nil, ("there is no quality '%s' (levels: %s)"):format(name, table.concat(NAMES, ", "))
  end
  held = name
  return true
end

--- Supersampling is left to where a GPU pays for it, and where it can be dropped again.
---@param automatic boolean
---@return string
local function first_level(automatic)
  if project.settings.quality ~= "auto" then
    return project.settings.quality
  end
  return automatic and not render.is_software() and "ultra" or "full"
end

---@param game engine.Game
local function start(game)
  local automatic = project.settings.auto_quality and game.mode ~= "headless" and not held
  local first = held or first_level(automatic)
  ---@type engine.QualityState
  game.quality = {
    governor = governor_at(first),
    stride = LEVELS[STEPS[first]].stride,
    auto_quality = automatic,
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
