local engine = require("engine")
local folders = require("spec.support.project")
local time = require("engine.runtime.time")
local ui = require("spec.support.game_ui")

--- Starts a game with one control, named "it", 240 by 40 at the top left.
local function start(type_name, values, y)
  ui.start({
    { name = "it", [type_name] = values or {}, RectTransform = ui.at(0, y or 0, 240, 40) },
  })
  return ui.get("it", type_name)
end

describe("a UIButton", function()
  after_each(ui.stop)

  it("is clicked by the mouse, Enter, Space and the A button, even while paused", function()
    local clicks = ui.listen(start("UIButton"), "clicked")
    time.scale = 0
    assert.is_true(ui.click("it"))
    assert.is_true(ui.keys("return", "space"))
    assert.is_true(ui.buttons("a"))
    ui.send("key_down", { key = "return", repeated = true })
    assert.equal(4, #clicks)
  end)

  it("is not clicked by a press that ends or starts elsewhere, or by another button", function()
    local clicks = ui.listen(start("UIButton"), "clicked")
    ui.mouse("mouse_down", "it")
    ui.mouse("mouse_up", 300, 200)
    ui.mouse("mouse_down", 300, 200)
    ui.mouse("mouse_up", "it")
    ui.mouse("mouse_down", "it", { button = "right" })
    ui.mouse("mouse_up", "it", { button = "right" })
    assert.same({}, clicks)
  end)

  it("swallows clicks without acting while it is not interactable", function()
    local clicks = ui.listen(start("UIButton", { interactable = false }), "clicked")
    assert.is_true(ui.click("it"))
    assert.is_false(ui.keys("down", "return"))
    assert.same({}, clicks)
  end)

  it("lightens under the mouse and darkens when pressed, in real time", function()
    local button = start("UIButton")
    time.scale = 0
    local function red()
      ui.step(12)
      return ui.picture():at(20, 20)[1]
    end
    local plain = red()
    ui.mouse("mouse_move", "it")
    assert.is_true(button.hovered and red() > plain + 10)
    ui.mouse("mouse_down", "it")
    assert.is_true(red() < plain - 5)
  end)

  it("takes clicks on its children, and where it has been turned to", function()
    local turned = ui.at(100, 100, 100, 20, { rotation = math.pi / 2 })
    ui.start({
      {
        name = "it",
        UIButton = {},
        RectTransform = turned,
        { UIImage = {}, RectTransform = ui.at(0, 0, 50, 20) },
      },
    })
    local clicks = ui.listen(ui.get("it", "UIButton"), "clicked")
    assert.same({ true, true, false }, { ui.click(90, 110), ui.click(90, 190), ui.click(190, 110) })
    assert.equal(2, #clicks)
  end)

  it("may destroy its own menu, and a listener's error is reported against its owner", function()
    local button = start("UIButton")
    button.clicked:connect(button, function()
      ui.object("canvas"):destroy()
      error("oh no", 0)
    end)
    local logged = folders.logged(function()
      ui.click("it")
    end)
    assert.matches("oh no.*UIButton on 'it'", logged[1])
    assert.is_nil(ui.focused())
    assert.is_false(ui.click(10, 10))
  end)
end)

describe("a UIToggle", function()
  after_each(ui.stop)

  it("flips for the player, and signals only that", function()
    local toggle = start("UIToggle")
    local changes = ui.listen(toggle, "changed")
    ui.click("it")
    assert.is_true(ui.picture():at(14, 12)[3] > 250)
    ui.keys("space")
    ui.buttons("a")
    toggle.checked = false
    assert.same({ true, false, true }, changes)
  end)
end)

describe("a UISlider", function()
  after_each(ui.stop)

  it("follows a drag, even outside itself, and stops at its ends", function()
    local changes = ui.listen(start("UISlider", { min = 10, max = 30 }), "changed")
    ui.mouse("mouse_down", 70, 20)
    assert.is_true(ui.mouse("mouse_move", 170, 200))
    ui.mouse("mouse_move", 399, 200)
    ui.mouse("mouse_up", 399, 200)
    assert.is_false(ui.mouse("mouse_move", 70, 20))
    assert.same({ 15, 25, 30 }, changes)
  end)

  it("moves by whole steps with keys and a gamepad", function()
    local slider = start("UISlider", { value = 0, step = 0.1 })
    local changes = ui.listen(slider, "changed")
    slider:focus()
    ui.keys("left", "right", "right")
    ui.buttons("dpad_right", "dpad_left")
    ui.click(20 + 200 * 0.68, 20)
    assert.same({ 0.1, 0.2, 0.3, 0.2, 0.7 }, changes)
  end)
end)

describe("a UIDropdown", function()
  after_each(ui.stop)

  it("opens on a click, and chooses with the next", function()
    local changes = ui.listen(start("UIDropdown"), "changed")
    assert.is_false(ui.click(100, 145))
    ui.click("it")
    assert.is_true(ui.click(100, 145))
    assert.is_false(ui.click(100, 145))
    assert.same({ 3 }, changes)
  end)

  it("closes unchanged on a click elsewhere, which goes no further, or on Escape or B", function()
    local dropdown = start("UIDropdown")
    ui.click("it")
    assert.is_true(ui.click(390, 290))
    assert.is_true(ui.keys("return", "down", "escape"))
    assert.is_true(ui.buttons("a", "dpad_down", "b"))
    assert.is_false(ui.keys("escape"))
    assert.equal(1, dropdown.selected)
  end)

  it("reaches every option of a long list, which opens upwards near the bottom", function()
    local options = {}
    for index = 1, 30 do
      options[index] = "Option " .. index
    end
    local dropdown = start("UIDropdown", { options = options }, 260)
    ui.click("it")
    ui.mouse("wheel", 100, 230, { dy = -100 })
    ui.click(100, 230)
    assert.equal(30, dropdown.selected)
    ui.buttons("a", "dpad_down", "dpad_up", "dpad_up", "a")
    assert.equal(28, dropdown.selected)
  end)

  it("chooses nothing once its options have gone", function()
    local dropdown = start("UIDropdown")
    local changes = ui.listen(dropdown, "changed")
    ui.keys("down", "return", "down")
    dropdown.options = {}
    ui.picture()
    ui.keys("down", "return", "return")
    assert.same({}, changes)
  end)
end)

describe("a UITextInput", function()
  after_each(ui.stop)

  local function type_in(text)
    return ui.send("text", { text = text })
  end

  it("edits any script, keeps keys from the game, and submits on Enter", function()
    local input = start("UITextInput")
    local changes, submitted = ui.listen(input, "changed"), ui.listen(input, "submitted")
    assert.is_false(type_in("x"))
    ui.click("it")
    assert.is_true(type_in("né日本"))
    assert.is_true(ui.keys("left", "backspace", "space"))
    ui.keys("ctrl+a", "ctrl+c", "end", "ctrl+v", "ctrl+z", "return")
    assert.same({ "né日本", "né本", "né本né本", "né本" }, changes)
    assert.same({ "né本" }, submitted)
    ui.keys("escape")
    assert.is_false(ui.keys("w"))
  end)

  it("puts the caret where it is clicked, and selects by dragging", function()
    local input = start("UITextInput", { text = "one two" })
    ui.click(14, 20)
    type_in(">")
    ui.mouse("mouse_down", 69, 20)
    ui.mouse("mouse_move", 230, 20)
    type_in("2")
    assert.equal(">one 2", input.text)
  end)

  it("drops what is typed past its limit, counting characters", function()
    local input = start("UITextInput", { text = "éé", max_length = 4 })
    input:focus()
    ui.keys("home")
    type_in("日本語")
    type_in("x")
    assert.equal("日本éé", input.text)
  end)

  it("neither shows nor copies a secret", function()
    local input = start("UITextInput", { text = "é" })
    ui.keys("tab", "ctrl+c", "escape")
    input.secret, input.text = true, "iii"
    local dots = ui.picture():ink()
    input.text = "WéW"
    assert.same(dots, ui.picture():ink())
    ui.keys("tab", "ctrl+c")
    ui.click(14 + 2 * 11, 20)
    ui.keys("ctrl+v")
    assert.equal("WééW", input.text)
  end)

  it("keeps long text inside itself with the caret in view", function()
    start("UITextInput", { text = ("W"):rep(60) .. (" "):rep(20) }):focus()
    ui.keys("end")
    local ink = ui.picture():ink()
    assert.equal(7, ink.left)
    assert.near(228, ink.right, 1)
    assert.is_true(ui.picture():at(170, 20)[1] < 128)
  end)

  it("goes on from the text that a listener sets", function()
    local input = start("UITextInput")
    input.changed:connect(input, function(text)
      input.text = text:upper():gsub("%d", "")
    end)
    input:focus()
    type_in("a1")
    type_in("b")
    assert.equal("AB", input.text)
  end)

  it("is spelt letter by letter with a gamepad", function()
    local submitted = ui.listen(start("UITextInput"), "submitted")
    ui.buttons("dpad_down", "a", "dpad_up", "dpad_up", "dpad_right", "dpad_up", "dpad_right")
    ui.buttons("dpad_up", "x", "dpad_left", "dpad_up", "dpad_up", "dpad_up", "dpad_down", "a")
    assert.same({ "BC" }, submitted)
  end)
end)

describe("a UIScrollView", function()
  after_each(ui.stop)

  --- A view 100 high of ten things 40 high, with a button below it.
  local function list(type_name, direction)
    local view = {
      name = "view",
      UIScrollView = { direction = direction },
      RectTransform = ui.at(0, 0, 200, 100),
    }
    view.UILayout = { spacing = 0, direction = direction and "row" }
    for index = 1, 10 do
      view[index] = {
        name = "row " .. index,
        [type_name] = {},
        RectTransform = { size = { direction and 40 or 0, 40 } },
      }
    end
    ui.start({ view, { name = "below", UIButton = {}, RectTransform = ui.at(0, 110, 200, 40) } })
    return ui.get("view", "UIScrollView")
  end

  it("scrolls by the wheel as far as its content goes", function()
    local view = list("UIImage")
    assert.is_true(ui.mouse("wheel", 50, 50, { dy = -1 }))
    assert.equal(-60, ui.rect("row 1")[2])
    ui.mouse("wheel", 50, 50, { dy = -100 })
    assert.equal(engine.vec2(0, 300), view.offset)
    ui.object("row 1").enabled = false
    assert.equal(engine.vec2(0, 260), view.offset)
    assert.is_false(ui.mouse("wheel", 300, 50, { dy = -1 }))
  end)

  it("scrolls sideways", function()
    local view = list("UIImage", "horizontal")
    ui.mouse("wheel", 50, 50, { dy = -1 })
    assert.equal(-60, ui.rect("row 1")[1])
    view.offset = engine.vec2(1000, 1000)
    assert.equal(engine.vec2(200, 0), view.offset)
  end)

  it("scrolls by dragging its bar", function()
    local view = list("UIImage")
    ui.mouse("mouse_down", 193, 10)
    ui.mouse("mouse_move", 300, 45)
    assert.equal(engine.vec2(0, 150), view.offset)
  end)

  it("neither draws nor takes clicks outside itself", function()
    list("UIImage")
    ui.object("below").enabled = false
    assert.same({ left = 0, top = 0, right = 186, bottom = 100, count = 18600 }, ui.picture():ink())
    assert.is_false(ui.click(50, 105))
  end)

  it("shows the start of a centred child that is too tall", function()
    local child = { name = "child", UIImage = {}, RectTransform = { size = { 50, 500 } } }
    ui.start({ { UIScrollView = {}, RectTransform = ui.at(0, 20, 200, 100), child } })
    assert.equal(20, ui.rect("child")[2])
  end)

  it("follows the focus through all its controls before that leaves", function()
    list("UIButton")
    for index = 1, 10 do
      ui.keys("down")
      local y = ui.rect("row " .. index)[2]
      assert.equal("row " .. index, ui.focused())
      assert.is_true(y >= 0 and y <= 60)
    end
    ui.keys("down")
    assert.equal("below", ui.focused())
  end)

  it("takes the focus itself when it has no controls, and scrolls by keys and stick", function()
    local view = list("UIImage")
    ui.keys("down", "down", "pagedown")
    assert.equal(150, view.offset.y)
    time.scale = 0
    assert.is_true(ui.axis("right_y", 1))
    ui.step(30)
    assert.equal(300, view.offset.y)
    ui.keys("down")
    assert.equal("below", ui.focused())
  end)
end)
