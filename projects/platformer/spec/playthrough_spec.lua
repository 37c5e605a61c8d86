local engine = require("engine")

describe("the recorded play", function()
  it("goes from the title through the last level to the ending, and saves its score", function()
    local game, divergence = engine.test.replay("spec/playthrough.recording")
    assert.is_nil(divergence)
    assert.equal("assets/scenes/ending.scene", game.scene.path)

    local saved = engine.saves():read("best")
    assert.is_true(saved.score > 400)
    assert.equal(tostring(saved.score), game:find("Score"):get("UIText").text)
    assert.equal("A new best score!", game:find("Best"):get("UIText").text)
  end)
end)
