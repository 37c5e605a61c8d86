local assets = require("engine.assets")
local editor = require("editor")
local engine = require("engine")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local json = require("engine.core.json")
local program = require("spec.support.program")
local support = require("spec.support.editor")
local templates = require("editor.launcher.templates")
local uv = require("luv")

local RUNTIME = [[
local engine = require("engine")
engine.asset_type({
  id = "map",
  extensions = { "map" },
  text = true,
  settings = { wall = engine.field.string("#") },
  load = function(contents, settings)
    assert(not contents:find("!"), "it has a stray mark")
    return { rows = contents, walls = select(2, contents:gsub(settings.wall, "")) }
  end,
})
local sequels = engine.field.array(engine.field.asset("quest"))
local fields = { map = engine.field.asset("map"), sequels = sequels }
engine.asset_type({ id = "quest", extensions = { "quest" }, fields = fields })
]]

local PLUGIN = [[
local editor, engine = require("editor"), require("engine")
return { activate = function(ctx)
  ctx:asset_type({
    id = "map",
    icon = "map",
    stage = function(scene)
      local shown = scene:create("Map")
      shown:add("MeshRenderer")
      return shown
    end,
    preview = function(path)
      return { editor.ui.label({ id = "walls", text = engine.asset(path).walls .. " walls" }) }
    end,
    open_text = "Walk",
    open = function(path) editor.assets.create(path .. ".txt", "walked") end,
    create = function()
      local function make(path) editor.assets.create(path, "#") end
      return { { text = "New Map", name = "cave.map", make = make } }
    end,
    duplicate = function(contents) return contents .. "#" end,
    drop = {
      accepts = function() return true end,
      change = function(path) return function(object) object.name = path end end,
    },
    check = function(file)
      if not file.text:find("#") then file:fail({}, "it has no wall") end
    end,
    export = function(contents) return (contents:gsub(";[^\n]*", "")) end,
  })
end }
]]

local GAME = [[
local engine = require("engine")
local Game = engine.behaviour("Game", {})
function Game:start()
  local map = engine.asset("assets/rescue.quest").map
  print(map.walls, map.rows)
end
]]

local function contents()
  return {
    ["plugins/maps/plugin.json"] = '{ "id": "maps", "api": 1 }',
    ["plugins/maps/init.lua"] = PLUGIN,
    ["plugins/maps/runtime/kinds.lua"] = RUNTIME,
    ["assets/hall.map"] = "##.;secret",
    ["assets/unused.map"] = "#",
    ["assets/rescue.quest"] = '{ "values": { "map": "assets/hall.map" } }',
  }
end

