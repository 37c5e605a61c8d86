-- Tours of menus, dialogs and other pop-ups.

local editor = require("editor")
local files = require("engine.core.files")
local log = require("engine.core.log")
local program = require("spec.support.program")
local recent = require("editor.shell.recent")
local safe_mode = require("editor.shell.safe_mode")
local tasks = require("editor.core.tasks")
local texts = require("editor.shell.texts")
local trust = require("editor.shell.trust")
local uv = require("luv")
local workspace = require("editor.shell.workspace")

local tours = {}

local SCENE, SCRIPT = "assets/main.scene", "assets/scripts/bob.lua"

local MANY_TABS = 8

local CRASH = [[
require("editor").open("assets/main.scene"):edit("Add", function(scene) scene:create("Lost") end)
os.exit(1)
]]

---@param document editor.Document
local function add_lamp(document)
  document:edit("Add a lamp", function(scene)
    scene:create("Lantern")
  end)
end

---@param visit screens.Visit
function tours.launcher(visit)
  recent.forget(visit.folder)
  visit:open_launcher()
  visit:picture("empty")
  visit.root:destroy()
  recent.add(visit.folder)
  visit:open_launcher()
  visit:picture("recent")
  visit:opened_by("menu", "recent", "island", "right")
  visit.user:click("open")
  visit:look("open")
  visit:opened_by("new folder", "files.create_new_folder")
  visit.user:click("new")
  visit:look("new")
  visit:opened_by("templates", "template")
end

---@param visit screens.Visit
function tours.menus(visit)
  visit:open_editor()
  local user = visit.user
  user:click("hierarchy", "Mill")
  for _, menu in ipairs(visit.root:find("menu_bar"):menus()) do
    user:click("menu_bar", menu.text)
    visit:look(menu.text)
    local opened = visit.root:find("menu")
    for index, entry in ipairs(opened.entries) do
      if entry.items then
        opened:highlight(index)
        opened:sync_submenu()
        visit:turns(1)
        visit:picture(entry.text, opened.below.rect)
      end
    end
    visit:dismiss()
  end

  visit:opened_by("object", "hierarchy", "Mill", "right")
  local tree, scale = visit.root:find("hierarchy").rect, visit.size.scale
  user:click((tree.x + 8) * scale, (tree.y + tree.height - 8) * scale, { button = "right" })
  visit:popup("below the objects")
  visit:opened_by("panel tab", "dock", "console", "right")
  visit:opened_by("document tab", "documents", editor.active(), "right")
  visit:opened_by("gizmos", "scene.gizmos")
  visit:opened_by("buffers", "scene.buffer")
  local problem = SCRIPT .. ":22: attempt to index a nil value"
  log.error(problem)
  editor.show_panel("console")
  visit:opened_by("message", "console", problem, "right")
  user:move("play.toggle")
  visit:skip(1)
  visit:popup("tooltip")
  user:grab("hierarchy", "Mill")
  user:move("hierarchy", "Sun")
  visit:panel("hierarchy", "dragging")
  user:key("escape")
  user:release()
  editor.run("script.open", SCRIPT)
  visit:opened_by("code", "script.code", 1, "right")
  for number = 1, MANY_TABS do
    editor.new_scene(("assets/level_%d.scene"):format(number))
  end
  visit:opened_by("more tabs", "documents", "more")
end

--- Whatever each command whose title ends in an ellipsis opens, but for the settings windows.
---@param visit screens.Visit
function tours.commands(visit)
  visit:open_editor()
  visit.user:click("hierarchy", "Mill")
  editor.run("script.open", SCRIPT)
  for _, command in ipairs(editor.commands()) do
    if command.title:find("…$") and not command.id:find("^settings") then
      if editor.run(command.id) and visit.root.layers.stack[1] then
        visit:popup(command.id)
      end
    end
  end
  visit.user:key("ctrl+shift+p")
  visit.user:type("no such thing")
  visit:popup("nothing found")
end

---@param visit screens.Visit
function tours.settings(visit)
  visit:open_editor()
  local user = visit.user
  for _, id in ipairs({ "settings.project", "settings.editor" }) do
    editor.run(id)
    for _, page in ipairs(visit.root:find("settings.pages").props.items) do
      user:click("settings.pages", page.title)
      visit:look(page.title)
    end
    visit:dismiss()
  end

  editor.run("settings.project", "Physics")
  visit:opened_by("ignored layers", "ignored_collisions.default.add")
  editor.run("settings.project", "Input")
  user:click("actions.jump.add")
  visit:look("binding")
  visit:opened_by("controls", "dialog.Choose from a List…")

  editor.run("settings.keys")
  user:type("create cube")
  user:click("keys.create.cube.add")
  visit:look("listening")
  user:key("ctrl+s")
  visit:popup("shortcut taken")
end

---@param visit screens.Visit
function tours.questions(visit)
  visit:write("crash.lua", CRASH)
  program.lluna("script", visit.folder, visit.folder .. "/crash.lua")
  visit:open_editor()
  visit:popup("recovery")
  local root = visit.root
  root:dialog(trust.dialog(error))
  visit:popup("trust")
  root:dialog(safe_mode.dialog(error))
  visit:popup("safe mode")

  add_lamp(assert(editor.shown()))
  for _, id in ipairs({ "file.close", "file.quit", "build.build" }) do
    editor.run(id)
    visit:popup(id)
  end
  visit:write(SCENE, (assert(files.read(visit.folder .. "/" .. SCENE)):gsub('"Sun"', '"Moon"')))
  workspace.refresh()
  visit:popup("changed on disk")

  editor.run("script.open", SCRIPT)
  visit.user:click("script.code", 1)
  visit.user:type("if ")
  visit:write(SCRIPT, "return {}")
  root:call(texts.follow)
  visit:skip(1)
  visit:panel("script", "script in conflict")
  visit.user:key("ctrl+w")
  visit:popup("unsaved script")

  for _, level in ipairs({ "info", "success", "warning", "error" }) do
    root:toast("A toast of the level " .. level, { level = level, action = { text = "Show" } })
  end
  tasks.start("Building the game", function(task)
    while true do
      task:progress(0.4)
    end
  end)
  visit:picture("toasts and progress")
end

--- A project that another editor has open too.
---@param visit screens.Visit
function tours.shared(visit)
  visit:write("wait.lua", 'print("open") require("luv").sleep(60000)')
  local other = program.start({ uv.exepath(), "script", visit.folder, visit.folder .. "/wait.lua" })
  local ok, problem = pcall(function()
    program.await("the other editor", function()
      return other.out ~= ""
    end)
    visit:open_editor()
    visit:popup("second editor")
  end)
  program.stop(other)
  assert(ok, problem)
end

return tours
