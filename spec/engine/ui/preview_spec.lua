local Document = require("editor.document.scene")
local games = require("spec.support.game")
local preview = require("engine.scene.preview").overlay
local ui = require("spec.support.game_ui")

describe("the UI of a document", function()
  local game, doc

  local function picture(width, height)
    return ui.picture(function(target)
      preview(doc.scene, target, width, height)
    end, width, height)
  end

  before_each(function()
    game = games.start({}, 200, 100)
    game:stop()
    doc = Document._new("assets/menu.scene", { objects = {} })
  end)

  after_each(function()
    doc.scene:_destroy()
    games.stop()
  end)

  it("is drawn at any size with no game, and follows edits and their undoing", function()
    assert.equal(0, picture(100, 100):ink().count)
    doc:edit("Add", function(scene)
      local image = { name = "image", UIImage = {}, RectTransform = ui.at(10, 10, 20, 20) }
      ui.build({ Canvas = { reference_size = { 100, 100 } }, image }, nil, scene)
    end)
    assert.same(
      { left = 20, top = 20, right = 60, bottom = 60, count = 1600 },
      picture(300, 200):ink()
    )
    local rect = doc.scene:find("image"):get("RectTransform")
    assert.same({ x = 20, y = 20, width = 40, height = 40 }, rect.rect)

    doc:edit("Widen", function()
      rect.size = { 40, 20 }
    end)
    assert.equal(800, picture(100, 100):ink().count)
    doc:undo()
    assert.equal(400, picture(100, 100):ink().count)
    doc:undo()
    assert.equal(0, picture(100, 100):ink().count)
  end)

  it("looks the same in the game that loads it", function()
    doc:edit("Add", function(scene)
      ui.build({
        Canvas = { scaling = "none", font_size = 10, font = "builtin:mono" },
        UILayout = {},
        { UIText = { text = "Title", outline = 1 } },
        { UIButton = {} },
        { UIToggle = { checked = true } },
        { UISlider = { value = 0.2 } },
        { UIDropdown = { options = { "x", "y" }, selected = 2 } },
        { UITextInput = { text = "name" } },
        { UIScrollView = {}, { UIImage = {}, RectTransform = { size = { 20, 500 } } } },
      }, nil, scene)
    end)
    doc:save()
    local edited = picture(200, 320)

    game = game.start({ mode = "headless", width = 200, height = 320 })
    assert(game:load("assets/menu.scene"))
    assert.is_true(edited:ink().count > 2000)
    assert.is_true(edited.bytes == ui.picture().bytes)
  end)
end)
