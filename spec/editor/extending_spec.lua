local editor = require("editor")
local export_steps = require("editor.shell.export_steps")
local files = require("engine.core.files")
local kinds = require("engine.assets.kinds")
local plugin_folders = require("editor.shell.plugin_folders")
local plugins = require("editor.shell.plugins")
local program = require("spec.support.program")
local registries = require("editor.core.registries")
local support = require("spec.support.editor")
local tasks = require("editor.core.tasks")

local SMALL = { width = 1000, height = 900 }

local function code(body)
  return 'local editor, engine = require("editor"), require("engine") local ui = editor.ui\n'
    .. ("return { activate = function(ctx) %s end }"):format(body)
end

--- Writes a plugin, and has the editor take it up.
local function put(id, body, manifest, source)
  source = source or "project"
  local folder = ("%s/plugins/%s/"):format(plugin_folders.home(source), id)
  local text = ('{"id": "%s", "api": 1%s}'):format(id, manifest and ", " .. manifest or "")
  assert(files.write(folder .. "plugin.json", text, { disposable = true }))
  assert(files.write(folder .. "init.lua", code(body), { disposable = true }))
  plugins.refresh()
end

local function state(id)
  local found
  for _, plugin in ipairs(editor.plugins.list()) do
    found = plugin.id == id and plugin or found
  end
  return found
end

local function snapshot()
  local all = {}
  for name, registry in pairs(registries) do
    all[name] = {}
    for index, item in ipairs(registry.items) do
      all[name][index] = tostring(item)
    end
  end
  return all
end

local EVERYTHING = [[
local function label(id) return function() return ui.label({ id = id, text = id }) end end

ctx:command({ id = "all.go", title = "Go", run = print })
ctx:key({ shortcut = "ctrl+j", command = "create.cube" })
ctx:menu({ menu = "All", items = { "all.go" } })
ctx:toolbar({ command = "all.go" })
ctx:panel({ id = "all", title = "All", side = "bottom", create = label("all.panel") })
ctx:field_editor({ kind = "string", create = label("all.field") })
ctx:inspector({ kind = "component", matches = function(it) return it.type == "MeshRenderer" end,
  create = function(it) return ui.column({ label("all.inspector")(), it.row("mesh") }) end })
ctx:tool({ id = "all.tool", title = "All", icon = "brush" })
ctx:gizmo({ component = "MeshRenderer", draw = function(mesh, line)
  print("drew " .. mesh.object.name) line(engine.vec3.zero, engine.vec3.one) end })
ctx:asset_type({ id = "all", extensions = { "all" } })
ctx:setting({ id = "all.size", field = engine.field.number(3) })
ctx:theme({ id = "all", title = "All", base = "light", colors = { accent = 0xff0000ff } })
ctx:export_step({ id = "all", run = function(export) error("no room in " .. export.folder, 0) end })
ctx:task("Forever", function(task) while true do task:progress() end end)
ctx:on("saved", function() end)
]]

