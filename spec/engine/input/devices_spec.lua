local Game = require("engine.runtime.game")
local engine = require("engine")
local games = require("spec.support.game")
local native = require("engine.native.window")
local support = require("spec.support.input")

local input, vec2, send = engine.input, engine.vec2, support.send

games.add_system_after("ui", {
  name = "spec_ui",
  event = function(_, event)
    return event.consumed_by_spec
  end,
})

local function consumed(event)
  event.consumed_by_spec = true
  return event
end

describe("the keyboard and mouse", function()
  before_each(support.start)
  after_each(support.stop)

  it("can be read with no action", function()
    send(support.down("f5"))
    assert.is_true(input.key_pressed("f5") and input.key_held("f5"))
    send(support.up("f5"))
    assert.is_true(input.key_released("f5"))
    assert.is_false(input.key_held("f5"))
    assert.error_matches(function()
      input.key_held("shift")
    end, "did you mean 'left_shift'")
  end)

  it("add up a frame's movement, notches and text, and forget them after it", function()
    send(
      { type = "mouse_move", x = 10, y = 20, dx = 3, dy = -1 },
      { type = "mouse_move", x = 14, y = 22, dx = 4, dy = 2 },
      { type = "wheel", dx = 0, dy = 1 },
      { type = "wheel", dx = 0, dy = 1 },
      { type = "text", text = "é" },
      { type = "text", text = "字" }
    )
    assert.equal(vec2(7, 1), input.mouse_delta())
    assert.equal(vec2(0, 2), input.wheel())
    assert.is_true(input.key_pressed("wheel_up"))
    assert.equal("é字", input.text())

    send()
    assert.equal(vec2(14, 22), input.mouse_position())
    assert.equal(vec2(0, 0), input.mouse_delta())
    assert.equal(vec2(0, 0), input.wheel())
    assert.equal("", input.text())
  end)

  it("miss a press that the UI consumes, but never a release", function()
    send(consumed({ type = "mouse_down", button = "left", x = 5, y = 6 }), support.down("w"))
    assert.is_false(input.key_held("mouse_left"))
    assert.equal(vec2(5, 6), input.mouse_position())

    send(
      consumed({ type = "mouse_up", button = "left", x = 5, y = 6 }),
      consumed(support.up("w")),
      consumed(support.axis("left_x", 1))
    )
    assert.is_false(input.key_released("mouse_left"))
    assert.is_true(input.released("move_forward"))
    assert.equal(0, input.axis("move_x"))
  end)
end)

describe("a game in the editor", function()
  after_each(support.stop)

  it("is told what it asked of the window, and leaves the real one alone", function()
    require("spec.support.graphics")
    support.start():stop()
    local game = Game.start({ mode = "editor", width = 300, height = 200 })
    local size = { native.size() }

    input.set_cursor_locked(true)
    engine.window.set_size(640, 480)
    engine.window.set_vsync(false)
    assert.is_true(engine.window.set_fullscreen(true))

    assert.is_true(game.cursor_locked and input.cursor_locked() and engine.window.fullscreen())
    assert.is_false(engine.window.vsync())
    assert.same({ 300, 200 }, { engine.window.size() })
    assert.same(size, { native.size() })
    assert.is_false(native.is_fullscreen())
  end)
end)
