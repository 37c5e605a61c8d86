local engine = require("engine")
local folders = require("spec.support.project")
local project = require("engine.runtime.project")
local support = require("spec.support.input")
local time = require("engine.runtime.time")

local input, send, down, up, axis =
  engine.input, support.send, support.down, support.up, support.axis

local STEPPER = [[
local engine = require("engine")
local Stepper = engine.behaviour("Stepper")
function Stepper:fixed_update()
  table.insert(spec, engine.input.pressed("jump") and engine.input.mouse_delta().x)
end
]]

local function jump()
  return { input.pressed("jump"), input.held("jump"), input.released("jump") }
end

describe("input actions", function()
  local game, steps

  before_each(function()
    game, steps = support.start({ ["assets/stepper.lua"] = STEPPER })
  end)
  after_each(support.stop)

  it("are pressed for a frame, held, then released for a frame", function()
    send(down("space"))
    assert.same({ true, true, false }, jump())
    send({ type = "key_down", position = "space", repeated = true })
    assert.same({ false, true, false }, jump())
    send(up("space"))
    assert.same({ false, false, true }, jump())
    send()
    assert.same({ false, false, false }, jump())
  end)

  it("notice a tap that is shorter than a frame", function()
    send(down("space"), up("space"))
    assert.same({ true, false, true }, jump())
  end)

  it("stay held until the last of their controls is let go", function()
    send(down("space"))
    send({ type = "gamepad_down", gamepad = 1, button = "a" }, up("space"))
    assert.same({ false, true, false }, jump())
    send({ type = "gamepad_up", gamepad = 1, button = "a" })
    assert.same({ false, false, true }, jump())
  end)

  it("follow where a key is, not what its cap says", function()
    send({ type = "key_down", key = "z", position = "w" })
    assert.is_true(input.held("move_forward"))
  end)

  it("are let go when the window loses the focus", function()
    send(down("space"), axis("left_x", 1))
    send({ type = "blur" })
    assert.same({ false, false, true }, jump())
    assert.equal(0, input.axis("move_x"))
  end)

  it("reach fixed_update once, however short or long the frames are", function()
    game.scene:create():add("Stepper")
    local move = { type = "mouse_move", x = 0, y = 0, dx = 2, dy = 0 }
    game:frame(1 / 240, { down("space"), move })
    game:frame(1 / 240, { move })
    game:frame(3 / 60, {})
    assert.same({ 4, false, false }, steps)
  end)

  it("do not reach fixed_update from a pause", function()
    game.scene:create():add("Stepper")
    time.scale = 0
    send(down("space"))
    assert.is_true(input.pressed("jump"))
    time.scale = 1
    send()
    assert.same({ false }, steps)
  end)

  it("make axes, whose ends cancel and whose diagonals are no longer", function()
    send(down("a"))
    assert.equal(-1, input.axis("move_x"))
    send(down("d"))
    assert.equal(0, input.axis("move_x"))
    send(up("a"), down("w"))
    local move = input.vector("move_x", "move_y")
    assert.near(math.sqrt(0.5), move.x, 1e-9)
    assert.near(math.sqrt(0.5), move.y, 1e-9)
  end)

  it("take a stick's travel past a round dead zone", function()
    send(axis("left_x", 0.15))
    assert.equal(0, input.axis("move_x"))
    send(axis("left_x", 0.36), axis("left_y", -0.48))
    assert.near(0.3, input.axis("move_x"), 1e-9)
    assert.near(0.4, input.axis("move_y"), 1e-9)
  end)

  it("are pressed once by a stick that trembles at the threshold", function()
    local presses = 0
    for _, value in ipairs({ 0.61, 0.59, 0.61, 0.58, 0.62 }) do
      send(axis("left_x", value))
      presses = presses + (input.pressed("move_right") and 1 or 0)
    end
    assert.equal(1, presses)
  end)

  it("can be rebound to the next control pressed, and put back", function()
    send({ type = "mouse_down", button = "right", x = 0, y = 0 })
    input.rebind("jump", { input.any_pressed() })
    assert.same({ "mouse_right" }, input.bindings("jump"))
    assert.is_false(input.pressed("jump"))

    send({ type = "mouse_up", button = "right", x = 0, y = 0 }, down("space"))
    assert.is_false(input.held("jump"))
    send({ type = "mouse_down", button = "right", x = 0, y = 0 })
    assert.is_true(input.pressed("jump"))

    input.rebind("jump")
    assert.same({ "space", "gamepad_a" }, input.bindings("jump"))
  end)

  it("can be bound to the gamepad of one player", function()
    input.rebind("jump", { "gamepad2_right_trigger" })
    send(axis("right_trigger", 1, 1))
    assert.equal(0, input.strength("jump"))
    send(axis("right_trigger", 0.51, 2))
    assert.near(0.5, input.strength("jump"), 1e-9)
  end)

  it("raise on a misspelt name, with the nearest", function()
    assert.has_error(function()
      input.held("jmup")
    end, "project.json has no action 'jmup'; did you mean 'jump'?")
    assert.has_error(function()
      input.axis("movex")
    end, "project.json has no axis 'movex'; did you mean 'move_x'?")
    assert.error_matches(function()
      input.rebind("jump", { "enter" })
    end, "not the string \"enter\"; did you mean 'return'?", 1, true)
    assert.same({ "space", "gamepad_a" }, input.bindings("jump"))
  end)

  it("name the line of project.json that binds an unknown key", function()
    local root = folders.folder({ ["project.json"] = '{\n"actions": {"jump": ["spce"]}}' })
    local settings, problem = project.read_settings(root)
    assert.is_nil(settings)
    assert.matches("^project.json:2: .*jump.*did you mean 'space'", problem)
  end)
end)
