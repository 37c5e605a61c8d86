local engine = require("engine")

local vec3 = engine.vec3

describe("Tilt", function()
  local game, board

  local function load(number)
    game = engine.test.load(("assets/levels/%02d.scene"):format(number))
    board = game:find("Board")
  end

  --- Holds the board straight, so that a ball rolls where it is sent.
  local function load_straight(number)
    load(number)
    board:get("Board").lean = 0
    game:step()
  end

  local function put_ball(x, z, velocity)
    local ball = game.scene:instantiate("assets/prefabs/ball.prefab")
    ball.transform.position = board.transform:point_to_world(vec3(x, 0.3, z))
    ball:get("Ball").board = board
    ball:get("RigidBody").velocity = velocity or vec3.zero
    return ball
  end

  local function place_of(ball)
    return board.transform:point_from_world(ball.transform.position)
  end

  local function step_until(question)
    for _ = 1, 600 do
      if question() then
        return
      end
      game:step()
    end
    error("it never happened", 2)
  end

  local function banner()
    local object = game.scene:find("Banner")
    return object and object:get("Text3D").text
  end

  it("rolls a ball to the player and left, and right while the key is held", function()
    load(3)
    local body = put_ball(0, -5):get("RigidBody")
    game:step(40)
    assert.is_true(body.velocity.x < -0.3 and body.velocity.z > 0.3)
    assert.is_true(body.angular_velocity:length() * 0.3 > 0.8 * body.velocity:length())

    game:hold("space")
    game:step(90)
    assert.is_true(body.velocity.x > 0.3)
  end)

  it("stands still while paused, and gives the key back afterwards", function()
    load(1)
    game:press("escape")
    game:step(2)
    local rotation = board.transform.rotation
    game:step(10)
    assert.same({ true, rotation }, { game:find("Paused").enabled, board.transform.rotation })

    game:press("escape")
    game:step(2)
    game:hold("space")
    game:step(20)
    assert.is_true(board:get("Board").angle > 0.1)
  end)

  it("loses balls through holes and over the edge, and bounces them off things", function()
    load_straight(2)
    local holed, over = put_ball(-3, -2.2), put_ball(-1, 6, vec3(0, 0, 2))
    local blocked = put_ball(3.7, 1, vec3(4, 0, 0))
    local striker, struck = put_ball(-0.7, -5, vec3(4, 0, 0)), put_ball(0, -5)
    game:step(8)
    assert.is_true(blocked:get("RigidBody").velocity.x < 0)
    assert.is_true(struck:get("RigidBody").velocity.x > striker:get("RigidBody").velocity.x)

    step_until(function()
      return holed:get("Ball").lost
    end)
    assert.is_true(place_of(holed):distance(vec3(-3, -0.6, -0.6)) < 1)
    assert.same({ false, 2 }, { over.alive, game:find("Level"):get("Level").lost })
  end)

  it("scores each gate's points once, in letters that swell and fade", function()
    load_straight(1)
    put_ball(1.8, 4.9, vec3(0, 0, 1))
    put_ball(0, -1, vec3(0, 0, 1))
    game:step(45)
    assert.equal("35 / 40", game:find("HUD"):find("Points"):get("UIText").text)

    local popup = game:find("Popup")
    game:step(35)
    assert.is_true(popup.transform.scale.x > 1.5 and popup:get("Text3D").color.a < 1)
  end)

  it("counts down until automatic quality has settled, and then holds it", function()
    load(1)
    step_until(function()
      return banner() == "1"
    end)
    engine.graphics.quality = "low"
    engine.graphics.auto_quality = true
    game:step(60)
    assert.same({ "READY", true }, { banner(), engine.graphics.auto_quality })

    step_until(function()
      return banner() == "GO!"
    end)
    assert.is_false(engine.graphics.auto_quality)
    require("scripts.progress").back_to_title()
    game:step()
    assert.is_true(engine.graphics.auto_quality)
  end)

  it("is won by clearing the last level, and keeps a better score than that", function()
    load(10)
    engine.saves():write("progress", { best = 9000, reached = 1 })
    game:step()
    local level, events = game:find("Level"):get("Level"), require("scripts.events")
    events.scored:emit(level.goal)
    for _ = 1, level.dropper.balls do
      events.lost:emit()
    end
    step_until(function()
      return game.scene.path == "assets/ending.scene"
    end)
    assert.equal("YOU\nWIN!", game:find("Heading"):get("Text3D").text)
    assert.same({ best = 9000, reached = 10 }, engine.saves():read("progress"))
  end)
end)
