local editor = require("editor")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local program = require("spec.support.program")
local support = require("spec.support.editor")

local LIMITS = '{"script_time_limit": 0.5, "script_memory_limit": 400}'
local SCRIPT = 'local engine = require("engine") local Rogue = engine.behaviour("Rogue")\n%s'
local PLUGIN = 'local editor = require("editor") return { activate = function(ctx)\n%s end }'

local function open(script, plugin)
  return support.open({
    ["assets/rogue.lua"] = SCRIPT:format(script or ""),
    ["plugins/mine/plugin.json"] = '{"id": "mine", "api": 1}',
    ["plugins/mine/init.lua"] = PLUGIN:format(plugin or ""),
  }, function(folder)
    assert(files.write(folder .. "/project.json", LIMITS))
  end)
end

local function add_rogues(user, count)
  user.document:edit("Add", function(scene)
    for _ = 1, count do
      scene:create("Rogue"):add("Rogue")
    end
  end)
end

--- Asserts that there is one problem, and that the editor still works.
local function told(user, pattern)
  for _ = 1, 3 do
    user.turn()
  end
  assert.matches(pattern, table.remove(user.problems))
  assert.same({}, user.problems)
  assert.is_true(editor.run("create.cube"))
end

describe("the editor stops, names and outlives", function()
  after_each(support.close)

  local IN_SCRIPT = "^assets/rogue.lua:2: stopped after running for 0.5 s"
  local IN_PLUGIN = "^plugins/mine/init.lua:2: stopped after running for 0.5 s"

  for _, loop in ipairs({
    "while true do end",
    "while true do pcall(function() while true do end end) end",
    "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
    "local v = engine.vec3() while true do v = v + engine.vec3.up end",
    "while true do require('luv').sleep(100) end",
  }) do
    it("a script that loads with: " .. loop, function()
      told(open(loop), IN_SCRIPT)
    end)
  end

  it("a loop in code that a script has compiled", function()
    told(open("load('while true do end')()"), "stopped .*called from assets/rogue.lua:2")
  end)

  it("a script that takes memory without end, and gets the memory back", function()
    local user = open("local all = {} while true do all[#all + 1] = ('x'):rep(4e6) .. #all end")
    told(user, "^assets/rogue.lua:2: stopped")
    assert.is_true(collectgarbage("count") < 300 * 1024)
  end)

  it("a gizmo, once for all its instances", function()
    local user = open("function Rogue:draw_gizmos() while true do end end")
    add_rogues(user, 5)
    told(user, IN_SCRIPT)
  end)

  it("a plugin that never finishes activating", function()
    told(open(nil, "while true do end"), IN_PLUGIN)
  end)

  it("a plugin's listener", function()
    told(open(nil, "ctx:on('frame', function() while true do end end)"), IN_PLUGIN)
  end)

  it("a plugin's binding", function()
    local panel = "ctx:panel({ id = 'mine', title = 'Mine', side = 'bottom', create = function() "
      .. "return editor.ui.label({ text = function() while true do end end }) end })"
    told(open(nil, panel), IN_PLUGIN)
  end)

  it("a plugin's command, whose edit is rolled back", function()
    local command = "ctx:command({ id = 'mine.go', title = 'Go', shortcut = 'b', run = function() "
      .. "editor.active():edit('Go', function(scene) scene:create('Half') while true do "
      .. "scene:find('Sun').name = 'Sun' end end) end })"
    local user = open(nil, command)
    user:key("b")
    assert.is_nil(user.document.scene:find("Half"))
    assert.is_false(user.document:modified())
    told(user, IN_PLUGIN)
  end)

  it("os.exit outside a game", function()
    told(open("os.exit(1)"), "^assets/rogue.lua:2: os.exit works only while a game is running")
  end)

  for name, body in pairs({
    ["an empty loop"] = "while true do end",
    ["a loop that prints"] = "while true do print('again') end",
    ["a loop of new objects"] = "while true do self.object.scene:create():add('PointLight') end",
    ["a loop that keeps vectors"] = "while true do self[#self + 1] = engine.vec3(1, 2, 3) end",
  }) do
    it("a game with " .. name .. ", keeping what it printed", function()
      local user = open(("function Rogue:update() print(jit.status()) %s end"):format(body))
      add_rogues(user, 2)
      user:key("f5")
      assert.equal("stopped", editor.play.state())
      assert.matches("^true", user.find("console").props.items[1].entry.text)
      if user.problems[2] then
        assert.matches("only the first 10000 messages", table.remove(user.problems, 1))
      end
      told(user, "^assets/rogue.lua:2?:? stopped")
    end)
  end
end)

describe("lluna script", function()
  after_each(folders.clean)

  local function run(tool)
    local folder = folders.folder({
      ["project.json"] = LIMITS,
      ["assets/slow.lua"] = "return function() for _ = 1, 60 do require('luv').sleep(20) end end",
      ["plugins/mine/plugin.json"] = '{"id": "mine", "api": 1}',
      ["plugins/mine/init.lua"] = PLUGIN:format(
        "ctx:command({ id = 'mine.go', title = 'Go', run = function() while true do end end })"
      ),
      ["tool.lua"] = tool,
    })
    return program.lluna("script", folder, folder .. "/tool.lua")
  end

  it("lets its file and the modules that it calls take their time, and exit", function()
    local ended = run("require('slow')() os.exit(3)")
    assert.same({ 3, "" }, { ended.status, ended.err })
  end)

  it("still stops a plugin", function()
    local ended = run("require('editor').run('mine.go')")
    assert.matches("^plugins/mine/init.lua:2: stopped", ended.err)
    assert.equal(1, ended.status)
  end)
end)
