local driver = require("spec.support.ui")
local ui = require("editor.ui")

--- Four columns of tiles, 96 units wide and 100 high.
local function show(count, props)
  props.id, props.items = "grid", {}
  for index = 1, count do
    props.items[index] = index
  end
  props.size = 72
  local grid = ui.grid(props)
  return driver.new(grid), grid
end

describe("a grid", function()
  it("describes only the tiles in view, of 100,000", function()
    local described = {}
    local user, grid = show(100000, {
      describe = function(item)
        described[item] = true
        return "Tile " .. item
      end,
    })
    user:click(150, 140)
    assert.same({ 6 }, grid.props.selection)
    user:key("end")
    user:click(50, 250)
    assert.same({ 99997 }, grid.props.selection)

    local count = 0
    for _ in pairs(described) do
      count = count + 1
    end
    assert.is_true(count <= 40)
  end)

  it("moves in four directions, and extends with Shift", function()
    local user, grid = show(10, { multiple = true })
    user:click("grid", 1)
    user:key("down")
    user:key("right")
    assert.same({ 6 }, grid.props.selection)
    user:key("shift+up")
    assert.same({ 6, 5, 4, 3, 2 }, grid.props.selection)
    user:click(350, 250)
    assert.same({}, grid.props.selection)
  end)

  it("has fewer columns when its tiles grow", function()
    local user, grid = show(10, {})
    grid:set({ size = 160 })
    user:click(50, 250)
    assert.same({ 3 }, grid.props.selection)
  end)

  it("offers the whole grid a drop that a tile refuses", function()
    local landed = {}
    local user = show(4, {
      on_drag = function(items)
        return { item = items[1] }
      end,
      accepts = function(_, item)
        return item ~= 3
      end,
      on_drop = function(payload, item)
        landed[#landed + 1] = payload.item .. " on " .. tostring(item)
      end,
    })
    for target = 2, 3 do
      user:grab("grid", 1)
      user:move("grid", target)
      user:release()
    end
    assert.same({ "1 on 2", "1 on nil" }, landed)
  end)

  it("renames a tile in place", function()
    local renamed
    local user = show(4, {
      on_rename = function(item, text)
        renamed = item .. " " .. text
      end,
    })
    user:click("grid", 4)
    user:key("f2")
    user:type("four")
    user:key("return")
    assert.equal("4 four", renamed)
  end)
end)
