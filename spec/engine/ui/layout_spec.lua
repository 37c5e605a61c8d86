local ui = require("spec.support.game_ui")

local function box(name, values)
  return { name = name, UIImage = {}, RectTransform = values }
end

local function sized(name, width, height, values)
  values = values or {}
  values.size = { width, height }
  return box(name, values)
end

describe("a UI's rectangles", function()
  after_each(ui.stop)

  local function screen(scaling)
    local corner, margins = { 1, 1 }, { 10, 20, 30, 40 }
    return ui.start({
      Canvas = { scaling = scaling },
      sized("middle", 200, 100, { position = { 40, -20 } }),
      sized(
        "corner",
        100,
        60,
        { anchor_min = corner, anchor_max = corner, pivot = corner, margins = margins }
      ),
      sized(
        "bar",
        0,
        50,
        { anchor_min = { 0, 0 }, anchor_max = { 1, 0 }, pivot = { 0, 0 }, margins = margins }
      ),
      {
        name = "half",
        RectTransform = { anchor_min = { 0.5, 0 }, anchor_max = { 1, 1 }, margins = margins },
        box("inner", { anchor_min = { 0, 0.5 }, anchor_max = { 0.5, 1 } }),
      },
    })
  end

  -- For each window: the middle, the corner, the bar, the half, and the quarter of that.
  local CASES = {
    {
      "fit",
      1280,
      720,
      "580 290 200 100; 1150 620 100 60; 10 20 1240 50; 650 20 600 660; 650 350 300 330",
    },
    {
      "fit",
      640,
      360,
      "290 145 100 50; 575 310 50 30; 5 10 620 25; 325 10 300 330; 325 175 150 165",
    },
    {
      "fit",
      3840,
      2160,
      "1740 870 600 300; 3450 1860 300 180; 30 60 3720 150; 1950 60 1800 1980; 1950 1050 900 990",
    },
    {
      "fit",
      2560,
      720,
      "1220 290 200 100; 2430 620 100 60; 10 20 2520 50; 1290 20 1240 660; 1290 350 620 330",
    },
    {
      "fit",
      640,
      1000,
      "290 465 100 50; 575 950 50 30; 5 10 620 25; 325 10 300 970; 325 495 150 485",
    },
    {
      "width",
      2560,
      720,
      "1160 220 400 200; 2300 520 200 120; 20 40 2480 100; 1300 40 1200 600; 1300 340 600 300",
    },
    {
      "height",
      640,
      1440,
      "200 580 400 200; 380 1240 200 120; 20 40 560 100; 340 40 240 1320; 340 700 120 660",
    },
    {
      "none",
      800,
      600,
      "340 230 200 100; 670 500 100 60; 10 20 760 50; 410 20 360 540; 410 290 180 270",
    },
  }
  for _, case in ipairs(CASES) do
    it(
      ("follow anchors, pivots and margins, scaled by %s in %dx%d"):format(unpack(case)),
      function()
        local game = screen(case[1])
        ui.step()
        game:resize(case[2], case[3])
        local found = {}
        for index, name in ipairs({ "middle", "corner", "bar", "half", "inner" }) do
          found[index] = table.concat(ui.rect(name), " ")
        end
        assert.equal(case[4], table.concat(found, "; "))
      end
    )
  end

  it("never turn inside out in a window of one pixel", function()
    screen("none"):resize(1, 1)
    assert.same({ 0, 0 }, { unpack(ui.rect("half"), 3) })
  end)

  it("turn and scale about the pivot, children included", function()
    local turned = ui.at(100, 100, 80, 20, { rotation = math.pi / 2, scale = { 2, 1 } })
    ui.start({ { RectTransform = turned, box("tip", ui.at(70, 0, 10, 20)) } })
    for index, expected in ipairs({ 80, 240, 20, 20 }) do
      assert.near(expected, ui.rect("tip")[index], 1e-6)
    end
  end)

  it("are nil outside a canvas, and follow a move into one", function()
    ui.start({ { name = "panel", RectTransform = ui.at(50, 60, 100, 100) } })
    local loose = ui.build(box("loose", ui.at(1, 2, 3, 4)))
    assert.is_nil(loose:get("RectTransform").rect)
    loose.parent = ui.object("panel")
    assert.same({ 51, 62, 3, 4 }, ui.rect("loose"))
  end)

  it("fit their text, which wraps at the parent's width", function()
    ui.start({ { name = "text", UIText = { text = "word" }, RectTransform = ui.at(0, 0) } })
    local line = ui.rect("text")
    assert.is_true(line[3] > 40 and line[3] < 55)
    ui.get("text", "UIText").text = ("word "):rep(20)
    assert.same({ 0, 0, 400, 3 * line[4] }, ui.rect("text"))
    ui.get("text", "UIText").wrap = false
    assert.is_true(ui.rect("text")[3] > 20 * line[3])
    assert.equal(line[4], ui.rect("text")[4])
  end)
end)

