local Game = require("engine.runtime.game")
local engine = require("engine")
local time = require("engine.runtime.time")
local ui = require("spec.support.game_ui")

local function button(name, x, y, values)
  return { name = name, UIButton = values or {}, RectTransform = ui.at(x, y, 90, 40) }
end

local function grid(canvas)
  return ui.start({
    Canvas = canvas,
    button("a", 0, 0),
    button("b", 100, 0),
    button("off", 0, 50, { interactable = false }),
    button("c", 0, 100),
    button("d", 100, 100),
    button("e", 0, 150),
    button("f", 0, 200),
  })
end

describe("the UI's focus", function()
  after_each(ui.stop)

  local function trail(press, ...)
    local names = {}
    for index, control in ipairs({ ... }) do
      press(control)
      names[index] = ui.focused()
    end
    return table.concat(names, " ")
  end

  it("goes by position with arrows and the pad, and by order with Tab", function()
    grid()
    assert.equal("a c d b b a", trail(ui.keys, "down", "down", "right", "up", "up", "left"))
    assert.equal("b d c", trail(ui.buttons, "dpad_right", "dpad_down", "dpad_left"))
    assert.equal("b a f a", trail(ui.keys, "shift+tab", "shift+tab", "shift+tab", "tab"))
  end)

  it("moves once for a push of the stick, then repeats in real time until it is let go", function()
    grid()
    time.scale = 0
    ui.axis("left_y", 0.3)
    assert.is_nil(ui.focused())
    for _, value in ipairs({ 0.7, 0.55, 0.9 }) do
      assert.is_true(ui.axis("left_y", value))
    end
    assert.equal("a", ui.focused())
    ui.step(24)
    assert.equal("c", ui.focused())
    ui.step(6)
    ui.axis("left_y", 0)
    ui.step(60)
    assert.equal("e", ui.focused())
  end)

  it("stops repeating when the gamepad is unplugged", function()
    grid()
    ui.send("gamepad_down", { gamepad = 1, button = "dpad_down" })
    ui.send("gamepad_removed", { gamepad = 1 })
    ui.step(60)
    assert.equal("a", ui.focused())
  end)

  it("shows a ring for keys, and none for the mouse", function()
    grid()
    ui.click("a")
    assert.is_true(ui.picture():at(45, 1)[3] < 128)
    ui.keys("up")
    assert.same({ 84, 153, 255 }, ui.picture():at(45, 1))
  end)

  it("is lost with its control, on a click elsewhere, and when a script clears it", function()
    grid()
    for _, lose in ipairs({
      engine.ui.clear_focus,
      function()
        ui.click(390, 290)
      end,
      function()
        ui.object("d").enabled = false
      end,
    }) do
      ui.get("d", "UIButton"):focus()
      assert.is_true(ui.get("d", "UIButton").focused)
      lose()
      assert.is_false(ui.keys("return"))
      assert.is_nil(ui.focused())
    end
  end)

  it("stays within a modal canvas, which takes every click", function()
    grid()
    local clicks = ui.listen(ui.get("a", "UIButton"), "clicked")
    ui.keys("down")
    ui.build({
      Canvas = { modal = true, scaling = "none" },
      button("yes", 300, 0),
      button("no", 300, 50),
    })
    assert.is_true(ui.click("a"))
    assert.is_true(ui.click(200, 290))
    assert.equal("yes yes no yes", trail(ui.keys, "left", "left", "tab", "tab"))
    assert.same({}, clicks)
  end)
end)

describe("what the UI leaves to the game", function()
  after_each(ui.stop)

  it("is every click that misses its controls and images", function()
    ui.start({
      button("button", 0, 0),
      { name = "panel", UIImage = {}, RectTransform = ui.at(100, 0, 50, 50) },
      { name = "decal", UIImage = { blocks_mouse = false }, RectTransform = ui.at(0, 0, 300, 50) },
      { name = "text", UIText = {}, RectTransform = ui.at(0, 100) },
      { name = "faded", UIButton = {}, RectTransform = ui.at(0, 200, 50, 50, { opacity = 0 }) },
    }, { ["project.json"] = '{"actions": {"fire": ["mouse_left"]}}' })
    for place, fires in pairs({ button = false, panel = false, text = true, faded = true }) do
      ui.mouse("mouse_down", place)
      assert.equal(fires, engine.input.pressed("fire"), place)
      ui.mouse("mouse_up", place)
    end
    assert.equal("panel", engine.ui.object_at(engine.vec2(149, 49)).name)
    assert.is_nil(engine.ui.object_at(engine.vec2(150, 49)))
  end)

  it("is the whole mouse while the cursor is locked", function()
    grid()
    Game.current.cursor_locked = true
    assert.is_false(ui.click("a"))
    assert.is_false(ui.get("a", "UIButton").hovered)
  end)

  it("is every key and button, if the canvas is not navigable", function()
    grid({ navigable = false })
    assert.is_true(ui.click("a"))
    for _, key in ipairs({ "space", "down", "tab" }) do
      assert.is_false(ui.keys(key))
    end
    assert.is_false(ui.buttons("dpad_down") or ui.buttons("a") or ui.axis("left_x", 1))
  end)

  it("is the keyboard again, once a line typed on such a canvas is sent", function()
    ui.start({ Canvas = { navigable = false }, { name = "chat", UITextInput = {} } })
    ui.click("chat")
    assert.is_true(ui.keys("space"))
    assert.is_true(ui.keys("return"))
    assert.is_false(ui.keys("space"))
  end)

  it("is the keys that a menu has no use for", function()
    grid()
    ui.keys("down")
    assert.is_false(ui.keys("escape") or ui.keys("w") or ui.buttons("start") or ui.buttons("b"))
  end)
end)
