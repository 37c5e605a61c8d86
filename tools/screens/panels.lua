-- Tours of the panels, empty and at work.

local editor = require("editor")
local engine = require("engine")
local files = require("engine.core.files")
local log = require("engine.core.log")
local registries = require("editor.core.registries")
local types = require("engine.scene.component_types")

local tours = {}

local SCRIPT = "assets/scripts/bob.lua"
local LINE_IN_UPDATE = 22
local PROBLEM = SCRIPT .. ":22: attempt to index a nil value"

local EVERY_FIELD = [[
local engine = require("engine")
local field = engine.field
return engine.behaviour("Turret", {
  armed = field.boolean(true),
  rounds = field.integer(12, { min = 0, max = 30 }),
  greeting = field.string("Halt!"),
  mode = field.enum("sweep", { "sweep", "track" }),
  tint = field.color(engine.color(1, 0.5, 0.2)),
  target = field.object(),
  stops = field.array(field.vec3()),
  prices = field.map(field.number()),
  shot = field.record({ speed = field.number(4, { unit = "m/s" }), sound = field.asset("audio") }),
})
]]

--- An asset of each kind that the sample lacks, and where to borrow it.
local BORROWED = {
  ["assets/code.ttf"] = "build/share/fonts/mono",
  ["assets/icon.png"] = "projects/tilt/assets/icon.png",
  ["assets/knock.wav"] = "projects/tilt/assets/sounds/knock.wav",
  ["assets/floor.glsl"] = "projects/tilt/assets/shaders/floor.glsl",
}

---@param name string
---@return engine.Object
local function select_object(name)
  local document = assert(editor.shown())
  for _, object in ipairs(document.scene:objects()) do
    if object.name == name then
      document.selection:set({ object })
      return object
    end
  end
  error("the sample has no " .. name)
end

local function log_some()
  log.print("The ferry leaves at dawn")
  log.warning("assets/main.scene: 'Lamp' has a range of 0, so it lights nothing")
  log.error(PROBLEM, SCRIPT .. ":22: in function 'update'")
end

---@param visit screens.Visit
function tours.layouts(visit)
  visit:open_editor()
  visit:picture("start")
  local gem = select_object("Gem 1")
  assert(editor.shown()):edit("Move Gem 1", function()
    gem.transform.position = gem.transform.position + engine.vec3(0, 0, -0.125)
  end)
  log_some()
  visit:picture("selected")
  editor.run("view.light_theme")
  visit:picture("light")
  editor.run("view.light_theme")
  editor.run("file.save")
  editor.run("file.close")
  visit:picture("no scene")
end

---@param visit screens.Visit
function tours.panels(visit)
  visit:write("plugins/broken/plugin.json", '{ "id": "broken", "api": 1 }')
  visit:write("plugins/broken/init.lua", "return nil + 1")
  visit:open_editor()
  for _, panel in ipairs(registries.panels.items) do
    visit:panel(panel.id)
  end

  select_object("Lamp")
  editor.run("edit.duplicate")
  editor.run("edit.toggle")
  editor.run("edit.undo")
  visit:panel("history", "history with steps")
  log_some()
  visit:panel("console", "console with messages")
  visit.user:click("console", PROBLEM)
  visit:panel("console", "console with details")
  editor.run("scene.show_statistics")
  visit.user:key("e")
  visit:panel("scene", "scene with statistics")
  editor.run("script.open", SCRIPT)
  visit.user:key("ctrl+f")
  visit.user:type("phase")
  visit:panel("script", "script with search")
end

--- Saves pictures of the inspector, a page at a time.
---@param visit screens.Visit
---@param name string
local function inspector(visit, name)
  visit:turns(1)
  local scroll = visit.root:find("inspector")
  repeat
    visit:panel("inspector", name)
    local before = scroll.offset
    scroll:set_offset(before + scroll.rect.height - 48)
  until scroll.offset == before
end

