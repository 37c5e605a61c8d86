local engine = require("engine")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local games = require("spec.support.game")
local host = require("lluna.host")
local render = require("engine.native.render")
local systems = require("engine.runtime.systems")
local ui = require("spec.support.game_ui")

local RED, GREEN, BLUE, BLACK = { 255, 0, 0 }, { 0, 255, 0 }, { 0, 0, 255 }, { 0, 0, 0 }

describe("a UIImage", function()
  after_each(ui.stop)

  --- Six pixels square: red corners two across, green edges and a blue middle.
  local function frame()
    local red, green, blue =
      ("\255\0\0\255"):rep(2), ("\0\255\0\255"):rep(2), ("\0\0\255\255"):rep(2)
    local outer, inner = (red .. green .. red):rep(2), (green .. blue .. green):rep(2)
    return engine.texture({ width = 6, height = 6, pixels = outer .. inner .. outer })
  end

  local function start(values, width, height)
    ui.start({ { name = "image", RectTransform = ui.at(10, 10, width, height) } })
    values.texture = frame()
    ui.object("image"):add("UIImage", values)
    return ui.picture()
  end

  it("has no dark fringe where a sprite meets transparent black", function()
    local white = { UIImage = {}, RectTransform = ui.at(0, 0, 100, 40) }
    ui.start({ white, { name = "sprite", RectTransform = ui.at(0, 0, 100, 40) } })
    local texture = engine.texture({ width = 2, height = 1, pixels = "\255\0\0\255\0\0\0\0" })
    ui.object("sprite"):add("UIImage", { texture = texture })

    local red, green = unpack(ui.picture():at(50, 20))
    assert.equal(255, red)
    assert.near(128, green, 8)
    assert.equal(0, texture:pixel(1, 0).r)
  end)

  it("covers exactly its rectangle at each window size", function()
    local game = ui.start({
      Canvas = { scaling = "fit", reference_size = { 100, 100 } },
      { UIImage = { color = { 1, 0, 0 } }, RectTransform = { size = { 40, 20 } } },
    })
    for size, expected in pairs({
      [{ 100, 100 }] = { left = 30, top = 40, right = 70, bottom = 60, count = 800 },
      [{ 300, 200 }] = { left = 110, top = 80, right = 190, bottom = 120, count = 3200 },
      [{ 50, 120 }] = { left = 15, top = 55, right = 35, bottom = 65, count = 200 },
    }) do
      game:resize(unpack(size))
      assert.same(expected, ui.picture():ink())
    end
  end)

  it("keeps the corners and edges of a nine-slice unstretched", function()
    local picture = start({ borders = { 2, 2, 2, 2 }, pixel_size = 3 }, 200, 100)
    assert.same({ left = 10, top = 10, right = 210, bottom = 110, count = 4 * 36 }, picture:ink())
    assert.same(
      { RED, GREEN, GREEN },
      { picture:at(15, 15), picture:at(16, 15), picture:at(15, 16) }
    )
    assert.same(
      { BLUE, BLUE, RED },
      { picture:at(16, 16), picture:at(203, 103), picture:at(204, 104) }
    )
  end)

  it("shrinks borders that do not fit", function()
    assert.equal(64, start({ borders = { 2, 2, 2, 2 }, pixel_size = 10 }, 8, 8):ink().count)
  end)

  it("shows a tinted region at its own size", function()
    local picture = start({ region = { 2, 2, 2, 2 }, pixel_size = 10, color = { 1, 1, 0.4 } })
    assert.same({ 10, 10, 20, 20 }, ui.rect("image"))
    assert.same({ { 0, 0, 102 }, BLACK }, { picture:at(10, 10), picture:at(30, 30) })
  end)

  it("keeps its aspect when asked to", function()
    local ink = start({ region = { 0, 0, 2, 2 }, keep_aspect = true }, 100, 20):ink()
    assert.same({ left = 50, top = 10, right = 70, bottom = 30, count = 400 }, ink)
  end)

  it(
    "is faded and clipped by its parent, and covered by later siblings and higher canvases",
    function()
      local function patch(color, x)
        return { UIImage = { color = color }, RectTransform = ui.at(x, 0, 50, 50) }
      end
      ui.start({
        { Canvas = { scaling = "none", order = 1 }, name = "top", patch({ 0, 0, 1 }, 140) },
        {
          RectTransform = ui.at(0, 0, 20, 20, { clip = true, opacity = 0.4 }),
          patch({ 1, 1, 1 }, 0),
        },
        patch({ 1, 0, 0 }, 100),
        patch({ 0, 1, 0 }, 120),
      })
      local picture = ui.picture()
      assert.same({ { 102, 102, 102 }, BLACK }, { picture:at(19, 19), picture:at(20, 19) })
      assert.same(
        { RED, GREEN, BLUE },
        { picture:at(119, 0), picture:at(120, 0), picture:at(140, 0) }
      )
      ui.get("top", "Canvas").order = -1
      assert.same(GREEN, ui.picture():at(140, 0))
    end
  )
end)

