-- The game being played. A module keeps its state from one scene to the next, and starting with
-- an adventure under way lets the editor play any arena directly.

local engine = require("engine")

local ADVENTURE = "adventure"
local LIVES = 3

local run = {
  mode = ADVENTURE,
  endless = false,
  score = 0,
  lives = LIVES,
}

--- An adventure goes from arena to arena. Any other mode stays in one, for a single life.
---@param mode string
---@param arena string The path of a scene
function run.begin(mode, arena)
  run.mode, run.first_arena, run.endless = mode, arena, mode ~= ADVENTURE
  run.score, run.lives = 0, run.endless and 1 or LIVES
  engine.load_scene(arena)
end

function run.again()
  run.begin(run.mode, run.first_arena)
end

return run
