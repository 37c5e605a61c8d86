local arena = require("spec.support.arena")
local audio = require("spec.support.audio")
local conditions = require("engine.dev.replay.conditions")
local files = require("engine.core.files")
local fingerprint = require("engine.dev.replay.fingerprint")
local folders = require("spec.support.project")
local games = require("spec.support.game")
local order = require("engine.dev.replay.order")
local program = require("spec.support.program")
local recordings = require("engine.dev.replay.file")
local state = require("engine.dev.replay.state")
local uv = require("luv")

local LONG = os.getenv("LLUNA_LONG_SPECS")
local FRAMES, REPLAYS = LONG and 10000 or 600, LONG and 10 or 2

local function run(folder, ...)
  local command = { uv.exepath(), "run", folder, "--headless", ... }
  local ran = program.run(command, { XDG_DATA_HOME = folder .. "/data" })
  return { ran.status, ran.out, ran.err }
end

describe("a recording", function()
  local folder, path, recorded
  local SAVE = "/data/lluna/saves/Arena/visits.save"

  setup(function()
    folder = folders.folder(arena.files({ [SAVE] = '{"data": {"count": 6}}' }))
    path = folder .. "/play.recording"
    recorded = run(folder, "--frames", tostring(FRAMES), "--record", path)
  end)
  teardown(folders.clean)

  it("replays to the same state in other processes, leaving the player's saves alone", function()
    assert.same({ 0, "" }, { recorded[1], recorded[3] })
    assert.matches("^" .. FRAMES .. " 7 0 16x16 %S+ [1-9]", recorded[2])
    local saved = files.read(folder .. SAVE)
    assert.matches('"count": 7', saved)
    for _ = 1, REPLAYS do
      assert.same(recorded, run(folder, "--replay", path))
    end
    assert.equal(saved, files.read(folder .. SAVE))
  end)

  it("reports the first frame that diverges, once", function()
    local script = arena.SCRIPT:gsub("if frame %% 10", "if frame == 37 then self.jumps = 9 end %0")
    local changed = folders.folder(arena.files({ ["assets/arena.lua"] = script }))
    local replayed = run(changed, "--replay", path, "--frames", "60")
    assert.equal(1, replayed[1])
    assert.matches("^60 7 9", replayed[2])
    assert.matches(
      "^[^\n]*play.recording:%d+: frame 37 diverges [^\n]*a field[^\n]*\n$",
      replayed[3]
    )
  end)

  it("gives back what the game read of its machine", function()
    local reading = folders.folder(arena.files({
      ["assets/arena.lua"] = [[
local engine = require("engine")
engine.behaviour("Arena").update = function()
  print(engine.graphics.quality, engine.window.fullscreen(), os.date("%Y") == "1999")
end]],
    }))
    assert.same(
      { 0, "full\tfalse\tfalse\n", "" },
      run(reading, "--frames=1", "--record", path .. 2)
    )
    local text = files.read(path .. 2):gsub('"full"', '"low"'):gsub("false", "true")
    assert(files.write(path .. 2, (text:gsub('"%d%d%d%d"', '"1999"'))))
    assert.same({ 0, "low\ttrue\ttrue\n", "" }, run(reading, "--replay", path .. 2))
  end)

  it("goes on with the scripts that it started with", function()
    local editing = folders.folder(arena.files())
    local script = [[
local engine = require("engine")
engine.behaviour("Arena").update = function()
  if engine.time.frame == 1 then
    local file = io.open(%q, "w")
    file:write('require("engine").behaviour("Arena") print("reloaded")')
    file:close()
  end
  require("luv").sleep(10)
end]]
    local function printed(...)
      local own = editing .. "/assets/arena.lua"
      assert(files.write(own, script:format(own), { disposable = true }))
      return run(editing, "--frames=40", ...)[2]
    end
    assert.equal("reloaded\n", printed())
    assert.equal("", printed("--record", editing .. "/r"))
  end)

  it("holds the frame that a game was killed in", function()
    local script = arena.SCRIPT:gsub(
      "if frame %% 10",
      'if frame == 5 then require("luv").kill(require("luv").os_getpid(), "sigkill") end %0'
    )
    local crashing = folders.folder(arena.files({ ["assets/arena.lua"] = script }))
    assert.equal(137, run(crashing, "--record", crashing .. "/crash")[1])
    local frames = assert(recordings.read(crashing .. "/crash")).frames
    assert.same({ 5, "string", "nil" }, { #frames, type(frames[4].state), type(frames[5].state) })
  end)

  it("reads with other line endings or a torn last line, and names any other damage", function()
    local text = files.read(path):match("^" .. ("[^\n]*\n"):rep(12))
    local function read(changed)
      assert(files.write(folder .. "/r", changed, { disposable = true }))
      local recording, problem = recordings.read(folder .. "/r")
      return recording and #recording.frames or problem:sub(#folder + 2)
    end

    local count = read(text)
    assert.is_true(count > 1)
    assert.equal(count, read("\239\187\191" .. text:gsub("\n", "\r\n") .. '{"elap'))
    assert.matches("^r:13: not valid JSON", read(text .. '{"elap\n'))
    assert.matches(
      "^r:13: frame %d is damaged",
      read(text .. '{"elapsed": 0, "events": [{"type": "mouse_down"}]}\n')
    )
    assert.equal("r:1: this is not a Lluna recording file", read("{}\n"))
    assert.equal("r: the recording has no frames", read(text:match("^[^\n]*")))
    assert.matches(
      "^r:1: saved by a newer Lluna",
      read((text:gsub('"version": 1', '"version": 9')))
    )
    assert.equal(
      "r:1: '../a.save' is not the name of a save",
      read((text:gsub("visits.save", "../a.save")))
    )
  end)

  it("that cannot be written stops the game from starting", function()
    local blocked = folder .. "/assets"
    assert.same(
      { 1, "", blocked .. ": cannot record: Is a directory\n" },
      run(folder, "--record", blocked)
    )

    local settings = folder .. "/project.json"
    local before = files.read(settings)
    assert.matches("is not a recording", run(folder, "--record", settings)[3])
    assert.equal(before, files.read(settings))
  end)
end)

describe("a sound in a game that must repeat", function()
  it("is heard, and ends by the game's clock however far the device has got", function()
    local lift = conditions.impose()
    finally(function()
      audio.stop()
      lift()
    end)
    audio.start({ ["assets/tone.wav"] = audio.tone({ seconds = 0.5 }) })
    local source = audio.source()
    source:play()
    assert.is_true(audio.listen(0.1).level > 0.1)
    games.step(24)
    assert.is_true(source.playing)
    games.step(2)
    assert.is_false(source.playing)
  end)
end)

describe("a game's state", function()
  after_each(games.stop)

  it("follows each change to a component's field, and a change back", function()
    local game = games.start()
    local light = game.scene:create("Lamp"):add("PointLight", { range = 3 })
    local before = state.of(game)
    light.range = 4
    assert.matches("a field", state.difference(before, state.of(game)))
    light.range = 3
    assert.equal(before, state.of(game))
  end)

  it("takes zero for zero, whatever its sign, in compiled code too", function()
    local zeros = { 0, -1 / math.huge }
    for index = 1, 500 do
      assert(fingerprint.mix_number(7, zeros[index % 2 + 1]) == fingerprint.mix_number(7, 0))
    end
  end)
end)

describe("squaring", function()
  it("gives the same in the interpreter as in compiled code", function()
    local function square(x)
      return x ^ 2
    end
    jit.off(square)
    local differing = 0
    for index = 1, 50000 do
      local x = index * 0.000371
      differing = differing + (square(x) == x * x and 0 or 1)
    end
    assert.equal(0, differing)
    assert.equal(27, (square(3) / 3) ^ 3)
  end)
end)

describe("the ordered pairs and next", function()
  local function keys_of(map, iterate, visit)
    local keys = {}
    for key in iterate(map) do
      keys[#keys + 1] = key
      if visit then
        visit(key)
      end
    end
    return keys
  end
  local function by_next(map)
    return order.next, map
  end

  it("go by type and value, and skip what has been removed", function()
    for _, iterate in ipairs({ order.pairs, by_next }) do
      local map = { "x", "y", b = 1, a = false, [true] = 1, [false] = 1, [-0.5] = 1, c = 1 }
      assert.same({ -0.5, 1, 2, "a", "b", "c", false, true }, keys_of(map, iterate))
      local kept = keys_of(map, iterate, function(key)
        map[key], map.b = nil, nil
        order.next(map)
      end)
      assert.same({ -0.5, 1, 2, "a", "c", false, true }, kept)
      assert.same({}, keys_of(map, iterate))
    end
  end)

  it("order functions alike whatever the engine's own code and names are", function()
    local engine = require("engine")
    local input, after, sine = engine.input, engine.after, math.sin
    local function listener()
      return engine, input, after, sine
    end
    local before = fingerprint.of(listener, 3, true)
    finally(function()
      engine.added, input.added = nil, nil
    end)
    engine.added, input.added = true, true
    sine = require("engine.core.suggest")
    assert.equal(before, fingerprint.of(listener, 3, true))

    -- These hold for every later version, wherever the functions move to.
    assert.equal(fingerprint.of("after"), fingerprint.of(engine.after, 3, true))
    assert.equal(fingerprint.of("input.pressed"), fingerprint.of(input.pressed, 3, true))
  end)

  it("order tables and functions by what they hold, and warn of those that are alike", function()
    local function ids(first, last, step)
      order.reset()
      local map, seen = {}, {}
      for id = first, last, step do
        map[{ id = id }] = true
        map[function()
          return id
        end] = true
      end
      for key in order.pairs(map) do
        seen[#seen + 1] = type(key) == "table" and key.id or -key()
      end
      return seen
    end
    assert.same(ids(1, 20, 1), ids(20, 1, -1))

    local warnings = folders.logged(function()
      order.pairs({ [{}] = true, [{}] = true })
    end)
    assert.matches("replay_spec.lua:%d+: this table has keys that cannot be told", warnings[1])
  end)
end)
