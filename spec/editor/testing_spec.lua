local arena = require("spec.support.arena")
local files = require("engine.core.files")
local folders = require("spec.support.project")
local program = require("spec.support.program")
local uv = require("luv")

local function lluna(command, folder, ...)
  return program.run({ uv.exepath(), command, folder, ... }, { XDG_DATA_HOME = folder .. "/data" })
end

local PROBE = [[
local engine = require("engine")
local Probe = engine.behaviour("Probe")
function Probe:update()
  local input = engine.input
  self.seen = (self.seen or "") .. (input.held("jump") and "J" or ".") .. input.text()
  self.mouse, self.stick = input.mouse_position(), input.key_held("gamepad_left_stick_up")
  require("counter").frames = require("counter").frames + 1
  if input.key_pressed("f") then error("no luck") end
  if input.key_pressed("q") then os.exit(0) end
end
]]

local HELPERS = [[
local engine = require("engine")
engine.saves():write("outside", {})
local game, probe
before_each(function()
  game = engine.test.load("assets/main.scene", { width = 20, height = 10 })
  probe = game.scene:create("Probe"):add("Probe")
end)

it("inputs", function()
  game:press("jump") game:step(2)
  game:hold("space") game:step(2)
  game:release("jump") game:type("hi") game:move_mouse(3, 4) game:hold("gamepad_left_stick_up")
  game:step()
  assert.same({ "J.JJ.hi", true, 3, 4 }, { probe.seen, probe.stick, probe.mouse:unpack() })
end)
it("afresh", function()
  game:step(3)
  assert.same({ 3, 1 }, { require("counter").frames, game:find("Arena"):get("Arena").visits })
  assert.same({ 20, 10 }, { engine.window.size() })
end)
it("quits", function()
  game:press("q") game:step(9)
  assert.same({ true, "." }, { game.ended, probe.seen })
end)
it("script error", function() game:press("f") game:step() end)
it("unknown action", function() game:press("jmp") end)
it("unknown object", function() game:find("Prob") end)
it("unknown scene", function() engine.test.load("assets/none.scene") end)
it("stale game", function() engine.test.load() game:step() end)
]]

local PICTURE = [[
local engine = require("engine")
it("looks", function()
  local game = engine.test.load()
  game:find("Arena"):get("Camera").clear_color = engine.color(%s, 0, 0)
  game:compare_screenshot("red")
end)
]]

