local engine = require("engine")
local near = require("spec.support.near")
local support = require("spec.support.game")

local time = engine.time

describe("time", function()
  local game, seen

  before_each(function()
    game, seen = support.start({
      ["assets/clock.lua"] = [[
        local Clock = require("engine").behaviour("Clock")
        function Clock:start() spec.steps, spec.updates = 0, 0 end
        function Clock:fixed_update(dt) spec.steps, spec.step = spec.steps + 1, dt end
        function Clock:update(dt) spec.updates, spec.dt = spec.updates + 1, dt end
      ]],
    })
    game.scene:create():add("Clock")
  end)
  after_each(support.stop)

  it("runs at its scale, beside the unscaled clock", function()
    support.step(30)
    time.scale = 0.5
    support.step(60)
    near(1, time.now)
    near(1.5, time.unscaled_now)
    near(1 / 120, time.delta, 1e-12)
    near(1 / 60, time.unscaled_delta, 1e-12)
    assert.same({ 90, time.delta, 60 }, { time.frame, seen.dt, seen.steps })
  end)

  it("keeps updating while paused, with no fixed steps", function()
    time.scale = 0
    support.step(10)
    assert.same({ steps = 0, updates = 10, dt = 0 }, seen)
  end)

  it("takes the same fixed steps at any frame rate", function()
    time.fixed_step = 0.02
    for _, rate in ipairs({ 144, 60, 11 }) do
      for _ = 1, rate do
        game:frame(1 / rate, {})
      end
    end
    assert.same({ 150, 0.02 }, { seen.steps, seen.step })
  end)

  it("slows down after a stall instead of leaping", function()
    game:frame(30, {})
    assert.same({ 0.1, 6 }, { seen.dt, seen.steps })
  end)

  it("refuses what would break the clock", function()
    for key, problem in pairs({
      scale = "engine.time.scale must be at least 0, not -1",
      fixed_step = "engine.time.fixed_step must be at least 0.001, not -1",
      now = "engine.time's 'now' cannot be set",
      scael = "engine.time has no 'scael'; did you mean 'scale'?",
    }) do
      assert.has_error(function()
        time[key] = -1
      end, problem)
    end
    assert.equal(1, time.scale)
  end)
end)
