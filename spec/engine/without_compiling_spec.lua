local without_compiling = require("engine.core.without_compiling")

describe("without_compiling", function()
  after_each(function()
    jit.on()
  end)

  it("starts no trace, in a loop that otherwise gets one", function()
    local started = 0
    local function count(event)
      started = started + (event == "start" and 1 or 0)
    end
    local function loop(turns)
      local before, sum = started, 0
      for turn = 1, turns do
        sum = sum + turn
      end
      return started - before
    end
    jit.attach(count, "trace")
    finally(function()
      jit.attach(count)
    end)

    local inside
    without_compiling(function(turns)
      inside = loop(turns)
    end, 1000)
    assert.equal(0, inside)
    assert.is_true(loop(1000) > 0)
  end)

  it("leaves the JIT as it was, after an error too", function()
    assert.has_error(function()
      without_compiling(error, "broken", 0)
    end, "broken")
    assert.is_true((jit.status()))

    jit.off()
    without_compiling(os.clock)
    assert.is_false((jit.status()))
  end)
end)
