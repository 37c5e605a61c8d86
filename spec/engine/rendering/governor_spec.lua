local Governor = require("engine.features.rendering.governor")
local quality = require("engine.features.rendering.quality")

local NAMES = quality.NAMES

--- A made-up machine. `picture` is each level's milliseconds, best first, and `scripts` the rest.
local function machine(values)
  values.governor = Governor.new(quality.LEVELS, values.step)
  values.now, values.seed = 0, 1
  return values
end

--- A frame's seconds, which vary by a tenth, and how many of them scripts took.
local function frame_of(self)
  self.seed = self.seed * 16807 % 2147483647
  local jitter = (0.95 + self.seed / 2147483647 / 10) / 1000
  local busy = (self.scripts or 0.5) * jitter
  local elapsed = busy + self.picture[self.governor.step] * jitter
  local refresh = self.true_rate or self.hertz or 60
  elapsed = self.vsync and math.ceil(elapsed * refresh) / refresh or elapsed
  return math.max(elapsed, 1 / (self.cap or math.huge)), busy
end

--- Returns the level at the end, the levels that it moved to, and when.
local function run(self, seconds)
  local governor, start, levels, times = self.governor, self.now, {}, {}
  while self.now < start + seconds do
    local elapsed, busy = frame_of(self)
    self.now = self.now + elapsed
    governor:aim(self.hertz, self.vsync or false, self.cap or math.huge, self.target)
    if governor:observe(elapsed, busy) then
      levels[#levels + 1], times[#times + 1] = NAMES[governor.step], self.now - start
    end
  end
  return NAMES[governor.step], levels, times
end

local function changes(self, seconds)
  return (select(2, run(self, seconds)))
end

local FAST = { 2, 1, 1, 1, 1, 1 }
local MIDDLING = { 12, 5, 2.5, 2, 1, 1 }
local SLOW = { 80, 25, 22, 12, 7, 4 }

describe("the quality governor", function()
  for name, vsync in pairs({ ["with vsync"] = true, ["without vsync"] = false }) do
    describe(name, function()
      for _, case in ipairs({
        { "ultra", hertz = 240, picture = FAST },
        { "ultra", hertz = 60, picture = MIDDLING },
        { "full", hertz = 144, picture = MIDDLING },
        { "high", hertz = 240, picture = MIDDLING },
        { "ultra", hertz = 240, cap = 60, picture = MIDDLING },
        { "full", hertz = 30, picture = SLOW },
        { "full", hertz = 60, cap = 30, picture = SLOW },
        { "medium", hertz = 60, picture = SLOW },
        { "medium", picture = SLOW },
        { "medium", hertz = 240, picture = SLOW },
        { "full", hertz = 60, target = 25, picture = SLOW },
        { "low", hertz = 240, target = 100, picture = SLOW },
        { "medium", hertz = 60, cap = 60, target = 100, picture = SLOW },
        { "low", hertz = 60, picture = { 200, 70, 60, 45, 28, 12 } },
        { "lowest", hertz = 60, picture = { 2000, 1200, 1100, 1000, 700, 400 } },
      }) do
        local title = "settles at %s, at %s Hz with cap %s and target %s, where full takes %g ms"
        it(title:format(case[1], case.hertz, case.cap, case.target, case.picture[2]), function()
          case.vsync = vsync
          assert.equal(case[1], (run(machine(case), 29)))
        end)
      end

      it("follows the window to another display, and back", function()
        local game = machine({ vsync = vsync, hertz = 60, picture = MIDDLING })
        assert.same({}, changes(game, 10))
        game.hertz = 144
        assert.equal("full", (run(game, 20)))
        game.hertz = 60
        assert.same({ "ultra" }, changes(game, 6))
      end)

      it("gives up nothing when scripts take the time", function()
        for _, scripts in ipairs({ 16, 20, 33, 50, 300 }) do
          local game = machine({ vsync = vsync, hertz = 60, scripts = scripts, picture = FAST })
          assert.same({}, changes(game, 60))
        end
      end)

      it("gives up a picture that is slow beside slow scripts, and takes it back", function()
        local heavy = { 200, 90, 60, 5, 4, 3 }
        local game = machine({ vsync = vsync, hertz = 60, scripts = 50, picture = heavy })
        assert.equal("medium", (run(game, 20)))
        game.picture = FAST
        assert.equal("ultra", (run(game, 60)))
      end)

      it("takes back for good what gained nothing", function()
        local game = machine({ vsync = vsync, hertz = 60, picture = { 45, 45, 45, 45, 45, 45 } })
        assert.equal("ultra", (run(game, 12)))
        assert.same({}, changes(game, 600))

        game.picture = SLOW
        assert.equal("medium", (run(game, 29)))
      end)

      it("tries a level that was too slow ever more rarely, and briefly", function()
        local game = machine({ vsync = vsync, hertz = 60, picture = { 30, 9, 8, 7, 6, 5 } })
        local level, levels, times = run(game, 3600)
        assert.equal("full", level)
        assert.is_true(#levels > 4 and #levels <= 15, #levels)
        for try = 2, #levels, 2 do
          assert.same({ "ultra", "full" }, { levels[try], levels[try + 1] })
          assert.near(1, times[try + 1] - times[try], 0.1)
        end
      end)

      it("climbs all the way back after a heavy stretch", function()
        local game = machine({ vsync = vsync, hertz = 60, picture = { 400, 150, 120, 90, 60, 30 } })
        assert.equal("lowest", (run(game, 20)))
        game.picture = MIDDLING
        assert.same({ "low", "medium", "high", "full", "ultra" }, changes(game, 30))
      end)
    end)
  end

  it("keeps its best where vsync follows a slower display than the window's", function()
    local game = machine({ vsync = true, hertz = 144, true_rate = 60, picture = FAST })
    assert.same({ "full", "high", "ultra" }, changes(game, 600))
  end)

  it("drops a level after each 1.5 s under the rate", function()
    local _, levels, times = run(machine({ hertz = 60, picture = { 40, 30, 5, 4, 3, 2 } }), 4)
    assert.same({ "full", "high" }, levels)
    assert.near(1.5, times[1], 0.15)
    assert.near(3, times[2], 0.3)
  end)

  it("climbs in the end where the rate would just hold", function()
    local game = machine({ hertz = 60, step = 3, picture = { 50, 15, 14, 9, 8, 7 } })
    assert.same({}, changes(game, 25))
    assert.same({ "full" }, changes(game, 10))
  end)

  it("tries again soon when the game gets lighter, or has something else to draw", function()
    for _, vsync in ipairs({ false, true }) do
      local game = machine({ vsync = vsync, hertz = 60, picture = { 30, 9, 8, 7, 6, 5 } })
      assert.equal("full", (run(game, 250)))
      game.picture = FAST
      if vsync then
        game.governor:forget()
      end
      assert.equal("ultra", (run(game, 6)))
    end
  end)

  it("takes no notice of one long frame, or of several with interruptions between", function()
    local game = machine({ hertz = 60, picture = FAST })
    run(game, 1)
    for _ = 1, 10 do
      game.governor:interrupt()
      assert.is_nil(game.governor:observe(10, 0))
    end
    assert.same({}, changes(game, 10))
  end)
end)
