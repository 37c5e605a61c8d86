-- The player's way through the levels, and what is saved of it. A module outlasts the scenes.

local engine = require("engine")

local field = engine.field

engine.data_type("Campaign", {
  title = field.asset("scene"),
  levels = field.array(field.asset("scene")),
  ending = field.asset("scene"),
})

local progress = {
  score = 0,
  level = 1, -- The one played last.
  won = false,
  new_best = false,
}

local SLOT = "progress"

---@return engine.Asset
function progress.campaign()
  return engine.asset("assets/campaign.data")
end

--- A scene's place among the levels; 0 for one that is not among them yet.
---@param scene_path string
---@return integer
function progress.number_of(scene_path)
  for number, level in ipairs(progress.campaign().levels) do
    if level.path == scene_path then
      return number
    end
  end
  return 0
end

--- The best score, and the furthest level reached.
---@return { best: integer, reached: integer }
function progress.saved()
  return engine.saves():read(SLOT) or { best = 0, reached = 1 }
end

function progress.save()
  local saved = progress.saved()
  progress.new_best = progress.new_best or progress.score > saved.best
  saved.best = math.max(saved.best, progress.score)
  saved.reached = math.max(saved.reached, progress.level)
  local ok, problem = engine.saves():write(SLOT, saved)
  if not ok then
    print(problem)
  end
end

--- Starts a game with no score.
---@param number integer
function progress.begin(number)
  local levels = progress.campaign().levels
  progress.score, progress.won, progress.new_best = 0, false, false
  engine.load_scene(levels[math.max(1, math.min(number, #levels))])
end

--- Goes on to the next level, or to the ending.
---@param cleared boolean
function progress.finish_level(cleared)
  local campaign = progress.campaign()
  local next_level = cleared and campaign.levels[progress.level + 1]
  progress.won = cleared and not next_level
  progress.level = progress.level + (next_level and 1 or 0)
  progress.save()
  engine.load_scene(next_level or campaign.ending)
end

function progress.back_to_title()
  progress.save()
  engine.load_scene(progress.campaign().title)
end

return progress
