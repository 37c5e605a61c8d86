local Game = require("engine.runtime.game")
local InputMethod = require("engine.runtime.input_method")
local engine = require("engine")
local ui = require("spec.support.game_ui")
local window = require("engine.native.window")

local function start(values, canvas, box)
  ui.start({
    Canvas = canvas,
    { name = "it", UITextInput = values, RectTransform = ui.at(50, 100, 200, 40, box) },
  })
  local input = ui.get("it", "UITextInput")
  input:focus()
  ui.keys("end")
  return input
end

local function compose(text, caret)
  return ui.send("composition", { text = text, caret = caret })
end

local function caret()
  return Game.current.caret
end

describe("an input method in a UITextInput", function()
  after_each(ui.stop)

  it("shows its unfinished text at the caret, and changes nothing until it commits", function()
    local input = start({ text = "ab" })
    local changes = ui.listen(input, "changed")
    ui.keys("left")
    local before, ink = caret().x, ui.picture():ink()
    assert.is_true(compose("WWW", 0))
    assert.near(before, caret().x, 1)
    assert.is_true(ui.picture():ink().right > ink.right + 30)
    compose("WWW", 3)
    assert.is_true(caret().x > before + 30)
    local underline = ui.picture():at(before + 10, caret().y + caret().height - 1)
    assert.same({ 84, 153, 255 }, underline)

    ui.keys("return", "escape", "backspace", "down")
    assert.same({ "ab", {}, true }, { input.text, changes, input.focused })
    ui.send("text", { text = "日本" })
    assert.same({ "a日本b" }, changes)
    assert.is_false(caret().composing)
  end)

  it("shows dots for a secret", function()
    start({ text = "abcd", secret = true })
    local four = caret().x
    ui.keys("backspace", "backspace")
    compose("にほ", 2)
    assert.equal(four, caret().x)
  end)

  it("is placed in window pixels, however the field is scaled or scrolled", function()
    start({ text = "abc" })
    local plain = caret()
    assert.is_true(plain.x > 70 and plain.y > 100 and plain.y + plain.height < 140)
    ui.get("it", "RectTransform").scale = engine.vec2(2, 2)
    ui.step()
    assert.near(50 + (plain.x - 50) * 2, caret().x, 1)
    assert.near(plain.height * 2, caret().height, 1)
    ui.stop()

    start({ text = ("W"):rep(80) }, { scaling = "fit", reference_size = { 800, 600 } })
    assert.near(120, caret().x, 5)
    assert.near(60, caret().y + caret().height / 2, 2)
    engine.ui.clear_focus()
    ui.step()
    assert.is_nil(caret())
  end)

  it("is cancelled when the field drops its unfinished text, and only then", function()
    local enable, place = stub(window, "enable_text_input"), stub(window, "place_text_input")
    finally(function()
      enable:revert()
      place:revert()
    end)
    local input, method = start({}), InputMethod.new()
    local function hear(kind, text)
      method:hear({ type = kind, text = text })
      ui.send(kind, { text = text })
      method:follow(caret())
    end
    hear("composition", "に")
    hear("text", "日")
    assert.stub(place).was_called_with(caret().x, caret().y, caret().height)
    assert.stub(enable).was_called(1)

    hear("composition", "ほ")
    input.text = "other"
    ui.step()
    method:follow(caret())
    assert.stub(enable).was_called(3)
  end)
end)
