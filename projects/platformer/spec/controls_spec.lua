local engine = require("engine")

local TITLE, MEADOW = "assets/scenes/title.scene", "assets/scenes/meadow.scene"

local DEVICES = {
  gamepad = {
    down = "gamepad_left_stick_down",
    forward = "gamepad_left_stick_up",
    accept = "gamepad_a",
    jump = "gamepad_a",
    look = "gamepad_right_stick_right",
    pause = "gamepad_start",
    back = "gamepad_b",
  },
  keyboard = {
    down = "down",
    forward = "w",
    accept = "return",
    jump = "space",
    look = "e",
    pause = "escape",
    back = "backspace",
  },
}

for device, controls in pairs(DEVICES) do
  it(("a %s alone starts, plays, pauses, leaves and quits the game"):format(device), function()
    local game = engine.test.load()
    local function tap(...)
      for _, name in ipairs({ ... }) do
        game:press(controls[name])
        game:step(3)
      end
    end
    local function hold(name, frames)
      game:hold(controls[name])
      game:step(frames)
      game:release(controls[name])
    end

    game:step()
    tap("accept")
    assert.equal(MEADOW, game.scene.path)
    local fox, camera = game:find("Player").transform, game:find("Camera").transform
    local animator = game:find("Fox"):get("Animator")
    game:step(10)
    assert.equal("idle", animator.playing)

    hold("look", 36)
    assert.is_true(camera.forward.x > 0.9)
    hold("forward", 20)
    assert.equal("run", animator.playing)
    assert.is_true(fox.position.x > 1.5)
    assert.is_true(game:find("Trail"):get("ParticleEmitter").count > 0)
    hold("jump", 10)
    assert.equal("jump", animator.playing)
    assert.is_true(fox.position.y > 1)

    tap("pause")
    local in_the_air = fox.position
    game:step(10)
    assert.equal(in_the_air, fox.position)
    assert.is_false(engine.input.cursor_locked())
    tap("back")
    assert.are_not.equal(in_the_air, fox.position)

    tap("pause", "down", "accept")
    assert.same({ MEADOW, 1 }, { game.scene.path, engine.time.scale })
    assert.equal(0, game:find("Player").transform.position.x)
    tap("pause", "down", "down", "accept")
    assert.same({ TITLE, 1 }, { game.scene.path, engine.time.scale })
    tap("down", "down", "down", "accept")
    assert.is_true(game.ended)
  end)
end
