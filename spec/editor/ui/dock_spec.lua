local cjson = require("cjson")
local driver = require("spec.support.ui")
local ui = require("editor.ui")

local LAYOUT = { split = "row", children = { { tabs = { "a" } }, { tabs = { "b", "c" } } } }

local function show(layout)
  local dock = ui.dock({ id = "dock", layout = layout })
  for _, id in ipairs({ "a", "b", "c" }) do
    dock:add({ id = id, title = id, content = ui.column({ id = id }) })
  end
  return driver.new(dock, { width = 604, height = 400 }), dock
end

describe("a dock", function()
  it("switches tabs, and gives a removed panel its place back", function()
    local user, dock = show(LAYOUT)
    user:click("dock", "c")
    assert.same({ false, true }, { dock:is_shown("b"), dock:is_shown("c") })
    dock:remove("a")
    assert.equal(604, user.root:find("c").rect.width)
    dock:add({ id = "a", content = ui.column({ id = "a" }) })
    assert.same(ui.rect(0, 28, 300, 372), user.root:find("a").rect)
  end)

  it("widens a tab whose bound title grows while it is behind another", function()
    local user, dock = show(LAYOUT)
    local title = "c"
    dock:add({
      id = "c",
      title = function()
        return title
      end,
      content = ui.column(),
    })
    user.root:refresh()
    local before = user.root:locate("dock", "c")
    title = "c (unsaved)"
    user.root:refresh()
    assert.is_true(user.root:locate("dock", "c") > before + 20)
  end)

  it("moves a splitter, no further than leaves a panel usable", function()
    local user = show(LAYOUT)
    user:move(302, 200)
    assert.equal("resize_x", user.root:cursor())
    user:press()
    user:move(202, 200)
    assert.equal(200, user.root:find("a").rect.width)
    user:move(0, 200)
    assert.equal(112, user.root:find("a").rect.width)
  end)

  it("moves a dragged tab, and restores the result from JSON", function()
    local user, dock = show(LAYOUT)
    user:grab("dock", "c")
    user:move(150, 390)
    user:release()
    dock:hide("b")
    assert.same(ui.rect(0, 230, 604, 170), user.root:find("c").rect)

    local restored = show(cjson.decode(cjson.encode(dock:layout())))
    assert.same(ui.rect(0, 230, 604, 170), restored.root:find("c").rect)
    assert.is_nil(restored.root:find("b"))
  end)

  it("finds every panel a place whatever the layout holds", function()
    for _, layout in ipairs({
      7,
      { hidden = 1, children = { 1, { tabs = { "b", "b", {} }, share = -1 } } },
    }) do
      local user = show(layout)
      assert.truthy(user.root:locate("dock", "a") and user.root:locate("dock", "b"))
    end
  end)
end)
