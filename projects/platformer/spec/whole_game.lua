-- Too long to run with the other specs: lluna test PROJECT spec/whole_game.lua

local Pilot = require("spec.pilot")
local engine = require("engine")

it("can be played from the first level to the ending, with every gem and no fall", function()
  local game = engine.test.load()
  game:step()
  game:press("gamepad_a")
  game:step(2)
  for _, level in ipairs({ "meadow", "sunset", "summit" }) do
    assert.equal(("assets/scenes/%s.scene"):format(level), game.scene.path)
    Pilot.new(game):play({ gems = true })
  end

  local journey = require("scripts.journey")
  assert.equal("assets/scenes/ending.scene", game.scene.path)
  assert.same({ 9, 0 }, { journey.gems, journey.falls })
  assert.equal(journey.score, engine.saves():read("best").score)
  print(game:find("Summary"):get("UIText").text)
end)
