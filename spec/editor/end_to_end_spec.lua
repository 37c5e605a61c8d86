local Desktop = require("spec.support.desktop")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local program = require("spec.support.program")

local PYRAMID = [[
mtllib red.mtl
usemtl Red
v -0.5 0 0.5
v 0.5 0 0.5
v 0.5 0 -0.5
v -0.5 0 -0.5
v 0 1 0
f 1 2 5
f 2 3 5
f 3 4 5
f 4 1 5
]]

local SLIDE = [[
local engine = require("engine")
local Slide = engine.behaviour("Slide", { reach = engine.field.number(0) })

function Slide:start()
  self.goal = self.object.transform.position + engine.vec3(self.reach, 0, 0)
end

function Slide:update(dt)
  if engine.input.held("jump") then
    self.object.transform.position = self.object.transform.position:lerp(self.goal, dt)
  end
end
]]

local OBJECT = 'doc.scene:find("pyramid")'

describe("the editor in a real window", function()
  local desktop

  after_each(function()
    desktop:close()
    folders.clean()
  end)

  local function position()
    return { desktop:ask(OBJECT .. ".transform.position:unpack()") }
  end

  local function on_screen(point)
    local rect = desktop:ask('root:find("scene").rect')
    local x, y = desktop:ask(
      ('root:find("scene").view:project(require("engine").vec3(%f, %f, %f))'):format(unpack(point))
    )
    return { rect.x + x, rect.y + y }
  end

  local function set_reach(text)
    desktop:click("Slide.reach")
    desktop:xdotool("key", "ctrl+a")
    desktop:enter(text)
    desktop:await(OBJECT .. ':get("Slide").reach == ' .. text)
  end

  it("places, moves, scripts, plays, undoes, saves and reopens a model", function()
    desktop = Desktop.new()
    local project = folders.folder({
      ["assets/pyramid.obj"] = PYRAMID,
      ["assets/red.mtl"] = "newmtl Red\nKd 1 0 0\n",
      ["assets/slide.lua"] = SLIDE,
    })
    assert.equal(0, program.lluna("new", project).status)
    local settings = files.read(project .. "/project.json"):gsub("{", '{ "auto_quality": false,', 1)
    files.write(project .. "/project.json", settings)
    desktop:open(project)

    desktop:drag(desktop:locate("assets", "pyramid.obj"), on_screen({ 0, 0, 0 }))
    desktop:await(OBJECT)
    assert.near(0, position()[1], 0.1)

    desktop:click("hierarchy", "Sun")
    desktop:await('doc.selection:primary().name == "Sun"')
    local x, y = unpack(on_screen({ 0, 0.3, 0 }))
    desktop:xdotool("mousemove", x, y, "click", 1)
    desktop:await("doc.selection:primary() == " .. OBJECT)

    local placed = position()
    desktop:drag(on_screen({ 1.5, 0, 0 }), on_screen({ 0.5, 0, 0 }))
    desktop:await('doc:step_names() == "Move pyramid"')
    local moved = position()
    assert.near(placed[1] - 1, moved[1], 0.1)
    assert.same({ placed[2], placed[3] }, { moved[2], moved[3] })

    desktop:click("inspector.add")
    desktop:locate("pick.search")
    desktop:enter("slide")
    set_reach("1")
    set_reach("3")

    desktop:click("play.toggle")
    desktop:locate("game")
    desktop:await('editor.play.state() == "playing"')
    -- A second answer comes only after the first one's frame has been shown.
    desktop:ask("true")
    local before = program.await("the model to show", function()
      return desktop:red_within("game")
    end)
    desktop:xdotool("keydown", "space")
    program.await("the model to move", function()
      return (desktop:red_within("game") or 0) > before + 100
    end)
    desktop:xdotool("keyup", "space")
    desktop:click("play.toggle")
    desktop:await('editor.play.state() == "stopped"')
    assert.same(moved, position())

    desktop:xdotool("key", "ctrl+z")
    desktop:await(OBJECT .. ':get("Slide").reach == 1')
    desktop:xdotool("key", "ctrl+s")
    desktop:await("not doc:modified()")
    desktop:xdotool("key", "ctrl+q")
    assert.equal(0, program.finish(desktop.editor).status)
    assert.equal("", desktop.editor.err)
    assert.matches("pyramid.obj", files.read(project .. "/assets/main.scene"), 1, true)

    desktop:open(project)
    desktop:click("hierarchy", "pyramid")
    desktop:locate("Slide.reach")
    assert.equal(1, desktop:ask('root:find("Slide.reach").props.value'))
    for axis, value in ipairs(position()) do
      assert.near(moved[axis], value, 1e-6)
    end
  end)
end)
