require("spec.support.graphics")
local driver = require("spec.support.ui")
local ui = require("editor.ui")

describe("an input method", function()
  local user, field, changes

  before_each(function()
    changes = {}
    field = ui.text_field({
      id = "name",
      value = "ab",
      on_change = function(text)
        changes[#changes + 1] = text
      end,
    })
    user = driver.new(ui.column({ field }))
    user:click("name")
    user:key("home")
    user:key("right")
  end)

  it("composes at the caret, and changes nothing until it commits", function()
    local start = user.root:caret()
    user:send("composition", { text = "éèê", caret = 1 })
    local within = user.root:caret()
    user:send("composition", { text = "éèê", caret = 3 })
    assert.is_true(start < within and within < user.root:caret())
    assert.equal("aéèêb", (field.buffer:shown(field.composed)))
    assert.same({}, changes)

    user:send("text", { text = "日本" })
    assert.same({ "a日本b" }, changes)
    assert.equal("a日本b", (field.buffer:shown(field.composed)))
  end)

  it("has Enter and Escape while it composes, and leaves nothing if it gives up", function()
    user:send("composition", { text = "に", caret = 1 })
    user:key("escape")
    assert.equal(field, user.root.focused)
    user:send("composition", { text = "", caret = 0 })
    assert.equal("ab", (field.buffer:shown(field.composed)))
    user:key("escape")
    assert.is_nil(user.root:caret())
  end)
end)

describe("the keyboard alone", function()
  it("goes on with Tab from a field that Enter left", function()
    local fields = { ui.text_field(), ui.text_field(), ui.text_field() }
    local user = driver.new(ui.column(fields))
    for _, key in ipairs({ "tab", "tab", "return", "tab" }) do
      user:key(key)
    end
    assert.equal(fields[3], user.root.focused)
  end)

  it("opens a row's context menu and finds an item by its letter", function()
    local done
    local user = driver.new(ui.list({
      items = { "one", "two" },
      on_context_menu = function(item)
        local function remove()
          done = item
        end
        return { { text = "Copy" }, { text = "Paste" }, { text = "Remove", run = remove } }
      end,
    }))
    for _, key in ipairs({ "tab", "down", "down", "shift+f10", "r", "return" }) do
      user:key(key)
    end
    assert.equal("two", done)
  end)

  it("picks a colour", function()
    local field = ui.color_field({ value = { 1, 1, 1 } })
    local user = driver.new(ui.column({ field }))
    for _, key in ipairs({ "tab", "space", "tab", "down", "down", "return" }) do
      user:key(key)
    end
    assert.near(0.96, field.props.value[1], 1e-6)
  end)

  it("pages through a column, and reaches the `on_key` around the focus", function()
    local heard = {}
    local scroll = ui.scroll({
      on_key = function(event)
        heard[#heard + 1] = event.key
        return event.key == "x"
      end,
      ui.button({ text = "Top" }),
      ui.column({ height = 2000 }),
    })
    local user = driver.new(scroll)
    user:key("tab")
    user:key("pagedown")
    assert.is_true(scroll.offset > 200)
    assert.is_true(user:key("x"))
    assert.is_false(user:key("y"))
    assert.same({ "tab", "x", "y" }, heard)
  end)
end)
