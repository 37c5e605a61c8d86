local driver = require("spec.support.ui")
local ui = require("editor.ui")

describe("popups", function()
  local user, ran

  local function item(text, enabled)
    return {
      text = text,
      enabled = enabled,
      run = function()
        table.insert(ran, text)
      end,
    }
  end

  before_each(function()
    ran = {}
    local file = {
      item("Off", function()
        return false
      end),
      "-",
      { text = "More", items = { item("Deep") } },
    }
    local menus = { { text = "File", items = file }, { text = "Edit", items = { item("Undo") } } }
    user = driver.new(ui.column({ ui.menu_bar({ id = "bar", menus = menus }) }), { width = 600 })
  end)

  it("run a submenu's item, and never a disabled one", function()
    user:click("bar", "File")
    user:click("menu", "Off")
    user:move("menu", "More")
    user:wait(1)
    user:click("menu", "Deep")
    assert.same({ "Deep" }, ran)
    assert.is_nil(user.root:find("menu"))
  end)

  it("follow the pointer along the menu bar, and take a release on an item", function()
    user:move("bar", "File")
    user:press()
    user:move("bar", "Edit")
    user:move("menu", "Undo")
    user:release()
    assert.same({ "Undo" }, ran)
  end)

  it("are worked by keyboard, and keep shortcuts from running", function()
    user:click("bar", "Edit")
    assert.is_true(user:key("ctrl+s"))
    for _, key in ipairs({ "left", "down", "right", "return" }) do
      user:key(key)
    end
    assert.same({ "Deep" }, ran)
  end)

  it("stay inside the root, and close on a click elsewhere", function()
    user:move(598, 298)
    user.root:menu({ item("One") })
    local area = user.root:find("menu").rect
    assert.is_true(area.x + area.width <= 600 and area.y + area.height <= 300)
    user:click(100, 100)
    assert.is_nil(user.root:find("menu"))
  end)

  it("pick the best match first, by keyboard or pointer", function()
    local options = {
      items = { "Point Light", "Camera", "Light Probe" },
      on_pick = function(name)
        table.insert(ran, name)
      end,
    }
    user.root:pick(options)
    user:type("LIGHT")
    user:key("down")
    user:key("return")
    user.root:pick(options)
    user:click("pick.list", "Camera")
    user.root:pick(options)
    user:type("zzz")
    user:key("return")
    user:key("escape")
    assert.same({ "Point Light", "Camera" }, ran)
    assert.is_nil(user.root:find("pick.search"))
  end)

  it("block what is behind a dialog until Enter or Escape", function()
    local field = ui.text_field()
    local options = {
      title = "Name",
      content = field,
      buttons = {
        {
          text = "OK",
          primary = true,
          on_click = function()
            table.insert(ran, field.props.value)
          end,
        },
      },
      on_cancel = function()
        table.insert(ran, "cancelled")
      end,
    }
    user.root:dialog(options)
    user:type("Lamp")
    user:key("return")
    user.root:dialog(options)
    user:click("bar", "File")
    assert.is_nil(user.root:find("menu"))
    user:key("escape")
    assert.same({ "Lamp", "cancelled" }, ran)
  end)
end)
