local engine = require("engine")
local logged = require("spec.support.project").logged
local support = require("spec.support.game")

local time = engine.time

local FAULTY = [[
local engine = require("engine")
local Faulty = engine.behaviour("Faulty")
function Faulty:timer() engine.every(self, 0.1, function() error("timer") end) end
function Faulty:routine() engine.coroutine(self, function() engine.wait() error("co") end) end
function Faulty:update() spec[self.object.name] = engine.time.frame end
]]

describe("tasks", function()
  local game, shared, owner, frames

  local function note()
    table.insert(frames, time.frame)
  end

  before_each(function()
    game, shared = support.start({ ["assets/faulty.lua"] = FAULTY })
    owner, frames = game.scene:create("Owner"):add("Faulty"), {}
  end)
  after_each(support.stop)

  describe("timers", function()
    it("call once, in the frame that their time runs out", function()
      local timer = engine.after(owner, 0.5, note)
      engine.after(owner, 0, function()
        engine.after(owner, 0, note)
      end)
      support.step(100)
      assert.same({ 2, 30 }, frames)
      assert.is_false(timer:is_running())
    end)

    it("repeat without drifting, however the frames fall", function()
      engine.every(owner, 0.025, note)
      support.step(600)
      assert.equal(400, #frames)
      game:frame(0.1, {})
      assert.equal(404, #frames)
    end)

    it("can be cancelled, even from their own call", function()
      engine.after(owner, 0.1, note):cancel()
      local timer
      timer = engine.every(owner, 0.001, function()
        note()
        timer:cancel()
        timer:cancel()
      end)
      support.step(20)
      assert.same({ 1 }, frames)
    end)

    it("go on while their owner is disabled, so that one can enable it", function()
      owner.object.enabled = false
      engine.after(owner, 0.1, function()
        owner.object.enabled = true
      end)
      support.step(7)
      assert.equal(7, shared.Owner)
    end)
  end)

  describe("coroutines", function()
    it("run at once, then wait for frames and seconds", function()
      local task = engine.coroutine(owner, function()
        note()
        engine.wait()
        note()
        engine.wait(0.5)
        note()
        coroutine.yield()
        note()
      end)
      assert.same({ 0 }, frames)
      support.step(40)
      assert.same({ 0, 1, 31, 32 }, frames)
      assert.is_false(task:is_running())
    end)

    it("wait for a condition, a signal or another task, and are told the outcome", function()
      local signal, seen = engine.signal(), {}
      engine.coroutine(owner, function()
        seen.condition = engine.wait(function()
          return time.frame >= 3 and time.frame
        end)
        seen.signal = { engine.wait(signal) }
        local timer = engine.after(owner, 0.1, note)
        seen.finished, seen.frame, seen.again = engine.wait(timer), time.frame, engine.wait(timer)
        seen.orphaned = engine.wait(engine.after(game.scene:create("Brief"), 9, note))
      end)
      support.step(10)
      signal:emit("a", 2)
      signal:emit("too late")
      support.step(10)
      game.scene:find("Brief"):destroy()
      support.step(2)

      local expected = { condition = 3, signal = { "a", 2 }, finished = true, frame = 16 }
      expected.again, expected.orphaned = true, false
      assert.same(expected, seen)
    end)

    it("can start others, and be cancelled while they wait or by themselves", function()
      local signal, outer = engine.signal(), nil
      outer = engine.coroutine(owner, function()
        engine
          .coroutine(owner, function()
            engine.wait(signal)
            note()
          end)
          :cancel()
        engine.wait()
        outer:cancel()
        engine.wait(signal)
        note()
      end)
      support.step(2)
      signal:emit()
      support.step(2)
      assert.same({}, frames)
    end)

    it("are the only place to wait", function()
      local problem = "engine.wait works only inside engine.coroutine(owner, function)"
      assert.has_error(engine.wait, problem)
      engine.coroutine(owner, function()
        frames = { coroutine.resume(coroutine.create(engine.wait)) }
      end)
      assert.same({ false, problem }, frames)
    end)
  end)

  local function start_each(by, options)
    local moved = { x = 0 }
    engine.tween(by, moved, { x = 1 }, 0.5, options)
    engine.after(by, 0.5, note, options)
    engine.every(by, 0.5, note, options)
    engine.coroutine(by, function()
      engine.wait(0.5)
      note()
    end, options)
    return moved
  end

  it("stand still while the game is paused, unless they are unscaled", function()
    local scaled, unscaled = start_each(owner), start_each(owner, { unscaled = true })
    time.scale = 0
    support.step(40)
    assert.same({ { 30, 30, 30 }, 0, 1 }, { frames, scaled.x, unscaled.x })

    time.scale, frames = 2, {}
    support.step(15)
    assert.same({ { 55, 55, 55 }, 1 }, { frames, scaled.x })
  end)

  it("end with their owner, be it a behaviour, a component or an object", function()
    local object, light = game.scene:create(), owner.object:add("PointLight")
    local moved = { start_each(owner), start_each(light), start_each(object) }
    support.step(14)
    object:destroy()
    support.step()
    owner.object:remove(owner)
    light.object:remove(light)
    support.step(60)

    assert.same({}, frames)
    for _, each in ipairs(moved) do
      assert.near(0.5, each.x, 1e-9)
    end
    assert.same({}, game.tasks)
  end)

  it("report an error once with file, line and object, and disable only that behaviour", function()
    local other, fine = game.scene:create("Other"):add("Faulty"), game.scene:create("Fine")
    fine:add("Faulty")
    owner:timer()
    other:routine()
    engine.every(owner, 0.5, note)
    assert.same(
      {
        "assets/faulty.lua:4: co (Faulty on 'Other')",
        "assets/faulty.lua:3: timer (Faulty on 'Owner')",
      },
      logged(function()
        support.step(100)
      end)
    )
    assert.same({ Other = 1, Owner = 6, Fine = 100 }, shared)
    assert.same({}, frames)

    owner.enabled = true
    support.step(30)
    assert.equal(1, #frames)
  end)

  it("say what is wrong with their arguments", function()
    for problem, call in pairs({
      ["the owner must be a behaviour, component or object, not nil"] = { nil, 1, note },
      ["the delay must be a number of seconds, from 0 up, not -1"] = { owner, -1, note },
      ["the action must be a function, not 3"] = { owner, 1, 3 },
      ["there is no option 'unscald'; did you mean 'unscaled'?"] = {
        owner,
        1,
        note,
        { unscald = 1 },
      },
    }) do
      assert.has_error(function()
        engine.after(unpack(call, 1, 4))
      end, problem)
    end
    assert.has_error(function()
      engine.every(owner, 0, note)
    end, "the interval must be at least 0.001 seconds")
    assert.same({}, game.tasks)
  end)
end)
