local engine = require("engine")

describe("the recorded play", function()
  it("goes from the title through both arenas to the win, and saves its score", function()
    local game, divergence = engine.test.replay("spec/playthrough.recording")
    assert.is_nil(divergence)
    assert.equal("assets/canyon.scene", game.scene.path)

    local ending = game:find("Ending")
    assert.is_true(ending.active)
    assert.equal("Home and full!", ending:find("Heading"):get("UIText").text)
    assert.equal("A new best!", ending:find("Record"):get("UIText").text)

    local best = engine.saves():read("profile").best.adventure
    assert.is_true(best > 500)
    assert.equal(tostring(best), ending:find("Total"):get("UIText").text)
  end)
end)