describe("extending the editor:", function()
  local user

  local function problem(pattern)
    assert.matches(pattern, table.remove(user.problems, 1) or "nothing")
  end

  -- One editor serves them all, as opening it takes longer than any of them.
  setup(function()
    user = support.open(nil, nil, SMALL)
  end)
  teardown(support.close)
  after_each(function()
    files.remove(user.folder .. "/plugins")
    files.remove(plugin_folders.home("user") .. "/plugins")
    plugins.refresh()
    repeat
      user.turn()
    until not user.document:undo()
    local left = table.concat(user.problems, "\n")
    while table.remove(user.problems) do
    end
    assert.equal("", left)
  end)

  it("everything that can be added works, and unloading leaves none of it", function()
    local before, printed = snapshot(), {}
    local stop = require("engine.core.log").listen(function(entry)
      printed[entry.text] = true
    end)
    put("all", EVERYTHING)
    for name, items in pairs(snapshot()) do
      assert.is_true(#items > #before[name], name)
    end

    user:key("ctrl+j")
    editor.settings.set("editor.theme", "all")
    user:click("all.tool")
    assert.truthy(user.find("all.inspector") and user.find("MeshRenderer.mesh"))
    assert.is_nil(user.find("MeshRenderer.material"))
    stop()
    assert.is_true(printed["drew Cube"])
    assert.equal("all.tool", editor.active_tool().id)
    assert.equal(0xff0000ff, editor.window().painter.colors.accent)
    assert.matches(
      "no room in /out %(export step 'all'%)",
      select(2, export_steps({ folder = "/out" }))
    )
    assert.truthy(tasks.running[1] and kinds.of_file("a.all"))

    editor.plugins.set_enabled("all", false)
    assert.same(before, snapshot())
    assert.is_nil(tasks.running[1] or kinds.of_file("a.all"))
    for _, id in ipairs({ "all.panel", "all.inspector", "all.field", "all.tool", "all.go" }) do
      assert.is_nil(user.find(id), id)
    end
    assert.truthy(user.find("MeshRenderer.material"))
    assert.same({ "scene.move", "dark" }, { editor.active_tool().id, editor.window().theme })
    assert.is_true(export_steps({ folder = "/out" }))
  end)

  it("a plugin that raises anywhere is named, once, and the editor goes on", function()
    editor.run("create.cube")
    for _, body in ipairs({
      'ctx:command({ id = "x", title = bad, run = bad }) ctx:toolbar({ command = "x" })',
      [[ctx:command({ id = "x", title = "X", run = bad, enabled = bad })
        ctx:toolbar({ command = "x" })]],
      "ctx:toolbar({ create = function() end })",
      'ctx:panel({ id = "x", title = "X", create = bad })',
      [[ctx:panel({ id = "y", title = "X", side = "top", create = function()
        return ui.label({ text = bad }) end })]],
      'ctx:panel({ id = "x", title = "X", side = "up", create = bad })',
      'ctx:field_editor({ kind = "boolean", create = bad })',
      'ctx:inspector({ kind = "component", matches = bad, create = bad })',
      'ctx:gizmo({ component = "MeshRenderer", draw = bad })',
      'ctx:tool({ id = "x", title = "X", icon = "x", draw = bad }) editor.run("x")',
      [[ctx:tool({ id = "x", title = "X", icon = "x", handles = function() return { {} } end })
        editor.run("x")]],
      [[ctx:tool({ id = "x", title = "X", icon = "x", handles = function()
        return { { name = "a", line = { 1, 2 } } } end }) editor.run("x")]],
      'ctx:gizmo({ component = "Camera", color = "reed" })',
      'ctx:theme({ id = "x", title = "X", colors = { acent = 0 } })',
      'ctx:asset_type({ id = "x", extensions = { "png" } })',
      'ctx:task("X", bad)',
      'ctx:on("frame", bad)',
    }) do
      put("bad", 'local function bad() error("oops", 0) end ' .. body)
      user:move("scene")
      user:move(user.x + 1, user.y)
      assert.equal(1, #user.problems, body .. table.concat(user.problems, "\n"))
      problem("^plugins/bad/init.lua")
      assert.matches("^plugins/bad/init.lua", state("bad").problem)
      assert.truthy(user.find("scene.move") and user.find("Transform"), body)
      put("bad", "")
    end
  end)

  it("a command that raises has its unfinished transaction taken back", function()
    put(
      "bad",
      [[ctx:command({ id = "x", title = "X", shortcut = "j", run = function()
      editor.active():begin("Half")
      editor.active().scene:create("Half")
      error("oops")
    end })]]
    )
    user:key("j")
    problem("^plugins/bad/init.lua:5: oops")
    assert.is_nil(user.document.scene:find("Half"))
    editor.run("create.cube")
    assert.truthy(user.document:step_names())
  end)

  it("a drag that raises, or whose tool unloads, is taken back", function()
    local tool = [[ctx:tool({ id = "x", title = "X", icon = "x", press = function(frame)
      frame.document.scene:create("Half")
      return function() error("oops", 0) end
    end }) editor.run("x")]]
    put("bad", tool)
    for _, fails in ipairs({ true, false }) do
      user:move("scene")
      user:press()
      assert.truthy(user.document.scene:find("Half"))
      editor.plugins.set_enabled("bad", fails)
      user:move(user.x + 9, user.y)
      user:release()
      assert.is_nil(user.document.scene:find("Half") or user.document:step_names())
    end
    editor.plugins.set_enabled("bad", true)
    problem("^plugins/bad/init.lua:4: oops")
  end)

  it("a plugin starts after those it depends on, and reloads and stops with them", function()
    local uses = 'ctx:command({ id = "a.say", title = ctx.dependencies.z.word, run = print })'
    put("a", uses, '"dependencies": ["z"]')
    problem("^plugins/a/plugin.json: it depends on 'z', which is not running")
    for _, word in ipairs({ "one", "two" }) do
      put("z", ("return { word = %q }"):format(word))
      assert.equal(word, editor.menu_items({ "a.say" })[1].text)
    end

    put("z", 'return { word = "three" }', '"dependencies": "a"')
    problem('^plugins/z/plugin.json:1: "dependencies" must be an array')
    assert.is_true(state("a").running)
    editor.plugins.set_enabled("z", false)
    problem("it depends on 'z'")
    assert.is_false(state("a").running)
    editor.plugins.set_enabled("z", true)
  end)

  it("the user's own plugins load and reload on saving, and the project's win", function()
    local command = 'ctx:command({ id = "own.say", title = %q, run = print })'
    local function title()
      user.turn()
      return editor.menu_items({ "own.say" })[1].text
    end
    put("own", command:format("first"), nil, "user")
    assert.equal("first", title())
    assert(files.write(state("own").folder .. "/init.lua", code(command:format("second"))))
    program.await("the reload", function()
      return title() == "second"
    end)
    put("own", command:format("project's"))
    assert.equal("project's", title())
  end)

  it("a built-in panel can be replaced, and comes back", function()
    put(
      "tree",
      [[ctx:panel({ id = "hierarchy", title = "Tree", create = function()
        return ui.label({ id = "tree" }) end })]],
      '"replaces": ["lluna.hierarchy"]'
    )
    assert.is_true(user.find("tree").rect.x < user.find("scene").rect.x)
    assert.equal("tree", state("lluna.hierarchy").replaced_by)
    editor.plugins.set_enabled("tree", false)
    user:click("hierarchy", "Sun")
    assert.equal("Sun", user.document.selection:primary().name)
  end)

  it("the editor does without each built-in plugin that can be disabled", function()
    editor.run("create.cube")
    for _, plugin in ipairs(editor.plugins.list()) do
      if not plugin.required then
        editor.plugins.set_enabled(plugin.id, false)
        user.turn()
        editor.commands()
        editor.plugins.set_enabled(plugin.id, true)
      end
    end
    assert.error_matches(function()
      editor.plugins.set_enabled("lluna.manager", false)
    end, "cannot do without")
  end)

  it("the manager makes, lists, disables and enables a plugin", function()
    editor.show_panel("plugins")
    user:click("plugins.new")
    user:click("menu", "New Project Plugin…")
    user.enter("prompt", "../Up")
    assert.matches("small letters", user.find("prompt.problem").props.text)
    user.enter("prompt", "level_tools")
    assert.truthy(editor.menu_items({ "level_tools.greet" })[1])

    for _, enabled in ipairs({ false, true }) do
      editor.show_panel("plugins")
      user:click("plugins.level_tools")
      assert.equal(enabled, editor.menu_items({ "panel.level_tools" })[1] ~= nil)
    end
    editor.show_panel("plugins")
    user:click("plugins.level_tools.edit")
    assert.equal("plugins/level_tools/init.lua", editor.texts.list()[1].path)
    editor.texts.close(editor.texts.list()[1])
    assert.error_matches(function()
      editor.plugins.create("level_tools")
    end, "already a plugin")
  end)
end)
