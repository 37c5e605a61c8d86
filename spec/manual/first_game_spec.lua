local editor = require("editor")
local files = require("engine.core.files")
local follow = require("spec.manual.first_game")
local program = require("spec.support.program")
local support = require("spec.support.editor")

local PLAY = [[
local engine = require("engine")

local function gather(game, pause)
  game:step(pause)
  local ball, coins = game:find("Ball"), game:find("Coins")
  for _ = 1, 1800 do
    local coin = coins:children()[1]
    if not coin then break end
    local wanted = coin.transform.world_position - ball.transform.position
    local push = wanted - ball:get("RigidBody").velocity * 0.6
    for key, amount in pairs({ d = push.x, a = -push.x, s = push.z, w = -push.z }) do
      game[amount > 0.1 and "hold" or "release"](game, key)
    end
    game:step()
  end
  for _, key in ipairs({ "w", "a", "s", "d" }) do game:release(key) end
  game:step(2)
  return game:find("Text"):get("UIText").text:match("^Done in (.-) s. Best: (.-) s$")
end

it("plays", function()
  local game = engine.test.load()
  game:step(90)
  assert.near(0.5, game:find("Ball").transform.position.y, 0.05)
  assert.equal("Coins left: 3", game:find("Text"):get("UIText").text)
  local first, best = gather(game, 1)
  assert.equal(assert(first), best)

  game:press("space")
  local slower, still_best = gather(game, 600)
  assert.is_true(tonumber(slower) > tonumber(first))
  assert.equal(first, still_best)

  local ball = game:find("Ball")
  game:hold("a")
  game:step(300)
  assert.is_false(ball.alive)
end)
]]

describe("the first game", function()
  after_each(support.close)

  it("can be made in the editor as its page says, and then won", function()
    local user = support.open(nil, nil, { width = 1000, height = 1200 })
    function user.paste(text)
      editor.window().clipboard.set(text)
      user:key("ctrl+v")
    end
    -- The scene view would take most of this spec's time.
    editor.run("panel.script")
    follow(user, function() end)

    assert.is_false(user.document:modified())
    for _, coin in ipairs(user.document.scene:find("Coins"):children()) do
      assert.equal("assets/coin.prefab", select(2, user.document:instance_of(coin)))
    end
    assert(files.write(user.folder .. "/spec/play_spec.lua", PLAY))
    local ended = program.lluna("test", user.folder, "spec/play_spec.lua")
    assert(ended.status == 0, ended.out .. ended.err)
  end)
end)
