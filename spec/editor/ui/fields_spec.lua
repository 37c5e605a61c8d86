local driver = require("spec.support.ui")
local expression = require("editor.ui.expression")
local ui = require("editor.ui")

--- Shows a field bound to a model that follows it, and logs its callbacks.
local function show(kind, props)
  local log, start, value = {}, props.value, props.value
  props.id = "field"
  props.value = function()
    return value
  end
  for _, name in ipairs({ "begin", "change", "commit", "cancel" }) do
    props["on_" .. name] = function(new)
      value = name == "cancel" and start or new or value
      table.insert(log, (new == nil or type(new) == "table") and name or name .. " " .. new)
    end
  end
  return driver.new(ui.column({ ui[kind](props) })), log, function()
    return value
  end
end

describe("a number field that has appeared under a still pointer", function()
  it("has its number replaced by a click and typing", function()
    local typed
    local function field()
      return ui.number_field({
        id = "field",
        value = -4,
        on_commit = function(value)
          typed = value
        end,
      })
    end
    local column = ui.column({ field() })
    local user = driver.new(column)
    user:move("field")
    column:set_children({ field() })
    user:wait(0)
    user:press()
    user:release()
    user:type("4")
    user:key("return")
    assert.equal(4, typed)
  end)
end)

describe("a text field", function()
  it("edits by character and word, through the clipboard, with undo", function()
    local user, _, value = show("text_field", { value = "" })
    user:click("field")
    user:type("größe e\204\129")
    user:key("backspace")
    assert.equal("größe ", value())
    user:key("ctrl+shift+left")
    user:key("ctrl+x")
    assert.same({ "", "größe " }, { value(), user.clipboard })
    user.clipboard = "a\r\nb\n"
    user:key("ctrl+v")
    assert.equal("a b", value())
    user:key("ctrl+z")
    user:key("ctrl+z")
    assert.equal("größe ", value())
    user:key("ctrl+shift+z")
    assert.equal("", value())
  end)

  it("selects a word on a double click, and commits on a click elsewhere", function()
    local user, log = show("text_field", { value = "one two" })
    user:double_click(12, 12)
    user:type("1")
    user:click(200, 200)
    assert.same({ "change 1 two", "commit 1 two" }, log)
  end)

  it("keeps plain keys and its own shortcuts, and restores the text on Escape", function()
    local user, log, value = show("text_field", { value = "a" })
    user:click("field")
    assert.same({ true, true, true }, { user:key("w"), user:key("delete"), user:key("ctrl+z") })
    assert.same({ false, false }, { user:key("ctrl+s"), user:key("f5") })
    user:type("b")
    user:key("escape")
    assert.same({ "a", "cancel" }, { value(), log[#log] })
  end)

  it("holds what is typed against a refresh until it is committed", function()
    local name = "old"
    local field = ui.text_field({
      value = function()
        return name
      end,
      on_commit = function(text)
        name = text
      end,
    })
    local user = driver.new(ui.column({ field }))
    user:key("tab")
    user:type("new")
    user.root:refresh()
    field:detach()
    assert.equal("new", name)
  end)
end)

describe("a number field", function()
  it("reports a drag as one gesture, within its limits", function()
    local user, log = show("number_field", { value = 1, step = 0.1, max = 3 })
    user:grab("field")
    user:move(390, 200)
    user:release()
    assert.same({ "begin", "change 1.8", "change 3", "commit 3" }, log)
  end)

  it("cancels a drag on Escape, or when it is taken away", function()
    local user, log = show("number_field", { value = 1 })
    user:grab("field")
    user:key("escape")
    user:release()
    user:grab("field")
    user.root:find("field"):detach()
    assert.same({ "begin", "change 1.08", "cancel", "begin", "change 1.08", "cancel" }, log)
  end)

  it("takes an expression with its unit, and ignores nonsense", function()
    local user, log = show("number_field", { value = 1 / 3, unit = "m" })
    for _, typed in ipairs({ "", "os.exit()", "1,5*3 m" }) do
      user:click("field")
      user:type(typed)
      user:key("return")
    end
    assert.same({ "begin", "change 4.5", "commit 4.5" }, log)
  end)

  it("evaluates arithmetic and nothing else", function()
    local good = {
      ["2*3"] = 6,
      ["-(1+2)^2"] = -9,
      ["1--2"] = 3,
      ["1e-2"] = 0.01,
      ["+.5"] = 0.5,
      ["2*pi"] = 2 * math.pi,
    }
    for text, value in pairs(good) do
      assert.equal(value, expression.evaluate(text))
    end
    for _, text in ipairs({ "", "1/0", "0/0", "1..2", "(1)(2)", "2*", "x", "...", "1 2" }) do
      assert.is_nil(expression.evaluate(text), text)
    end
  end)
end)

describe("a colour field", function()
  it("makes one gesture of everything done in its picker", function()
    local user, log, value = show("color_field", { value = { 1, 0, 0, 0.5 } })
    user:click("field")
    user:click("color.hue")
    assert.near(1, value()[2], 0.03)
    user:click("color.hex")
    user:type("#00f")
    user:click(390, 290)
    assert.same({ "begin", "change", "change", "commit" }, log)
    assert.same({ 0, 0, 1, 0.5 }, value())
  end)

  it("cancels on Escape", function()
    local user, log = show("color_field", { value = { 1, 0, 0 } })
    user:click("field")
    user:click("color.shade")
    user:key("escape")
    assert.same({ "begin", "change", "cancel" }, log)
  end)
end)

describe("a choice", function()
  it("is made from a dropdown's menu", function()
    local user, log =
      show("dropdown", { value = "a", options = { "a", { value = 2, text = "Two" } } })
    user:click("field")
    user:click("menu", "Two")
    assert.same({ "change 2" }, log)
  end)

  it("is made with a checkbox by pointer or keyboard", function()
    local box = ui.checkbox({ id = "box" })
    local user = driver.new(ui.column({ box }))
    user:click("box")
    assert.is_true(box.props.value)
    user:key("tab")
    user:key("space")
    assert.is_false(box.props.value)
  end)
end)
