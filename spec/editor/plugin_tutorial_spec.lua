local editor = require("editor")
local files = require("engine.core.files")
local program = require("spec.support.program")
local support = require("spec.support.editor")
local vec3 = require("engine").vec3

local TEXT = assert(files.read("docs/plugin-tutorial.md"))

--- The file that a step names, and the code that it gives.
local function step(number)
  return TEXT:match("\n## " .. number .. "%..-`(plugins/[^`]+)`.-```%a+\n(.-)```")
end

describe("the plugin tutorial", function()
  after_each(support.close)

  it("gives a working panel and tool, followed in an open editor", function()
    local user = support.open(nil, nil, { width = 1280, height = 720 })
    local function save(path, text)
      assert(files.write(user.folder .. "/" .. path, text))
    end
    local function await(what, question)
      program.await(what, function()
        user.turn()
        return question()
      end)
    end

    save(step(2))
    await("the status bar", function()
      return user.problems[1]
    end)
    assert.matches("^plugins/lamps/init.lua: ", table.remove(user.problems))

    save(step(3))
    await("the panel", function()
      return editor.menu_items({ "panel.lamps" })[1]
    end)
    user:click("menu_bar", "View")
    user:click("menu", "Lamps")
    assert.equal(TEXT:match('The panel reads "(.-)"'), user.find("lamps.count").props.text)

    save(step(4))
    local path, line = step(5)
    save(path, (select(2, step(3)):gsub("ctx:panel[^\n]*\n", "%0" .. line)))
    await("the tool", function()
      return user.find("lamps.place")
    end)

    user:key("l")
    user:click(user.pixel(vec3(-1, 0, 1)))
    local lamp = user.document.scene:find("Lamp")
    assert.near(0, lamp.transform.position:distance(vec3(-1, 0.5, 1)), 0.01)
    assert.equal("Lamps in this scene: 1", user.find("lamps.count").props.text)

    user:move(user.pixel(vec3(1, 0.5, 1)))
    user:press()
    user:move(user.pixel(vec3(2, 0.5, 1)))
    user:release()
    assert.near(3, lamp:get("PointLight").range, 0.01)

    user:key("ctrl+z")
    assert.equal(2, lamp:get("PointLight").range)
    user:key("ctrl+z")
    assert.equal("Lamps in this scene: 0", user.find("lamps.count").props.text)
  end)
end)
