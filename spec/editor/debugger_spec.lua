local editor = require("editor")
local files = require("engine.core.files")
local support = require("spec.support.editor")
local uv = require("luv")

local debugger = editor.debugger

local PATH = "assets/walker.lua"
local WALKER = [[
local engine = require("engine")
local Walker = engine.behaviour("Walker", { speed = engine.field.number(2) })
local total = 0

local function double(number)
  local twice = number * 2
  return twice
end

function Walker:update(dt)
  -- The next line is visited once, though a call returns into it.
  local stride = double(self.speed) + 1
  total = total + stride
  for _ = 1, 2000 do hot = double(total) end
  hooked, compiling = debug.gethook() ~= nil, jit.status() if fail then error("tripped") end
  if sort then table.sort({ 2, 1 }, function(a, b)
    return a < b
  end) end
end

function Walker:start()
  engine.coroutine(self, function()
    local waited = "no"
    engine.wait(function() return wake end)
    waited = waited.missing.field
  end)
end

function Walker:destroy() print("gone at " .. total) end
]]

describe("the debugger", function()
  local user

  local function open(...)
    user = support.open({ [PATH] = WALKER }, function(folder)
      local settings = files.read(folder .. "/project.json")
      files.write(folder .. "/project.json", (settings:gsub("{", '{"script_time_limit": 0.3,', 1)))
    end, { width = 900, height = 560 })
    user.document:edit("Add", function(scene)
      scene:create("Hiker"):add("Walker")
    end)
    editor.run("script.open", PATH)
    for _, line in ipairs({ ... }) do
      debugger.toggle_breakpoint(PATH, line)
    end
  end
  local function place()
    user.turn()
    local places = {}
    for index, frame in ipairs(debugger.halt() and debugger.halt().frames or {}) do
      places[index] = frame.name .. "@" .. frame.line
    end
    return table.concat(places, " ")
  end
  local function in_game(line)
    return (select(2, debugger.evaluate(line, "game")))
  end
  local function variables()
    local tree, texts = user.find("debug.variables"), {}
    for index, item in ipairs(tree.items) do
      texts[index] = tree.props.describe(item).text
    end
    return texts
  end
  local function last_message()
    local rows = user.find("console").props.items
    return rows[#rows].entry.text
  end
  after_each(support.close)

  it("stops at a line clicked in the gutter, steps, and shows each frame's variables", function()
    open()
    user:click("script.code", "gutter 10")
    assert.same({ 12 }, debugger.breakpoints(PATH))
    user:key("f5")
    assert.equal("Walker:update@12", place())
    assert.equal("paused", editor.play.state())
    user:key("f11")
    user:key("f10")
    assert.equal("double@7 Walker:update@12", place())
    assert.same({ "number = 2", "twice = 4" }, variables())

    user:click("debug.stack", "Walker:update")
    user.find("debug.variables"):expand("\nself", true)
    assert.same(
      { "self = Walker", "enabled = true", "object = object 'Hiker'", "speed = 2" },
      { unpack(variables(), 1, 4) }
    )
    assert.equal("total = 0", table.remove(variables()))

    user:key("shift+f11")
    assert.equal("Walker:update@12", place())
    user:key("f10")
    assert.equal("Walker:update@13", place())
    user:key("f8")
    assert.equal("Walker:update@12", place())
    user:key("f10")
    assert.equal("Walker:update@13", place())
    user:key("f8")
    user:key("f8")
    assert.equal("Walker:update@12", place())
    assert.equal("15", in_game("total"))
  end)

  it("costs nothing without a breakpoint, and stops in code that was compiled", function()
    open()
    user:key("f5")
    local function state()
      user.turn()
      user.turn()
      return in_game("hooked, compiling")
    end
    assert.equal("false, true", state())

    debugger.toggle_breakpoint(PATH, 17)
    assert.equal("true, false", state())
    debugger.toggle_breakpoint(PATH, 14)
    assert.equal("Walker:update@14", place())
    user:key("f8")
    assert.equal("Walker:update@14", place())
    debugger.toggle_breakpoint(PATH, 14)
    in_game("sort = true")
    user:key("f8")
    assert.equal("function@17 Walker:update@16", place())

    editor.run("debug.clear")
    user:key("f8")
    assert.equal("false, true", state())
  end)

  it("leaves the editor working, past the watchdog's limit, and takes changes", function()
    open(13)
    user:key("f5")
    assert.equal("Walker:update@13", place())
    local began = uv.hrtime()
    while uv.hrtime() - began < 0.6e9 do
      assert.equal("Hiker", editor.shown().scene:find("Hiker").name)
      user.turn()
      uv.sleep(20)
    end
    assert.matches("stopped after running for 0.3 s", in_game("while true do end"))

    in_game("stride, total = 100, 1000")
    editor.shown():edit("Faster", function(scene)
      scene:find("Hiker"):get("Walker").speed = 5
    end)
    user:key("f8")
    assert.equal("Walker:update@13", place())
    assert.equal("1100, 11", in_game("total, stride"))
    debugger.toggle_breakpoint(PATH, 15)
    editor.run("play.toggle")
    assert.same({ "stopped", "gone at 1111" }, { editor.play.state(), last_message() })
  end)

  it("pauses on an error, in a hook or a coroutine, before it is reported", function()
    open()
    user:click("debug.pause_on_error")
    for _, case in ipairs({
      { "fail = true", "Walker:update@15", "stride", "5", "tripped" },
      { "wake = true", "function@25", "waited", '"no"', "attempt to index field 'missing'" },
    }) do
      editor.play.start(user.document)
      in_game(case[1])
      assert.equal(case[2], place())
      assert.equal(case[4], in_game(case[3]))
      local line = tonumber(case[2]:match("%d+"))
      assert.matches(case[5], user.find("script.code").props.marks[line].note)
      assert.same({}, user.problems)
      user:key("f8")
      assert.matches(case[5], table.remove(user.problems))
      assert.equal("playing", editor.play.state())
    end
  end)

  it("stops while a script loads, and steps over a coroutine's wait", function()
    open(3, 24)
    user:key("f5")
    assert.equal("top level@3", place())
    user:key("f8")
    assert.equal("function@24", place())
    editor.run("debug.clear")
    user:key("f10")
    assert.equal("", place())
    in_game("wake = true")
    assert.equal("function@25", place())
    editor.run("play.toggle")
    assert.matches("walker.lua:25", table.remove(user.problems))
  end)

  it("moves breakpoints with the text, and reloads what was saved once the frame ends", function()
    open(13)
    user:key("f5")
    assert.equal("Walker:update@13", place())
    user:type("www")
    assert.is_false(editor.texts.list()[1]:modified())
    editor.run("script.open", PATH)
    user:type("stride = 40")
    user:key("return")
    debugger.toggle_breakpoint(PATH, 13)
    debugger.toggle_breakpoint(PATH, 14)
    user:key("ctrl+home")
    user:key("return")
    assert.same({ 15 }, debugger.breakpoints(PATH))
    user:key("ctrl+s")
    for _ = 1, 200 do
      user:key("f8")
      if in_game("stride") == "40" then
        break
      end
      uv.sleep(10)
    end
    assert.same({ "Walker:update@15", "40" }, { place(), in_game("stride") })
  end)

  it("breaks into a running game", function()
    open()
    user:key("f5")
    user:key("f8")
    assert.not_equal("", place())
    user:key("f6")
    assert.same({ "", "playing" }, { place(), editor.play.state() })
  end)
end)
