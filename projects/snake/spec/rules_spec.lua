local engine = require("engine")
local vec3 = engine.vec3

local game, arena, snake, run

--- Plays up to the moment when the snake sets off.
local function set_off()
  repeat
    game:step()
    arena = game:find("Arena"):get("Arena")
  until arena.snake and arena.snake.moving
  snake, run = arena.snake, require("scripts.run")
end

--- An arena in which no apples grow.
local function start(name)
  game = engine.test.load(("assets/%s.scene"):format(name))
  game:find("Apples"):get("Crop").enabled = false
  set_off()
end

local function feed()
  local apple = game.scene:instantiate("assets/prefabs/apple.prefab")
  apple.transform.position = snake.object.transform.position
  game:step(3)
  assert.is_false(apple.alive)
end

local function crash()
  snake.object.transform.position = game:find("Stump").transform.position
  game:step(3)
end

describe("the snake", function()
  it("grows longer and faster with each apple, and scores more for a streak", function()
    start("orchard")
    local length, speed = #snake.body.parts, snake.speed
    feed()
    feed()
    assert.equal(length + 6, #snake.body.parts)
    assert.near(speed + 2 * snake.speed_gain, snake.speed, 1e-9)
    assert.equal(10 + 20, run.score)

    snake.moving = false
    game:step(arena.streak_time * 60 + 1)
    snake.moving = true
    feed()
    assert.equal(10 + 20 + 10, run.score)
  end)

  it("bites itself only once it is long enough, and comes back as long as it was", function()
    start("orchard")
    game:hold("d")
    game:step(150)
    assert.equal(3, run.lives)

    snake.body:grow(20)
    game:step(150)
    assert.equal(2, run.lives)
    game:release("d")
    set_off()
    game:step(30)
    assert.same({ 2, 29 }, { run.lives, #snake.body.parts })
  end)

  it("heads the way that is pressed when seen from overhead", function()
    start("orchard")
    game:press("camera")
    game:hold("d")
    game:step(60)
    assert.is_true(snake.object.transform.forward.x > 0.99)
    assert.is_true(game.scene:camera().object.transform.position.y > 30)
  end)

  it("loses its tail, but no life, under a boulder", function()
    start("canyon")
    snake.body:grow(20)
    game:step(60)
    game:find("Boulder").transform.position = snake.body.parts[14].transform.world_position
    game:step(5)
    assert.is_true(#snake.body.parts < 14)
    assert.equal(3, run.lives)
  end)
end)

describe("a game", function()
  it("stands still while paused, and remembers an effect that is switched off", function()
    start("orchard")
    game:press("pause")
    game:step(2)
    local position = snake.object.transform.position
    for _, key in ipairs({ "tab", "return" }) do
      game:press(key)
      game:step(5)
    end
    assert.equal(position, snake.object.transform.position)
    assert.is_false(game:find("Camera"):get("PostEffects").effects[2].enabled)
    assert.is_false(engine.saves():read("profile").cartoon)

    game:press("pause")
    game:step(5)
    assert.is_true(position:distance(snake.object.transform.position) > 0.2)
  end)

  it("says so when the level of quality leaves outlines out", function()
    start("orchard")
    game:press("pause")
    for level, dropped in pairs({ high = false, medium = true }) do
      engine.graphics.quality = level
      game:step(2)
      assert.equal(dropped, game:find("No outlines").active)
    end
  end)

  it("ends with the last life, keeps only the best score, and starts afresh", function()
    start("orchard")
    for apples = 2, 1, -1 do
      for _ = 1, apples do
        feed()
      end
      run.lives = 1
      crash()
      game:step(70)
      assert.equal("Game over", game:find("Ending"):find("Heading"):get("UIText").text)
      assert.equal(30, engine.saves():read("profile").best.adventure)

      game:press("return")
      game:step(2)
      set_off()
      assert.same({ 0, 3 }, { run.score, run.lives })
    end
  end)

  it("has one life and no burrow when it is endless", function()
    game = engine.test.load()
    for _, key in ipairs({ "down", "return" }) do
      game:step(2)
      game:press(key)
    end
    game:step(2)
    set_off()
    arena.goal = 1
    feed()
    assert.same({ "orchard", 1, false }, { run.mode, run.lives, arena.burrow.enabled })
  end)
end)

describe("the screen", function()
  for _, size in ipairs({ { 2100, 900 }, { 700, 700 }, { 450, 1000 } }) do
    local width, height = unpack(size)
    it(("holds the HUD's panels apart, and the arena, at %dx%d"):format(width, height), function()
      game = engine.test.load("assets/orchard.scene", { width = width, height = height })
      game:press("camera")
      game:step(3)
      game:find("HUD"):get("Hud").streak.enabled = true

      for _, row in ipairs({ { "Scores", "Goal", "Hearts" }, { "Keys", "Streak" } }) do
        local edge = 0
        for _, name in ipairs(row) do
          local rect = game:find(name):get("RectTransform").rect
          assert(rect.x > edge and rect.y > 0 and rect.y + rect.height < height, name)
          edge = rect.x + rect.width
        end
        assert.is_true(edge < width and edge > 0.95 * width)
      end

      for _, corner in ipairs({ vec3(-16, 0, -12), vec3(16, 0, 12) }) do
        local pixel = game.scene:camera():world_to_screen(corner)
        assert.is_true(pixel.x > 0 and pixel.x < width and pixel.y > 0 and pixel.y < height)
      end
    end)
  end
end)
