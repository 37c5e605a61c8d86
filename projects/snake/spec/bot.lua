-- Records the playthrough again: lluna test PROJECT spec/bot.lua

local engine = require("engine")
local pilot = require("spec.pilot")

local LONGEST = 3000 -- Frames.

--- From the title screen to an ending, with a pause and a look from overhead on the way.
local function play(seed)
  local game = engine.test.load(nil, { record = "spec/playthrough.recording", seed = seed })
  for _, key in ipairs({ "return", "c", "escape", "return", "c" }) do
    game:step(20)
    game:press(key)
  end

  local play_frame = pilot(game)
  repeat
    play_frame()
  until game:find("Ending").enabled or engine.time.frame > LONGEST
  game:step(20)
  return game:find("Arena"):get("Arena").outcome
end

it("wins the adventure", function()
  -- The pilot is not perfect, so it gets a few tries.
  local outcome
  for seed = 1, 12 do
    outcome = play(seed)
    if outcome == "won" then
      break
    end
  end
  assert.equal("won", outcome)
end)
