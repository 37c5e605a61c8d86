-- Measures the levels with the bot, in a few minutes: `lluna test . spec/difficulty.lua`.

local engine = require("engine")
local player = require("spec.player")

local LEVELS, ROUNDS = 10, 12

local function play(number, seed, wants_key)
  local game = engine.test.load(("assets/levels/%02d.scene"):format(number), { seed = seed })
  game:step()
  local goal = game:find("Level"):get("Level").goal
  player.play_level(game, wants_key)
  return require("scripts.progress").score, goal
end

describe("the levels", function()
  it("can each be cleared, by a margin that narrows from one to the next", function()
    local margins, wins = {}, {}
    for number = 1, LEVELS do
      local total, goal = 0, nil
      wins[number] = 0
      for seed = 1, ROUNDS do
        local score
        score, goal = play(number, seed)
        total, wins[number] = total + score, wins[number] + (score >= goal and 1 or 0)
      end
      margins[number] = total / ROUNDS / goal
      local line = "Level %2d: cleared %2d of %d, with a mean of %3d points, %.2f times its goal"
      print(line:format(number, wins[number], ROUNDS, total / ROUNDS, margins[number]))
    end

    for number = 1, LEVELS do
      assert.is_true(wins[number] > 0, "level " .. number)
      assert.is_true(margins[number] < (margins[number - 1] or math.huge), "level " .. number)
    end
  end)

  it("are not cleared by leaving the key alone, or by holding it", function()
    for number = 1, LEVELS do
      for _, held in ipairs({ false, true }) do
        local score, goal = play(number, 1, function()
          return held
        end)
        assert.is_true(score < goal, "level " .. number)
      end
    end
  end)

  it("lead from the title to a win, given further tries", function()
    local game = engine.test.load()
    local progress = require("scripts.progress")
    for _ = 1, 3 * LEVELS do
      if not game.scene:find("Level") then
        game:step(60)
        game:press("space")
        game:step(2)
      end
      player.play_level(game)
      if progress.won then
        break
      end
    end
    assert.equal("YOU\nWIN!", game:find("Heading"):get("Text3D").text)
  end)
end)
