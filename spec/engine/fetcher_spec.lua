local engine = require("engine")
local ffi = require("ffi")
local logged = require("spec.support.project").logged
local prefetch = require("engine.native.prefetch")
local support = require("spec.support.game")

local LINE = 64

describe("a list of cache lines", function()
  local function holds(lines, count, number)
    for index = 0, count - 1 do
      local line = ffi.cast("double *", lines.addresses[index])
      for place = 0, LINE / 8 - 1 do
        if line[place] == number then
          return true
        end
      end
    end
    return false
  end

  it("covers what a table and a vector hold", function()
    local values = { { a = 1.25e77, b = 2.25e77, c = 3.25e77 }, engine.vec3(4.25e77, 0, 5.25e77) }
    local lines = prefetch.new_lines()
    prefetch.list(lines, values, 2, 1, 1)
    for _, number in ipairs({ 1.25e77, 2.25e77, 3.25e77, 4.25e77, 5.25e77 }) do
      assert.is_true(holds(lines, lines.width, number), number)
    end
    assert.is_false(holds(lines, lines.width, 6.25e77))
  end)
end)

describe("a class with many instances", function()
  after_each(support.stop)

  it("calls each once a frame, in order, while they fail, go and come", function()
    local game, calls = support.start({
      ["assets/count.lua"] = [[
        local engine = require("engine")
        local Count = engine.behaviour("Count", { number = engine.field.integer() })
        function Count:update()
          assert(not self.broken, "broken")
          self.object:get("PointLight").intensity = self.number
          spec[#spec + 1] = self.number
        end
      ]],
    })
    local instances, made = {}, 0
    local function add(count)
      for _ = 1, count do
        local object = game.scene:create("Thing")
        made = made + 1
        object:add("PointLight")
        instances[#instances + 1] = object:add("Count", { number = made })
      end
    end
    local function expect_all_called()
      local expected = {}
      for index, instance in ipairs(instances) do
        expected[index] = instance.number
      end
      for _ = 1, 20 do
        require("table.clear")(calls)
        support.step(1)
        assert.equal(table.concat(expected, " "), table.concat(calls, " "))
      end
    end

    add(600)
    expect_all_called()
    for _, place in ipairs({ 600, 300, 257, 256, 1 }) do
      table.remove(instances, place).broken = true
    end
    assert.equal(5, #logged(expect_all_called))

    for place = 400, 2, -2 do
      table.remove(instances, place).object:destroy()
    end
    add(300)
    collectgarbage()
    expect_all_called()
  end)

  it("goes on calling those that have emptied their own tables", function()
    local game, calls = support.start({
      ["assets/blank.lua"] = [[
        local Blank = require("engine").behaviour("Blank")
        function Blank:update()
          for key in pairs(self) do self[key] = nil end
          spec[#spec + 1] = true
        end
      ]],
    })
    for _ = 1, 40 do
      game.scene:create("Thing"):add("Blank")
    end
    support.step(40)
    assert.equal(40 * 40, #calls)
  end)
end)