describe("a UILayout", function()
  after_each(ui.stop)

  local function start(layout, rect, ...)
    ui.start({ { name = "list", UILayout = layout, RectTransform = rect, ... } })
  end

  it("stacks a column, and is as large as what it holds", function()
    local layout = { spacing = 5, padding = { 1, 2, 3, 4 } }
    start(layout, ui.at(0, 0), sized("a", 80, 20), sized("b", 0, 30), sized("c", 40, 10))
    assert.same({ 0, 0, 104, 76 }, ui.rect("list"))
    assert.same({ 11, 2, 80, 20 }, ui.rect("a"))
    assert.same({ 1, 27, 100, 30 }, ui.rect("b"))
    assert.same({ 31, 62, 40, 10 }, ui.rect("c"))
  end)

  it("shares a row's spare room among the children that grow", function()
    local a, c = sized("a", 50, 0), sized("c", 10, 0, { grow = 3, margins = { 0, 5, 10, 5 } })
    start({ direction = "row" }, ui.at(0, 0, 300, 40), a, sized("b", 10, 0, { grow = 1 }), c)
    assert.same({ 0, 0, 50, 40 }, ui.rect("a"))
    assert.same({ 60, 0, 60, 40 }, ui.rect("b"))
    assert.same({ 130, 5, 160, 30 }, ui.rect("c"))
  end)

  it("justifies and aligns", function()
    local layout = { direction = "row", justify = "end", align = "end" }
    start(layout, ui.at(0, 0, 300, 40), sized("a", 50, 10), sized("b", 20, 20))
    assert.same({ 220, 30, 50, 10 }, ui.rect("a"))
    ui.get("list", "UILayout").justify = "space_between"
    ui.get("list", "UILayout").align = "start"
    assert.same({ 0, 0, 50, 10 }, ui.rect("a"))
    assert.same({ 280, 0, 20, 20 }, ui.rect("b"))
  end)

  it("closes up round children that are disabled, destroyed, apart or no part of the UI", function()
    local apart = box("apart", ui.at(7, 7, 5, 5, { ignore_layout = true }))
    start(
      {},
      ui.at(0, 0),
      sized("a", 9, 20),
      apart,
      { name = "sound" },
      sized("b", 9, 20),
      sized("c", 9, 20)
    )
    assert.same({ 7, 7, 5, 5 }, ui.rect("apart"))
    assert.equal(60, ui.rect("c")[2])
    ui.object("a").enabled = false
    assert.equal(30, ui.rect("c")[2])
    ui.object("b"):destroy()
    ui.step()
    assert.equal(0, ui.rect("c")[2])
  end)

  it("makes room for text that wraps in a nested row", function()
    local text =
      { name = "text", UIText = { text = ("word "):rep(6) }, RectTransform = { grow = 1 } }
    local row = { UILayout = { direction = "row" }, sized("icon", 30, 30), text }
    start({}, ui.at(0, 0, 160), row, sized("after", 0, 10))
    assert.same({ 40, 0, 120, 72 }, ui.rect("text"))
    assert.same({ 0, 82, 160, 10 }, ui.rect("after"))
  end)
end)
