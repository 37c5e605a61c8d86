-- Makes playthrough.recording again: lluna test PROJECT spec/bot.lua

local Pilot = require("spec.pilot")
local engine = require("engine")

it("picks the last level with a gamepad, pauses once, and plays to the ending", function()
  local game = engine.test.load(nil, { record = "spec/playthrough.recording" })
  game:step(10)
  for _, button in ipairs({ "dpad_down", "dpad_down", "a", "start", "a" }) do
    game:press("gamepad_" .. button)
    game:step(10)
  end

  Pilot.new(game):play()
  game:step(30)
  assert.equal("assets/scenes/ending.scene", game.scene.path)
end)