describe("a UIText", function()
  after_each(ui.stop)

  local function ink(values, contents)
    ui.stop()
    values.text, values.size = values.text or "HAVAH", values.size or 40
    ui.start({ { UIText = values, RectTransform = ui.at(20, 20, 360, 260) } }, contents)
    return ui.picture():ink()
  end

  local function width(values, contents)
    local found = ink(values, contents)
    return found.right - found.left
  end

  it("is aligned both ways", function()
    local first = ink({ align = "left", vertical_align = "top" })
    local middle = ink({ align = "center" })
    local last = ink({ align = "right", vertical_align = "bottom" })
    assert.near(23, first.left, 2)
    assert.near(30, first.top, 2)
    assert.near(200, (middle.left + middle.right) / 2, 1.5)
    assert.near(150, (middle.top + middle.bottom) / 2, 1.5)
    assert.near(377, last.right, 2)
    assert.near(271, last.bottom, 2)
  end)

  it("starts from the right in a script that does", function()
    assert.near(378, ink({ text = "שלום" }).right, 3)
  end)

  it("obeys its size, spacing, kerning and font", function()
    local plain = width({})
    assert.near(2 * plain, width({ size = 80 }), 3)
    assert.near(plain + 40, width({ letter_spacing = 10 }), 1)
    assert.is_true(width({ kerning = false }) > plain + 3)

    local single, double = ink({ text = "H\nH" }), ink({ text = "H\nH", line_spacing = 2 })
    assert.near(48, (double.bottom - double.top) - (single.bottom - single.top), 1)
    local mono = { ["assets/mono.ttf"] = files.read(host.share .. "/fonts/mono") }
    assert.is_true(
      width({ text = "iiii", font = "assets/mono.ttf" }, mono) > 2 * width({ text = "iiii" })
    )
  end)

  it("wraps within its rectangle, unless told not to", function()
    local text = ("HAVAH "):rep(4)
    local wrapped, long = ink({ text = text }), ink({ text = text, wrap = false })
    assert.is_true(wrapped.right <= 380 and long.right > 380)
    assert.near(48, (wrapped.bottom - wrapped.top) - (long.bottom - long.top), 1)
  end)

  it("has an outline in its own colour all round", function()
    local plain = ink({ text = "I" })
    local ring = ink({ text = "I", color = { 0, 1, 0 }, outline = 4, outline_color = { 1, 0, 0 } })
    for side, outwards in pairs({ left = -4, top = -4, right = 4, bottom = 4 }) do
      assert.near(plain[side] + outwards, ring[side], 1)
    end
    assert.same(GREEN, ui.picture():at(plain.left + 2, 150))
  end)

  it("draws Chinese from an installed font", function()
    local stroke = ink({ text = "一" })
    assert.is_true(stroke.right - stroke.left > 30 and stroke.bottom - stroke.top < 8)
  end)

  it("stays readable when its font is broken", function()
    local plain, broken = ink({}), nil
    local logged = folders.logged(function()
      broken = ink({ font = "assets/a.ttf" }, { ["assets/a.ttf"] = "not a font" })
    end)
    assert.same(plain, broken)
    assert.equal(1, #logged)
  end)
end)

describe("a game's UI", function()
  after_each(ui.stop)

  it("makes no garbage while nothing changes", function()
    require("spec.support.graphics")
    local game = ui.start({
      Canvas = { font = "builtin:bold" },
      {
        UIScrollView = {},
        UILayout = {},
        UIImage = { texture = "builtin:white", borders = { 1, 1, 1, 1 } },
        { UIText = { text = ("word "):rep(20), outline = 1 } },
        { name = "input", UITextInput = { text = "abc", secret = true } },
        { name = "list", UIDropdown = {} },
        { UIButton = {}, RectTransform = { rotation = 1 } },
        { UIToggle = { checked = true } },
        { UISlider = {} },
      },
    })
    local target = render.create_target(400, 300)
    finally(function()
      jit.on()
      collectgarbage("restart")
      render.destroy_target(target)
    end)

    local function garbage()
      local before
      for frame = 1, 25 do
        before = frame == 5 and collectgarbage("count") or before
        systems.run("before_update", game, 1 / 60)
        systems.run("draw", game, target)
      end
      return collectgarbage("count") - before
    end
    -- The compiler's own traces count as memory, and it can only do away with allocations.
    jit.off()
    jit.flush()
    collectgarbage("stop")
    ui.get("input", "UITextInput"):focus()
    assert.equal(0, garbage())
    ui.click("list")
    assert.equal(0, garbage())
  end)

  it("is never made in a game with no canvas", function()
    local game = games.start()
    assert.is_false(ui.click(10, 10))
    assert.equal(0, ui.picture():ink().count)
    assert.is_nil(game.scene._ui)
  end)
end)