local BOT = [[
local engine = require("engine")
it("records and replays", function()
  local game = engine.test.load(nil, { record = "spec/play.recording", seed = 7 })
  game:step(3) game:hold("jump") game:step(20)
  local objects = #game.scene:objects()
  local replayed, divergence = engine.test.replay("spec/play.recording")
  assert.same({ 23, objects }, { engine.time.frame, #replayed.scene:objects(), divergence })
  assert.is_true(engine.input.held("jump"))
end)
it("cheats", function()
  local game = engine.test.load(nil, { record = "spec/cheat.recording" })
  game:step(2) game.scene:create("Bonus") game:step()
end)
it("overwrites", function() engine.test.load(nil, { record = "project.json" }) end)
]]

local RATES = [[
local engine = require("engine")
it("keeps time", function()
  local game = engine.test.load(nil, { frame_rate = 144, record = "spec/uneven.recording" })
  game:hold("jump") game:step(72)
  assert.near(0.5, engine.time.now, 1e-9)
  game.frame_rate = 30
  game:step(15)
  assert.near(1, engine.time.now, 1e-9)
  local now = engine.time.now
  local _, divergence = engine.test.replay("spec/uneven.recording")
  assert.same({ 87, now }, { engine.time.frame, engine.time.now, divergence })
  engine.test.load():step()
  assert.equal(1 / 60, engine.time.delta)
end)
it("option", function() engine.test.load(nil, { frame_rate = 0 }) end)
it("field", function() local game = engine.test.load() game.frame_rate = "30" game:step() end)
]]

describe("lluna test", function()
  after_each(folders.clean)

  it("passes in a new project", function()
    local folder = folders.folder()
    assert.equal(0, lluna("new", folder).status)
    local ran = lluna("test", folder)
    assert.matches("1 success / 0 failures / 0 errors", ran.out)
    assert.same({ 0, "" }, { ran.status, ran.err })

    ran = lluna("test", folder, "--filter", "camrea")
    assert.same({ 1, "lluna: no test has 'camrea' in its name\n" }, { ran.status, ran.err })

    files.write(folder .. "/spec/exit_spec.lua", 'it("leaves", function() os.exit(0) end)')
    assert.equal(1, lluna("test", folder).status)
  end)

  it("steps games with inputs, fails on their errors, and leaves real saves alone", function()
    local folder = folders.folder(arena.files({
      ["assets/probe.lua"] = PROBE,
      ["assets/counter.lua"] = "return { frames = 0 }",
      ["spec/helpers_spec.lua"] = HELPERS,
    }))
    local ran = lluna("test", folder, "--output", "TAP")
    for _, expected in ipairs({
      "\nok 1 %- inputs",
      "\nok 2 %- afresh",
      "\nok 3 %- quits",
      "not ok 4 .*helpers_spec.lua:25: assets/probe.lua:8: no luck",
      "not ok 5 .*:26: there is no action or control 'jmp'[^\n]*'jump'",
      "not ok 6 .*:27: the game has no object 'Prob'[^\n]*'Probe'",
      "not ok 7 .*:28: assets/none.scene: no such file",
      "not ok 8 .*:29: this game has stopped",
    }) do
      assert.matches(expected, "\n" .. ran.out)
    end
    assert.same({ 1, "" }, { ran.status, ran.err })
    assert.is_nil(files.kind(folder .. "/data"))

    ran = lluna("test", folder, "spec/none_spec.lua")
    assert.same(
      { 1, "spec/none_spec.lua: the project has no such spec or folder of specs\n" },
      { ran.status, ran.err }
    )
  end)

  it("keeps a stick's held side, and tells a key from an action of its name", function()
    local folder = folders.folder({
      ["project.json"] = '{"format": "lluna.project", "version": 1, "actions": {"down": ["s"]}}',
      ["assets/main.scene"] = '{"format": "lluna.scene", "version": 1}',
      ["spec/keys_spec.lua"] = [[
local engine = require("engine")
local LEFT, RIGHT = "gamepad_left_stick_left", "gamepad_left_stick_right"
it("holds", function()
  local game = engine.test.load()
  local function held(first, second)
    game:step()
    return { engine.input.key_held(first), engine.input.key_held(second) }
  end
  game:hold(LEFT) game:hold(RIGHT) game:release(LEFT)
  assert.same({ false, true }, held(LEFT, RIGHT))
  game:press(LEFT)
  assert.same({ true, false }, held(LEFT, RIGHT))
  assert.same({ false, true }, held(LEFT, RIGHT))
  game:release(RIGHT)
  assert.same({ false, false }, held(LEFT, RIGHT))

  game:press("down")
  assert.same({ true, false }, held("s", "down"))
  game:press_key("down")
  assert.same({ false, true }, held("s", "down"))
  game:hold_key("down") game:step()
  assert.same({ false, true }, held("s", "down"))
  game:release_key("down")
  assert.same({ false, false }, held("s", "down"))
  assert.error_matches(function() game:press_key("dwon") end, "control must be a key.*'down'")
end)]],
    })
    local ran = lluna("test", folder)
    assert.equal(0, ran.status, ran.out .. ran.err)
  end)

  it("runs frames at the rate that a spec chooses, and replays them", function()
    local folder = folders.folder(arena.files({ ["spec/rates_spec.lua"] = RATES }))
    local ran = lluna("test", folder, "--output", "TAP")
    assert.matches("\nok 1 %- keeps time", ran.out)
    assert.matches("not ok 2 .*rates_spec.lua:15: [^\n]*frame_rate must be", ran.out)
    assert.matches("not ok 3 .*rates_spec.lua:16: frame_rate must be a finite number", ran.out)
  end)

  it("records a bot's inputs, and fails one that changes the game", function()
    local folder = folders.folder(arena.files({ ["spec/bot.lua"] = BOT }))
    local ran = lluna("test", folder, "spec/bot.lua", "--output", "TAP")
    assert.matches("\nok 1 %- records and replays", ran.out)
    assert.matches("not ok 2 .*cheat.recording: the recording ends at frame 2, after", ran.out)
    assert.matches("not ok 3 .*project.json: cannot record: the file exists", ran.out)

    ran = lluna("run", folder, "--headless", "--replay", folder .. "/spec/play.recording")
    assert.same({ 0, "" }, { ran.status, ran.err })
  end)

  it("compares screenshots", function()
    local folder = folders.folder(arena.files({
      ["spec/a_spec.lua"] = PICTURE:format(1),
      ["spec/b_spec.lua"] = PICTURE:format(0.99),
      ["spec/c_spec.lua"] = PICTURE:format(0.5),
    }))
    assert.matches(
      "red.png: there is no such picture",
      lluna("test", folder, "spec/a_spec.lua").out
    )
    assert.equal(0, lluna("test", folder, "spec/a_spec.lua", "--update-screenshots").status)
    local ran = lluna("test", folder)
    assert.matches(
      "2 successes.*c_spec.lua:5: spec/screenshots/red.png: 256 of 256 pixels",
      ran.out
    )
    assert.equal("file", files.kind(folder .. "/.lluna/screenshots/red.png"))
  end)

  it("turns a recording of a bug into a spec that fails until it is mended", function()
    local bug = arena.SCRIPT:gsub("if frame %% 10", 'assert(frame ~= 12, "bug") %0')
    local folder = folders.folder(arena.files({ ["assets/arena.lua"] = bug }))
    local function record(name)
      lluna("run", folder, "--headless", "--frames", "30", "--record", folder .. "/" .. name)
      return lluna("test", folder, "--from", folder .. "/" .. name)
    end

    local ran = record('a "bug".rec')
    assert.matches('assets/arena.lua:%d+: bug.*in frame 12 of spec/a "bug".recording', ran.out)
    assert.equal(1, ran.status)

    assert(files.write(folder .. "/assets/arena.lua", arena.SCRIPT))
    assert.equal(0, record("fine").status)
    assert.matches("2 successes / 0 failures / 0 errors", lluna("test", folder).out)
    assert.matches("has this already", lluna("test", folder, "--from", folder .. "/fine").err)

    assert(files.write(folder .. "/assets/arena.lua", (arena.SCRIPT:gsub("2 %+ math", "3 + math"))))
    assert.matches("1 success / 1 failure.*frame 1 diverges", lluna("test", folder).out)
  end)
end)
