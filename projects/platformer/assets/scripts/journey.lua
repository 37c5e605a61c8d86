-- What the player has done since the title screen, and the best score. It outlasts each scene.

local engine = require("engine")

local SLOT = "best"

local journey = { score = 0, coins = 0, gems = 0, falls = 0, seconds = 0 }

function journey.begin()
  journey.score, journey.coins, journey.gems, journey.falls, journey.seconds = 0, 0, 0, 0, 0
end

--- Adds a finished level. One that is restarted or left counts for nothing.
---@param tally Tally
function journey.add(tally)
  for name, amount in pairs(tally) do
    journey[name] = journey[name] + amount
  end
end

---@return integer
function journey.best()
  local saved = engine.saves():read(SLOT)
  return saved and saved.score or 0
end

--- Saves the score if it beats the best.
---@return boolean is_record
---@return string? problem Why a record could not be saved.
function journey.finish()
  if journey.score <= journey.best() then
    return false
  end
  local _, problem = engine.saves():write(SLOT, { score = journey.score })
  return true, problem
end

--- As minutes and seconds.
---@param seconds number
---@return string
function journey.clock(seconds)
  return ("%d:%02d"):format(seconds / 60, seconds % 60)
end

return journey
