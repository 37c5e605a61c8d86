local driver = require("spec.support.ui")
local ui = require("editor.ui")

local CHILDREN = { [""] = { "a", "b", "c" }, b = { "b1", "b2" } }

local function show_tree(props)
  props.id = "tree"
  props.children = function(item)
    return CHILDREN[item or ""]
  end
  props.parent = function(item)
    return item:match("(%a)%d")
  end
  local tree = ui.tree(props)
  return driver.new(tree), tree
end

describe("a list", function()
  it("describes only the rows in view, of 100,000", function()
    local items, described = {}, 0
    for index = 1, 100000 do
      items[index] = index
    end
    local list = ui.list({
      id = "list",
      items = items,
      describe = function(item)
        described = described + 1
        return "Row " .. item
      end,
    })
    local user = driver.new(list)
    user:click("list", 2)
    user:key("end")
    user:key("up")
    user:click(50, 280)
    assert.same({ 100000 }, list.props.selection)
    assert.is_true(described < 300)
  end)

  it("follows new rows until it is scrolled up", function()
    local items = {}
    local list = ui.list({ items = items, follow = true })
    local user = driver.new(list)
    local function add_and_click_last()
      for _ = 1, 50 do
        table.insert(items, #items + 1)
      end
      user.root:refresh()
      user:click(50, 280)
      return list.props.selection[1]
    end
    assert.equal(50, add_and_click_last())
    user:send("wheel", { dy = 1 })
    assert.equal(47, add_and_click_last())
  end)
end)

describe("a tree", function()
  it("selects with Ctrl and Shift, and nothing below the rows", function()
    local user, tree = show_tree({ multiple = true, expanded = true })
    user:click("tree", "a")
    user:click("tree", "b2", { shift = true })
    user:click("tree", "b", { ctrl = true })
    assert.same({ "a", "b1", "b2" }, tree.props.selection)
    user:click(50, 280)
    assert.same({}, tree.props.selection)
  end)

  it("opens and closes with the arrow keys, leaving other keys to the shortcuts", function()
    local user, tree = show_tree({})
    user:click("tree", "b")
    user:key("right")
    user:key("right")
    assert.same({ "b1" }, tree.props.selection)
    user:key("left")
    user:key("left")
    assert.is_nil(user.root:locate("tree", "b1"))
    assert.is_false(user:key("delete"))
  end)

  it("opens the way to an item that is selected from outside", function()
    local user, tree = show_tree({ version = 1 })
    tree:set({ selection = { "b2" } })
    assert.truthy(user.root:locate("tree", "b2"))
  end)

  it("activates, renames in place and offers a context menu", function()
    local log = {}
    local function record(...)
      table.insert(log, { ... })
    end
    local user, tree = show_tree({
      on_activate = record,
      on_rename = record,
      on_context_menu = function(item)
        return {
          {
            text = "Do",
            run = function()
              record("menu", item)
            end,
          },
        }
      end,
    })
    user:double_click("tree", "a")
    for _, ending in ipairs({ "escape", "return" }) do
      user:key("f2")
      user:type("new")
      user:key(ending)
      assert.equal(tree, user.root.focused)
    end
    user:click("tree", "c", { button = "right" })
    user:click("menu", "Do")
    assert.same({ { "a" }, { "a", "new" }, { "menu", "c" } }, log)
  end)

  it("drops before, into and after rows without changing the selection", function()
    local drops = {}
    local user, tree = show_tree({
      on_drag = function(items)
        return { items = items }
      end,
      accepts = function(payload, item)
        return item ~= payload.items[1]
      end,
      on_drop = function(_, item, place)
        table.insert(drops, place .. " " .. tostring(item))
      end,
    })
    for _, y in ipairs({ 54, 64, 74, 200, 16 }) do
      user:grab("tree", "a")
      user:move(100, y)
      user:release()
    end
    assert.same({ "before c", "into c", "after c", "into nil" }, drops)
    assert.is_nil(tree.props.selection)

    tree:expand("b", true)
    user:grab("tree", "a")
    user:move(100, 50)
    user:release()
    assert.equal("before b1", drops[5])
  end)
end)
