local files = require("engine.core.files")
local logged = require("spec.support.project").logged
local project = require("engine.runtime.project")
local reload = require("engine.dev.reload")
local support = require("spec.support.game")
local watchdog = require("engine.dev.watchdog")

local HEAD = 'local engine = require("engine") local field = engine.field '

local game, spec

--- Saves files, false deleting one, and returns what the game logs up to its next frame's end.
local function save(contents)
  for path, text in pairs(contents) do
    path = project.root .. "/assets/" .. path
    assert(not text and os.remove(path) or files.write(path, text, { disposable = true }))
  end
  return logged(function()
    reload(game)
    support.step()
  end)
end

local function counter(fields, body, rest)
  local script = "local Counter = engine.behaviour('Counter', { %s })\n"
    .. "function Counter:update() %s end\n%s\nreturn Counter"
  return HEAD .. script:format(fields, body, rest or "")
end

local function start(script, module)
  game, spec = support.start({ ["assets/counter.lua"] = script, ["assets/step.lua"] = module })
  local instance = game.scene:create("Clock"):add("Counter")
  support.step()
  return instance
end

describe("a behaviour that is saved while a game runs", function()
  after_each(support.stop)

  local function adding(amount, rest)
    return counter("count = field.number(0)", "self.count = self.count + " .. amount, rest)
  end

  it("goes on with its new code, its fields and its private values", function()
    local begin = "function Counter:start() self.secret = (self.secret or 0) + 1 end"
    local clock = start(adding(1, begin))
    assert.same({}, save({ ["counter.lua"] = adding(10, begin) }))
    assert.same({ 11, 1 }, { clock.count, clock.secret })
    assert.equal(clock, clock.object:get("Counter"))

    local other = game.scene:create():add("Counter")
    support.step()
    assert.same({ 21, 10 }, { clock.count, other.count })
  end)

  it("takes new, renamed and retyped fields, and new defaults where it had the old", function()
    local old = "a = field.number(1), b = field.number(1), c = field.number(1), "
      .. "d = field.number(1), target = field.object()"
    local clock = start(counter(old, ""))
    clock.b, clock.c, clock.d, clock.target = 2, 3, 4, clock.object

    local new = "a = field.number(5), b = field.number(5), e = field.number(0, { renamed_from = "
      .. "'c' }), d = field.string('text'), f = field.boolean(true), target = field.object()"
    assert.same({}, save({ ["counter.lua"] = counter(new, "") }))
    assert.same({ 5, 2, 3, "text", true }, { clock.a, clock.b, clock.e, clock.d, clock.f })
    assert.equal(clock.object, clock.target)
  end)

  it("keeps its file's locals and its class's values, except those that were edited", function()
    local function script(step)
      return HEAD
        .. ("local ticks, step, seen, me = 0, %d, { n = 0 }, nil "):format(step)
        .. "local Counter = engine.behaviour('Counter') Counter.total = 0 "
        .. "function Counter:start() me = self end "
        .. "function Counter:update() ticks, seen.n = ticks + step, seen.n + 1 "
        .. "Counter.total = Counter.total + 1 me.state = { ticks, seen.n, Counter.total } end"
    end
    local clock = start(script(1))
    assert.same({}, save({ ["counter.lua"] = script(10) }))
    assert.same({ 11, 2, 2 }, clock.state)
  end)

  it("gains and loses hooks, and is told", function()
    local clock = start(adding(1))
    local script = HEAD
      .. "local Counter = engine.behaviour('Counter') function Counter:on_reload() self.told = 1 "
      .. "end function Counter:late_update() self.late = true end"
    save({ ["counter.lua"] = script })
    assert.same({ 1, 1, true }, { clock.count, clock.told, clock.late })
  end)

  for name, case in pairs({
    ["does not compile"] = { adding("+"), "^assets/counter.lua:2: " },
    ["raises as it loads"] = { adding(5, "error('no')"), "^assets/counter.lua:3: no" },
    ["raises as it updates"] = { adding("nil"), "^assets/counter.lua:2: .*version before goes on" },
    ["never finishes loading"] = {
      adding(5, "while true do end"),
      "^assets/counter.lua:3: stopped",
    },
  }) do
    it("leaves the last good version running if it " .. name, function()
      local clock = start(adding(1))
      game.scene:create():add("Counter")
      watchdog.start("game")
      finally(watchdog.stop)
      watchdog.set_limits({ script_time_limit = 0.3, script_memory_limit = 0 })

      local messages = save({ ["counter.lua"] = case[1] })
      assert.equal(1, #messages)
      assert.matches(case[2], messages[1])
      local count = clock.count
      support.step(2)
      assert.equal(count + 2, clock.count)

      assert.same({}, save({ ["counter.lua"] = adding(10) }))
      assert.equal(count + 12, clock.count)
    end)
  end

  it("runs again once its error is mended, from start if that is where it failed", function()
    local clock
    logged(function()
      clock = start(adding(1, "function Counter:start() error('no') end"))
    end)
    save({ ["counter.lua"] = adding(1, "function Counter:start() self.count = 100 end") })
    assert.same({ 101, true }, { clock.count, clock.enabled })
  end)

  it("can move to another file, and goes on if its file is deleted", function()
    local clock = start(adding(1))
    assert.same({}, save({ ["counter.lua"] = "", ["a.lua"] = adding(10) }))
    assert.same({}, save({ ["a.lua"] = false }))
    assert.equal(21, clock.object:get("Counter").count)
  end)
end)

describe("a module that is saved while a game runs", function()
  after_each(support.stop)

  local USER = "local step = require('step') local size = step.size "
    .. counter("", "self.own = self.own or step.new() self.seen = { size, self.own:name() }")
  local MODULE = "spec.loads = (spec.loads or 0) + 1 local Step = { size = %d } "
    .. "Step.__index = Step function Step.new() return setmetatable({}, Step) end "
    .. "function Step:name() return %s end return Step"

  it("reaches the files that require it, and the objects that were made from it", function()
    local clock = start(USER, MODULE:format(1, "'one'"))
    for size, name in ipairs({ "a", "b", "c" }) do
      assert.same({}, save({ ["step.lua"] = MODULE:format(size, "'" .. name .. "'") }))
      assert.same({ size, name }, clock.seen)
    end
  end)

  it("is not run again for the sake of a file that requires it", function()
    start(USER, MODULE:format(1, "'one'"))
    save({ ["counter.lua"] = USER .. " -- edited" })
    assert.equal(1, spec.loads)
  end)

  it("leaves the last good version in all of them if it has an error", function()
    local clock = start(USER, MODULE:format(1, "'one'"))
    for _, mistake in ipairs({ ")", "nothing()" }) do
      local messages = save({ ["step.lua"] = MODULE:format(2, mistake) })
      assert.equal(1, #messages)
      assert.matches("^assets/step.lua:1: ", messages[1])
      support.step()
      assert.same({ 1, "one" }, clock.seen)
    end
  end)

  it("lets in a version that was waiting for it", function()
    local clock = start(counter("", ""))
    assert.matches("there is no module 'step'", save({ ["counter.lua"] = USER })[1])
    assert.same({}, save({ ["step.lua"] = MODULE:format(1, "'one'") }))
    assert.same({ 1, "one" }, clock.seen)
  end)
end)
