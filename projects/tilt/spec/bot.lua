-- Records spec/playthrough.recording: `lluna test . spec/bot.lua`.

local engine = require("engine")
local player = require("spec.player")

it("clears the first level, pauses, and lets the second go by", function()
  local game = engine.test.load(nil, { record = "spec/playthrough.recording" })
  game:step(30)
  game:press("space")
  game:step(2)
  player.play_level(game)
  assert.equal("assets/levels/02.scene", game.scene.path)

  game:press("pause")
  game:step(20)
  game:press("space")
  game:step(2)
  player.play_level(game, function()
    return false
  end)
  game:step(45)
  assert.equal("assets/ending.scene", game.scene.path)
end)
