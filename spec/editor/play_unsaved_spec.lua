local editor = require("editor")
local engine = require("engine")
local files = require("engine.core.files")
local program = require("spec.support.program")
local recording_file = require("engine.dev.replay.file")
local support = require("spec.support.editor")
local uv = require("luv")

local DRIVER = [[
local engine = require("engine")
local Driver = engine.behaviour("Driver", {})
function Driver:start()
  self.object.scene:instantiate("assets/street.prefab").name = "Spawned"
  engine.add_scene("assets/extra.scene")
  self.object.name = "%s"
end
function Driver:go(path)
  engine.load_scene(path)
end
]]

local LAMP = [[{"objects": {"l": {"name": "Lamp",
  "components": {"c": {"type": "PointLight", "fields": {"range": 1}}}}}}]]

describe("Play with unsaved documents", function()
  local user, main, lamp

  before_each(function()
    user = support.open({
      ["assets/driver.lua"] = DRIVER:format("Saved"),
      ["assets/lamp.prefab"] = LAMP,
      ["assets/variant.prefab"] = '{"objects": {"v": {"prefab": "assets/lamp.prefab"}}}',
      ["assets/street.prefab"] = [[{"objects": {"s": {"name": "Street"},
        "n": {"name": "Nested", "parent": "s", "prefab": "assets/variant.prefab"}}}]],
      ["assets/extra.scene"] = '{"objects": {"e": {"name": "Extra"}}}',
    })
    main = user.document
    main:edit("Add", function(scene)
      scene:create("Driver"):add("Driver")
      scene:instantiate("assets/lamp.prefab").name = "Placed"
    end)
    lamp = editor.open("assets/lamp.prefab")
    lamp:edit("Reach", function(scene)
      scene:find("Lamp"):get("PointLight").range = 7
      scene:create("Bulb")
    end)
  end)
  after_each(support.close)

  local function live(name)
    return editor.shown().scene:find(name)
  end

  local function frames(count)
    for _ = 1, count do
      user.turn()
    end
  end

  local function rename_extra(name)
    local extra = editor.open("assets/extra.scene")
    extra:edit("Rename", function(scene)
      scene:find("Extra").name = name
    end)
    editor.open(lamp.path)
    return extra
  end

  for _, way in ipairs({ "f5", "shift+f5", "script", "the scene's tab" }) do
    it("finds scenes, prefabs and variants as they stand, started by " .. way, function()
      rename_extra("Edited")
      if way == "script" then
        editor.play.start()
      elseif way == "the scene's tab" then
        editor.open(main.path)
        user:click("play.toggle")
      else
        user:key(way)
      end
      frames(2)
      assert.equal(main, editor.shown().source)
      assert.equal(7, live("Placed"):get("PointLight").range)
      assert.equal(7, live("Nested"):get("PointLight").range)
      assert.truthy(live("Edited"))
      assert.equal(LAMP, files.read(user.folder .. "/assets/lamp.prefab"))
    end)
  end

  it("loads a scene that has no file yet, and the first one again", function()
    editor.new_scene("assets/fresh.scene"):edit("Add", function(scene)
      scene:create("Back"):add("Driver")
      scene:create("Eye"):add("Camera")
    end)
    editor.play.start(main)
    frames(1)
    live("Saved"):get("Driver"):go("assets/fresh.scene")
    frames(2)
    assert.is_nil(live("Placed"))
    live("Saved"):get("Driver"):go("assets/main.scene")
    frames(2)
    assert.truthy(live("Placed"))
  end)

  it("runs unsaved script text, and stops at its breakpoints", function()
    editor.settings.set("script.save_on_play", false)
    local text = editor.texts.open("assets/driver.lua")
    editor.debugger.toggle_breakpoint(text.path, 6)
    text.buffer:replace(text.buffer:place(1, 0), text.buffer:place(1, 0), "\n\n")
    text.buffer:replace(text.buffer:place(8, 0), text.buffer:place(8), 'self.object.name = "Typed"')
    user:key("f5")
    frames(2)
    assert.equal(8, editor.debugger.halt().frames[1].line)
    editor.play.pause(false)
    assert.truthy(live("Typed"))
    assert.is_true(text:modified())
  end)

  it("follows an unsaved prefab that is moved, and gives way to a newer file", function()
    local function spawned_range()
      require("editor.play")._reload({ ["assets/moved.prefab"] = true })
      return editor.shown().scene:instantiate("assets/moved.prefab"):get("PointLight").range
    end
    editor.assets.create("assets/solo.prefab", LAMP)
    editor.open("assets/solo.prefab"):edit("Reach", function(scene)
      scene:find("Lamp"):get("PointLight").range = 5
    end)
    user:key("f5")
    frames(1)
    editor.assets.move("assets/solo.prefab", "assets/moved.prefab")
    assert.equal(5, spawned_range())
    files.write(user.folder .. "/assets/moved.prefab", (LAMP:gsub("1", "3")))
    assert.equal(3, spawned_range())
  end)

  it("records them, so that another process repeats the play", function()
    rename_extra("Edited")
    editor.play.start(lamp, "play.recording")
    frames(3)
    editor.play.stop()
    local path = user.folder .. "/play.recording"
    local function replay()
      return program.run({ uv.exepath(), "run", user.folder, "--headless", "--replay", path })
    end
    assert.equal(0, replay().status)

    local text = files.read(path)
    files.write(path, (text:gsub('"assets/lamp.prefab": "', '"assets/other.prefab": "')))
    assert.matches("diverges", replay().err)
    files.write(path, (text:gsub('"assets/lamp.prefab": "', '"assets/driver.lua": "')))
    assert.matches("driver.lua' is not an unsaved scene", select(2, recording_file.read(path)))
  end)

  it("keeps each change in the file that its object came from", function()
    user:key("f5")
    frames(2)
    editor.shown():edit("Tune", function()
      live("Placed"):get("PointLight").range = 2
      live("Placed"):children()[1].name = "Globe"
      live("Extra").transform.position = engine.vec3(0, 3, 0)
      live("Nested"):get("PointLight").range = 4
      live("Spawned").transform.position = engine.vec3(9, 9, 9)
    end)
    user:key("f5")
    assert.equal(lamp, editor.active())
    user:click("play.keep")
    assert.is_nil(user.find("tweak.5"))
    user:click("dialog.Keep")

    assert.equal(2, main.scene:find("Placed"):get("PointLight").range)
    assert.equal(7, lamp.scene:find("Lamp"):get("PointLight").range)
    assert.truthy(lamp.scene:find("Globe"))
    assert.equal(3, editor.open("assets/extra.scene").scene:find("Extra").transform.position.y)
    local street = editor.open("assets/street.prefab").scene
    assert.equal(4, street:find("Nested"):get("PointLight").range)
    assert.equal(0, street:find("Street").transform.position.x)
  end)

  it("keeps a change back to what the prefab's file still has", function()
    lamp:edit("Change", function(scene)
      scene:find("Lamp").transform.scale = engine.vec3(2, 2, 2)
      scene:find("Lamp"):get("PointLight").enabled = false
    end)
    user:key("f5")
    frames(2)
    editor.shown():edit("Tune", function()
      live("Placed"):get("PointLight").range = 1
      live("Placed"):get("PointLight").enabled = true
      live("Placed").transform.scale = engine.vec3(1, 1, 1)
    end)
    user:key("f5")
    user:click("play.keep")
    user:click("dialog.Keep")
    lamp:save()
    frames(2)

    local placed = main.scene:find("Placed")
    assert.truthy(placed:children()[1])
    assert.same({ 1, true }, { placed:get("PointLight").range, placed:get("PointLight").enabled })
    assert.equal(engine.vec3(1, 1, 1), placed.transform.scale)
  end)

  it("gives a plugin only the tweaks that the document beside them can take", function()
    user:key("f5")
    frames(2)
    editor.shown():edit("Tune", function()
      live("Extra").name = "Other"
      live("Placed").name = "Renamed"
    end)
    local tweaks, document = editor.play.tweaks()
    document:edit("Keep", function()
      for _, tweak in ipairs(tweaks) do
        tweak.target[tweak.key] = tweak.value
      end
    end)
    assert.truthy(main.scene:find("Renamed"))
    assert.equal("Other", editor.play.tweaks(editor.open("assets/extra.scene"))[1].value)
  end)

  it("offers Keep Changes when the start scene is not open", function()
    main:save()
    editor.close(main)
    user:key("f5")
    user:click("hierarchy", "Sun")
    user.enter("Transform.position.x", "6")
    user:click("play.keep")
    user:click("dialog.Keep")
    user:key("f5")
    local sun = editor.active().scene:find("Sun")
    assert.equal(6, sun.transform.position.x)
    user:key("ctrl+z")
    assert.equal(-3, sun.transform.position.x)
  end)
end)
