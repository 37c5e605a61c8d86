-- Sums up the journey, and saves its score if that is the best so far.

local engine = require("engine")
local journey = require("scripts.journey")
local field = engine.field

---@class Ending: engine.Behaviour
---@field score engine.Object
---@field summary engine.Object
---@field best engine.Object
local Ending = engine.behaviour("Ending", {
  score = field.object(),
  summary = field.object(),
  best = field.object(),
})

function Ending:start()
  local is_record, problem = journey.finish()
  local verdict = is_record and "A new best score!" or ("Best score %d"):format(journey.best())
  self.best:get("UIText").text = problem and "Not saved: " .. problem or verdict
  self.score:get("UIText").text = tostring(journey.score)
  self.summary:get("UIText").text = ("Coins %d   Gems %d   Falls %d   Time %s"):format(
    journey.coins,
    journey.gems,
    journey.falls,
    journey.clock(journey.seconds)
  )
end

return Ending
