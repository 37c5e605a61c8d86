local editor = require("editor")
local files = require("engine.core.files")
local support = require("spec.support.editor")
local vec3 = require("engine").vec3

local FAILING = [[
local Failing = require("engine").behaviour("Failing", {})
function Failing:update()
  error("no luck")
end
]]

describe("in the editor", function()
  local user, scene

  before_each(function()
    local contents = { ["assets/failing.lua"] = FAILING, ["assets/red.material"] = "{}" }
    user = support.open(contents, nil, { width = 1000, height = 560 })
    scene = user.document.scene
  end)
  after_each(support.close)

  local function choose(menu, item)
    user:click("menu_bar", menu)
    user:click("menu", item)
  end
  local function resize(width, height)
    editor.window():resize(width, height)
    user.turn()
    user.turn()
  end

  it("a small window has its own layout, and each is remembered until it is reset", function()
    user:click("dock", "console", { button = "right" })
    user:click("menu", "Close Panel")
    resize(640, 360)
    user:click("dock", "console")
    assert.truthy(user.find("console.prompt"))
    assert.is_nil(user.find("scene"))

    resize(1000, 560)
    assert.is_nil(user.find("console"))
    choose("View", "Reset Layout")
    assert.truthy(user.find("console") and user.find("scene"))
    resize(640, 360)
    assert.is_nil(user.find("scene"))
  end)

  it("a small window keeps every control whole, and a number's tooltip has all of it", function()
    resize(640, 360)
    user:click("scene.buffer")
    user:click("menu", "Normals")
    user.turn()
    assert.equal("normals", user.find("scene").view.buffer)

    user:click("dock", "assets")
    local panel, new = user.find("assets.panel").rect, user.find("assets.new").rect
    assert.is_true(new.x + new.width <= panel.x + panel.width)

    user:click("dock", "hierarchy")
    user:click("hierarchy", "Sun")
    user.enter("Transform.position.x", "-1234.567")
    assert.equal("-1234.567", user.find("Transform.position.x").elided_text)
  end)

  it("every button without words has a tooltip", function()
    local buttons = 0
    local function check(widget)
      local props = widget.props
      if widget.content_width and props.icon and not props.text then
        buttons = buttons + 1
        assert.truthy(props.tooltip, props.icon)
      end
      for _, child in ipairs(widget.children) do
        if child.props.visible ~= false then
          check(child)
        end
      end
    end
    user:click("hierarchy", "Camera")
    editor.run("script.open", "assets/failing.lua")
    user:key("ctrl+f")
    for _, id in ipairs({ "script", "scene", "profiler", "plugins" }) do
      user:click("dock", id)
      check(editor.window().content)
    end
    assert.is_true(buttons > 40)
  end)

  it("a prefab is made from the menu, marked, opened in a tab and saved with the rest", function()
    user:click("hierarchy", "Sun")
    choose("Edit", "Make Prefab…")
    user:key("return")
    assert.equal("widgets", user.find("hierarchy"):describe(scene:find("Sun")).icon)

    user:key("ctrl+o")
    user:type("sun")
    user:key("return")
    assert.equal("assets/sun.prefab", editor.active().path)
    choose("Create", "Cone")
    local tabs = user.find("documents")
    local function marks()
      return {
        tabs.props.describe(user.document).modified,
        tabs.props.describe(editor.active()).modified,
      }
    end
    assert.same({ true, true }, marks())
    user:key("ctrl+shift+s")
    assert.same({ false, false }, marks())
    assert.matches("Cone", files.read(user.folder .. "/assets/sun.prefab"))
    assert.truthy(scene:find("Cone"))
  end)

  it("a component folds, and the Snap button snaps without Ctrl", function()
    choose("Create", "Cube")
    user:click("Transform", "title")
    assert.is_nil(user.find("Transform.position.x"))

    local view = user.find("scene").view
    local arm = 70 * view:pixel_size((select(3, view:project(vec3.zero))))
    user:click("scene.snap")
    user:move(user.pixel(vec3(arm, 0, 0)))
    user:press()
    user:move(user.pixel(vec3(arm + 1.1, 0, 0)))
    user:release()
    assert.equal(vec3(1, 0, 0), scene:find("Cube").transform.position)
  end)

  it("an asset that is revealed shows in the inspector", function()
    editor.run("assets.reveal", "assets/red.material")
    user:click("assets", "red.material")
    assert.equal("red.material", user.find("asset.name").props.text)
  end)

  it("a script goes to a line, and has the clipboard in its menu", function()
    editor.run("script.open", "assets/failing.lua")
    local function from_menu(item)
      user:click("script.code", 3, { button = "right" })
      user:click("menu", item)
    end
    user:key("ctrl+g")
    user:type("3")
    user:key("return")
    assert.equal("3:3 ", user.find("script.place").props.text)
    from_menu("Cut")
    assert.not_matches("no luck", table.concat(editor.texts.list()[1].buffer.lines))
    from_menu("Paste")
    assert.matches("no luck", editor.texts.list()[1].buffer.lines[3])
  end)

  it("the stack has room when an error is what first opens the Script panel", function()
    user:click("hierarchy", "Sun")
    user.drag("assets", "failing.lua", "hierarchy", "Sun")
    choose("Game", "Pause on Error")
    user:click("dock", "profiler")
    user:click("profiler.start")
    assert.is_true(editor.profiler.recording())
    user:key("f5")
    user.turn()
    assert.is_true(user.find("debug.stack").rect.width > 150)
    user:key("f5")
    table.remove(user.problems)
  end)
end)
