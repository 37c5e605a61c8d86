-- Runs the manual's samples of plugins, editor scripts and specs.

local assert = require("luassert")
local editor = require("editor")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local program = require("spec.support.program")
local support = require("spec.support.editor")

local HEADER = 'local editor, engine = require("editor"), require("engine") '

local samples = {}

local user

local function stop()
  local was_open = user
  user = nil
  return (was_open and support.close or folders.clean)()
end

local function open_plugin(code, contents)
  contents = contents or {}
  contents["plugins/sample/plugin.json"] = '{ "id": "sample", "api": 1 }'
  contents["plugins/sample/init.lua"] = code
  user = support.open(contents, nil, { width = 800, height = 600 })
end

--- For a sample of statements: makes them a plugin's `activate`.
local function activate(code, contents)
  open_plugin(HEADER .. "return { activate = function(ctx) " .. code .. "\nend }", contents)
end

--- For a sample that makes a widget: shows it in a panel.
local function show(code, widget)
  local panel =
    'ctx:panel({ id = "sample", title = "Sample", create = function() %s return %s end })'
  activate(panel:format(code, widget))
  editor.run("panel.sample")
end

local function lluna(...)
  local ended = program.lluna(...)
  assert(ended.status == 0, ended.out .. ended.err)
  return ended.out
end

local function new_project(contents)
  local folder = folders.folder(contents)
  assert(require("editor.launcher.templates").create(folder, "default"))
  return folder
end

local function scene_of(objects)
  return '{ "objects": { ' .. objects .. " } }"
end

samples['doc:edit("Add lamp"'] = function(code)
  local folder = new_project({ ["add_lamp.lua"] = code })
  lluna("script", folder, folder .. "/add_lamp.lua")
  local saved = files.read(folder .. "/assets/main.scene")
  assert.matches('"Lamp".*%[0, 2, 0%].*"PointLight".*"range": 5', saved)
end

samples["doc:make_prefab("] = function(code)
  local folder = new_project({ ["sample.lua"] = code })
  local lamp = '"a": { "name": "Lamp", "components": { "b": { "type": "PointLight" } } }'
  assert(files.write(folder .. "/assets/main.scene", scene_of(lamp)))
  lluna("script", folder, folder .. "/sample.lua")
  assert.matches("assets/lamp.prefab", files.read(folder .. "/assets/main.scene"))
  assert.matches('"range": 20', files.read(folder .. "/assets/lamp.prefab"))
end

samples["editor.conflicts.settle("] = function(code)
  local folder = new_project({ ["sample.lua"] = code })
  local scene = folder .. "/assets/main.scene"
  for path, name in pairs({
    [scene] = "Mine",
    [folder .. "/theirs"] = "Other",
    [folder .. "/base"] = "A",
  }) do
    assert(files.write(path, scene_of('"a": { "name": "' .. name .. '" }')))
  end
  assert.equal(1, program.lluna("merge", folder .. "/base", scene, folder .. "/theirs").status)
  assert.matches("^assets/main.scene\tname of ", lluna("script", folder, folder .. "/sample.lua"))
  assert.not_matches("Mine", files.read(scene))
  lluna("check", folder)
end

samples['id = "hello.greet"'] = function(code)
  open_plugin(code)
  assert.same(
    { "hi" },
    folders.logged(function()
      user:click("menu_bar", "Tools")
      user:click("menu", "Greet")
    end)
  )
end

samples['id = "quest"'] = function(code)
  activate(code)
  local path = "assets/first.quest"
  editor.assets.create_values(path, { values = { title = "Rats" } })
  local sheet = editor.assets.sheet(path)
  local title, gold = unpack(sheet:fields())
  sheet:set(gold, 5)
  assert.matches('"gold": 5.*"title": "Rats"', files.read(user.folder .. "/" .. path))
  editor.assets.history():undo()
  assert.same({ 0, "Rats" }, { sheet:get(gold), sheet:get(title) })
end

samples["extract_materials("] = function(code)
  local glb = require("spec.support.model_files").glb({ materials = { { name = "Stone" } } })
  local folder = folders.folder({
    ["project.json"] = "{}",
    ["assets/kit/a.glb"] = glb,
    ["assets/kit/b.glb"] = glb,
    ["kit.lua"] = code,
  })
  lluna("script", folder, folder .. "/kit.lua")
  local stored = files.read(folder .. "/assets/kit/b.glb.meta")
  assert.matches('"assets/kit/materials/Stone.material".*"scale": 0.5', stored)
end

samples['id = "lyrics"'] = function(code)
  activate(code, { ["assets/song.lyrics"] = "la la" })
  local made = program.await("the import", function()
    user.turn()
    return files.read(user.folder .. "/assets/song.lyrics.txt")
  end)
  assert.equal("la la", made)
end

samples["ctx:setting("] = function(code)
  local last
  _G.place_lamp = function(at)
    last = at
  end
  activate(code)
  program.await("the last lamp", function()
    user.turn()
    return last == 1000
  end)
  _G.place_lamp = nil
end

samples['text = "Add Lamp"'] = function(code)
  local lamps = "local lamps = {} local function add_lamp() table.insert(lamps, true) end "
  show(lamps .. code .. 'panel:set({ id = "lamps" })', "panel")
  local label, button = unpack(user.find("lamps").children)
  user:click(button.rect.x + 4, button.rect.y + 4)
  assert.equal("1 lamps", label.props.text)
end

samples["ui.dock({"] = function(code)
  local given =
    'local ui = editor.ui local scene_view = ui.label({ id = "inside", text = "Here" }) '
  show(given .. "local function save_layout() end " .. code, "dock")
  assert.is_true(user.find("inside").rect.width > 0)
end

--- A project with this spec, and a player that jumps.
local function jumping_project(code)
  return new_project({
    ["spec/player_spec.lua"] = code,
    ["assets/level.scene"] = scene_of(
      [[
      "a": { "name": "Player", "components": { "b": { "type": "Jump" } } },
      "c": { "components": { "d": { "type": "Camera", "fields": { "background": "color" } } } }]]
    ),
    ["assets/jump.lua"] = [[
      local engine = require("engine")
      engine.behaviour("Jump").update = function(self)
        if engine.input.pressed("jump") then
          self.object.transform.position = engine.vec3(0, 2, 0)
        end
      end]],
  })
end

samples["frame_rate = rate"] = function(code)
  assert.matches("3 successes", lluna("test", jumping_project(code), "spec/player_spec.lua"))
end

samples['describe("the player"'] = function(code)
  local folder = jumping_project(code)
  assert.matches("1 success", lluna("test", folder, "spec/player_spec.lua", "--update-screenshots"))
  assert.equal("file", files.kind(folder .. "/spec/screenshots/mid-jump.png"))
end

samples['record = "spec/playthrough.recording"'] = function(code)
  local folder = new_project({ ["spec/bot.lua"] = code })
  lluna("test", folder, "spec/bot.lua")
  local recording = files.read(folder .. "/spec/playthrough.recording")
  assert.equal(60, select(2, recording:gsub('"state"', "")))
end

return { samples = samples, stop = stop }
