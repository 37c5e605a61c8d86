local engine = require("engine")
local vec3 = engine.vec3

describe("the fox", function()
  local game, fox, tally

  local function drop_on(name, height)
    local object = game:find(name)
    fox.position = object.transform.world_position + vec3.up * height
    return object
  end

  before_each(function()
    game = engine.test.load("assets/scenes/meadow.scene")
    game:step(5)
    fox, tally = game:find("Player").transform, game:find("Level"):get("Level").tally
  end)

  it("jumps once more in the air, but not twice, and is watched by mouse", function()
    local heights = {}
    for jump = 1, 3 do
      game:release("jump")
      game:step()
      game:hold("jump")
      game:step(20)
      heights[jump] = fox.position.y
    end
    assert.near(2, heights[1], 0.1)
    assert.near(3.7, heights[2], 0.1)
    assert.is_true(heights[3] < heights[1])

    game:move_mouse(-200, 0)
    game:step()
    assert.near(-math.sin(0.6), game:find("Camera").transform.forward.x, 0.05)
  end)

  it("rides a raft, takes a coin, and squashes a beetle from above", function()
    local raft = drop_on("Raft", 0.1).transform
    local start = raft.position
    game:step(60)
    assert.is_true(raft.position:distance(start) > 1)
    assert.near(0, fox.position:distance(raft.position), 0.1)

    local coins, score = tally.coins, tally.score
    local coin = drop_on("Coin", -0.5)
    game:step(2)
    assert.same({ false, coins + 1, score + 10 }, { coin.alive, tally.coins, tally.score })
    assert.is_true(game:find("Coin burst"):get("ParticleEmitter").count > 0)

    local beetle = drop_on("Beetle", 0)
    game:step(2)
    assert.is_true(beetle.alive and game:find("Player"):get("Player").stunned > 0)
    drop_on("Beetle", 3)
    game:step(2)
    drop_on("Beetle", 0.6)
    game:step(2)
    assert.is_false(beetle.alive)
  end)

  it("jumps from a falling slab as high as from the ground", function()
    local slab = drop_on("Slab", 0.1).transform
    local height = slab.position.y
    repeat
      game:step()
    until slab.position.y < height - 0.3
    height = fox.position.y
    game:hold("jump")
    game:step(21)
    assert.near(2, fox.position.y - height, 0.2)
  end)

  it("goes down with a slab, and comes back at the last flag, as the slab does later", function()
    local flag = drop_on("Checkpoint", 0.1).transform.position
    game:step(5)
    local slab = drop_on("Slab", 0.1)
    local place = slab.transform.position
    game:step(40)
    assert.near(place.y, fox.position.y, 0.05)

    game:step(120)
    assert.equal(1, tally.falls)
    assert.near(0, fox.position:distance(flag), 0.05)
    assert.is_false(slab:get("BoxCollider").enabled)
    game:step(75)
    assert.same({ place, true }, { slab.transform.position, slab:get("BoxCollider").enabled })
  end)
end)

it("after a fall, the camera looks the way that it did at the start", function()
  local game = engine.test.load("assets/scenes/meadow.scene")
  game:step()
  local camera = game:find("Camera").transform
  local ahead = camera.forward
  game:hold("look_right")
  game:step(60)
  game:release("look_right")
  assert.is_true(camera.forward:dot(ahead) < 0)

  game:find("Player").transform.position = engine.vec3(-100, 0, 100)
  game:step(120)
  assert.near(1, camera.forward:dot(ahead), 0.001)
end)

it("the best score gives way only to a better one", function()
  local game = engine.test.load()
  local journey = require("scripts.journey")
  for _, play in ipairs({ { 300, true }, { 200, false } }) do
    journey.score = play[1]
    assert.equal(play[2], (journey.finish()))
  end
  game:step()
  assert.equal("Best score 300", game:find("Best"):get("UIText").text)
end)