describe("a plugin's kind of asset", function()
  describe("in the editor", function()
    local user

    before_each(function()
      user = support.open(contents())
    end)
    after_each(support.close)

    local function saved(path)
      return files.read(user.folder .. "/" .. path)
    end

    it("has its icon, thumbnail, preview, settings and way to open", function()
      assert.equal("map", editor.assets.icon("map"))
      editor.run("assets.reveal", "assets/hall.map")
      assert.equal("2 walls", user.find("walls").props.text)
      user.enter("asset.wall", "%.")
      assert.equal("1 walls", user.find("walls").props.text)
      user:click("asset.open")
      assert.equal("walked", saved("assets/hall.map.txt"))
      program.await("the thumbnail", function()
        user.turn()
        return editor.assets.thumbnail("assets/hall.map")
      end)
    end)

    it("is made, duplicated and dropped as it says", function()
      for _, item in ipairs({ "New Map…", "New Quest…" }) do
        user:click("assets.new")
        user:click("menu", item)
        user:key("return")
      end
      assert.equal("#", saved("assets/cave.map"))
      assert.equal("lluna.asset.quest", json.decode(saved("assets/quest.quest"), "").format)
      assert.equal("##", saved(editor.assets.duplicate("assets/cave.map")))

      local camera = user.document.scene:find("Camera")
      editor.run("assets.reveal", "assets/cave.map")
      user.drag("assets", "cave.map", "hierarchy", "Camera")
      assert.equal("assets/cave.map", camera.name)
    end)

    it("knows its users, and is loaded again when its file or its script changes", function()
      assert.equal("assets/rescue.quest", editor.assets.references({ "assets/hall.map" })[1].path)
      local map = engine.asset("assets/rescue.quest").map
      assets.retain(map)
      assert(files.write(user.folder .. "/assets/hall.map", "###"))
      editor.assets.refresh()
      assert.equal(3, map.walls)

      local script = RUNTIME:gsub("walls = ", "walls = 10 * ")
      assert(files.write(user.folder .. "/plugins/maps/runtime/kinds.lua", script))
      editor.assets.refresh()
      assert.equal(30, map.walls)
    end)

    it("keeps its .meta when it is moved while its script has an error", function()
      local broken, kept = contents(), saved("assets/hall.map.meta")
      broken["plugins/maps/runtime/kinds.lua"] = RUNTIME .. "oops("
      broken["plugins/maps/init.lua"] = "return { activate = function() end }"
      broken["assets/hall.map.meta"] = kept
      support.close()
      local folder = folders.folder(broken)
      assert(templates.create(folder, "default"))
      local move = 'require("editor").assets.move("assets/hall.map", "assets/lobby.map")'
      assert(files.write(folder .. "/move.lua", move))
      assert.matches("kinds.lua", program.lluna("script", folder, folder .. "/move.lua").err)
      assert.is_nil(files.kind(folder .. "/assets/hall.map.meta"))
      assert.equal(kept, files.read(folder .. "/assets/lobby.map.meta"))
      user = support.open({})
    end)

    it("gets the merge driver if it is a document", function()
      assert.equal(0, program.run({ "git", "init", "--quiet", user.folder }).status)
      editor.git.register_driver()
      assert.matches("\n%*%.quest merge=lluna", saved(".gitattributes"))
      assert.not_matches("%.map", saved(".gitattributes"))
    end)

    it("cannot take the name or the files of another, and goes with its project", function()
      local load = function() end
      assert.error_matches(function()
        engine.asset_type({ id = "texture", extensions = { "tex" }, load = load })
      end, "there is already a kind of asset called 'texture'")
      assert.error_matches(function()
        engine.asset_type({ id = "picture", extensions = { "png" }, load = load })
      end, ".png files are already texture assets")
      assert.error_matches(function()
        engine.asset_type({ id = "picture", extensions = { "pic" } })
      end, "needs either 'fields' or 'load'")

      support.close()
      user = support.open({ ["assets/hall.map"] = "#" })
      assert.is_nil(assets.entry("assets/hall.map"))
    end)
  end)

  describe("on the command line", function()
    local folder

    before_each(function()
      folder = folders.folder(contents())
      assert(templates.create(folder, "default"))
    end)
    after_each(folders.clean)

    it("does not make a module run that only has a name like it", function()
      local shop = "local base = Config.base\nreturn { price = function(asset_type) end }"
      assert(files.write(folder .. "/assets/shop.lua", shop))
      assert.equal(0, program.lluna("check", folder).status)
    end)

    it("is checked by loading it, and by its own check", function()
      assert(files.write(folder .. "/assets/open.map", "..."))
      assert(files.write(folder .. "/assets/stray.map", "#!"))
      local checked = program.lluna("check", folder)
      assert.equal(1, checked.status)
      assert.matches(
        "^assets/open.map:1: it has no wall\nassets/stray.map: [^\n]*it has a stray mark\n$",
        checked.err
      )
    end)

    it("loads in a game, and ships as its type says if the game uses it", function()
      local scene =
        { objects = { a = { components = { c = { type = "Camera" }, g = { type = "Game" } } } } }
      assert(files.write(folder .. "/assets/main.scene", json.encode(scene)))
      assert(files.write(folder .. "/assets/game.lua", GAME))
      assert(files.write(folder .. "/project.json", '{ "name": "game" }'))
      local function play(...)
        local command = { ... }
        table.move({ "--headless", "--frames", "1", "--size", "8x8" }, 1, 5, #command + 1, command)
        local played = program.run(command)
        return played.err .. played.out
      end
      assert.equal("2\t##.;secret\n", play(uv.exepath(), "run", folder))

      local output = folders.folder()
      assert.equal("", program.lluna("export", folder, "--output", output).err)
      assert.equal("2\t##.\n", play(output .. "/game"))
      assert.is_nil(files.read(output .. "/game"):find("assets/unused.map", 1, true))
    end)
  end)
end)