---@param visit screens.Visit
function tours.components(visit)
  visit:write("assets/scripts/turret.lua", EVERY_FIELD)
  visit:open_editor()
  local document = assert(editor.shown())
  local object = document:edit("Add", function(scene)
    local made = scene:create("Turret")
    made:add("Turret", { stops = { { 1, 2, 3 }, { -12.5, 0, 1250.25 } }, prices = { gold = 3 } })
    return made
  end)
  document.selection:set({ object })
  inspector(visit, "every field")
  visit:opened_by("colour picker", "Turret.tint")
  visit:opened_by("object picker", "Turret.target")
  visit:opened_by("enum", "Turret.mode")
  visit:opened_by("asset picker", "Turret.shot.sound")
  visit:opened_by("field menu", "Turret.rounds.label", nil, "right")
  visit:opened_by("component menu", "Turret.menu")
  visit:opened_by("add component", "inspector.add")

  document:make_prefab(select_object("Gem 1"), "assets/gem.prefab")
  visit.user:click("Bob.height")
  visit.user:type("0.5")
  visit.user:key("return")
  inspector(visit, "instance")
  visit:opened_by("override menu", "Bob.height.label", nil, "right")
  document.selection:set(document.scene:children())
  inspector(visit, "several")

  object = document:edit("Add", function(scene)
    local made = scene:create("Everything")
    for _, of in ipairs(types.all()) do
      made:add(of.name)
    end
    return made
  end)
  document.selection:set({ object })
  inspector(visit, "every component")
end

---@param visit screens.Visit
function tours.assets(visit)
  for path, source in pairs(BORROWED) do
    visit:write(path, assert(files.read(source)))
  end
  visit:write("assets/red.material", '{ "values": { "color": [0.8, 0.1, 0.1] } }')
  visit:write("assets/broken.material", "{ oops")
  visit:open_editor()
  visit:panel("assets")
  for _, name in ipairs({
    "red.material",
    "broken.material",
    "icon.png",
    "knock.wav",
    "code.ttf",
    "floor.glsl",
    "main.scene",
    "scripts/bob.lua",
    "models/mill.obj",
  }) do
    editor.run("assets.reveal", "assets/" .. name)
    visit:panel("inspector", name)
  end
  visit:panel("assets", "models")
  visit:opened_by("references", "asset.references")
  visit:opened_by("asset menu", "assets", "mill.obj", "right")
  visit.user:click("assets.new")
  visit:opened_by("new data", "menu", "New Data")
  visit.user:click("assets.new")
  visit:opened_by("new script", "menu", "New Script…")
  visit.user:click("assets", "mill.obj")
  visit.user:key("delete")
  visit:popup("delete")
  editor.settings.set("assets.view", "list")
  visit:panel("assets", "list")
  if visit.root:find("assets.folders") then
    visit:opened_by("folder menu", "assets.folders", "models", "right")
  end
end

---@param visit screens.Visit
function tours.playing(visit)
  visit:open_editor()
  select_object("Gem 1")
  visit.user:key("f5")
  editor.run("profiler.record")
  visit:turns(12)
  visit:picture("playing")
  editor.run("play.pause")
  visit:panel("game")
  visit:opened_by("shapes", "game.shape")
  for _, id in ipairs({ "Bob.height", "Bob.period" }) do
    visit.user:click(id)
    visit.user:type("1.5")
    visit.user:key("return")
  end
  editor.run("play.keep")
  visit:popup("keep changes")
  editor.run("profiler.export")
  visit:popup("export trace")

  editor.run("script.open", SCRIPT)
  editor.debugger.toggle_breakpoint(SCRIPT, LINE_IN_UPDATE)
  editor.run("play.pause")
  visit:turns(3)
  visit:picture("debugger")
end

--- The example plugins, and the tools of the scene view.
---@param visit screens.Visit
function tours.plugins(visit)
  visit:open_editor()
  editor.show_panel("plugins")
  visit:opened_by("new plugin", "plugins.new")
  for _, id in ipairs({ "scatter", "terrain", "waypoints" }) do
    visit.user:click("plugins.install." .. id)
  end
  visit:dismiss()
  editor.run("scatter.brush")
  visit:panel("scatter")
  editor.run("waypoints.create")
  editor.show_panel("inspector")
  visit:picture("waypoints")

  editor.run("create.button")
  local document = assert(editor.shown())
  document:edit("Turn", function()
    local place = assert(assert(document.selection:primary()):get("RectTransform"))
    place.size, place.rotation = engine.vec2(400, 120), math.rad(-20)
  end)
  visit.user:key("t")
  visit:panel("scene", "rect tool")
end

return tours
