local driver = require("spec.support.ui")
local ui = require("editor.ui")

describe("layout", function()
  it("shares what fixed children leave among those that grow", function()
    local a, b = ui.column({ grow = 1 }), ui.column({ grow = 3 })
    driver.new(ui.row({ padding = 10, gap = 10, ui.column({ width = 40 }), false, a, b }))
    assert.same(ui.rect(60, 10, 80, 280), a.rect)
    assert.same(ui.rect(150, 10, 240, 280), b.rect)
  end)

  it("follows bindings on a custom widget's size at once, even if they replace it", function()
    local width, sizes = 0, {}
    local function build(narrow)
      local function on_resize(new_width)
        width, sizes[#sizes + 1] = new_width, new_width
      end
      return { ui.custom({ on_resize = on_resize }), narrow and ui.label({ text = "Narrow" }) }
    end
    local function is_narrow()
      return width > 0 and width < 500
    end
    local column = ui.column({ key = is_narrow, build = build })
    local user = driver.new(ui.column({}))
    user.root.content:append(column)
    user.root:settle()
    assert.same({ 2, 400, 400 }, { #column.children, unpack(sizes) })
  end)

  it("elides text before it squeezes an icon button, and shows it whole on hover", function()
    local long, button = ("word "):rep(40), ui.button({ icon = "add" })
    local user = driver.new(ui.row({ ui.label({ id = "label", text = long }), button }))
    assert.same({ 376, 24 }, { button.rect.x, button.rect.width })
    user:move("label")
    user:wait(1)
    assert.equal(long, user.root.pointer.tooltip.widget.children[1].props.text)
  end)

  it("makes a wrapped label taller as it narrows", function()
    local label = ui.label({ text = ("word "):rep(40), wrap = true })
    local user = driver.new(ui.column({ label }))
    local wide = label.rect.height
    user.root:resize(150, 300)
    user:wait(0)
    assert.is_true(label.rect.height > 2 * wide)
  end)

  it("takes and gives pixels at any scale", function()
    local clicked = spy.new(function() end)
    local button = ui.button({
      id = "b",
      icon = "add",
      on_click = function()
        clicked()
      end,
    })
    local user = driver.new(ui.column({ padding = 20, align = "start", button }), { scale = 2 })
    assert.same({ 64, 64 }, { user.root:locate("b") })
    user:click(30, 30)
    user:click(80, 80)
    assert.spy(clicked).called(1)
  end)

  it("folds a section", function()
    local user =
      driver.new(ui.column({ ui.section({ id = "s", title = "T", ui.label({ id = "in" }) }) }))
    user:click("s", "title")
    assert.is_nil(user.root:find("in"))
    user:click("s", "title")
    assert.truthy(user.root:find("in"))
  end)
end)

describe("a root", function()
  it("re-reads bindings after a callback, and rebuilds only when the key changes", function()
    local count, builds = 0, 0
    local user = driver.new(ui.column({
      ui.button({
        id = "more",
        text = "More",
        on_click = function()
          count = count + 1
        end,
      }),
      ui.column({
        key = function()
          return count >= 2
        end,
        build = function()
          builds = builds + 1
          return ui.label({
            id = "count",
            text = function()
              return count
            end,
          })
        end,
      }),
    }))
    user:click("more")
    assert.same({ 1, 1 }, { user.root:find("count").props.text, builds })
    user:click("more")
    assert.same({ 2, 2 }, { user.root:find("count").props.text, builds })
  end)

  it("takes nil from a binding to mean hidden or disabled", function()
    local function nothing() end
    local button = ui.button({ enabled = nothing })
    local user = driver.new(ui.column({ button, ui.label({ id = "gone", visible = nothing }) }))
    user:key("tab")
    assert.is_nil(user.root.focused)
    assert.is_nil(user.root:find("gone"))
  end)

  it("reports a raising callback, and a raising binding only once", function()
    local errors = {}
    local function broken()
      error("broken")
    end
    local content =
      ui.column({ ui.label({ text = broken }), ui.button({ id = "b", on_click = broken }) })
    local user = driver.new(content, {
      on_error = function(message)
        table.insert(errors, message)
      end,
    })
    user:click("b")
    user.root:refresh()
    assert.equal(2, #errors)
    assert.matches("root_spec.lua:%d+: broken", errors[2])
  end)

  it("tabs past what is hidden or disabled, scrolling the focus into view", function()
    local last = ui.button({ text = "Last" })
    local user = driver.new(ui.scroll({
      ui.text_field({ id = "first" }),
      ui.button({ enabled = false }),
      ui.column({ visible = false, ui.checkbox() }),
      ui.column({ height = 1000 }),
      last,
    }))
    user:key("tab")
    user:key("tab")
    assert.equal(last, user.root.focused)
    assert.equal(276, last.rect.y)
    user:key("shift+tab")
    assert.equal("first", user.root.focused.props.id)
  end)

  it("asks to be woken for a tooltip or a toast, and not otherwise", function()
    local user = driver.new(ui.column({ ui.button({ id = "b", tooltip = "Tip" }) }))
    assert.is_nil(user.root:timeout())
    user:move("b")
    assert.equal(0.5, user.root:timeout())
    user:wait(0.5)
    user.root:toast("Saved", { seconds = 2 })
    assert.equal("Saved", user.root:find("toast.text").props.text)
    assert.is_false(user:key("ctrl+s"))
    user:wait(2)
    assert.is_nil(user.root:find("toast.text"))
    assert.is_nil(user.root:timeout())
  end)

  it("lets a custom widget capture the pointer, in its own coordinates", function()
    local seen = {}
    local view = ui.custom({
      on_event = function(event)
        seen[event.type] = { event.x, event.y }
        return event.type == "mouse_down"
      end,
    })
    local user = driver.new(ui.column({ padding = 50, view }))
    user:move(60, 70)
    user:press()
    user:move(5, 5)
    assert.same({ { 10, 20 }, { -45, -45 } }, { seen.mouse_down, seen.mouse_move })
    assert.is_true(user:key("delete"))
    user:key("escape")
    assert.truthy(seen.capture_lost)
    assert.is_false(user:key("delete"))
  end)

  it("drops only where the payload is accepted, desktop files too", function()
    local dropped = {}
    local function target(kind)
      return ui.label({
        id = kind,
        grow = 1,
        accepts = function(payload)
          return payload.kind == kind
        end,
        on_drop = function(payload)
          table.insert(dropped, payload.path)
        end,
      })
    end
    local source = ui.label({
      id = "source",
      grow = 1,
      on_drag = function()
        return { kind = "asset", path = "a" }
      end,
    })
    local user = driver.new(ui.column({ source, target("asset"), target("file") }))
    user:grab("source")
    user:move("file")
    assert.equal("refuse", user.root:cursor())
    user:release()
    assert.is_true(user:send("drop_file", { text = "b" }))
    user:grab("source")
    user:move("asset")
    user:release()
    assert.same({ "b", "a" }, dropped)
  end)
end)
