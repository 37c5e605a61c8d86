local ffi = require("ffi")
local trig = require("engine.core.math.trig")

ffi.cdef('double exact_sin(double) __asm__("sin"); double exact_cos(double) __asm__("cos");')

describe("the engine's sine and cosine", function()
  it("are within 3e-16 of the C library's, for angles of any size", function()
    local worst = 0
    for _, stride in ipairs({ 1e-9, 0.00037, 0.71, 24.9, 1e9 }) do
      for step = -20000, 20000 do
        local angle = step * stride
        local sine, cosine = ffi.C.exact_sin(angle), ffi.C.exact_cos(angle)
        worst =
          math.max(worst, math.abs(trig.sin(angle) - sine), math.abs(trig.cos(angle) - cosine))
      end
    end
    assert.is_true(worst < 3e-16, tostring(worst))
  end)

  it("are exact at 0 and at the peaks", function()
    assert.same({ 0, 1, -1 }, { trig.sin(0), trig.sin(math.pi / 2), trig.sin(-math.pi / 2) })
    assert.same({ 1, -1, 1 }, { trig.cos(0), trig.cos(math.pi), trig.cos(2 * math.pi) })
  end)

  it("take what is no ordinary number as Lua's own do", function()
    for name, own in pairs(trig) do
      for _, odd in ipairs({ math.huge, 0 / 0 }) do
        assert.is_true(own(odd) ~= own(odd))
      end
      assert.near(own(2), own("2"), 3e-16)
      assert.error_matches(own, "bad argument #1 to '" .. name .. "'")
    end
  end)
end)
